package chat

import (
	"context"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
)

// afterwards adds a last step to what happens once a reply has been delivered.
func afterwards(reply discord.Reply, last func(context.Context, discord.Sent)) discord.Reply {
	first := reply.After
	reply.After = func(ctx context.Context, sent discord.Sent) {
		if first != nil {
			first(ctx, sent)
		}
		last(ctx, sent)
	}
	return reply
}

// thenPrivately follows a reply with a remark for the player alone. A busy channel
// refuses follow-ups, so the reply must make sense without it.
func thenPrivately(r *request, reply discord.Reply, m discord.Message) discord.Reply {
	m.Ephemeral = true
	rest := reply.After
	reply.After = func(ctx context.Context, sent discord.Sent) {
		if err := sent.FollowUp(ctx, m); err != nil && discord.RetryAfter(err) == 0 {
			r.chat.Log.Warn("A follow-up failed", "error", err)
		}
		if rest != nil {
			rest(ctx, sent)
		}
	}
	return reply
}

// explainIfHidden tells the player if Discord makes a public reply private. Where
// the channel takes no follow-up, the notice is added to the reply itself.
func explainIfHidden(r *request, reply discord.Reply) discord.Reply {
	if r.in.GuildID == "" || reply.Message.Ephemeral || reply.Update && r.clicked() {
		return reply
	}
	return afterwards(reply, func(ctx context.Context, sent discord.Sent) {
		if !sent.Ephemeral {
			return
		}
		notice := r.say(say.ForcedPrivate)
		err := sent.FollowUp(ctx, discord.Message{Content: notice, Ephemeral: true})
		if discord.RetryAfter(err) > 0 {
			err = sent.Edit(ctx, withNotice(reply.Message, notice))
		}
		if err != nil {
			r.chat.Log.Warn("Cannot say that a reply was made private", "error", err)
		}
	})
}

// withNotice adds a last line to each text of m that has room for it.
func withNotice(m discord.Message, notice string) discord.Message {
	for _, text := range []*string{&m.Content, &m.WithoutFile} {
		if longer := say.Lines(*text, notice); *text != "" && say.Length(longer) <= say.LongestMessage {
			*text = longer
		}
	}
	return m
}

// newPublicBoard replies with a public game's board in a new message. If Discord
// makes that private, the game goes on in private.
func newPublicBoard(r *request, g play.Game, m discord.Message) discord.Reply {
	return discord.Reply{Message: m, After: func(ctx context.Context, sent discord.Sent) {
		if sent.Ephemeral {
			r.chat.report(ctx, "Cannot make a game private", r.who.Place, r.games.MakePrivate(ctx, r.who, g.ID))
		}
		if question, ok := r.chat.questions.Peek(r.in.MessageID); ok {
			r.chat.questions.Remove(r.in.MessageID)
			_ = question.Delete(ctx) // One that is left behind does no harm.
		}
	}}
}

// untilAnsweredInPublic has a private question deleted when a public board answers
// it. The press's own token cannot do that, so the question's is kept.
func untilAnsweredInPublic(r *request, question discord.Reply) discord.Reply {
	return afterwards(question, func(_ context.Context, sent discord.Sent) {
		if sent.Ephemeral && sent.MessageID != "" {
			r.chat.questions.Add(sent.MessageID, sent)
		}
	})
}
