package bot

import (
	"context"
	"slices"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/play"
)

const (
	// tokenLife is how long the bot edits a message by an interaction's token,
	// which Discord accepts for 15 minutes.
	tokenLife = 15*time.Minute - 10*time.Second
	// tokenEditGap is how often a process looks at the races that it has tokens for.
	tokenEditGap = 5 * time.Second
)

// raceToken is the latest reply that showed a race. Its token can edit the race's
// message in a place where the bot's own cannot. It is kept in memory only.
type raceToken struct {
	sent discord.Sent
	at   time.Time
}

// postRace replies with a new race's message.
func (r *request) postRace(race play.Race) discord.Reply {
	return discord.Reply{Message: raceMessage(race), After: func(ctx context.Context, sent discord.Sent) {
		var err error
		switch {
		case sent.Ephemeral:
			err = r.play.RaceGone(ctx, race.Contest, sent.MessageID)
		case sent.MessageID != "": // Otherwise the first press says which message it is.
			r.raceTokens.Add(race.Contest, raceToken{sent, time.Now()})
			err = r.play.RacePosted(ctx, race.Contest, sent.MessageID)
		}
		r.report(ctx, "Cannot record a race's message", race.Server, err)
	}}
}

// updateRace replies by bringing the clicked race up to date.
func (r *request) updateRace(race play.Race) discord.Reply {
	m := raceMessage(race)
	return discord.Reply{Message: m, Update: true, After: func(ctx context.Context, sent discord.Sent) {
		if sent.MessageID == race.Message {
			r.raceTokens.Add(race.Contest, raceToken{sent, time.Now()})
			r.editRaceByToken(ctx, race.Contest, sent, m.Content)
		}
	}}
}

// withRefresh has a Join that came too late show the result, on a race's message
// that nothing else would bring up to date. That message is then the answer, and
// the refusal may be lost. Every other reply stays the press's first answer.
func (r *request) withRefresh(race play.Race, reply discord.Reply) discord.Reply {
	refused := reply.Message.Ephemeral && len(reply.Message.Rows) == 0
	if race.Live || !race.Closed || r.in.MessageID != race.Message || r.button.verb != doJoin || !refused {
		return reply
	}
	return r.thenPrivately(r.updateRace(race), reply.Message)
}

func (b *Bot) editRaces(ctx context.Context) {
	b.report(ctx, "Cannot close the races whose time is up", "", b.play.SettleRaces(ctx))
	drain(ctx, b, "races", b.play.ClaimRaceEdits, b.editRace)
}

func (b *Bot) editRacesNow(ctx context.Context, _ discord.Sent) {
	b.editRaces(ctx)
	b.editRacesByToken(ctx)
}

// editRace brings a race's message up to date by the bot's own token, or leaves
// that to [Bot.editRacesByToken].
func (b *Bot) editRace(ctx context.Context, race play.Race) {
	if !race.Live {
		b.report(ctx, "Cannot record an edit", race.Server, b.play.RaceEdited(ctx, race, false))
		return
	}
	sending, cancel := context.WithTimeout(ctx, postTimeout)
	defer cancel()
	err := b.client.EditReply(sending, race.Channel, race.Message, raceMessage(race))
	ctx = context.WithoutCancel(ctx)
	switch {
	case err == nil:
		err = b.play.RaceEdited(ctx, race, true)
	case discord.Gone(err):
		err = b.play.RaceGone(ctx, race.Contest, race.Message)
	case discord.Transient(err):
		err = b.play.RaceEditFailed(ctx, race, discord.RetryAfter(err))
	default:
		b.log.Warn("A race's message is out of reach", "server", race.Server, "error", err)
		err = b.play.RaceEdited(ctx, race, false)
	}
	b.report(ctx, "Cannot record an edit", race.Server, err)
}

// keepRacesCurrent runs in every process until ctx ends, since the process that
// holds a race's token need not be the leader.
func (b *Bot) keepRacesCurrent(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(tokenEditGap):
			b.editRacesByToken(ctx)
		}
	}
}

// editRacesByToken sends the edits that are due and that this process has tokens for.
func (b *Bot) editRacesByToken(ctx context.Context) {
	var ids []int64
	for _, id := range b.raceTokens.Keys() {
		if held, ok := b.raceTokens.Peek(id); ok && time.Since(held.at) < tokenLife {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		return
	}
	stale, err := b.play.StaleRaces(ctx, ids)
	b.report(ctx, "Cannot list the races that are out of date", "", err)
	deliver(ctx, b.log, func(ctx context.Context, id int64) {
		if held, ok := b.raceTokens.Peek(id); ok {
			b.editRaceByToken(ctx, id, held.sent, "")
		}
	}, slices.Values(stale))
}

// editRaceByToken brings a race's message up to date, unless shown is its text
// already. An edit that fails stays due.
func (b *Bot) editRaceByToken(ctx context.Context, id int64, sent discord.Sent, shown string) {
	sending, cancel := context.WithTimeout(ctx, postTimeout)
	defer cancel()
	var race play.Race
	err := b.keepCurrent(sending, sent.Edit, shown, func() (_ string, _ func() (discord.Message, error), err error) {
		if race, err = b.play.RaceToShow(sending, id); err != nil {
			return "", nil, err
		}
		m := raceMessage(race)
		return m.Content, func() (discord.Message, error) { return m, nil }, nil
	})
	switch {
	case err == nil:
		b.report(ctx, "Cannot record an edit", race.Server, b.play.RaceShown(ctx, race))
	case discord.Gone(err):
		b.report(ctx, "Cannot record an edit", race.Server, b.play.RaceGone(ctx, id, sent.MessageID))
	case discord.Status(err) != 0 && !discord.Transient(err):
		if held, _ := b.raceTokens.Peek(id); held.sent == sent { // A press may have brought a newer one.
			b.raceTokens.Remove(id)
		}
	}
}
