package bot

import (
	"context"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/play"
)

const (
	// tokenLife is how long the bot edits a message by an interaction's token,
	// which Discord accepts for 15 minutes.
	tokenLife = 15*time.Minute - 10*time.Second
	// A press that refreshes a race costs a follow-up, of which a channel gets only
	// so many. So a race of more than manyRacers is refreshed by one press in each
	// refreshGap, and cron's edits show the rest.
	manyRacers = 10
	refreshGap = 3 * time.Second
)

// raceToken is the latest reply that showed a race. Its token can edit the race's
// message in a place where the bot's own cannot.
type raceToken struct {
	sent discord.Sent
	at   time.Time // of its interaction, by the game's clock
}

// postRace replies with a new race's message.
func (r *request) postRace(race play.Race) discord.Reply {
	return discord.Reply{Message: raceMessage(race), After: func(ctx context.Context, sent discord.Sent) {
		if !race.Live {
			r.raceTokens.Add(race.Contest, raceToken{sent, race.Now})
		}
		r.report(ctx, "Cannot record a race's message", race.Server, r.play.RacePosted(ctx, race.Contest, sent.MessageID))
	}}
}

// updateRace replies by bringing the clicked race up to date.
func (r *request) updateRace(race play.Race) discord.Reply {
	m := raceMessage(race)
	return discord.Reply{Message: m, Update: true, After: func(ctx context.Context, sent discord.Sent) {
		if !race.Live {
			r.raceTokens.Add(race.Contest, raceToken{sent, race.Now})
		}
		r.keepCurrent(ctx, sent.Edit, m.Content, func() (string, func() (discord.Message, error), error) {
			now, err := r.play.Race(ctx, r.who, race.Contest, 0)
			m := raceMessage(now)
			return m.Content, func() (discord.Message, error) { return m, nil }, err
		})
	}}
}

// withRefresh adds a refresh of the race's message to the private answer to a
// press on it, where nothing else would bring it up to date.
func (r *request) withRefresh(race play.Race, reply discord.Reply) discord.Reply {
	if race.Live || r.in.MessageID != race.Message || reply.Update || !reply.Message.Ephemeral {
		return reply
	}
	now, err := r.play.Race(r.ctx, r.who, race.Contest, 0)
	if held, ok := r.raceTokens.Get(race.Contest); err != nil || ok && now.Standings.Players > manyRacers && now.Now.Sub(held.at).Abs() < refreshGap {
		return reply
	}
	return r.thenPrivately(r.updateRace(now), reply.Message)
}

func (b *Bot) editRaces(ctx context.Context) {
	b.report(ctx, "Cannot close the races whose time is up", "", b.play.SettleRaces(ctx))
	drain(ctx, b, "races", b.play.ClaimRaceEdits, b.editRace)
}

func (b *Bot) editRacesNow(ctx context.Context, _ discord.Sent) { b.editRaces(ctx) }

// editRace brings a race's message up to date, by whichever way the bot has.
func (b *Bot) editRace(ctx context.Context, race play.Race) {
	sending, cancel := context.WithTimeout(ctx, postTimeout)
	defer cancel()
	var err error
	held, ok := b.raceTokens.Get(race.Contest)
	switch {
	case race.Live:
		err = b.client.Edit(sending, race.Channel, race.Message, raceMessage(race))
	case ok && race.Now.Sub(held.at) < tokenLife:
		err = held.sent.Edit(sending, raceMessage(race))
	}
	ctx = context.WithoutCancel(ctx)
	if err != nil && discord.Transient(err) {
		b.report(ctx, "Cannot record a failed edit", race.Server, b.play.RaceEditFailed(ctx, race, discord.RetryAfter(err)))
		return
	}
	if err != nil {
		b.raceTokens.Remove(race.Contest)
		b.log.Warn("A race's message is out of reach", "server", race.Server, "error", err)
	}
	b.report(ctx, "Cannot record an edit", race.Server, b.play.RaceEdited(ctx, race, err == nil))
}
