package chat

import (
	"context"
	"errors"
	"fmt"
	"time"

	"spiderbot/bot/internal/courier"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const doStopReminders widget.Verb = "quiet"

var reminderRoutes = []route{
	{verb: doStopReminders, run: stopReminders, reply: inPlace},
}

const (
	// remindersAtOnce keeps each reminder's wait for the pace of direct messages
	// far shorter than the time that it has to be sent.
	remindersAtOnce = 4
	// tooFastPause is how long reminders wait once Discord has called the bot too fast.
	tooFastPause = 10 * time.Minute
)

var errRemindersPaused = errors.New("reminders wait, since Discord found them too fast")

// remind sends a player the direct message that they asked for. It turns their
// reminders off only if it is they who cannot be reached.
func (c *Chat) remind(ctx context.Context, job outbox.Job) error {
	now := c.Modes.Games.Now()
	if from := c.remindersFrom.Load(); from != nil && now.Before(*from) {
		return &courier.Retry{Cause: errRemindersPaused, When: outbox.Failure{Wait: from.Sub(now)}}
	}
	reminder, due, err := c.Modes.Dailies.DueReminder(ctx, job.Target)
	if !due {
		return err
	}
	err = c.Courier.SendOnce(ctx, job, courier.Letter{
		Message: reminderMessage(reminder), FirstDue: reminder.FirstDue(), To: reminder.Player, Send: c.Client.DirectMessage,
		Arrived: func(ctx context.Context, _ string, _ bool) error {
			return c.Modes.Dailies.Reminded(ctx, reminder, true)
		},
	})
	switch {
	case discord.HasCode(err, discord.CodeOpeningDMsTooFast):
		c.remindersFrom.Store(new(now.Add(tooFastPause)))
		return &courier.Retry{Cause: err, When: outbox.Failure{Wait: tooFastPause}}
	case discord.Unreachable(err):
		return c.Modes.Dailies.Reminded(ctx, reminder, false)
	case courier.Refused(err):
		c.Log.Error("Discord does not let the bot send a reminder, so it is skipped", "error", err)
		return c.Modes.Dailies.Reminded(ctx, reminder, true)
	}
	return err
}

func reminderMessage(reminder daily.Reminder) discord.Message {
	words := say.In(reminder.Language)
	stop := widget.Plain(words.Say(say.StopReminders), doStopReminders)
	return discord.Message{
		Content: words.Reminder(reminder), KnownBy: stop.ID.String(), Nonce: fmt.Sprintf("reminder/%s/%d", reminder.Player, reminder.Ends.Unix()),
		Rows: widget.Layout(widget.RowOf(widget.Plain(words.Say(say.PlayYourDaily), doDaily).Icon(widget.IconDaily).OnlyIf(reminder.Place == ""), stop)),
	}
}

func stopReminders(r *request) (discord.Reply, error) {
	settings, err := r.games.Settings(r.ctx, r.who)
	// An old reminder must not store a player who has since deleted their data.
	if err == nil && settings.Remind {
		_, err = r.games.ChangeSettings(r.ctx, r.who, func(s *play.Settings) { s.Remind = false })
	}
	return discord.Reply{Message: discord.Message{Content: r.say(say.RemindersStopped)}, Update: true}, err
}
