package chat

import (
	"context"
	"errors"
	"fmt"

	"spiderbot/bot/internal/courier"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

// doPodiumPage does what doRacePage does. It has a verb of its own, by which a podium is known in a channel's history.
const doPodiumPage widget.Verb = "podium" // race, page

// sendWeekly opens and posts a server's weekly race.
func (c *Chat) sendWeekly(ctx context.Context, job outbox.Job) error {
	opening, due, err := c.Modes.Races.DueWeekly(ctx, job.Place)
	if !due {
		return err
	}
	shown := opening.Race
	m := raceMessage(shown)
	m.Nonce = fmt.Sprintf("weekly/%s/%d", shown.Post.Channel, opening.FirstDue.Unix())
	// No other race is posted unprompted. After a restore this week's may have had another id, and may have closed.
	m.KnownBy, m.OrKnownBy = widget.Prefix(doJoin), widget.Prefix(doRematch)
	err = c.Courier.SendOnce(ctx, job, courier.Letter{
		Message: m, FirstDue: opening.FirstDue, To: shown.Post.Channel, Send: c.Client.Post,
		Arrived: func(ctx context.Context, id string, inDoubt bool) error {
			return c.Modes.Races.WeeklyPosted(ctx, opening, id, discord.SentAt(id), inDoubt)
		},
	})
	switch {
	case err == nil || errors.Is(err, discord.ErrNoPermit) || errors.Is(err, courier.ErrUnrecorded):
		return err
	case !c.weeklyFailed(ctx, shown, err):
		return nil // The race has moved, which asked for the job again.
	}
	return &courier.Retry{Cause: err, When: outbox.Failure{Expires: opening.Next}}
}

// weeklyFailed stores a problem for the admin, and reports whether the race's channel is still the weekly race's.
func (c *Chat) weeklyFailed(ctx context.Context, shown race.Race, cause error) (current bool) {
	ctx = context.WithoutCancel(ctx)
	current, err := c.Modes.Races.WeeklyFailed(ctx, shown, courier.PostProblem(cause))
	c.report(ctx, "Cannot record a failed post", shown.Contest.Place, err)
	return current || err != nil
}

// sendPodium tells a channel the result of its weekly race, or takes a name out of that.
func (c *Chat) sendPodium(ctx context.Context, job outbox.Job) error {
	podium, due, err := c.Modes.Races.DuePodium(ctx, job.JobKey)
	if !due {
		return err
	}
	words := say.In(podium.Record.Language)
	standings := widget.Plain(words.Say(say.AllStandings), doPodiumPage, podium.Contest.ID, 0)
	m := discord.Message{Content: words.Podium(podium.Race), Rows: widget.Layout(widget.RowOf(standings))}
	if podium.Record.PodiumMessage != "" {
		return c.unlessRefused(job, c.edit(ctx, podium.Post.Channel, podium.Record.PodiumMessage, m))
	}
	m.Nonce, m.KnownBy = fmt.Sprintf("podium/%s/%d", podium.Post.Channel, podium.Contest.ID), standings.ID.String()
	err = c.Courier.SendOnce(ctx, job, courier.Letter{
		Message: m, FirstDue: podium.FirstDue, To: podium.Post.Channel, Send: c.Client.Post,
		Arrived: func(ctx context.Context, id string, inDoubt bool) error {
			return c.Modes.Races.PodiumPosted(ctx, podium, id, inDoubt)
		},
	})
	if courier.Refused(err) && !c.weeklyFailed(ctx, podium.Race, err) {
		return c.unlessRefused(job, err) // Nobody will mend a channel that the race has left.
	}
	return err
}
