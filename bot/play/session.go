package play

import (
	"fmt"

	"spiderbot/engine"
	"spiderbot/storage"
)

// session is one game, loaded inside a transaction.
type session struct {
	*txn
	row     storage.Game
	deal    storage.Deal
	mark    storage.Mark
	contest storage.Contest // zero for a free game
	entry   storage.Entry   // the player's entry in that contest, whichever game made it
	table   *Table          // nil unless a whole channel plays it
	cards   engine.Deal
	game    *engine.Game // nil in an outline
	ending  Ending
}

func (t *txn) ownGame(id int64) (storage.Game, error) {
	row, err := t.Game(id)
	if err == nil && row.Player != t.who.Player {
		return storage.Game{}, ErrNotYours
	}
	return row, missing(err, ErrNoGame)
}

// session loads one of the actor's games, or the shared table of their channel.
func (t *txn) session(id int64) (*session, error) {
	row, err := t.Game(id)
	switch {
	case err != nil:
		return nil, missing(err, ErrNoGame)
	case row.Player != t.who.Player && (!isTable(row) || row.PublicIn != t.who.Channel):
		return nil, ErrNotYours
	case isTable(row) && !t.Holds(storage.TableLock(id)):
		if err := t.Lock(storage.TableLock(id)); err != nil {
			return nil, err
		}
		return t.session(id) // Another player may have moved meanwhile.
	}
	return t.load(row)
}

// byID opens a game in whatever state it is.
func byID(id int64) func(*txn) (*session, error) {
	return func(t *txn) (*session, error) { return t.session(id) }
}

// current opens the game that typed commands act on.
func (t *txn) current() (*session, error) {
	row, err := t.LastGame(t.who.Player, t.who.Server)
	if err != nil {
		return nil, missing(err, ErrNoGame)
	}
	return t.load(row)
}

// at opens a game that is still in play and still as the player saw it.
func at(ref Ref) func(*txn) (*session, error) {
	return func(t *txn) (*session, error) {
		g, err := t.session(ref.ID)
		switch {
		case err != nil:
			return nil, err
		case g.row.Revision != ref.Revision, t.who.Seen.contradicts(ref, g.fingerprint()):
			return nil, ErrStale
		case g.row.Status != Playing:
			return nil, ErrOver
		}
		return g, nil
	}
}

// outline loads what surrounds a game and leaves its cards and log unread, so
// that an unreadable game can still be listed and replaced.
func (t *txn) outline(row storage.Game) (g *session, err error) {
	g = &session{txn: t, row: row}
	if g.mark, err = t.Mark(row.Player, row.Deal); err != nil {
		return g, err
	}
	if isTable(row) {
		if err := g.loadTable(); err != nil {
			return g, err
		}
	}
	if g.deal, err = t.Deal(row.Deal); err != nil || row.Day == 0 {
		return g, err
	}
	if err := t.Lock(storage.PlaceLock(row.Server).Shared()); err != nil {
		return g, err
	}
	if g.contest, err = t.Day(row.Day); err != nil {
		return g, err
	}
	g.entry, err = t.Entry(row.Day, row.Player)
	return g, err
}

// load replays a stored game. The caller has checked whose it is.
func (t *txn) load(row storage.Game) (*session, error) {
	g, err := t.outline(row)
	if err != nil {
		return nil, err
	}
	if g.cards, g.game, err = replay(g.deal, row.Log); err != nil {
		return nil, fmt.Errorf("game %d: %w", row.ID, err)
	}
	if logged := len(g.game.Log()); logged != row.Revision {
		return nil, fmt.Errorf("game %d: %w: its log has %d of %d actions", row.ID, ErrUnreadable, logged, row.Revision)
	}
	return g, g.findPlace()
}

// replay rebuilds a game from stored text. The cause is kept as text only, so
// that nobody takes it for a player's own refused move.
func replay(deal storage.Deal, log string) (engine.Deal, *engine.Game, error) {
	cards, err := engine.ParseDeal(deal.Cards)
	var line engine.Line
	var game *engine.Game
	if err == nil {
		line, err = engine.ParseLine(log)
	}
	if err == nil {
		game, err = engine.Replay(cards.Deal, line)
	}
	if err != nil {
		return engine.Deal{}, nil, fmt.Errorf("%w: %s", ErrUnreadable, err.Error())
	}
	return cards.Deal, game, nil
}

// onBoard reports whether the contest's board follows the game, or shows how it ended.
func (g *session) onBoard() bool {
	e, row := g.entry, g.row
	return g.policy().ranked || e.Game == row.ID && e.Listed && (e.Won || row.Status != Playing && e.Moves == row.Moves && e.Runs == row.Runs)
}

// ownEntry returns the entry that this very game made, if any.
func (g *session) ownEntry() Entry {
	if g.entry.Game != g.row.ID {
		return Entry{}
	}
	return g.entry
}

func (g *session) needsTouch() bool {
	return g.table == nil && g.row.Status == Playing && g.row.Touch != g.player.Touches
}

// touch makes an open game the one that typed commands act on.
func (g *session) touch() error {
	if !g.needsTouch() {
		return nil
	}
	return g.moveToFront()
}

// moveToFront makes any game the one that typed commands act on, even a finished
// one, since a player who has asked for that may go on to replay it.
func (g *session) moveToFront() error {
	g.player.Touches++
	g.row.Touch = g.player.Touches
	if err := g.PutPlayer(g.player); err != nil {
		return err
	}
	return g.SaveStanding(g.row)
}

func describe(deal storage.Deal, day storage.Day, winning bool) Deal {
	d := Deal{Difficulty: deal.Difficulty, Number: int(deal.Number), Daily: day.Number, Race: isRace(day), Winning: winning}
	if winning {
		d.Par = deal.Par
	}
	return d
}

func (g *session) summary() Summary {
	return summaryOf(g.row, describe(g.deal, g.contest, g.row.Winning), g.mark.Won)
}

func summaryOf(row storage.Game, deal Deal, wonBefore bool) Summary {
	return Summary{
		Ref: Ref{row.ID, row.Revision}, Deal: deal, Server: row.Server,
		Status: row.Status, Score: row.Score, Moves: row.Moves, Runs: row.Runs, Hints: row.Hints,
		PlayedFor: row.PlayedFor, Relaxed: row.Relaxed, Assisted: row.Assisted, Untouched: row.Untouched(), WonBefore: wonBefore,
	}
}

func (g *session) snapshot() Game {
	p := g.policy()
	return Game{
		Summary: g.summary(), Fingerprint: g.fingerprint(), View: g.game.View(), Last: g.game.Last(), Undos: g.game.Undos(),
		Rules: p.rules, CanUndo: g.row.Status == Playing && g.game.CanUndo(p.rules),
		Settings: p.settings, Table: g.table, Entry: g.ownEntry(), TipsShown: Tip(g.player.TipsShown), PublicIn: g.row.PublicIn,
		Closes: g.contest.ClosesAt, Locked: p.solverLocked, Unranked: g.contest.ID != 0 && !g.onBoard(),
		Ranked: p.ranked, Restored: g.contest.Restored, Terms: g.contest.Terms, Ending: g.ending,
		HintsLimited: p.hints != noLimit, HintsLeft: max(g.hintsLeft(), 0),
	}
}
