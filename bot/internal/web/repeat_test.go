package web

import (
	"maps"
	"net/http"
	"slices"
	"sync"
	"testing"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// unfillableDeal stacks a pack so that its line deals twice and builds five runs, which leaves nine cards on the table.
func unfillableDeal() (deal engine.Deal, line engine.Line) {
	var places [engine.Columns][]int // where in the deal each column's cards come from
	for i := range 74 {
		places[columnOf(i)] = append(places[columnOf(i)], i)
	}
	take := func(rank engine.Rank, except engine.Column) engine.Column {
		from := (except + 1) % engine.Columns
		for c := range engine.Column(engine.Columns) {
			if c != except && len(places[c]) > len(places[from]) {
				from = c
			}
		}
		last := len(places[from]) - 1
		deal[places[from][last]], places[from] = engine.NewCard(rank, engine.Spades), places[from][:last]
		return from
	}
	line = engine.Line{{Kind: engine.DealRow}, {Kind: engine.DealRow}}
	for range 5 {
		base := take(engine.King, engine.Columns)
		for rank := engine.Queen; rank >= engine.Ace; rank-- {
			line = append(line, engine.Action{Kind: engine.Move, From: take(rank, base), To: base})
		}
	}
	for i, n := 0, 0; i < len(deal); i++ {
		if deal[i] == 0 {
			deal[i], n = engine.NewCard(engine.Rank(n%engine.RunLength+1), engine.Spades), n+1
		}
	}
	return deal, line
}

// firstCards is how many cards of a deal start on the table.
const firstCards = 54

// columnOf says where a deal's card goes.
func columnOf(i int) int {
	if i >= firstCards {
		i -= firstCards
	}
	return i % engine.Columns
}

func TestAnUnrestrictedDealEndsTheRanking(t *testing.T) {
	c := newClub(t)
	deal, line := unfillableDeal()
	c.stockDeal(0, deal)
	m := c.member("a")
	m.opens(c.withDaily(clubPlace).member("a").dailyGame())
	c.equal("ranked, after one that was not needed", m.does("unrestricted-deal", Request{}).Board.Ranked, true)
	b := m.moves(line[1:]).board
	c.equal("unfillable, with a question", []bool{b.Unfillable, b.DealQuestion != nil}, []bool{true, true})
	c.equal("after a plain deal", m.does("move", Request{Moves: "deal"}).Board.Ref, b.Ref)

	b = m.does("unrestricted-deal", Request{}).Board
	g := m.inChat()
	c.equal("deals left, ranked, relaxed and frozen", []any{b.Table.DealsLeft, b.Ranked, g.Relaxed, contest.Of(g).Entry.Frozen}, []any{2, false, true, true})
}

// The repeat goes to another server, which remembers nothing of the first.
func TestEachRequestCanBeSentTwice(t *testing.T) {
	c := newClub(t).withDaily(clubPlace)
	c.stockDeal(2, enginetest.Numbered(t, engine.Beginner, 2))
	c.stockPuzzle(puzzle.Easy, 1002, puzzleLead, puzzleSolution)
	c.stockPuzzle(puzzle.Easy, 1007, "be ca ac jc ij hc cb hi deal ib ie ae id ja cj ab dc jb jd jd ia", "ji bj bj")
	m, other, tried := c.member("a"), c.replica(), map[string]bool{}
	twice := func(action string, r Request) reply {
		t.Helper()
		r.Board, r.Agreed, tried[action] = m.board.Ref, &m.board.Ref, true
		first := m.sends(action, r)
		var moving []string
		if action == "start" { // It counts as one more touch of the game.
			moving = []string{"players", "games"}
		}
		before := c.everything(moving...)
		again := other.post(action, m.token, r)
		c.equal("the repeat of "+action, []any{again.status, again.Board, again.Hints, again.Solution}, []any{first.status, first.Board, first.Hints, first.Solution})
		c.equal("the database after a repeat of "+action, c.everything(moving...), before)
		return first
	}
	m.opens(m.freeGame())
	c.equal("the link, again", other.post(openAction, m.link, Request{}).Board, m.board)
	twice("look", Request{})
	twice("move", Request{Moves: "he undo"})
	twice("hint", Request{})
	twice("scores", Request{})
	twice("settings", Request{Settings: &Settings{UnrestrictedUndo: true}})
	twice("start", Request{Source: "replay"})
	twice("take-over", Request{Solution: twice("solution", Request{}).Solution.ID, Step: 3})
	twice("unrestricted-deal", Request{})
	twice("start", Request{Source: "random"})
	twice("start", Request{Source: "winning"})
	twice("move", Request{Moves: "deal"})
	twice("give-up", Request{})

	m.opens(m.dailyGame())
	for range 3 { // The last goes unranked.
		twice("hint", Request{})
		twice("move", Request{Moves: "deal"})
	}

	m.opensPuzzle(c.Puzzles.Next(t.Context(), m.who, 0))
	twice("move", Request{Moves: "ag"})
	twice("start", Request{Source: "replay"})
	twice("move", Request{Moves: puzzleSolution})
	twice("start", Request{Source: "winning"})
	twice("solution", Request{})

	m.does("sign-out", Request{})
	old := m.token
	m.opens(m.dailyGame())
	c.equal("a late repeat of sign-out", other.post("sign-out", old, Request{}).status, http.StatusUnauthorized)
	m.does("look", Request{})
	tried[openAction], tried["sign-out"] = true, true
	c.equal("the actions tried", slices.Sorted(maps.Keys(tried)), slices.Sorted(maps.Keys(actions)))
}

func TestABatchIsPlayedOnceHoweverManyServersGetIt(t *testing.T) {
	c := newClub(t)
	m, servers := c.member("a"), []*club{c, c.replica()}
	m.opens(m.freeGame())
	line := c.line(dealOneWin)
	for batch := range slices.Chunk(line, mostMoves) {
		var all sync.WaitGroup
		replies := make([]reply, 6)
		for i := range replies {
			all.Go(func() {
				replies[i] = servers[i%2].post("move", m.token, Request{Board: m.board.Ref, Moves: batch.String()})
			})
		}
		all.Wait()
		want := m.board.Ref.Revision + len(batch)
		for _, got := range replies {
			c.equal("the revision", got.Board.Ref.Revision, want)
		}
		m.board = replies[0].Board
	}
	c.equal("wins", m.stats().Levels[0].Totals.Won, 1)
}

func TestMovesFromAnOutdatedTableAreNotPlayed(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	g := m.freeGame()
	m.opens(g)
	g = m.taps(g, c.line("he"))
	c.equal("after a move in chat", m.does("move", Request{Moves: "deal"}).Board.Ref, refOf(g.Ref))
	m.board.Ref.Fingerprint++
	c.equal("from another history", m.does("move", Request{Moves: "deal"}).Board.Ref, refOf(g.Ref))
	for _, action := range []string{"hint", "give-up", "unrestricted-deal", "take-over"} {
		m.board.Ref.Revision--
		got := m.does(action, Request{Agreed: &m.board.Ref})
		c.reads(got.Notice, "out of date")
		c.equal("the board after "+action, []any{got.Board.Ref, got.Board.Status}, []any{refOf(g.Ref), Playing})
	}
}

func TestATokenAndItsGameOutlastARestart(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	want := m.opens(m.freeGame()).moves(c.line("he hc")).board
	c.stop()
	c.start()
	c.equal("the board", m.does("look", Request{}).Board, want)
	m.moves(c.line("fe"))
}

// meddler is a mode whose games call before ahead of each act.
type meddler struct{ before func(play.Act) }

func (meddler) Kind() play.Kind                            { return "meddled" }
func (m meddler) Open(*play.Session) (play.Referee, error) { return m, nil }
func (meddler) Policy() play.Policy                        { return play.Policy{Hints: 1} }
func (meddler) After(play.Act) error                       { return nil }
func (meddler) Details() (play.Details, error)             { return nil, nil }

func (m meddler) Before(act play.Act) error {
	m.before(act)
	return nil
}

// Otherwise a hint and a move, sent together and followed by Undo, would get round the allowance.
func TestAHintThatAMoveOvertakesIsNotShown(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	var g play.Game
	c.Games.Register(meddler{func(act play.Act) {
		if act.Type == play.UseHint {
			m.taps(g, c.line("he"))
		}
	}})
	g = m.game(c.Games.Start(t.Context(), m.who, play.Order{Kind: meddler{}.Kind(), Number: 1}))
	got := m.opens(g).does("hint", Request{})
	c.equal("hints shown, hints left and the revision", []int{len(got.Hints), *got.Board.HintsLeft, got.Board.Ref.Revision}, []int{0, 1, 1})
}
