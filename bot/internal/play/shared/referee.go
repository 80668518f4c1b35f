package shared

import (
	"errors"
	"slices"
	"time"

	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/storage"
)

const (
	// turnWait is how long, in a game with turns, before a player may move twice running.
	turnWait = 3 * time.Minute
	// abandonedAfter is how long a shared game lies unplayed before anyone may
	// decide alone, so that it cannot block its channel for good.
	abandonedAfter = 7 * 24 * time.Hour
)

// The refusals.
const (
	ErrNoReplay   play.Refusal = "no-shared-replay"
	ErrOneAtATime play.Refusal = "one-move-a-turn" // a list or a plan, in a game with turns
	ErrOwnMotion  play.Refusal = "own-motion"      // it takes another player to agree
)

// TurnError refuses a second move running, in a game with turns.
type TurnError struct{ Until time.Time }

func (*TurnError) Error() string { return "not-your-turn" }

// Mode is the shared game as a [play.Mode].
type Mode struct{}

// Kind returns [Kind].
func (Mode) Kind() play.Kind { return Kind }

// Open returns a referee that keeps turns and asks for agreement.
func (Mode) Open(g *play.Session) (play.Referee, error) { return referee{g}, nil }

// Forget asks for a redrawing of each game that may name the actor.
func (Mode) Forget(t *play.Txn) error {
	games, err := t.DB.GamesWithSeat(t.Who.Player)
	for _, g := range games {
		err = errors.Join(err, t.DB.AskJob(outbox.Key{Kind: EditJob, Place: g.Place, Item: g.ID}, t.Now))
	}
	return err
}

// referee reads the game's record each time, so that it holds no state of its own.
type referee struct{ game *play.Session }

// Policy is the standard rules, in a game that counts for nothing.
func (referee) Policy() play.Policy { return play.Policy{Hints: play.NoLimit} }

// state returns the details that the rules need.
func (r referee) state() (d Details, err error) {
	t := r.game.Txn
	d.Record, err = t.DB.SharedGame(r.game.Row.ID)
	d.game = r.game.Ref()
	d.MayDecide = t.Who.Moderator || t.Who.Player == d.Record.Starter || t.Now.Sub(r.game.Row.PlayedAt) >= abandonedAfter
	return d, err
}

func deals(line engine.Line) bool {
	return slices.ContainsFunc(line, func(a engine.Action) bool { return a.Kind == engine.DealRow })
}

func (r referee) Before(act play.Act) error {
	d, err := r.state()
	who, free := r.game.Txn.Who, d.Record.TurnAt.Add(turnWait)
	switch {
	case err != nil:
		return err
	case act.Type == play.GiveUp:
		return d.Consent(ToGiveUp, who)
	case act.Type == play.Solve && !r.game.Row.Assisted:
		return d.Consent(ToSolve, who)
	case act.Type != play.Move:
		return nil
	case d.Record.Turns && len(act.Line) > 1 && !r.game.Game.Won(): // Finish is one turn.
		return ErrOneAtATime
	case deals(act.Line) && len(act.Line) > 1 && !d.MayDecide: // An agreement is to one deal, on this table.
		return &ConsentError{ToDeal, d.game}
	case deals(act.Line):
		return d.Consent(ToDeal, who)
	case d.Record.Turns && d.Record.LastPlayer == who.Player && r.game.Txn.Now.Before(free) && !r.undoesOwnMove(d.Record):
		return &TurnError{free}
	}
	return nil
}

// undoesOwnMove reports whether the action being judged, which is already at the end of the
// log, takes back the move that the actor has just made. That gives them their turn again.
func (r referee) undoesOwnMove(record storage.SharedGame) bool {
	log := r.game.Game.Log()
	last := len(log) - 1
	return record.LastPlayer == r.game.Txn.Who.Player && last > 0 && log[last].Kind == engine.Undo && log[last-1].Kind == engine.Move
}

func (r referee) After(act play.Act) error {
	if act.Type != play.Move {
		return nil
	}
	return r.takePart(len(act.Line), func(record *storage.SharedGame) {
		t, keepsTurn := r.game.Txn, deals(act.Line) || r.undoesOwnMove(*record)
		record.LastPlayer, record.TurnAt, record.Motion, record.Proposer = t.Who.Player, t.Now, "", ""
		if keepsTurn {
			record.TurnAt = time.Time{}
		}
	})
}

// takePart changes the game's record, and credits the actor with that many actions.
func (r referee) takePart(actions int, change func(*storage.SharedGame)) error {
	t, id := r.game.Txn, r.game.Row.ID
	record, err := t.DB.SharedGame(id)
	if err != nil {
		return err
	}
	change(&record)
	return errors.Join(t.SavePlayer(), t.DB.AddToSeat(storage.Seat{Game: id, Player: t.Who.Player, Actions: actions}), t.DB.PutSharedGame(record))
}

func (r referee) Details() (play.Details, error) {
	d, err := r.state()
	if err != nil {
		return nil, err
	}
	t, row, players := r.game.Txn, r.game.Row, []string{d.Record.LastPlayer, d.Record.Proposer}
	if row.Status != play.Playing {
		if d.Seats, err = t.DB.Seats(row.ID); err != nil {
			return nil, err
		}
		for _, seat := range d.Seats[:min(len(d.Seats), MostCredited)] {
			players = append(players, seat.Player)
		}
	}
	d.Names, err = t.Names(row.Place, players...)
	return d, err
}
