// Package play is the game service: who owns a game, what counts, streaks, the
// deal pool and the daily's rules. It knows nothing of Discord.
//
// Each change is one transaction, committed before the call returns. Solver
// work happens before or after a transaction, never inside one.
package play

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"spiderbot/storage"
)

// Options are a Service's surroundings. The zero value is for real use.
type Options struct {
	Now func() time.Time // the clock; time.Now if nil
	Log *slog.Logger     // slog.Default if nil
}

// Service runs everyone's games. It is safe for concurrent use, and several
// may share one database.
type Service struct {
	store  *storage.Store
	now    func() time.Time
	began  time.Time // when it was made
	log    *slog.Logger
	chance *chance
	limits *limits
	queue  *queue
	taken  chan struct{} // tells the pool's worker to look again
}

// New returns a service on store.
func New(store *storage.Store, o Options) *Service {
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Log == nil {
		o.Log = slog.Default()
	}
	return &Service{
		store: store, now: o.Now, began: o.Now(), log: o.Log, chance: new(chance),
		limits: newLimits(), queue: newQueue(), taken: make(chan struct{}, 1),
	}
}

// Actor is who is asking, and where.
type Actor struct {
	Player    string
	Name      string // what they are called there
	Server    string // the place: a server's id, a [ChatPlace], or empty in direct messages
	Channel   string
	Locale    string // the language of their client
	Moderator bool   // may manage the server or its messages
	AtTable   bool   // pressed a button on a shared table's own message
	// Request identifies a typed command, so that one delivered twice is
	// carried out once. It is empty for a button, whose revision does that job.
	Request string
	Seen    Sighting // the game on the button that was pressed, if any
}

// txn is a transaction on behalf of one actor, at one instant.
type txn struct {
	*storage.Tx
	who      Actor
	player   storage.Player
	now      time.Time
	spending *spending // shared by every run of the transaction
}

func (s *Service) read(ctx context.Context, who Actor, fn func(*txn) error) error {
	return s.store.Read(ctx, s.as(ctx, who, fn))
}

// as makes fn a transaction of storage's, with the actor's player loaded.
func (s *Service) as(ctx context.Context, who Actor, fn func(*txn) error) func(*storage.Tx) error {
	spent := &spending{limits: s.limits}
	return func(tx *storage.Tx) (err error) {
		t := &txn{Tx: tx, who: who, now: s.now(), spending: spent}
		if who.Player != "" {
			if t.player, err = tx.Player(who.Player); err != nil {
				return err
			}
			t.noteLocale()
			sawPlayer(ctx, &t.player)
		}
		return fn(t)
	}
}

// once refuses a typed command that has been carried out already.
func (t *txn) once() error {
	if t.who.Request == "" {
		return nil
	}
	first, err := t.FirstSight(t.who.Request, t.now)
	if err == nil && !first {
		return ErrStale
	}
	return err
}

// missing turns "no such record" into the refusal that it means to the caller.
func missing(err, refusal error) error {
	if errors.Is(err, storage.ErrNotFound) {
		return refusal
	}
	return err
}
