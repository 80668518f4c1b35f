package play

import (
	"context"
	"time"

	"spiderbot/bot/internal/queue"
	"spiderbot/storage"
)

// Actor is who is asking, and where. The front end chooses the keys, and the
// service only compares them.
type Actor struct {
	Player    string
	Name      string // what they are called there
	Place     string // has its own contests, leaderboards and names; empty for players who are alone
	Channel   string // the part of the place whose people see a public board
	Parent    string // the channel that Channel is a thread of, if it is one
	Locale    string // the language of their client
	Moderator bool
	Pass      Pass // if a browser acts for them
	// KeepFocus is set for a look that the player has not asked for, which leaves their focus where it is.
	KeepFocus bool
	// Request identifies a typed command, so that one delivered twice is
	// carried out once. It is empty for a button, whose revision does that job.
	Request string

	playing int64 // a game to read along with their record
}

// about saves a round trip to the database, in a transaction that starts by opening that game.
func (who Actor) about(game int64) Actor {
	who.playing = game
	return who
}

// The allowances that hold in every mode. Each is also the error that refuses more.
var (
	Taps         = &queue.Allowance{Name: "taps", Burst: 500, Every: time.Second / 5}
	NewGames     = &queue.Allowance{Name: "new games", Burst: 60, Every: 5 * time.Second}
	Searches     = &queue.Allowance{Name: "searches", Burst: 30, Every: 10 * time.Second}
	Publications = &queue.Allowance{Name: "publications", Burst: 5, Every: time.Minute}
	Deletions    = &queue.Allowance{Name: "deletions", Burst: 5, Every: time.Minute}
)

// Spend takes one from an allowance of the actor's, outside any transaction.
func (s *Service) Spend(who Actor, a *queue.Allowance) error {
	return s.limits.Spend(who.Player, a, s.now())
}

// Admit counts a tap or a command against the player's rate. Unless it refuses,
// the caller must call done when its reply is ready: until then, searches give way.
func (s *Service) Admit(who Actor) (done func(), err error) { return s.AdmitMany(who, 1) }

// AdmitMany is [Service.Admit] for a request that stands for several taps. One that is
// refused costs nothing, so it succeeds if it is sent again for long enough.
func (s *Service) AdmitMany(who Actor, taps int) (done func(), err error) {
	if err := s.limits.SpendMany(who.Player, Taps, taps, s.now()); err != nil {
		return nil, err
	}
	return s.queue.Tap(), nil
}

// FirstDelivery records that a request has arrived, and reports whether it is new
// to every process on the database. That counts against the player's rate, as a tap does.
func (s *Service) FirstDelivery(ctx context.Context, who Actor, request string) (first bool, err error) {
	if err := s.Spend(who, Taps); err != nil {
		return false, err
	}
	err = s.store.Write(ctx, nil, func(tx *storage.Tx) (err error) {
		// A typed command stores its bare id too, along with its change.
		first, err = tx.Once("delivery "+request, s.now(), keyRetention)
		return err
	})
	return first, err
}
