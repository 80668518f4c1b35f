package chat

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"spiderbot/bot/internal/courier"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const (
	doStopReminders widget.Verb = "quiet"
	doKeepStreak    widget.Verb = "streak"       // the server of the streak, or zero
	doStreakPuzzle  widget.Verb = "streakpuzzle" // the same
)

var reminderRoutes = []route{
	{verb: doStopReminders, run: stopReminders, reply: inPlace},
	{verb: doKeepStreak, numbers: 1, run: keepStreak, reply: forPlayer},
	{verb: doStreakPuzzle, numbers: 1, run: keepStreakByPuzzle, reply: forPlayer},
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
		Message: reminderMessage(reminder), FirstDue: reminder.FirstDue, To: reminder.Player, Send: c.Client.DirectMessage,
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
	server, _ := strconv.ParseInt(reminder.Place, 10, 64) // It is zero for a group chat, and for direct messages.
	return discord.Message{
		Content: words.Reminder(reminder), KnownBy: stop.ID.String(), Nonce: fmt.Sprintf("reminder/%s/%d", reminder.Player, reminder.Ends.Unix()),
		Rows: widget.Layout(widget.RowOf(
			widget.Plain(words.Say(say.PlayYourDaily), doKeepStreak, server).Icon(widget.IconDaily).Styled(discord.Success),
			widget.Plain(words.Say(say.Puzzle), doStreakPuzzle, server).Icon(widget.IconPuzzle),
		), widget.RowOf(stop)),
	}
}

// streakKeeper returns the player as a member of the reminder's server, if Discord says that they
// still are. Otherwise they play the day of direct messages, which keeps the streak too and
// ranks in no server, and the note tells them so.
func streakKeeper(r *request) (who play.Actor, note say.Phrase, err error) {
	if r.numbers[0] == 0 {
		return r.who, note, nil
	}
	if err := r.games.Spend(r.who, play.NewGames); err != nil { // Each press asks Discord.
		return who, note, err
	}
	if member, found := asMember(r, strconv.FormatInt(r.numbers[0], 10)); found {
		return member, note, nil
	}
	return r.who, say.NotInThatServer, nil
}

// keepStreak opens the daily in the reminder's direct message.
func keepStreak(r *request) (discord.Reply, error) {
	who, note, err := streakKeeper(r)
	if err != nil {
		return discord.Reply{}, err
	}
	g, err := r.modes.Dailies.Play(r.ctx, who)
	if err == nil {
		g, err = r.games.Game(r.ctx, r.who, g.ID) // Moves that are typed here go to this game.
	}
	if err != nil {
		return discord.Reply{}, err
	}
	return r.showPlayed(g, r.say(note))
}

// keepStreakByPuzzle opens the day's puzzle there.
func keepStreakByPuzzle(r *request) (discord.Reply, error) {
	who, note, err := streakKeeper(r)
	if err != nil {
		return discord.Reply{}, err
	}
	z, err := r.modes.Puzzles.OfTheDay(r.ctx, who)
	if err == nil {
		z, err = r.modes.Puzzles.Puzzle(r.ctx, r.who, z.Ref.ID) // Moves that are typed here go to this puzzle.
	}
	if err != nil || z.Solution != nil {
		return r.afterPuzzle(z, err)
	}
	s := puzzleBoard(r, z, puzzlePad(r, z).usual())
	s.note = say.Lines(r.say(note), s.note)
	return showPuzzle(r, z, s)
}

// asMember returns the player as they would act in a server, if Discord says that they are in it.
func asMember(r *request, server string) (who play.Actor, found bool) {
	if place, err := r.games.Place(r.ctx, server); err != nil || !place.Member {
		return who, false
	}
	asking, cancel := context.WithTimeout(r.ctx, lookupTimeout)
	defer cancel()
	member, err := r.chat.Client.Member(asking, server, r.who.Player)
	who = r.who
	who.Place, who.Name = server, member.Name
	return who, err == nil
}

func stopReminders(r *request) (discord.Reply, error) {
	settings, err := r.games.Settings(r.ctx, r.who)
	// An old reminder must not store a player who has since deleted their data.
	if err == nil && settings.Remind {
		_, err = r.games.ChangeSettings(r.ctx, r.who, func(s *play.Settings) { s.Remind = false })
	}
	return discord.Reply{Message: discord.Message{Content: r.say(say.RemindersStopped)}, Update: true}, err
}
