package play

import (
	"time"

	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/storage"
)

// Status says whether and how a game has ended.
type Status = storage.Status

// A game's statuses.
const (
	Playing = storage.Playing
	Won     = storage.Won
	Lost    = storage.Lost
	Dropped = storage.Dropped // ended before anything was played
)

// Ref names a game as the player last saw it.
type Ref struct {
	ID       int64
	Revision int // the length of its log
	// Fingerprint is a checksum of the log, or zero if that is not known. After a
	// backup is restored, a game can reach the same revision by other moves.
	Fingerprint uint32
}

// Matches reports whether a game is still as r saw it.
func (r Ref) Matches(now Ref) bool {
	return r.ID == now.ID && r.Revision == now.Revision && (r.Fingerprint == 0 || r.Fingerprint == now.Fingerprint)
}

// Deal is what a player may know of a deal.
type Deal struct {
	Kind       Kind // of the games on it
	Difficulty engine.Difficulty
	Number     int          // zero for a secret deal
	Serial     int          // the number that its mode gives it, or zero
	Winning    bool         // dealt as a Winning Deal
	Par        int          // the card moves of its stored line
	Grade      engine.Grade // Ungraded unless it is dealt as a Winning Deal
}

// Describe leaves out a deal's cards, and its par and grade unless it is dealt as a Winning Deal.
func Describe(deal storage.Deal, kind Kind, serial int, winning bool) Deal {
	d := Deal{Kind: kind, Difficulty: deal.Difficulty, Number: int(deal.Number), Serial: serial, Winning: winning}
	if winning {
		d.Par, d.Grade = deal.Par, deal.Grade
	}
	return d
}

// Summary is a game's figures, without its cards.
type Summary struct {
	Ref
	Deal
	GradeChosen        bool   // the player asked for a deal of its grade
	Place              string // where it started
	Contest            int64  // that it belongs to, or zero
	Status             Status
	Score, Moves, Runs int
	Hints              int
	PlayedFor          time.Duration
	Relaxed, Assisted  bool
	Untouched          bool // the player has played nothing in it, so leaving it is no loss
	WonBefore          bool // the player has won this deal, so losing it changes no count
}

// ChosenGrade is the grade that the player asked for, or Ungraded. Playing again keeps to it.
func (s Summary) ChosenGrade() engine.Grade {
	if s.GradeChosen {
		return s.Grade
	}
	return engine.Ungraded
}

func summaryOf(row storage.Game, deal Deal, wonBefore bool) Summary {
	return Summary{
		Ref: refOf(row), Deal: deal, GradeChosen: row.GradeChosen, Place: row.Place, Contest: row.Contest,
		Status: row.Status, Score: row.Score, Moves: row.Moves, Runs: row.Runs, Hints: row.Hints,
		PlayedFor: row.PlayedFor, Relaxed: row.Relaxed, Assisted: row.Assisted, Untouched: row.Untouched(), WonBefore: wonBefore,
	}
}

// Game is a snapshot of a game, with all that a front end needs. It holds no hidden card.
type Game struct {
	Summary
	Board
	// ActorAssisted is Assisted for the actor's own game. In a channel's, asking the solver
	// makes the one who asks assisted, whatever the others have seen.
	ActorAssisted bool
	Undos         int
	Rules         engine.Rules
	PublicIn      string  // the channel in which its board is public
	Details       Details // what its mode adds, or nil

	StartedAt    time.Time
	LockedUntil  time.Time // set while the solver must stay out of it
	Ranked       bool      // what is played now counts against other players
	HintsLimited bool
	HintsLeft    int // of a limited allowance

	Following    engine.Line // the rest of a hinted plan that the player has begun
	Pressing     *Hint       // a good move that a deal would bury
	Finish       engine.Line // the rest of a won endgame, if it is on offer
	BackAndForth bool        // cards can move, but no move can lead anywhere

	Ending Ending // of a game that has just been won

	tipsShown   Tip
	dealAdvised bool // the best hint on this table, which has been shown, is to deal
}

// WithOffers adds what the solver's quick looks find. It runs after the commit.
func (g Game) WithOffers() Game {
	if g.Status != Playing {
		return g
	}
	g.Board = g.WithMoves()
	g.BackAndForth = !g.Unfillable() && solver.BackAndForth(g.View, g.Rules)
	if hint, ok := solver.Pressing(g.View); ok {
		g.Pressing = &hint
	}
	if line, joinsOnly := solver.Finish(g.View); joinsOnly || !g.Ranked {
		g.Finish = line
	}
	return g
}

// Locked reports whether the solver must stay out of the game.
func (g Game) Locked() bool { return !g.LockedUntil.IsZero() }

// Unfillable reports whether too few cards are on the table to fill every
// column, so that the standard rules can never allow the next deal.
func (g Game) Unfillable() bool { return unfillable(g.View) && !g.Rules.UnrestrictedDeal }

func unfillable(v engine.View) bool {
	cards, _ := v.Count()
	return v.DealsLeft > 0 && cards < engine.Columns
}

// Stuck reports whether the game is open and no move or deal is legal.
func (g Game) Stuck() bool {
	return g.Status == Playing && !g.View.CanDeal(g.Rules) && len(g.View.Moves()) == 0
}

// DeadEnd reports whether only an undo or a new game can help.
func (g Game) DeadEnd() bool { return !g.Unfillable() && (g.Stuck() || g.BackAndForth) }

// MayGiveUp refuses an untouched ranked attempt, so that it is not thrown away for nothing.
func (g Game) MayGiveUp() error { return mayGiveUp(g.Ranked, g.Untouched) }

func mayGiveUp(ranked, untouched bool) error {
	if ranked && untouched {
		return ErrUntouched
	}
	return nil
}

// DealDoubt is a reason to ask the player before a deal.
type DealDoubt uint8

// The doubts.
const (
	NoDoubt   DealDoubt = iota
	GoodMove            // [Game.Pressing] would be buried
	JustDealt           // no card has moved since the last deal
)

// DealDoubt says why a deal should be confirmed first, if it should.
func (g Game) DealDoubt() DealDoubt {
	switch {
	case !g.View.CanDeal(g.Rules) || g.dealAdvised:
	case g.Pressing != nil && !g.Settings.DealUnasked:
		return GoodMove
	case g.Last.Action.Kind == engine.DealRow:
		return JustDealt
	}
	return NoDoubt
}
