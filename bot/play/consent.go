package play

import (
	"context"
	"slices"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

const (
	// turnWait is how long, at a table with turns, before a player may move twice running.
	turnWait = 3 * time.Minute
	// abandonedAfter is how long a shared table lies unplayed before anyone may
	// decide alone, so that it cannot block its channel for good.
	abandonedAfter = 7 * 24 * time.Hour
)

// Motion is something that one stranger may not do to a shared table alone. It
// takes the starter, a moderator, or a second player who asks for the same.
type Motion string

// The motions. Their values are stored.
const (
	ToDeal   Motion = "deal"
	ToGiveUp Motion = "give-up"
	ToSolve  Motion = "solve"
)

// ConsentError refuses a motion that nobody has agreed to. See [Service.Propose].
type ConsentError struct{ Motion Motion }

func (e *ConsentError) Error() string { return "needs-consent: " + string(e.Motion) }

// TurnError refuses a second move running, at a table with turns.
type TurnError struct{ Until time.Time }

func (*TurnError) Error() string { return "not-your-turn" }

// consent refuses a motion at a shared table unless it is agreed.
func (g *session) consent(m Motion) error {
	table := g.table
	if table == nil || table.MayDecide || m == ToSolve && g.row.Assisted ||
		Motion(table.Motion) == m && table.Proposer != g.who.Player {
		return nil
	}
	return &ConsentError{m}
}

// takeTurn checks and records the actor's play of a line at a shared table.
func (g *session) takeTurn(line engine.Line) error {
	table := g.table
	deals := slices.ContainsFunc(line, func(a engine.Action) bool { return a.Kind == engine.DealRow })
	switch free := table.TurnAt.Add(turnWait); {
	case !g.who.AtTable:
		return ErrAwayFromTable
	case deals:
		if err := g.consent(ToDeal); err != nil {
			return err
		}
		table.TurnAt = time.Time{}
	case table.Turns && table.LastPlayer == g.who.Player && g.now.Before(free):
		return &TurnError{free}
	default:
		table.TurnAt = g.now
	}
	table.LastPlayer, table.Motion, table.Proposer = g.who.Player, "", ""
	return g.saveTable(len(line))
}

// saveTable stores the table after the actor has played that many actions at it.
func (g *session) saveTable(actions int) error {
	if err := g.PutPlayer(g.player); err != nil {
		return err
	}
	if err := g.refreshName(); err != nil {
		return err
	}
	if err := g.AddToSeat(storage.Seat{Game: g.row.ID, Player: g.who.Player, Actions: actions}); err != nil {
		return err
	}
	if err := g.PutSharedTable(g.table.SharedTable); err != nil {
		return err
	}
	return g.describeTable()
}

// Propose puts a motion to a shared table. It stands until the next move, or the next motion.
func (s *Service) Propose(ctx context.Context, who Actor, ref Ref, m Motion) (Game, error) {
	return s.onGame(ctx, who, at(ref), func(g *session) error {
		if g.table == nil {
			return ErrNoGame
		}
		g.table.Motion, g.table.Proposer = string(m), who.Player
		return g.saveTable(0)
	})
}

// OpenSolver makes a shared table assisted, so that anyone may ask the solver about it.
func (s *Service) OpenSolver(ctx context.Context, who Actor, ref Ref) (Game, error) {
	return s.onGame(ctx, who, at(ref), func(g *session) error {
		if g.table == nil {
			return ErrNoGame
		}
		if err := g.consent(ToSolve); err != nil {
			return err
		}
		g.row.Assisted, g.table.Motion, g.table.Proposer = true, "", ""
		if err := g.SaveProgress(g.row); err != nil {
			return err
		}
		return g.saveTable(0)
	})
}
