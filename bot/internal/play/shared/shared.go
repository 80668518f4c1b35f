// Package shared is the mode in which one game belongs to a channel, and anyone
// there may play it. Players know it as a shared table.
package shared

import (
	"cmp"
	"context"
	"errors"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/storage"
)

// Kind is the kind of a shared game.
const Kind play.Kind = "shared"

// EditJob redraws a shared game's message. With a target, it marks that older
// message as replaced.
const EditJob outbox.Kind = "shared-edit"

// MostCredited is how many players a shared game's ending names. It counts the rest.
const MostCredited = 40

// Service runs every channel's shared game.
type Service struct{ games *play.Service }

// New returns the service.
func New(games *play.Service) *Service { return &Service{games} }

// Details is the state of a shared game, apart from its cards.
type Details struct {
	Record    storage.SharedGame
	MayDecide bool           // the actor needs nobody's agreement
	Seats     []storage.Seat // once the game has ended
	Names     play.Names

	game play.Ref
}

// Kind returns [Kind].
func (Details) Kind() play.Kind { return Kind }

// Of returns the details of a game. They are zero unless it is shared.
func Of(g play.Game) Details {
	d, _ := g.Details.(Details)
	return d
}

// Replaced reports whether a later message shows the game than this one. Ids grow with time.
func (d Details) Replaced(message string) bool {
	return cmp.Or(len(message)-len(d.Record.Message), cmp.Compare(message, d.Record.Message)) < 0
}

// Order asks for a shared game.
type Order struct {
	Difficulty engine.Difficulty // zero for Beginner
	Number     int               // zero for any Winning Deal
	Turns      bool
	Language   string
	// Press names the button that asks, if one does, so that a doubled press posts
	// once. The other fields are then only for a new game.
	Press string
}

// InUseError refuses a new game, since the channel has another in play.
type InUseError struct{ Game play.Game }

func (*InUseError) Error() string { return "shared-game-in-use" }

// Show returns the shared game of the actor's channel, for posting anew at its
// foot. If none is being played there it starts one. The caller must call Posted.
func (s *Service) Show(ctx context.Context, who play.Actor, order Order) (play.Game, error) {
	return s.games.Enter(ctx, who, func(t *play.Txn, deals *dealer.Supply) (*play.Session, error) {
		if err := mayShow(t, order); err != nil {
			return nil, err
		}
		row, err := t.DB.ChannelGame(who.Channel)
		if errors.Is(err, storage.ErrNotFound) {
			row, err = begin(t, order, deals)
		}
		if err != nil {
			return nil, err
		}
		g, err := t.Session(row.ID)
		if err != nil {
			return nil, err
		}
		if game, err := g.Snapshot(); err != nil || order.differsFrom(game) {
			return nil, cmp.Or[error](err, &InUseError{game})
		}
		return g, t.Spend(play.Publications)
	})
}

func mayShow(t *play.Txn, order Order) error {
	if t.Who.Place == "" {
		return play.ErrAlone
	}
	if err := t.Once(); err != nil {
		return err
	}
	if err := t.LockPlace(); err != nil || order.Press == "" {
		return err
	}
	return t.NotPublishedWithin(order.Press, play.DoubledPress)
}

// differsFrom reports whether a typed order asks for anything that a game is not.
func (o Order) differsFrom(g play.Game) bool {
	same := cmp.Or(o.Difficulty, g.Difficulty) == g.Difficulty && cmp.Or(o.Number, g.Number) == g.Number && (!o.Turns || Of(g).Record.Turns)
	return o.Press == "" && !same
}

func begin(t *play.Txn, order Order, deals *dealer.Supply) (row storage.Game, err error) {
	if err := t.MayStartInPublic(); err != nil {
		return row, err
	}
	if err := t.Spend(play.Publications); err != nil { // Before the solver is asked for a deal.
		return row, err
	}
	deal, err := deals.Winning(t.DB, cmp.Or(order.Difficulty, engine.Beginner), engine.Ungraded, order.Number, "")
	if err != nil {
		return row, err
	}
	if row, err = t.Add(play.Setup{Kind: Kind, Deal: deal, Winning: true, Public: true, Unowned: true}); err != nil {
		return row, err
	}
	if err := t.DB.Lock(storage.GameLock(row.ID)); err != nil {
		return row, err
	}
	return row, t.DB.PutSharedGame(storage.SharedGame{Game: row.ID, Starter: t.Who.Player, Turns: order.Turns, Language: order.Language})
}

// Posted records the message that shows a shared game from now on. If the bot can
// edit the one before, it returns the job that marks that as replaced.
func (s *Service) Posted(ctx context.Context, g play.Game, message string, canEdit bool) (jobs []outbox.Key, err error) {
	err = s.games.Write(ctx, play.Actor{}, func(t *play.Txn) error {
		jobs = nil
		record, err := t.DB.SharedGame(g.ID)
		if err != nil || message == record.Message || (Details{Record: record}).Replaced(message) {
			return play.Missing(err, nil)
		}
		if canEdit && record.Message != "" {
			jobs = []outbox.Key{{Kind: EditJob, Place: g.Place, Item: g.ID, Target: record.Message}}
			err = t.DB.AskJob(jobs[0], t.Now)
		}
		record.Message = message
		return errors.Join(err, t.DB.PutSharedGame(record))
	}, storage.GameLock(g.ID))
	return jobs, err
}

// Outdated asks for a game's message to be redrawn, and returns that job.
func (s *Service) Outdated(ctx context.Context, g play.Game) (outbox.Key, error) {
	job := outbox.Key{Kind: EditJob, Place: g.Place, Item: g.ID}
	return job, s.games.Write(ctx, play.Actor{}, func(t *play.Txn) error { return t.DB.AskJob(job, t.Now) })
}

// ToShow returns the game of an [EditJob], if the bot can edit its message.
func (s *Service) ToShow(ctx context.Context, job outbox.Key) (game play.Game, shown bool, err error) {
	err = s.games.Read(ctx, play.Actor{}, func(t *play.Txn) error {
		if place, err := t.Place(job.Place); err != nil || !place.Member {
			return err
		}
		row, err := t.DB.Game(job.Item)
		if err != nil {
			return play.Missing(err, nil)
		}
		g, err := t.Load(row)
		if err == nil {
			game, err = g.Snapshot()
		}
		return err
	})
	if errors.Is(err, play.ErrUnreadable) {
		err = nil
	}
	return game.WithOffers(), err == nil && Of(game).Record.Message != "", err
}
