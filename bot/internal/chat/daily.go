package chat

import (
	"context"
	"errors"
	"fmt"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/courier"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const doDaily widget.Verb = "daily"

var dailyRoutes = []route{
	{verb: doDaily, run: playDaily, reply: forPlayer},
}

func playDaily(r *request) (discord.Reply, error) { return r.after(r.modes.Dailies.Play(r.ctx, r.who)) }

func postMessage(p daily.Post) (discord.Message, error) {
	words := say.In(p.Language)
	scene := sceneOf(words, p.Deal, p.Opening)
	standings := leaderboardButton(words.Say(say.Leaderboard), play.Ref{}, calendar.DayNumber(p.Day.Number), 0).Icon(widget.IconTrophy)
	decided := p.Final // The winner to watch is yesterday's, until the post has one of its own.
	if p.Closed {
		decided = p.Standings
	}
	m, err := tableMessage(words.Post(p, say.LongestMessage), scene, play.Settings{}, screen{rows: []widget.Row{widget.RowOf(
		widget.Plain(words.PlayDaily(p), doDaily).Styled(discord.Success),
		dayPuzzleButton(words),
		standings,
		widget.Plain(words.Say(say.YesterdaysSolution), doContestSolution, p.Yesterday.ID, 0).OnlyIf(p.Yesterday.ID != 0),
	), widget.RowOf(playDayButton(words, p.Day.Number).OnlyIf(p.Closed), winnerButton(words, decided))}}, widget.Usual)
	table := scene.Words.Text(scene.View)
	m.WithoutFile = say.Lines(words.Post(p, say.LongestMessage-say.Length(table)-1), table)
	m.PingRole = p.Record.Role
	m.KnownBy = standings.ID.String() // It holds the day's number, and no words.
	return m, err
}

// drawPost is postMessage with any names that Discord must be asked for.
func (c *Chat) drawPost(ctx context.Context, post daily.Post) (discord.Message, error) {
	c.learnNames(ctx, post.Names)
	return postMessage(post)
}

func (c *Chat) sendPost(ctx context.Context, job outbox.Job) error {
	post, due, err := c.Modes.Dailies.DuePost(ctx, job.Place)
	if !due {
		return err
	}
	m, err := c.drawPost(ctx, post)
	if err != nil {
		return err
	}
	m.Nonce = fmt.Sprintf("%s/%s/%d/%d", job.Place, post.Record.Channel, post.Day.Number, post.Day.OpensAt.Unix())
	err = c.Courier.SendOnce(ctx, job, courier.Letter{
		Message: m, FirstDue: post.FirstDue, To: post.Record.Channel, Send: c.Client.Post,
		Arrived: func(ctx context.Context, id string, inDoubt bool) error {
			return c.Modes.Dailies.Posted(ctx, post, id, inDoubt)
		},
	})
	switch {
	case err == nil:
		c.Posts.WithLabelValues("posted").Inc()
		return nil
	case errors.Is(err, discord.ErrNoPermit), errors.Is(err, courier.ErrUnrecorded):
		return err
	}
	c.Posts.WithLabelValues("failed").Inc()
	if !c.postFailed(ctx, post, err) {
		return nil // The daily has moved, which asked for the job again.
	}
	return &courier.Retry{Cause: err, When: outbox.Failure{Expires: post.Day.ClosesAt}}
}

// postFailed stores a problem for the admin, and reports whether the post's channel is still the daily's.
func (c *Chat) postFailed(ctx context.Context, post daily.Post, cause error) (current bool) {
	ctx = context.WithoutCancel(ctx)
	current, err := c.Modes.Dailies.PostFailed(ctx, post, courier.PostProblem(cause))
	c.report(ctx, "Cannot record a failed post", post.Day.Place, err)
	return current || err != nil
}

// editPost brings a post's standings up to date.
func (c *Chat) editPost(ctx context.Context, job outbox.Job) error {
	post, due, err := c.Modes.Dailies.DueEdit(ctx, job.JobKey)
	if errors.Is(err, play.ErrUnreadable) {
		c.report(ctx, "Cannot rebuild a daily post", job.Place, err)
		return nil
	}
	if !due {
		return err
	}
	m, err := c.drawPost(ctx, post)
	if err != nil {
		return err
	}
	switch err = c.edit(ctx, post.Record.Channel, post.Record.Message, m); {
	case discord.Gone(err):
		return c.Modes.Contests.PostGone(ctx, post.Record)
	case err != nil && !errors.Is(err, discord.ErrNoPermit) && discord.RetryAfter(err) == 0:
		c.postFailed(ctx, post, err)
	}
	return err
}

// announce makes an announcement, or takes a name out of one.
func (c *Chat) announce(ctx context.Context, job outbox.Job) error {
	a, due, err := c.Modes.Dailies.DueAnnouncement(ctx, job.JobKey)
	if !due {
		return err
	}
	m := discord.Message{Content: say.In(a.Language).Announcement(a)}
	if a.Record.Message != "" {
		return c.unlessRefused(job, c.edit(ctx, a.Record.Channel, a.Record.Message, m))
	}
	m.Nonce = fmt.Sprintf("notice/%s/%d", a.Record.Channel, a.Record.ID)
	return c.unlessRefused(job, c.Courier.SendOnce(ctx, job, courier.Letter{
		Message: m, FirstDue: a.Record.MadeAt, To: a.Record.Channel, Send: c.Client.Post,
		Arrived: func(ctx context.Context, id string, _ bool) error { return c.Modes.Dailies.Announced(ctx, a, id) },
	}))
}
