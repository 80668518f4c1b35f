package bot

import (
	"context"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
)

// followedBy adds to what happens once a reply has been delivered. next comes first.
func followedBy(reply discord.Reply, next func(context.Context, discord.Sent)) discord.Reply {
	rest := reply.After
	reply.After = func(ctx context.Context, sent discord.Sent) {
		if next(ctx, sent); rest != nil {
			rest(ctx, sent)
		}
	}
	return reply
}

// thenPrivately follows a reply with a message for the player alone.
func (b *Bot) thenPrivately(reply discord.Reply, m discord.Message) discord.Reply {
	return followedBy(reply, func(ctx context.Context, sent discord.Sent) { b.followUpPrivately(ctx, sent, m) })
}

func (b *Bot) followUpPrivately(ctx context.Context, sent discord.Sent, m discord.Message) {
	m.Ephemeral = true
	if err := sent.FollowUp(ctx, m); err != nil {
		b.log.Warn("A follow-up failed", "error", err)
	}
}

// explainIfHidden tells the player if Discord makes a public reply private,
// which it can in a server that has not installed the app.
func (r *request) explainIfHidden(reply discord.Reply) discord.Reply {
	if r.in.GuildID == "" || r.in.GuildInstalled || reply.Message.Ephemeral || reply.Update && r.clicked() {
		return reply
	}
	return followedBy(reply, func(ctx context.Context, sent discord.Sent) {
		if sent.Ephemeral {
			r.followUpPrivately(ctx, sent, discord.Message{Content: r.say(say.ForcedPrivate)})
		}
	})
}

// stateReader reads the state behind a message that many people can change. It
// returns a text that differs between states, and a way to draw that state.
type stateReader func() (state string, draw func() (discord.Message, error), err error)

// keepCurrent follows an update of such a message. Discord keeps whichever edit
// it happens to process last, so each writer looks again once its own has
// landed, and redraws until what it sent is still the truth.
func (b *Bot) keepCurrent(ctx context.Context, edit func(context.Context, discord.Message) error, shown string, read stateReader) {
	for ctx.Err() == nil {
		state, draw, err := read()
		if err == nil && state == shown {
			return
		}
		var m discord.Message
		if err == nil {
			m, err = draw()
		}
		if err == nil {
			err = edit(ctx, m)
		}
		if err != nil {
			b.log.Warn("A shared message may be out of date", "error", err)
			return
		}
		shown = state
	}
}
