package bot

import (
	"context"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// remind sends a player the direct message that they asked for. If Discord
// refuses it, their reminders stop.
func (b *Bot) remind(ctx context.Context, r play.Reminder) {
	words := say.In(r.Language)
	stop := plain(words.Say(say.StopReminders), doStopReminders)
	m := discord.Message{
		Content: words.Reminder(r), KnownBy: stop.ID,
		Rows: layout(row(plain(words.Say(say.PlayYourDaily), doDaily).icon(iconDaily).onlyIf(r.Server == ""), stop)),
	}
	err := b.sendOnce(ctx, outgoing{
		claim: r.Claim, server: r.Server, message: m, to: r.Player, send: b.client.DirectMessage,
		record: func(ctx context.Context, _ string) error { return b.play.Reminded(ctx, r, true) },
	})
	if discord.Transient(err) {
		b.log.Warn("A reminder failed", "error", err)
	} else if err != nil {
		ctx = context.WithoutCancel(ctx)
		b.report(ctx, "Cannot record a reminder", r.Server, b.play.Reminded(ctx, r, false))
	}
}

func (r *request) stopReminders() (discord.Reply, error) {
	settings, err := r.play.Settings(r.ctx, r.who)
	// An old reminder must not store a player who has since deleted their data.
	if err == nil && settings.Remind {
		_, err = r.play.ChangeSettings(r.ctx, r.who, func(s *play.Settings) { s.Remind = false })
	}
	return discord.Reply{Message: discord.Message{Content: r.say(say.RemindersStopped)}, Update: true}, err
}
