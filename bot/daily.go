package bot

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/problem"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// postTimeout bounds one server's post, so that it is over before its claim is.
const postTimeout = 30 * time.Second

func (r *request) daily() (discord.Reply, error) { return r.after(r.play.Daily(r.ctx, r.who)) }

func postMessage(p play.Post) (discord.Message, error) {
	words := say.In(p.Language)
	scene := sceneOf(words, p.Deal, p.Opening)
	m, err := tableMessage(words.Post(p, say.LongestMessage), "", scene, play.Settings{}, []discord.Row{row(
		plain(words.PlayDaily(p), doDaily).styled(discord.Success),
		dayPuzzleButton(words),
		leaderboardButton(words.Say(say.Leaderboard), play.Ref{}, play.DayNumber(p.Daily), 0).icon(iconTrophy),
		newButton(words.Say(say.YesterdaysSolution), doDaySolution, play.Ref{}, numbers(p.Yesterday, 0)).onlyIf(p.Yesterday != 0),
	)})
	table := scene.Words.Text(scene.View)
	m.WithoutFile = say.Lines(words.Post(p, say.LongestMessage-say.Length(table)-1), table)
	if p.Ping {
		m.PingRole = p.Role
	}
	m.Nonce = fmt.Sprintf("%s/%s/%d/%d", p.Server, p.Channel, p.Daily, p.Opens.Unix())
	return m, err
}

func (b *Bot) claimPost(ctx context.Context, server string) (play.Post, bool) {
	post, due, err := b.play.ClaimPost(ctx, server)
	b.report(ctx, "Cannot open a server's daily", server, err)
	return post, due
}

// unrecorded remembers, by nonce, posts that were sent while the database took
// no writes. Discord forgets a nonce within minutes, and a full disk can last longer.
type unrecorded struct{ sync.Map }

// sendPost sends a claimed post and records what became of it.
func (b *Bot) sendPost(ctx context.Context, post play.Post) {
	b.learnNames(ctx, post.Names)
	m, err := postMessage(post)
	remembered, sent := b.unrecorded.LoadAndDelete(m.Nonce)
	id, _ := remembered.(string)
	if err == nil && !sent {
		sending, cancel := context.WithTimeout(ctx, postTimeout)
		id, err = b.client.Post(sending, post.Channel, m)
		cancel()
	}
	stopping := ctx.Done()
	ctx = context.WithoutCancel(ctx)
	if errors.Is(err, discord.ErrNoPermit) {
		return // Its claim runs out, and whoever leads then sends it.
	}
	if err != nil {
		b.metrics.posts.WithLabelValues("failed").Inc()
		b.log.Warn("A daily post failed", "server", post.Server, "error", err)
		why := problem.OfPost(err)
		b.report(ctx, "Cannot record a failed post", post.Server, b.play.PostFailed(ctx, post, string(why), why.Lasting()))
		return
	}
	b.metrics.posts.WithLabelValues("posted").Inc()
	if err := b.recordPost(ctx, stopping, post, id); err != nil {
		b.unrecorded.Store(m.Nonce, id)
		b.report(ctx, "Cannot record a post", post.Server, err)
	}
}

// recordPost waits for a database that is away. Until the post is recorded, only
// its nonce keeps another replica from sending it again, and that soon expires.
func (b *Bot) recordPost(ctx context.Context, stopping <-chan struct{}, post play.Post, message string) error {
	for {
		err := b.play.Posted(ctx, post, message)
		if !errors.Is(err, play.ErrAway) && !errors.Is(err, play.ErrUnconfirmed) {
			return err
		}
		select {
		case <-stopping:
			return err
		case <-time.After(250 * time.Millisecond):
		}
	}
}

// editPost brings a post's standings up to date.
func (b *Bot) editPost(ctx context.Context, post play.Post) {
	b.learnNames(ctx, post.Names)
	m, err := postMessage(post)
	if err == nil {
		sending, cancel := context.WithTimeout(ctx, postTimeout)
		err = b.client.Edit(sending, post.Channel, post.Message, m)
		cancel()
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

// sendNotice makes an announcement, or takes a name out of one.
func (b *Bot) sendNotice(ctx context.Context, n play.Notice) {
	m := discord.Message{Content: say.In(n.Language).Notice(n), Nonce: fmt.Sprintf("notice/%s/%d", n.Channel, n.ID)}
	sending, cancel := context.WithTimeout(ctx, postTimeout)
	defer cancel()
	id, err := n.Message, error(nil)
	if id == "" {
		id, err = b.client.Post(sending, n.Channel, m)
	} else {
		err = b.client.Edit(sending, n.Channel, id, m)
	}
	if err != nil {
		b.log.Warn("An announcement failed", "server", n.Server, "error", err)
	}
	if err == nil || !discord.Transient(err) {
		ctx = context.WithoutCancel(ctx)
		b.report(ctx, "Cannot record an announcement", n.Server, b.play.Noticed(ctx, n, id))
	}
}

// report logs an error of background work, unless a shutdown caused it.
func (b *Bot) report(ctx context.Context, what, server string, err error) {
	if err != nil && ctx.Err() == nil {
		b.log.Error(what, "server", server, "error", err)
	}
}
