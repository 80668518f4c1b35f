package play

import (
	"fmt"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

// Kind is stored with each game, and says which mode it belongs to.
type Kind = storage.Kind

// Free is the kind of a game that is played alone, for no prize.
const Free Kind = "free"

// Mode is a way to play. Its games start with [Order.Kind] or, if it has records of
// its own, with [Txn.Begin]. The service does the rest.
//
// It may also be a [Forgetter], a [Tidier] or a [SettingsWatcher].
type Mode interface {
	Kind() Kind
	// Open is called each time one of the mode's games is loaded.
	Open(*Session) (Referee, error)
}

// Referee is a mode's part in one game, for one transaction.
type Referee interface {
	// Policy says how the game may be played just now.
	Policy() Policy
	// Before may refuse a legal act. It changes nothing.
	Before(Act) error
	// After stores what follows from an act, once the game has been saved.
	After(Act) error
	// Details returns what the mode's own screens need, or nil.
	Details() (Details, error)
}

// Details is a mode's own account of a game. The mode's package reads it back.
type Details interface{ Kind() Kind }

// Act is something that a player does to a game.
type Act struct {
	Type ActType
	Line engine.Line // of a Move
}

// ActType says what sort of act it is.
type ActType uint8

// The types of act.
const (
	Move    ActType = iota + 1 // moves, deals or undos, which may win the game
	UseHint                    // a hint is counted
	Unrank                     // the player gives up their ranking, and plays on
	GiveUp                     // the game is ended short of a win
	Solve                      // the solver looks at the hidden cards for the player
)

// NoLimit is the hint allowance of a game that has none.
const NoLimit = -1

// Policy is how one game may be played just now, and what it counts for.
type Policy struct {
	Rules engine.Rules
	Hints int // the allowance, or NoLimit
	// LockedUntil is set while nothing may look at the hidden cards.
	LockedUntil  time.Time
	Ranked       bool // what is played now counts against other players
	InStatistics bool // its result counts in the player's statistics
	OnStar       bool // a fair win goes among the deal's best scores
}

// SolverLocked reports whether the hidden cards must stay secret.
func (p Policy) SolverLocked() bool { return !p.LockedUntil.IsZero() }

// Forgetter is a mode that has something to do when a player deletes their data.
type Forgetter interface {
	// Forget runs for the actor, just before their records go.
	Forget(*Txn) error
}

// Tidier is a mode that has records which expire.
type Tidier interface {
	// Tidy runs once a minute, while the clock can be trusted.
	Tidy(*Txn) error
}

// SettingsWatcher is a mode that acts on a player's settings.
type SettingsWatcher interface {
	// SettingsChanged runs once the actor's new settings have been saved.
	SettingsChanged(*Txn) error
}

// tell calls each mode that has the interface M, until one fails.
func tell[M any](s *Service, call func(M) error) error {
	for _, mode := range s.modes {
		if m, has := mode.(M); has {
			if err := call(m); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Service) mode(kind Kind) (Mode, error) {
	for _, m := range s.modes {
		if m.Kind() == kind {
			return m, nil
		}
	}
	return nil, fmt.Errorf("no mode is registered for %q games", kind)
}

type freeMode struct{}

func (freeMode) Kind() Kind                       { return Free }
func (freeMode) Open(g *Session) (Referee, error) { return freeReferee{g}, nil }

// freeReferee applies the player's own options, and allows everything.
type freeReferee struct{ game *Session }

func (r freeReferee) Policy() Policy {
	options := r.game.Txn.Player.Settings
	return Policy{
		Rules: engine.Rules{UnrestrictedDeal: options.UnrestrictedDeal, UnrestrictedUndo: options.UnrestrictedUndo},
		Hints: NoLimit, InStatistics: true, OnStar: r.game.Row.Place != "",
	}
}

func (freeReferee) Before(Act) error          { return nil }
func (freeReferee) After(Act) error           { return nil }
func (freeReferee) Details() (Details, error) { return nil, nil }
