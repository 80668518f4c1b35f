package play

import (
	"context"
	"errors"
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

// Ref names a game as the player last saw it. The revision is the length of its log.
type Ref struct {
	ID       int64
	Revision int
}

// Deal is what a player may know of a deal.
type Deal struct {
	Difficulty engine.Difficulty
	Number     int // zero for a contest
	Daily      int // the day's number, zero for a numbered deal
	Race       bool
	Winning    bool // dealt as a Winning Deal
	Par        int  // the card moves of its stored line
}

// Summary is a game without its table.
type Summary struct {
	Ref
	Deal
	Server             string // where it started
	Status             Status
	Score, Moves, Runs int
	Hints              int
	PlayedFor          time.Duration
	Relaxed, Assisted  bool
	Untouched          bool // the player has played nothing in it, so leaving it is no loss
	WonBefore          bool // the player has won this deal, so losing it changes no count
}

// Game is a snapshot of a game, with all that its board needs. It holds no hidden card.
type Game struct {
	Summary
	Fingerprint uint32 // of its log: see [Sighting]

	View      engine.View
	Last      engine.Step
	Undos     int
	Rules     engine.Rules
	CanUndo   bool
	Settings  Settings
	TipsShown Tip
	PublicIn  string // the channel where the player asked for a public board

	Closes   time.Time // when its contest closes, if it has one
	Locked   bool      // its contest is still open, so the solver stays out of it
	Ranked   bool      // what is played now counts on the contest's board
	Unranked bool      // its contest's board neither follows nor shows it
	Restored bool      // its contest ranks nothing more, since a backup was restored
	Terms    Terms     // its contest's
	Entry    Entry     // the one that it made in its contest
	Table    *Table    // nil unless a whole channel plays it

	HintsLimited bool
	HintsLeft    int // of a limited allowance

	Best         [engine.Columns]engine.Action // each column's best move, zero if it has none
	More         []engine.Action               // the next best moves
	Pressing     *Hint                         // a good move that a deal would bury
	Finish       engine.Line                   // the rest of a won endgame, if it is on offer
	BackAndForth bool                          // cards can move, but no move can lead anywhere

	Ending Ending // of a won game
}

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

// withOffers adds what the solver's quick looks find. It runs after the commit.
func (g Game) withOffers() Game {
	if g.Status != Playing {
		return g
	}
	taps := solver.OneTap(g.View)
	g.Best, g.More = taps.Best, taps.More
	g.BackAndForth = !g.Unfillable() && solver.BackAndForth(g.View, g.Rules)
	if hint, ok := solver.Pressing(g.View); ok {
		g.Pressing = &hint
	}
	if line, joinsOnly := solver.Finish(g.View); joinsOnly || !g.Ranked {
		g.Finish = line
	}
	return g
}

// onGame runs fn on the session that open returns, in one transaction, and
// returns the game as that leaves it.
func (s *Service) onGame(ctx context.Context, who Actor, open func(*txn) (*session, error), fn func(*session) error) (Game, error) {
	var game Game
	err := s.write(ctx, who, func(t *txn) error {
		g, err := open(t)
		if err != nil {
			return err
		}
		if err := g.touch(); err != nil {
			return err
		}
		if err := fn(g); err != nil {
			return err
		}
		game = g.snapshot()
		return nil
	})
	if err != nil {
		return Game{}, err
	}
	return game.withOffers(), nil
}

// Game returns one of the player's games. An open one becomes the game that
// typed commands act on.
func (s *Service) Game(ctx context.Context, who Actor, id int64) (Game, error) {
	return s.look(ctx, who, byID(id))
}

// Current returns the game that typed commands act on: the one that the player
// touched last, but a contest's only in its own place.
func (s *Service) Current(ctx context.Context, who Actor) (Game, error) {
	return s.look(ctx, who, (*txn).current)
}

// Resume returns the open game that the player touched last, leaving out other
// places' contests, or else their last finished one.
func (s *Service) Resume(ctx context.Context, who Actor) (Game, error) {
	return s.look(ctx, who, func(t *txn) (*session, error) {
		open, err := t.GamesInPlay(who.Player, t.now)
		if err != nil {
			return nil, err
		}
		for _, g := range open {
			if g.Day == 0 || g.Server == who.Server {
				return t.load(g.Game)
			}
		}
		return t.current()
	})
}

// look reads a game, and writes only if that changes which was touched last. The
// game is shown even if that cannot be saved, as on a full disk.
func (s *Service) look(ctx context.Context, who Actor, open func(*txn) (*session, error)) (Game, error) {
	game, latest, err := s.peek(ctx, who, open)
	if err != nil {
		return Game{}, err
	}
	if !latest {
		if touched, err := s.onGame(ctx, who, open, func(*session) error { return nil }); !errors.Is(err, ErrNotSaved) {
			return touched, err
		}
	}
	return game.withOffers(), nil
}

// peek reads a game, and reports whether it is the one that was touched last.
func (s *Service) peek(ctx context.Context, who Actor, open func(*txn) (*session, error)) (game Game, latest bool, err error) {
	err = s.read(ctx, who, func(t *txn) error {
		g, err := open(t)
		if err == nil {
			game, latest = g.snapshot(), !g.needsTouch()
		}
		return err
	})
	return game, latest, err
}

// OpenGames lists the player's open games, the last touched first.
func (s *Service) OpenGames(ctx context.Context, who Actor) (list []Summary, err error) {
	err = s.read(ctx, who, func(t *txn) error {
		open, err := t.GamesInPlay(who.Player, t.now)
		for _, g := range open {
			deal := describe(storage.Deal{Difficulty: g.Difficulty, Number: g.Number, Par: g.Par}, storage.Day{ID: g.Day, Number: g.Daily}, g.Winning)
			list = append(list, summaryOf(g.Game, deal, g.WonBefore))
		}
		return err
	})
	return list, err
}
