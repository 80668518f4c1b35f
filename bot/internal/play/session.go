package play

import (
	"fmt"
	"hash/crc32"
	"slices"

	"spiderbot/engine"
	"spiderbot/storage"
)

// Session is one game, loaded inside a transaction.
type Session struct {
	Txn  *Txn
	Row  storage.Game
	Deal storage.Deal
	Game *engine.Game // nil if the log has not been replayed
	// Serial is the number that the game's mode gives its deal, or zero. [Mode.Open] sets it.
	Serial int

	referee Referee
	mark    storage.Mark
	cards   engine.Deal
	ending  Ending
}

// Policy returns how the game's mode lets it be played just now.
func (g *Session) Policy() Policy { return g.referee.Policy() }

// owned is false for a game that belongs to its channel, where anyone may play it.
func (g *Session) owned() bool { return g.Row.Player != "" }

// owns reports whether a game is the actor's own, and within their reach.
func (t *Txn) owns(row storage.Game) bool {
	return row.Player == t.Who.Player && t.Who.Reaches(BoardID{Item: row.ID}, row.Place)
}

func (t *Txn) ownGame(id int64) (storage.Game, error) {
	row, err := t.DB.Game(id)
	if err == nil && !t.owns(row) {
		return storage.Game{}, ErrNotYours
	}
	return row, Missing(err, ErrNoGame)
}

// Session loads a game that belongs to the actor, or to their channel.
func (t *Txn) Session(id int64) (*Session, error) {
	whole, err := t.wholeGame(id)
	switch row := whole.Game; {
	case err != nil:
		return nil, Missing(err, ErrNoGame)
	case row.Player != "" && !t.owns(row), row.Player == "" && (row.PublicIn != t.Who.Channel || t.Who.Pass.Number != 0):
		return nil, ErrNotYours
	case row.Player == "" && !t.DB.Holds(storage.GameLock(id)):
		if err := t.DB.Lock(storage.GameLock(id)); err != nil {
			return nil, err
		}
		return t.Session(id) // Another player may have moved meanwhile.
	}
	g, err := t.open(whole)
	if err != nil {
		return nil, err
	}
	return g.replay()
}

func (t *Txn) wholeGame(id int64) (storage.WholeGame, error) {
	ahead := t.readAhead
	if t.readAhead = (storage.WholeGame{}); id != 0 && ahead.Game.ID == id {
		return ahead, nil
	}
	return t.DB.WholeGame(id)
}

// opener loads the game that a call is about.
type opener func(*Txn) (*Session, error)

// byID opens a game in whatever state it is.
func byID(id int64) opener { return func(t *Txn) (*Session, error) { return t.Session(id) } }

// at opens a game that is still in play and still as the player saw it.
func at(ref Ref) opener {
	return func(t *Txn) (*Session, error) {
		g, err := t.Session(ref.ID)
		switch {
		case err != nil:
			return nil, err
		case !ref.Matches(refOf(g.Row)):
			return nil, ErrStale
		case g.Row.Status != Playing:
			return nil, ErrOver
		}
		return g, nil
	}
}

// outline loads a game without replaying its log, so that an unreadable game can
// still be ended.
func (t *Txn) outline(row storage.Game) (*Session, error) {
	mark, err := t.DB.Mark(row.Player, row.Deal)
	if err != nil {
		return nil, err
	}
	deal, err := t.DB.Deal(row.Deal)
	if err != nil {
		return nil, err
	}
	return t.open(storage.WholeGame{Game: row, Deal: deal, Mark: mark})
}

// open hands a game to its mode.
func (t *Txn) open(whole storage.WholeGame) (*Session, error) {
	mode, err := t.service.mode(whole.Game.Kind)
	if err != nil {
		return nil, err
	}
	g := &Session{Txn: t, Row: whole.Game, Deal: whole.Deal, mark: whole.Mark}
	g.referee, err = mode.Open(g)
	return g, err
}

// Load replays a stored game. The caller has checked whose it is.
func (t *Txn) Load(row storage.Game) (*Session, error) {
	g, err := t.outline(row)
	if err != nil {
		return nil, err
	}
	return g.replay()
}

func (g *Session) replay() (_ *Session, err error) {
	row := &g.Row
	if g.cards, g.Game, err = Rebuild(g.Deal, row.Log); err != nil {
		return nil, fmt.Errorf("game %d: %w", row.ID, err)
	}
	if logged := len(g.Game.Log()); logged != row.Revision {
		return nil, fmt.Errorf("game %d: %w: its log has %d of %d actions", row.ID, ErrUnreadable, logged, row.Revision)
	}
	return g, nil
}

// Rebuild replays stored text. The cause of a failure is kept as text only, so
// that nobody takes it for a player's own refused move.
func Rebuild(deal storage.Deal, log string) (engine.Deal, *engine.Game, error) {
	cards, err := engine.ParseDeal(deal.Cards)
	var line engine.Line
	var game *engine.Game
	if err == nil {
		line, err = engine.ParseLine(log)
	}
	if err == nil {
		game, err = engine.Replay(cards, line)
	}
	if err != nil {
		return engine.Deal{}, nil, fmt.Errorf("%w: %s", ErrUnreadable, err.Error())
	}
	return cards, game, nil
}

func refOf(row storage.Game) Ref {
	return Ref{row.ID, row.Revision, crc32.ChecksumIEEE([]byte(row.Log))}
}

// Ref names the game as it is stored.
func (g *Session) Ref() Ref { return refOf(g.Row) }

func (g *Session) summary() Summary {
	return summaryOf(g.Row, Describe(g.Deal, g.Row.Kind, g.Serial, g.Row.Winning), g.mark.Won)
}

// Snapshot returns the game as a front end may see it, without its offers.
func (g *Session) Snapshot() (Game, error) {
	p := g.Policy()
	game := Game{
		Summary: g.summary(), Board: Board{View: g.Game.View(), Last: g.Game.Last(), CanUndo: g.Row.Status == Playing && g.Game.CanUndo(p.Rules)},
		Undos: g.Game.Undos(), Rules: p.Rules, PublicIn: g.Row.PublicIn, LockedUntil: p.LockedUntil, Ranked: p.Ranked, Ending: g.ending,
		HintsLimited: p.Hints != NoLimit, HintsLeft: max(g.hintsLeft(), 0), tipsShown: everyTip, StartedAt: g.Row.StartedAt,
		Following: storedPlan(g.Row.PlanRest), dealAdvised: slices.Equal(g.shownPlan(0), engine.Line{{Kind: engine.DealRow}}),
	}
	if g.owned() {
		game.Settings, game.tipsShown = g.Txn.Player.Settings, Tip(g.Txn.Player.TipsShown)
		game.ActorAssisted = g.Row.Assisted
	}
	var err error
	game.Details, err = g.referee.Details()
	return game, err
}
