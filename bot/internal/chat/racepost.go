package chat

import (
	"context"
	"errors"
	"time"

	"spiderbot/bot/internal/courier"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play/race"
)

// tokenLife is how long the bot edits a message by an interaction's token, which
// Discord accepts for 15 minutes.
const tokenLife = 15*time.Minute - 10*time.Second

// raceToken is the latest reply that showed a race. Its token can edit the race's
// message in a place where the bot's own cannot. It is kept in memory only.
type raceToken struct {
	sent discord.Sent
	at   time.Time
}

// postRace replies with a new race's message.
func postRace(r *request, shown race.Race) discord.Reply {
	return discord.Reply{Message: raceMessage(shown), After: func(ctx context.Context, sent discord.Sent) {
		var err error
		switch {
		case sent.Ephemeral:
			err = r.modes.Contests.PostGone(ctx, shown.Post)
		case sent.MessageID != "": // Otherwise the first press says which message it is.
			r.chat.raceTokens.Add(shown.Contest.ID, raceToken{sent, time.Now()})
			err = r.modes.Races.Posted(ctx, shown, sent.MessageID)
		}
		r.chat.report(ctx, "Cannot record a race's message", shown.Contest.Place, err)
	}}
}

// updateRace replies by bringing the clicked race up to date. Discord keeps whichever
// edit it processes last, so the race is read again once this one has landed.
func updateRace(r *request, shown race.Race) discord.Reply {
	m := raceMessage(shown)
	return discord.Reply{Message: m, Update: true, After: func(ctx context.Context, sent discord.Sent) {
		if sent.MessageID != shown.Post.Message {
			return
		}
		r.chat.raceTokens.Add(shown.Contest.ID, raceToken{sent, time.Now()})
		now, visible, err := r.modes.Races.ToShow(ctx, shown.Contest.ID)
		if visible && raceMessage(now).Content != m.Content {
			err = r.modes.Races.Outdated(ctx, now)
			r.chat.editRaceNow(ctx, now)
		}
		r.chat.report(ctx, "Cannot check a race's message", shown.Contest.Place, err)
	}}
}

// withRefresh has a Join that came too late show the result, on a race's message
// that nothing else would bring up to date. That message is then the answer, and
// the refusal may be lost. Every other reply stays the press's first answer.
func withRefresh(r *request, shown race.Race, reply discord.Reply) discord.Reply {
	refused := reply.Message.Ephemeral && len(reply.Message.Rows) == 0
	if shown.Record.Live || !shown.Closed || r.in.MessageID != shown.Post.Message || r.button.Verb != doJoin || !refused {
		return reply
	}
	return thenPrivately(r, updateRace(r, shown), reply.Message)
}

// editRaceNow does not wait for cron to edit a race's message.
func (c *Chat) editRaceNow(ctx context.Context, shown race.Race) {
	c.Courier.Now(ctx, shown.Job(race.EditJob))
	if job := shown.Job(race.RefreshJob); c.hasToken(job) {
		c.Courier.Now(ctx, job)
	}
}

// editRace brings a race's message up to date by the bot's own token.
func (c *Chat) editRace(ctx context.Context, job outbox.Job) error {
	shown, visible, err := c.Modes.Races.ToShow(ctx, job.Item)
	if !visible {
		return err
	}
	sending, cancel := courier.Sending(ctx)
	defer cancel()
	switch err = c.Client.EditReply(sending, shown.Post.Channel, shown.Post.Message, raceMessage(shown)); {
	case err == nil || discord.Transient(err) || errors.Is(err, discord.ErrNoPermit):
		return err
	case discord.Gone(err):
		return c.Modes.Contests.PostGone(ctx, shown.Post)
	}
	c.Log.Warn("A race's message is out of reach", "server", job.Place, "error", err)
	return c.Modes.Races.OutOfReach(ctx, shown)
}

// hasToken reports whether this process can do a race's [race.RefreshJob].
func (c *Chat) hasToken(job outbox.Key) bool {
	held, found := c.raceTokens.Peek(job.Item)
	return found && time.Since(held.at) < tokenLife
}

var errNoToken = errors.New("no token for the race's message is left")

// refreshRace brings a race's message up to date by an interaction's token.
func (c *Chat) refreshRace(ctx context.Context, job outbox.Job) error {
	shown, visible, err := c.Modes.Races.ToShow(ctx, job.Item)
	held, found := c.raceTokens.Peek(job.Item)
	switch {
	case !visible:
		return err
	case !found:
		return errNoToken
	}
	sending, cancel := courier.Sending(ctx)
	defer cancel()
	switch err = held.sent.Edit(sending, raceMessage(shown)); {
	case discord.Gone(err):
		return c.Modes.Contests.PostGone(ctx, shown.Post)
	case courier.Refused(err):
		if latest, _ := c.raceTokens.Peek(job.Item); latest.sent == held.sent { // A press may have brought a newer one.
			c.raceTokens.Remove(job.Item)
		}
		return errNoToken
	}
	return err
}
