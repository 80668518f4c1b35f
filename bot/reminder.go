package bot

import (
	"context"
	"sync/atomic"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

const (
	// remindersAtOnce keeps each reminder's wait for the pace of direct messages
	// far shorter than the time that it has to be sent.
	remindersAtOnce = 4
	// tooFastPause is how long reminders wait once Discord has called the bot too fast.
	tooFastPause = 10 * time.Minute
)

// remindDue sends the reminders that are due. One whose claim runs out before its
// turn is claimed again.
func (b *Bot) remindDue(ctx context.Context) {
	turns := make(chan struct{}, remindersAtOnce)
	var tooFast atomic.Bool
	drain(ctx, b, "reminders", b.play.ClaimReminders, func(ctx context.Context, r play.Reminder) {
		turns <- struct{}{}
		defer func() { <-turns }()
		switch {
		case ctx.Err() != nil || !b.play.Holds(r.Claim):
		case tooFast.Load():
			b.report(ctx, "Cannot record a reminder", r.Server, b.play.DelayReminder(ctx, r, tooFastPause))
		default:
			err := b.remind(ctx, r)
			if discord.HasCode(err, discord.CodeOpeningDMsTooFast) {
				tooFast.Store(true)
			}
			if err != nil {
				b.reminderFailed(context.WithoutCancel(ctx), r, err)
			}
		}
	})
}

// remind sends a player the direct message that they asked for.
func (b *Bot) remind(ctx context.Context, r play.Reminder) error {
	words := say.In(r.Language)
	stop := plain(words.Say(say.StopReminders), doStopReminders)
	m := discord.Message{
		Content: words.Reminder(r), KnownBy: stop.ID,
		Rows: layout(row(plain(words.Say(say.PlayYourDaily), doDaily).icon(iconDaily).onlyIf(r.Server == ""), stop)),
	}
	return b.sendOnce(ctx, outgoing{
		claim: r.Claim, server: r.Server, message: m, to: r.Player, send: b.client.DirectMessage,
		record: func(ctx context.Context, _ string) error { return b.play.Reminded(ctx, r, true) },
	})
}

// reminderFailed turns a player's reminders off only if it is they who cannot be reached.
func (b *Bot) reminderFailed(ctx context.Context, r play.Reminder, cause error) {
	var err error
	switch {
	case discord.Unreachable(cause):
		err = b.play.Reminded(ctx, r, false)
	case discord.HasCode(cause, discord.CodeOpeningDMsTooFast):
		b.log.Warn("Discord finds the reminders too fast, so they wait", "for", tooFastPause, "error", cause)
		err = b.play.DelayReminder(ctx, r, tooFastPause)
	case discord.Transient(cause):
		b.log.Warn("A reminder failed, and will be tried again", "error", cause)
		err = b.play.DelayReminder(ctx, r, discord.RetryAfter(cause))
	default:
		b.log.Error("Discord does not let the bot send a reminder, so it is skipped", "error", cause)
		err = b.play.Reminded(ctx, r, true)
	}
	b.report(ctx, "Cannot record a reminder", r.Server, err)
}

func (r *request) stopReminders() (discord.Reply, error) {
	settings, err := r.play.Settings(r.ctx, r.who)
	// An old reminder must not store a player who has since deleted their data.
	if err == nil && settings.Remind {
		_, err = r.play.ChangeSettings(r.ctx, r.who, func(s *play.Settings) { s.Remind = false })
	}
	return discord.Reply{Message: discord.Message{Content: r.say(say.RemindersStopped)}, Update: true}, err
}
