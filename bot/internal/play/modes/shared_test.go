package modes

import (
	"errors"
	"testing"
	"time"

	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/engine"
	"spiderbot/storage"
)

// sitsDown brings a member to the channel's shared game, which is Beginner deal 1.
func (m *member) sitsDown(turns bool) *member {
	m.t.Helper()
	return m.sees(m.Shared.Show(m.t.Context(), m.who, shared.Order{Number: 1, Turns: turns}))
}

// joinsIn plays an action on the shared game as it now stands.
func (m *member) joinsIn(a engine.Action) error { return m.opens(m.game.ID).taps(a) }

// showsShared records a message for the member's shared game, in a place that has the bot.
func (m *member) showsShared(message string) []outbox.Key {
	m.t.Helper()
	jobs, err := m.Shared.Posted(m.t.Context(), m.game, message, true)
	must(m.t, errors.Join(err, m.Games.SetMembership(m.t.Context(), clubID, true)))
	return jobs
}

func (c *club) sharedEdits() []play.Game {
	c.t.Helper()
	return deliver(c, shared.EditJob, func(job outbox.Key) (play.Game, bool, error) { return c.Shared.ToShow(c.t.Context(), job) })
}

func TestASharedGameInTurns(t *testing.T) {
	c := newClub(t).knowDealOne()
	a, b := c.member("a").sitsDown(true), c.member("b").sitsDown(false)
	must(t, a.joinsIn(winning[0]))
	wantErr(t, "the same press by another", b.taps(winning[0]), play.ErrStale)
	free := newYear.Add(3 * time.Minute)
	equal[error](t, "a second move running", a.joinsIn(winning[1]), &shared.TurnError{Until: free})
	must(t, b.joinsIn(winning[1]))
	c.clock = free
	must(t, b.joinsIn(winning[2]))
	details := shared.Of(b.game)
	equal(t, "the last move", details.Names.Known[details.Record.LastPlayer], "name of b")

	a.who.Channel = "elsewhere"
	wantErr(t, "from another channel", errOf(c.Games.Game(t.Context(), a.who, a.game.ID)), play.ErrNotYours)
}

func TestWithTurnsAPlayerMayUndoOnlyTheirOwnSlip(t *testing.T) {
	c := newClub(t).knowDealOne()
	a, b := c.member("a").sitsDown(true), c.member("b").sitsDown(true)
	outOfTurn := func(what string, err error) {
		t.Helper()
		equal(t, what+" is out of turn", isA[*shared.TurnError](err), true)
	}
	must(t, errors.Join(b.joinsIn(winning[0]), a.joinsIn(winning[1]), a.joinsIn(undo), a.joinsIn(winning[1])))
	outOfTurn("a move after the one in the slip's place", a.joinsIn(winning[2]))
	must(t, b.joinsIn(undo))
	outOfTurn("a move after undoing another's", b.joinsIn(winning[1]))
	outOfTurn("a second undo", b.joinsIn(undo))

	wantErr(t, "a list", errOf(c.Games.PlayTyped(t.Context(), a.who, winning[1:3])), shared.ErrOneAtATime)
}

func TestAnOnlookerKeepsTheirFocus(t *testing.T) {
	c := newClub(t).knowDealOne()
	table, m := c.member("a").sitsDown(false).game, c.member("b").shuffles(2)
	own, current := m.game, func() int64 { return m.sees(c.Games.Current(t.Context(), m.who)).game.ID }
	m.who.KeepFocus = true
	m.opens(table.ID)
	equal(t, "after a look on their behalf", current(), own.ID)
	m.who.KeepFocus = false
	m.opens(table.ID)
	equal(t, "after a look of their own", current(), table.ID)
}

func TestOneStrangerCannotSpoilASharedGame(t *testing.T) {
	c, ctx := newClub(t).knowDealOne(), t.Context()
	starter, stranger, second := c.member("a").sitsDown(false), c.member("b").sitsDown(false), c.member("c").sitsDown(false)
	needs := func(what string, err error, motion shared.Motion) {
		t.Helper()
		if lacking, ok := errors.AsType[*shared.ConsentError](err); !ok || lacking.Motion != motion {
			t.Errorf("%s: got %v, want a motion to %s", what, err, motion)
		}
	}
	needs("a deal", stranger.joinsIn(dealRow), shared.ToDeal)
	needs("giving up", errOf(c.Games.GiveUp(ctx, stranger.who, stranger.game.Ref)), shared.ToGiveUp)
	needs("a search", errOf(c.Games.Search(ctx, stranger.who, stranger.game.Ref, false)), shared.ToSolve)
	needs("opening the solver", errOf(c.Shared.OpenSolver(ctx, stranger.who, stranger.game.Ref)), shared.ToSolve)

	stranger.sees(c.Shared.Propose(ctx, stranger.who, &shared.ConsentError{Motion: shared.ToDeal, Game: stranger.game.Ref}))
	wantErr(t, "agreeing with oneself", stranger.joinsIn(dealRow), shared.ErrOwnMotion)
	needs("agreeing to something else", errOf(c.Games.GiveUp(ctx, second.who, stranger.game.Ref)), shared.ToGiveUp)
	must(t, second.joinsIn(dealRow))
	needs("a motion that is used up", second.joinsIn(dealRow), shared.ToDeal)
	must(t, starter.joinsIn(dealRow))
	second.who.Moderator = true
	must(t, second.joinsIn(dealRow))
	c.pass(7 * oneDay)
	must(t, stranger.joinsIn(dealRow))

	ended := starter.opens(starter.game.ID).givesUp().game
	must(t, errOf(c.Games.Search(ctx, starter.who, ended.Ref, true)))
	wantErr(t, "a search after the starter's, once it has ended", errOf(c.Games.Search(ctx, stranger.who, ended.Ref, true)), nil)
}

func TestASharedGameOutlivesItsStarterAndChangesNobodysRecords(t *testing.T) {
	c := newClub(t).knowDealOne()
	starter, b := c.member("a").sitsDown(false), c.member("b")
	starter.showsShared("1")
	own := b.shuffles(1).game
	b.who.Moderator = true
	starter.plays(winning[:3]).forget()
	must(t, c.member("c").sitsDown(false).joinsIn(winning[3]))
	won := b.sitsDown(false).plays(winning[4:]).game
	equal(t, "the ending", won.Status, play.Won)
	equal(t, "the seats", shared.Of(won).Seats, []storage.Seat{{Game: won.ID, Player: "b", Actions: len(winning) - 4}, {Game: won.ID, Player: "c", Actions: 1}})
	star := b.star(own.ID)
	equal(t, "games in the statistics, and the star's winners and scores", []int{b.played(), star.Won, star.Scores.Players}, []int{0, 0, 0})
	equal(t, "won before", star.Game.WonBefore, false)
	equal(t, "the game of typed commands", b.sees(c.Games.Current(t.Context(), b.who)).game.ID, own.ID)
	equal(t, "redrawn without the starter", shared.Of(c.sharedEdits()[0]).Names.Known, map[string]string{"b": "name of b", "c": "name of c"})

	must(t, c.Games.SetMembership(t.Context(), clubID, false))
	c.tidyAfter(removedRetention)
	wantErr(t, "after the place's data has gone", errOf(c.Games.Game(t.Context(), b.who, won.ID)), play.ErrNoGame)
}

func TestASharedGamesNewMessageReplacesTheOld(t *testing.T) {
	m := newClub(t).knowDealOne().member("a").sitsDown(false)
	equal(t, "jobs after the first", m.showsShared("9"), nil)
	equal(t, "after a later one", m.showsShared("11"), []outbox.Key{{Kind: shared.EditJob, Place: clubID, Item: m.game.ID, Target: "9"}})
	equal(t, "after an earlier one that is recorded late", m.showsShared("10"), nil)
	equal(t, "the message", shared.Of(m.sharedEdits()[0]).Record.Message, "11")
}

func TestADeletionReachesASharedGameAfterTheClockIsPutBack(t *testing.T) {
	c := newClub(t).knowDealOne().stock(1)
	c.pass(40 * oneDay)
	m := c.setUp(daily.Change{}).member("a").sitsDown(false)
	m.showsShared("1")
	m.deals().forget()
	c.clock = newYear
	must(t, c.Contests.MendClock(t.Context()))
	equal(t, "games to redraw", len(c.sharedEdits()), 1)
}

func TestAnAgreementIsToOneDeal(t *testing.T) {
	c := newClub(t).knowDealOne()
	c.member("starter").sitsDown(false)
	a, b := c.member("a").sitsDown(false), c.member("b").sitsDown(false)
	deal := engine.Action{Kind: engine.DealRow}
	must(t, errOf(c.Shared.Propose(t.Context(), a.who, &shared.ConsentError{Motion: shared.ToDeal, Game: a.game.Ref})))
	equal(t, "two deals are refused", isA[*shared.ConsentError](errOf(c.Games.PlayTyped(t.Context(), b.who, engine.Line{deal, deal}))), true)
	must(t, b.joinsIn(deal))
	equal(t, "deals left", b.game.View.DealsLeft, engine.Deals-1)
}
