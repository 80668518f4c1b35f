package bot

import (
	"context"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// sendNotice makes an announcement, or takes a name out of one.
func (b *Bot) sendNotice(ctx context.Context, n play.Notice) {
	m := discord.Message{Content: say.In(n.Language).Notice(n)}
	record := func(ctx context.Context, id string) error { return b.play.Noticed(ctx, n, id) }
	var err error
	if n.Message != "" {
		err = b.editMessage(ctx, n.Channel, n.Message, m)
	} else if err = b.sendOnce(ctx, outgoing{
		claim: n.Claim, server: n.Server, message: m, to: n.Channel, send: b.client.Post, record: record,
	}); err == nil {
		return
	}
	if err != nil {
		b.log.Warn("An announcement failed", "server", n.Server, "error", err)
	}
	if !discord.Transient(err) { // It was edited, or was refused and is given up.
		ctx = context.WithoutCancel(ctx)
		b.report(ctx, "Cannot record an announcement", n.Server, record(ctx, n.Message))
	}
}
