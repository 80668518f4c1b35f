package bot

import (
	"context"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/problem"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

func (r *request) daily() (discord.Reply, error) { return r.after(r.play.Daily(r.ctx, r.who)) }

func postMessage(p play.Post) (discord.Message, error) {
	words := say.In(p.Language)
	scene := sceneOf(words, p.Deal, p.Opening)
	standings := leaderboardButton(words.Say(say.Leaderboard), play.Ref{}, play.DayNumber(p.Daily), 0).icon(iconTrophy)
	m, err := tableMessage(words.Post(p, say.LongestMessage), "", scene, play.Settings{}, []discord.Row{row(
		plain(words.PlayDaily(p), doDaily).styled(discord.Success),
		dayPuzzleButton(words),
		standings,
		newButton(words.Say(say.YesterdaysSolution), doDaySolution, play.Ref{}, numbers(p.Yesterday, 0)).onlyIf(p.Yesterday != 0),
	)})
	table := scene.Words.Text(scene.View)
	m.WithoutFile = say.Lines(words.Post(p, say.LongestMessage-say.Length(table)-1), table)
	if p.Ping {
		m.PingRole = p.Role
	}
	m.KnownBy = standings.ID // It holds the day's number, and no words.
	return m, err
}

func (b *Bot) claimPost(ctx context.Context, server string) (play.Post, bool) {
	post, due, err := b.play.ClaimPost(ctx, server)
	b.report(ctx, "Cannot open a server's daily", server, err)
	return post, due
}

// sendPost sends a claimed post and records what became of it.
func (b *Bot) sendPost(ctx context.Context, post play.Post) {
	b.learnNames(ctx, post.Names)
	m, err := postMessage(post)
	if err == nil {
		err = b.sendOnce(ctx, outgoing{
			claim: post.Claim, server: post.Server, message: m, to: post.Channel, send: b.client.Post,
			record: func(ctx context.Context, id string) error { return b.play.Posted(ctx, post, id) },
		})
	}
	switch {
	case err == nil:
		b.metrics.posts.WithLabelValues("posted").Inc()
	case errors.Is(err, discord.ErrNoPermit): // It is still due, for whoever leads.
	default:
		b.metrics.posts.WithLabelValues("failed").Inc()
		b.log.Warn("A daily post failed", "server", post.Server, "error", err)
		why, ctx := problem.OfPost(err), context.WithoutCancel(ctx)
		b.report(ctx, "Cannot record a failed post", post.Server, b.play.PostFailed(ctx, post, string(why), why.Lasting()))
	}
}

// editPost brings a post's standings up to date.
func (b *Bot) editPost(ctx context.Context, post play.Post) {
	b.learnNames(ctx, post.Names)
	m, err := postMessage(post)
	if err == nil {
		err = b.editMessage(ctx, post.Channel, post.Message, m)
	}
	ctx = context.WithoutCancel(ctx)
	switch why := problem.OfPost(err); {
	case errors.Is(err, discord.ErrNoPermit):
		return
	case err == nil:
		err = b.play.Edited(ctx, post)
	case discord.HasCode(err, discord.CodeUnknownMessage) || why == problem.ChannelGone:
		err = b.play.PostGone(ctx, post)
	case discord.RetryAfter(err) > 0:
		err = b.play.EditDelayed(ctx, post, discord.RetryAfter(err))
	default:
		b.log.Warn("A daily post could not be edited", "server", post.Server, "error", err)
		err = b.play.EditFailed(ctx, post, string(why), why.Lasting())
	}
	b.report(ctx, "Cannot record an edit", post.Server, err)
}
