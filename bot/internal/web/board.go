package web

import (
	"strings"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/say"
	"spiderbot/render"
)

func tableOf(f play.Frame) Table {
	t := Table{DealsLeft: f.View.DealsLeft, Score: f.Score, Moves: f.Moves}
	for c, pile := range f.View.Columns {
		names := make([]string, len(pile.Cards))
		for i, card := range pile.Cards {
			names[i] = card.String()
		}
		t.Columns[c] = Column{Hidden: pile.Hidden, Cards: strings.Join(names, " ")}
	}
	for _, suit := range f.View.Runs {
		t.Runs += suit.String()
	}
	return t
}

// board fills in what a game and a puzzle share.
func (c *call) board(ref play.Ref, b play.Board) *Board {
	s := b.Settings
	return &Board{
		Ref: refOf(ref), Status: Playing, Last: b.Last.Action.String(), CanUndo: b.CanUndo, Language: c.words.Language(), Now: c.games.Now().Unix(),
		Settings: Settings{s.UnrestrictedDeal, s.UnrestrictedUndo, !s.DealUnasked, render.Deck(s.Deck), render.Felt(s.Felt)},
	}
}

// showGame answers with a game, unless there has been an error.
func (c *call) showGame(g play.Game, err error) error {
	if err != nil {
		return err
	}
	g.Settings.CardLabels = false // The page has the columns' letters, and no buttons for moves.
	b := c.board(g.Ref, g.Board)
	b.Difficulty, b.Table = g.Difficulty, tableOf(play.Frame{View: g.View, Score: g.Score, Moves: g.Moves})
	b.Title, b.Terms, b.News = say.Spans(c.words.Title(g)), say.Spans(c.words.Terms(g)), say.Spans(c.words.News(g))
	b.UnrestrictedDeal, b.UnrestrictedUndo = g.Rules.UnrestrictedDeal, g.Rules.UnrestrictedUndo
	b.DealQuestion, b.Unfillable = say.Spans(c.words.AskBeforeDeal(g)), g.Unfillable()
	b.Following, b.Finish = g.Following.String(), g.Finish.String()
	b.Star, b.Locked, b.Ranked = g.Winning, g.Locked(), g.Ranked && g.Status == play.Playing
	b.ChosenGrade = g.ChosenGrade().String()
	if g.DealDoubt() == play.GoodMove {
		b.DealBuries = g.Pressing.Action.String()
	}
	held := contest.Of(g)
	if b.Reached = held.Entry.Won; b.Ranked && held.Contest.Terms.ByTime && !b.Reached {
		b.ClockFrom = g.StartedAt.Unix()
	}
	if g.HintsLimited {
		b.HintsLeft = &g.HintsLeft
	}
	if g.Status != play.Playing {
		if b.Status, b.Ending = Lost, say.Spans(c.words.Ending(g)); g.Status == play.Won {
			b.Status = Won
		}
	}
	c.answer.Board = b
	return nil
}

// showPuzzle answers with a puzzle, unless there has been an error.
func (c *call) showPuzzle(z puzzle.Puzzle, err error) error {
	if err != nil {
		return err
	}
	b := c.board(z.Ref, z.Board)
	b.Ref.Puzzle, b.Difficulty, b.MovesLeft = true, z.Difficulty, new(z.Moves-z.Played)
	b.Title, b.Table = say.Spans(c.words.PuzzleHead(z)), tableOf(play.Frame{View: z.Board.View, Moves: z.Played})
	switch state := say.Spans(c.words.PuzzleState(z)); {
	case z.Solution != nil:
		b.Status, b.Ending = Lost, say.Spans(c.words.PuzzleStep(z, z.Moves))
		b.Table, b.MovesLeft = tableOf(play.Frame{View: z.Solution[z.Moves].Frame.View, Moves: z.Moves}), new(0)
	case z.Solved:
		b.Status, b.Ending = Won, state
	case z.Over():
		b.Status, b.Ending = Lost, state
	case z.Missed():
		b.Status, b.Ending = Missed, state
	default:
		b.News = state
	}
	if z.Limited {
		b.TriesLeft = new(z.TriesLeft())
	}
	b.CanUndo = b.CanUndo && b.Status == Playing
	c.answer.Board = b
	return nil
}
