package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/say"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/render"
)

func TestAFreeGameCountsAsInChat(t *testing.T) {
	c := newClub(t)
	line := c.line(dealOneWin)
	inChat, onPage := c.member("a"), c.member("b")
	won := inChat.taps(inChat.freeGame(), line)
	first := onPage.opens(onPage.freeGame()).board
	c.equal("the first table", []any{first.Status, first.Star, first.CanUndo, first.Table.DealsLeft, first.Table.Score, first.Table.Columns[0].Hidden},
		[]any{Playing, true, false, 5, 500, 5})
	c.reads(first.Title, "Beginner")

	finish := onPage.moves(line[:len(line)-2]).board.Finish
	last := onPage.moves(c.line(finish)).board
	c.equal("the last table", []any{last.Status, last.Table.Score, last.Table.Runs}, []any{Won, won.Score, "♠♠♠♠♠♠♠♠"})
	c.reads(last.Ending, "won")
	a, b := inChat.stats().Levels[0].Totals, onPage.stats().Levels[0].Totals
	b.Player = a.Player
	c.equal("the statistics", b, a)
	scores := onPage.does("scores", Request{}).Scores
	c.reads(scores, "name of a")
	c.reads(scores, "name of b")
	c.equal("the revision after a move in a won game", onPage.does("move", Request{Moves: "undo"}).Board.Ref, last.Ref)
}

func TestADailyGoesBackAndForthAndRanksAsInChat(t *testing.T) {
	c := newClub(t).withDaily(clubPlace)
	line := c.line(dealOneWin)
	inChat, both := c.member("a"), c.member("b")
	want := contest.Of(inChat.taps(inChat.dailyGame(), line)).Entry

	b := both.opens(both.dailyGame()).board
	c.equal("ranked, locked and hints", []any{b.Ranked, b.Locked, *b.HintsLeft}, []any{true, true, 2})
	for part := range slices.Chunk(line, 12) {
		both.moves(part[:len(part)/2])
		g := both.taps(both.game(c.Games.Current(t.Context(), both.who)), part[len(part)/2:])
		c.equal("the page, once it has looked", both.does("look", Request{}).Board.Table, tableOf(play.Frame{View: g.View, Score: g.Score, Moves: g.Moves}))
	}
	got := contest.Of(both.inChat()).Entry
	want.Player, want.Game = got.Player, got.Game
	c.equal("the entry", got, want)
	c.equal("the streak", both.stats().Streak.Days, 1)
	c.reads(both.does("scores", Request{}).Scores, "name of a")
}

func TestADailyKeepsItsRulesAndLocks(t *testing.T) {
	c := newClub(t).withDaily(clubPlace)
	m := c.member("a")
	m.opens(m.dailyGame())
	b := m.does("settings", Request{Settings: &Settings{UnrestrictedDeal: true, UnrestrictedUndo: true}}).Board
	c.equal("the settings, and the board's rules", []bool{b.Settings.UnrestrictedUndo, b.UnrestrictedUndo, b.UnrestrictedDeal}, []bool{true, false, false})
	c.reads(m.does("give-up", Request{Agreed: &b.Ref}).Notice, "nothing to give up")

	got := m.does("move", Request{Moves: "deal undo"})
	c.equal("the revision after undoing a deal", got.Board.Ref.Revision, 1)
	c.reads(got.Notice, "Undo")
	c.reads(m.does("start", Request{Source: "replay", Agreed: &m.board.Ref}).Notice, "ranked attempt is still open")
	locked := func() {
		t.Helper()
		got := m.does("solution", Request{Agreed: &m.board.Ref, FromStart: true})
		c.reads(got.Notice, "locked")
		c.equal("a solution is shown", got.Solution != nil, false)
	}
	locked()
	c.equal("the status", m.agrees("give-up", Request{}, "Give up").Board.Status, Lost)
	locked()
	c.equal("a replay is ranked", m.does("start", Request{Source: "replay"}).Board.Ranked, false)
	locked()

	c.wait(23 * time.Hour)
	m.does("scores", Request{})
	c.wait(2 * time.Hour)
	c.equal("the solution's steps, after the close", len(m.agrees("solution", Request{}, "assisted").Solution.Steps), len(c.line(dealOneWin))+1)
}

func TestHintsKeepToTheAllowance(t *testing.T) {
	c := newClub(t).withDaily(clubPlace)
	m := c.member("a")
	m.opens(m.dailyGame())
	for left := 1; left >= 0; left-- {
		for range 2 { // The same table is paid for once.
			got := m.does("hint", Request{})
			c.equal("hints left, and whether some are given", []any{*got.Board.HintsLeft, len(got.Hints) > 0 && len(got.Hints[0].Text) > 0}, []any{left, true})
		}
		m.moves(c.line("deal"))
	}
	got := m.agrees("hint", Request{}, "unranked")
	c.equal("ranked, limited and hinted", []bool{got.Board.Ranked, got.Board.HintsLeft != nil, len(got.Hints) > 0}, []bool{false, false, true})
	c.equal("the entry is frozen", contest.Of(m.inChat()).Entry.Frozen, true)
}

func TestARaceEntryFreezesAtTheGoalInMidBatch(t *testing.T) {
	c := newClub(t)
	c.stockSecret()
	inChat, onPage := c.member("a"), c.member("b")
	id, line := inChat.startsRace(), c.line(dealOneWin)
	g := inChat.raceGame(id)
	onPage.opens(onPage.raceGame(id))
	c.wait(90 * time.Second)
	for g.Runs == 0 {
		g = inChat.taps(g, line[g.Revision:][:1])
	}
	goal := g.Revision
	onPage.moves(line[:goal-3]).moves(line[goal-3 : goal+5])
	c.wait(time.Minute)
	onPage.moves(line[goal+5:][:3])

	got, want := contest.Of(onPage.inChat()).Entry, contest.Of(g).Entry
	want.Player, want.Game = got.Player, got.Game
	c.equal("the entry", got, want)
	c.equal("frozen, and its time", []any{got.Frozen, got.PlayedFor}, []any{true, 90 * time.Second})
	c.equal("ranked and locked", []bool{onPage.board.Ranked, onPage.board.Locked}, []bool{false, true})
}

func TestMovesAfterARaceHasClosedDoNotCount(t *testing.T) {
	c := newClub(t)
	c.stockSecret()
	m, line := c.member("a"), c.line(dealOneWin)
	terms := m.opens(m.raceGame(m.startsRace())).moves(line[:3]).board.Terms
	c.equal("the page is told the close", slices.ContainsFunc(terms, func(s say.Span) bool { return s.Time == m.board.Now+15*60 }), true)
	c.wait(15 * time.Minute)
	entry := contest.Of(m.moves(line[3:]).inChat()).Entry
	c.equal("the entry's moves and goal", []any{entry.Moves, entry.Won}, []any{3, false})
}

func TestABatchPaysForEveryCardThatItAsksAbout(t *testing.T) {
	c := newClub(t).withDaily(clubPlace)
	for _, guess := range strings.Fields("ha hb hc hd hf hg hi hj") {
		m := c.member(guess)
		g := m.dailyGame()
		got := m.opens(g).does("move", Request{Moves: "he " + guess + " undo undo"}) // The first move turns a card up.

		// One tap after another, until one is refused.
		twin := c.member("twin of " + guess)
		want := twin.dailyGame()
		for _, a := range c.line("he " + guess + " undo undo") {
			next, err := c.Games.Play(t.Context(), twin.who, want.Ref, a)
			if err != nil {
				break
			}
			want = next
		}
		g = m.inChat()
		c.equal("the game after "+guess, []any{g.Revision, g.Score, g.View, got.Notice == nil}, []any{want.Revision, want.Score, want.View, want.Revision == 4})
		c.equal("a card was paid for", contest.Of(g).Entry.Turned > 0 && g.Score < 500, true)
	}
}

func TestABatchThatFillsTheLogKeepsWhatFits(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	m.opens(m.game(c.Games.Change(t.Context(), m.who, m.freeGame().Ref, func(g *play.Session) error {
		return g.Play(slices.Repeat(c.line("he undo"), play.MaxLog/2-1))
	})))
	got := m.does("move", Request{Moves: "he hc fe"})
	c.reads(got.Notice, "5000")
	c.equal("the revision, shown and stored", []int{got.Board.Ref.Revision, m.inChat().Revision}, []int{play.MaxLog, play.MaxLog})
	c.equal("the moves shown", got.Board.Table.Moves, m.inChat().Moves)
}

func TestPlayAsksBeforeItGivesAGameUp(t *testing.T) {
	c := newClub(t).withDaily(clubPlace)
	m := c.member("a")
	first := m.opens(m.freeGame()).moves(c.line("he")).board.Ref
	asked := m.does("start", Request{Source: "replay"}).Question
	m.moves(c.line("hc"))
	c.equal("an answer holds after another move", m.does("start", Request{Source: "replay", Agreed: &asked.Agree}).Question == nil, false)

	b := m.agrees("start", Request{Source: "replay"}, "Give up").Board
	c.equal("a new game of the deal", []any{b.Ref.ID != first.ID, b.Ref.Revision, b.Star}, []any{true, 0, true})
	b = m.does("start", Request{Source: "random", Difficulty: engine.Advanced}).Board
	c.equal("a shuffle", []any{b.Difficulty, b.Star}, []any{engine.Advanced, false})
	c.equal("scores of a shuffle", c.post("scores", m.token, Request{Board: b.Ref}).status, http.StatusBadRequest)
	c.equal("games lost", m.stats().Levels[0].Totals.Lost, 1)

	m.moves(c.line("deal")).opens(m.dailyGame())
	other := c.member("b")
	other.taps(other.freeGame(), c.line(dealOneWin))
	c.stockDeal(2, enginetest.Numbered(t, engine.Beginner, 2))
	c.equal("a Winning Deal", m.agrees("start", Request{Source: "winning", Difficulty: engine.Beginner}, "your other game").Board.Star, true)
}

func TestASolutionIsShownAndTakenOver(t *testing.T) {
	c := newClub(t)
	m, line := c.member("a"), c.line(dealOneWin)
	m.opens(m.freeGame()).moves(line[:2])
	s := m.agrees("solution", Request{}, "assisted").Solution
	c.equal("from here", []any{s.Partway, len(s.Steps), s.Steps[0].Table, s.Steps[0].Move}, []any{true, len(line) - 1, m.board.Table, "fe"})
	c.equal("assisted", m.inChat().Assisted, true)
	c.equal("the table taken over", m.does("take-over", Request{Solution: s.ID, Step: 4}).Board.Table, s.Steps[4].Table)

	s = m.does("solution", Request{FromStart: true}).Solution
	c.equal("from the start", []any{s.Partway, len(s.Steps), s.Steps[len(line)].Move}, []any{false, len(line) + 1, ""})
	c.equal("the columns, back at step 1", m.agrees("take-over", Request{Solution: s.ID, Step: 1}, "undoes").Board.Table.Columns, s.Steps[1].Table.Columns)
	m.moves(line[1:])
	stats := m.stats().Levels[0].Totals
	c.equal("wins, fair and assisted", []int{stats.Won, stats.AssistedWins}, []int{0, 1})
	c.equal("what can be taken over in a won game", m.does("solution", Request{}).Solution.ID, int64(0))
}

func TestASolutionCostsOneSearchAndShowsWhatTakingOverGives(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	m.opens(m.freeGame()).moves(c.line("he hc undo hc fe dg"))
	for range play.Searches.Burst - 1 {
		c.must(c.Games.Spend(m.who, play.Searches))
	}
	s := m.agrees("solution", Request{FromStart: true}, "assisted").Solution
	for i, step := range s.Steps {
		l, err := c.Games.Lesson(t.Context(), m.who, s.ID, i)
		c.must(err)
		c.equal("a step", step.Table, tableOf(l.Frame))
	}
	c.equal("the table taken over", m.agrees("take-over", Request{Solution: s.ID, Step: 5}, "undoes").Board.Table, s.Steps[5].Table)
}

func TestSettingsAreTheChats(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	_, err := c.Games.ChangeSettings(t.Context(), m.who, func(s *play.Settings) { s.Language, s.TwoTap = "de", true })
	c.must(err)
	b := m.opens(m.freeGame()).board
	c.equal("the language, and a question before a deal", []any{b.Language, b.DealQuestion != nil}, []any{"de", true})

	wanted := Settings{UnrestrictedUndo: true, Deck: render.FourColour, Felt: render.Wine}
	b = m.does("settings", Request{Settings: &wanted}).Board
	c.equal("the settings, and that question", []any{b.Settings, b.DealQuestion != nil}, []any{wanted, false})
	c.equal("a question straight after a deal", m.moves(c.line("deal")).board.DealQuestion != nil, true)
	g := m.moves(c.line("undo")).inChat()
	c.equal("in chat", []any{g.Relaxed, g.Settings.Felt, g.Settings.TwoTap}, []any{true, "wine", true})
}

func TestAPuzzleCountsAsInChat(t *testing.T) {
	c := newClub(t)
	c.stockPuzzle(puzzle.Easy, 1002, puzzleLead, puzzleSolution)
	c.stockPuzzle(puzzle.Easy, 1007, "be ca ac jc ij hc cb hi deal ib ie ae id ja cj ab dc jb jd jd ia", "ji bj bj")
	m := c.member("a")
	first := m.opensPuzzle(c.Puzzles.Next(t.Context(), m.who, 0)).board
	c.reads(first.News, "Finish a run in 4 moves")
	c.equal("after a deal", m.does("move", Request{Moves: "deal"}).Board.Ref, first.Ref)
	for _, action := range []string{"hint", "give-up", "scores", "take-over", "unrestricted-deal"} {
		c.equal(action, c.post(action, m.token, Request{Board: first.Ref}).status, http.StatusBadRequest)
	}
	c.equal("moves left", *m.moves(c.line("ag undo ag ga")).board.MovesLeft, 2)

	// The try runs out at its fourth move, and the rest of the batch cannot take that back.
	miss := engine.Line{}
	z, err := c.Puzzles.Puzzle(t.Context(), m.who, first.Ref.ID)
	c.must(err)
	for _, a := range z.Board.View.Moves() {
		if a.String() != "gj" {
			miss = engine.Line{a}
		}
	}
	z, err = c.Puzzles.Play(t.Context(), m.who, z.Ref, miss...)
	c.must(err)
	m.does("look", Request{})
	b := m.does("move", Request{Moves: z.Board.View.Moves()[0].String() + " undo"}).Board
	c.equal("after a miss", []any{b.Status, b.CanUndo, b.Ref.Revision}, []any{Missed, false, z.Ref.Revision + 1})

	c.equal("the table of the next try", m.does("start", Request{Source: "replay"}).Board.Table, first.Table)
	c.reads(m.moves(c.line(puzzleSolution)).board.Ending, "Solved, at try 2")
	stats := m.stats().Puzzles
	c.equal("solved, and at the first try", []int{stats.Solved, stats.FirstTry}, []int{1, 0})

	c.equal("the next puzzle's moves", *m.does("start", Request{Source: "winning"}).Board.MovesLeft, 3)
	got := m.agrees("solution", Request{}, "counts as not solved")
	c.equal("its solution", []any{got.Board.Status, len(got.Solution.Steps), got.Solution.Steps[0].Move}, []any{Lost, 4, "ji"})
	c.equal("the table under its ending", got.Board.Table.Columns, got.Solution.Steps[3].Table.Columns)
	c.equal("after playing that", m.does("move", Request{Moves: "ji bj bj"}).Board.Ref, got.Board.Ref)
}

func TestTheDaysPuzzleKeepsTheStreak(t *testing.T) {
	c := newClub(t).withDaily(clubPlace)
	c.stockDayPuzzle()
	m := c.member("a")
	c.equal("the status", m.opensPuzzle(c.Puzzles.OfTheDay(t.Context(), m.who)).moves(c.line(puzzleSolution)).board.Status, Won)
	stats := m.stats()
	c.equal("the streak, and first tries", []int{stats.Streak.Days, stats.Puzzles.FirstTry}, []int{1, 1})
}

func TestTheDaysPuzzleHasSixTriesAndNoUndo(t *testing.T) {
	c := newClub(t).withDaily(clubPlace)
	c.stockDayPuzzle()
	m := c.member("a")
	page, first := m.opensPuzzle(c.Puzzles.OfTheDay(t.Context(), m.who)), c.line(puzzleSolution)[0].String()
	for left := puzzle.DayTries - 1; left >= 0; left-- {
		board := page.does("move", Request{Moves: first + " undo"}).Board
		c.equal("moves, Undo and tries", []any{board.Table.Moves, board.CanUndo, *board.TriesLeft}, []any{1, false, left})
		page.does("start", Request{Source: "replay"})
	}
	c.equal("the status", page.does("move", Request{Moves: puzzleSolution}).Board.Status, Lost)
	c.equal("steps of the solution", len(page.does("solution", Request{}).Solution.Steps), len(c.line(puzzleSolution))+1)
}

func TestOnlyAMoveTakesTheFocusOfTypedCommands(t *testing.T) {
	c := newClub(t).withDaily(clubPlace)
	c.stockPuzzle(puzzle.Easy, 1002, puzzleLead, puzzleSolution)
	game, riddle := c.member("a"), c.member("a")
	game.opens(game.freeGame())
	riddle.opensPuzzle(c.Puzzles.Next(t.Context(), riddle.who, 0))
	for m, move := range map[*member]string{game: "he", riddle: "ag"} {
		m.dailyGame()
		before := c.everything()
		m.does("look", Request{})
		c.equal("opening the link again", c.post(openAction, m.link, Request{}).status, http.StatusOK)
		c.equal("the database after looking", c.everything(), before)

		focus, err := c.Games.Focus(t.Context(), m.moves(c.line(move)).who)
		c.must(err)
		c.equal("the focus after a move", []any{focus.Item, focus.Kind == puzzle.Kind}, []any{m.board.Ref.ID, m.board.Ref.Puzzle})
	}
}

func TestAGradeCanBeChosen(t *testing.T) {
	c := newClub(t)
	one := c.member("one")
	one.opens(one.freeGame())
	board := one.does("start", Request{Source: "winning", Grade: "hard"}).Board
	c.reads(board.Title, "hard deal")
	c.equal("the grade for Play again", board.ChosenGrade, "hard")
	c.reads(one.does("scores", Request{}).Scores, "hard deal")
	c.reads(one.sends("start", Request{Source: "random", Grade: "hard"}).Notice, "nothing was started")
}
