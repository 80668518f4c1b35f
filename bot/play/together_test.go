package play

import (
	"errors"
	"testing"
	"time"

	"spiderbot/engine"
)

// sitsDown brings a member to the channel's table, which is Beginner deal 1.
func (m *member) sitsDown(turns bool) *member {
	m.t.Helper()
	game, _, err := m.Together(m.t.Context(), m.who, TableOrder{Number: 1, Turns: turns})
	m.who.AtTable = true
	return m.sees(game, err)
}

// tries plays an action on the table as it now stands.
func (m *member) tries(a engine.Action) error {
	m.sees(m.Game(m.t.Context(), m.who, m.game.ID))
	game, err := m.Play(m.t.Context(), m.who, m.game.Ref, a)
	if err == nil {
		m.game = game
	}
	return err
}

func needsConsent(err error) bool { _, ok := errors.AsType[*ConsentError](err); return ok }

func TestATableInTurns(t *testing.T) {
	c := newClub(t)
	a, b, line := c.member("a").sitsDown(true), c.member("b").sitsDown(false), c.line()
	must(t, a.tries(line[0]))
	_, err := c.Play(t.Context(), b.who, b.game.Ref, line[0])
	wantErr(t, "the same press by another", err, ErrStale)
	_, waits := errors.AsType[*TurnError](a.tries(line[1]))
	c.is("a second move running waits", "true", waits)
	must(t, b.tries(line[1]))
	c.pass(turnWait)
	must(t, b.tries(line[2]))
	c.is("the last move", "name of b", b.game.Table.Names.Known[b.game.Table.LastPlayer])

	a.who.AtTable = false
	wantErr(t, "from another message", a.tries(line[3]), ErrAwayFromTable)
	a.who.Channel = "elsewhere"
	_, err = c.Game(t.Context(), a.who, a.game.ID)
	wantErr(t, "from another channel", err, ErrNotYours)
}

func TestOneStrangerCannotSpoilATable(t *testing.T) {
	c := newClub(t)
	starter, stranger, second := c.member("a").sitsDown(false), c.member("b").sitsDown(false), c.member("c").sitsDown(false)
	deal := engine.Action{Kind: engine.DealRow}
	_, giveUp := c.GiveUp(t.Context(), stranger.who, stranger.game.Ref)
	_, search := c.Search(t.Context(), stranger.who, stranger.game.Ref, false)
	_, open := c.OpenSolver(t.Context(), stranger.who, stranger.game.Ref)
	c.is("alone", "true true true true", needsConsent(stranger.tries(deal)), needsConsent(giveUp), needsConsent(search), needsConsent(open))

	stranger.sees(c.Propose(t.Context(), stranger.who, stranger.game.Ref, ToDeal))
	_, giveUp = c.GiveUp(t.Context(), second.who, stranger.game.Ref)
	c.is("agreeing with oneself, or to something else", "true true", needsConsent(stranger.tries(deal)), needsConsent(giveUp))
	must(t, second.tries(deal))
	c.is("a motion is used up", "true", needsConsent(second.tries(deal)))
	must(t, starter.tries(deal))
	second.who.Moderator = true
	must(t, second.tries(deal))
	c.pass(abandonedAfter)
	must(t, stranger.tries(deal))
}

func TestATableOutlivesItsStarterAndChangesNobodysRecords(t *testing.T) {
	c := newClub(t)
	starter, b, line := c.member("a").sitsDown(false), c.member("b").sitsDown(false), c.line()
	own := b.sees(c.Start(t.Context(), b.who, Order{Source: RandomShuffle, Number: 1})).game
	b.who.Moderator = true
	starter.plays(line[:3]).forget()
	must(t, c.member("c").sitsDown(false).tries(line[3]))
	b.sitsDown(false).plays(line[4:])
	seats := b.game.Table.Seats
	c.is("the ending", "won b c 1", b.game.Status, seats[0].Player, seats[1].Player, seats[1].Actions)
	star, err := c.Star(t.Context(), b.who, own.ID)
	must(t, err)
	c.is("statistics and the star", "0 0 0 false", b.stats().Levels[0].Played(), star.Won, star.Scores.Players, star.Game.WonBefore)
	c.is("typed commands stay with the player's own game", "true", b.sees(c.Current(t.Context(), b.who)).game.ID == own.ID)
	edits, err := c.ClaimTableEdits(t.Context())
	c.is("redrawn without the starter", "1 <nil>", len(edits), err)

	must(t, c.SetMembership(t.Context(), clubID, false))
	c.tidyAfter(serverRetention)
	_, err = c.Game(t.Context(), b.who, edits[0].ID)
	wantErr(t, "after the server's data has gone", err, ErrNoGame)
}

func TestATableThatWasNeverPlayedIsPruned(t *testing.T) {
	c := newClub(t)
	m := c.member("a").sitsDown(false)
	dropped := m.sees(c.GiveUp(t.Context(), m.who, m.game.Ref)).game
	m.sitsDown(false)
	c.tidyAfter(droppedRetention + time.Minute)
	_, err := c.Game(t.Context(), m.who, dropped.ID)
	wantErr(t, "the dropped table", err, ErrNoGame)
	c.is("the open one", "open", m.sees(c.Game(t.Context(), m.who, m.game.ID)).game.Status)
}

func TestADeletionReachesATableAfterTheClockIsPutBack(t *testing.T) {
	c := newClub(t).stock(1)
	c.pass(40 * oneDay)
	c.setUp(DailyChange{}).member("a").sitsDown(false).deals().forget()
	c.clock = newYear
	must(t, c.MendClock(t.Context()))
	edits, err := c.ClaimTableEdits(t.Context())
	c.is("tables to redraw", "1 <nil>", len(edits), err)
}
