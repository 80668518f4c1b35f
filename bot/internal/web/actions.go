package web

import (
	"context"
	"errors"
	"fmt"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/modes"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/say"
	"spiderbot/engine"
)

// call is one action on its way to an answer.
type call struct {
	Request
	modes  *modes.Set
	games  *play.Service
	ctx    context.Context
	who    play.Actor
	words  say.Printer
	answer Answer
}

// action fills in a call's answer. An error is explained to the player.
type action func(*call) error

// openAction is the one that takes a link's token.
const openAction = "open"

// lookAction is the one that the page sends unasked.
const lookAction = "look"

// actions is all that a token can do. Each is a POST to api/ and its name, and sending one again does no harm.
var actions = map[string]action{
	openAction:          open,
	lookAction:          look,
	"move":              either(moveInGame, moveInPuzzle),
	"unrestricted-deal": either(dealUnrestricted, notInPuzzle),
	"hint":              either(hint, notInPuzzle),
	"start":             either(startGame, startPuzzle),
	"give-up":           either(giveUp, notInPuzzle),
	"scores":            either(scores, notInPuzzle),
	"solution":          either(solveGame, solvePuzzle),
	"take-over":         either(takeOver, notInPuzzle),
	"settings":          changeSettings,
	"sign-out":          func(c *call) error { return c.games.SignOut(c.ctx, c.who) },
}

// either picks by the sort of board.
func either(inGame, inPuzzle action) action {
	return func(c *call) error {
		if c.Board.Puzzle {
			return inPuzzle(c)
		}
		return inGame(c)
	}
}

func notInPuzzle(*call) error { return fmt.Errorf("%w: a puzzle has no such action", errBadRequest) }

// ask puts a question, unless the request has agreed to it on the board as it stands. It reports whether it did.
func (c *call) ask(about play.Ref, question string, yes say.Phrase) (asked bool) {
	if c.Agreed != nil && *c.Agreed == refOf(about) {
		return false
	}
	c.answer.Question = &Question{say.Spans(question), c.words.Say(yes), refOf(about)}
	return true
}

// open shows the board that a link names.
func open(c *call) error {
	board := c.who.Pass.Board
	c.Board = Ref{Puzzle: board.Kind == puzzle.Kind, ID: board.Item}
	return look(c)
}

// look shows a board. The page does so unasked, to catch up with the chat, so it must not take typed commands' focus.
func look(c *call) error {
	who := c.who
	if who.KeepFocus = true; c.Board.Puzzle {
		return c.showPuzzle(c.modes.Puzzles.Puzzle(c.ctx, who, c.Board.ID))
	}
	return c.showGame(c.games.Game(c.ctx, who, c.Board.ID))
}

// moveInGame answers with the board, whether or not the moves were played just now.
// The page tells by its revision and its cards whether it is the one that they lead to.
func moveInGame(c *call) error {
	g, refused, err := c.games.PlayAhead(c.ctx, c.who, c.Board.inPlay(), c.line)
	if refused != nil {
		c.answer.Notice = say.Spans(c.words.Refusal(refused, false).Text)
	}
	return c.showGame(g, err)
}

func moveInPuzzle(c *call) error {
	return c.showPuzzle(c.modes.Puzzles.Play(c.ctx, c.who, c.Board.inPlay(), c.line...))
}

func dealUnrestricted(c *call) error {
	return c.showGame(c.games.DealUnrestricted(c.ctx, c.who, c.Board.inPlay()))
}

// hint gives every hint for the table. With none left of an allowance, it offers to go on unranked.
func hint(c *call) error {
	ref := c.Board.inPlay()
	g, hints, err := c.games.Hints(c.ctx, c.who, ref)
	if errors.Is(err, play.ErrNoHintsLeft) {
		if c.ask(ref, c.words.Say(say.AskUnranked), say.GoUnranked) {
			return nil
		}
		if _, err = c.games.GoUnranked(c.ctx, c.who, ref); err == nil {
			g, hints, err = c.games.Hints(c.ctx, c.who, ref)
		}
	}
	for _, h := range hints {
		c.answer.Hints = append(c.answer.Hints, Hint{h.Line.String(), say.Spans(c.words.Hint(play.Board{View: g.View}, h))})
	}
	if err == nil && len(hints) == 0 {
		c.answer.Notice = say.Spans(c.words.NoHint(g))
	}
	return c.showGame(g, err)
}

var sources = map[string]play.Source{"winning": play.WinningDeal, "random": play.RandomShuffle, "replay": play.Replay}

func startGame(c *call) error {
	source, known := sources[c.Source]
	if !known {
		return fmt.Errorf("%w: source must be winning, random or replay", errBadRequest)
	}
	order := play.Order{Source: source, Difficulty: c.Difficulty, Grade: engine.GradeNamed(c.Grade), From: c.Board.ID, Pressed: c.Board.ID}
	if c.Agreed != nil {
		order.Replace = c.Agreed.inPlay()
	}
	g, err := c.games.Start(c.ctx, c.who, order)
	if replaces, refused := errors.AsType[*play.ReplaceError](err); refused {
		c.ask(replaces.Game.Ref, c.words.AskReplaceOf(replaces.Game, c.Board.ID), say.ReplaceGame)
		return nil
	}
	if err == nil && g.Place != c.who.Place { // A replay belongs where its contest does.
		c.who.Pass.Board = play.BoardID{Item: g.ID}
	}
	return c.showGame(g, err)
}

// startPuzzle tries a puzzle again for the source replay, and otherwise gives the next.
func startPuzzle(c *call) error {
	if c.Source == "replay" {
		return c.showPuzzle(c.modes.Puzzles.Retry(c.ctx, c.who, c.Board.inPlay()))
	}
	z, err := c.modes.Puzzles.Puzzle(c.ctx, c.who, c.Board.ID)
	if err != nil {
		return err
	}
	return c.showPuzzle(c.modes.Puzzles.Next(c.ctx, c.who, z.NextLevel()))
}

func giveUp(c *call) error {
	g, err := c.games.GameAt(c.ctx, c.who, c.Board.inPlay())
	if err == nil {
		err = g.MayGiveUp()
	}
	if err != nil || c.ask(g.Ref, c.words.AskGiveUp(g), say.ReallyGiveUp) {
		return err
	}
	return c.showGame(c.games.GiveUp(c.ctx, c.who, g.Ref))
}

// scores is the gold star's display.
func scores(c *call) error {
	star, err := c.games.Star(c.ctx, c.who, c.Board.ID)
	switch {
	case err != nil:
		return err
	case star.Onlooker || star.Game.ID == 0:
		return play.ErrNotYours
	case !star.Game.Winning:
		return fmt.Errorf("%w: only a Winning Deal has scores", errBadRequest)
	}
	text := c.words.Star(star, c.who.Place)
	if held := contest.Of(star.Game).Contest; held.ID != 0 {
		top, names, err := c.modes.Contests.Top(c.ctx, c.who, held)
		if err != nil {
			return err
		}
		text = c.words.ContestStar(star.Game, top, names, c.who.Place)
	}
	c.answer.Scores = say.Spans(text)
	return nil
}

func changeSettings(c *call) error {
	wanted := c.Settings
	if wanted == nil {
		return fmt.Errorf("%w: the settings are missing", errBadRequest)
	}
	_, err := c.games.ChangeSettings(c.ctx, c.who, func(s *play.Settings) {
		s.UnrestrictedDeal, s.UnrestrictedUndo, s.DealUnasked = wanted.UnrestrictedDeal, wanted.UnrestrictedUndo, !wanted.AskBeforeDeal
		s.Deck, s.Felt = string(wanted.Deck), string(wanted.Felt)
	})
	if err != nil {
		return err
	}
	return look(c)
}
