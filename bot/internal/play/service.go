// Package play runs one game at a time: who owns it, its moves and hints, how it
// ends and what that counts for. Every rule of play is here or in a [Mode], so a
// front end only draws what the service returns.
//
// Each change is one transaction, committed before the call returns. The solver
// works before or after a transaction, never inside one.
package play

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/queue"
	"spiderbot/storage"
)

// Service runs everyone's games. It is safe for concurrent use, and several
// may share one database.
type Service struct {
	store  *storage.Store
	now    func() time.Time
	queue  *queue.Queue
	dealer *dealer.Dealer
	limits *queue.Limits
	modes  []Mode

	recentHints *lru.Cache[hintQuestion, []Plan]
}

// New returns a service that knows only free games.
func New(store *storage.Store, now func() time.Time, q *queue.Queue, d *dealer.Dealer) *Service {
	recent, _ := lru.New[hintQuestion, []Plan](256) // It fails only for a size below one.
	return &Service{store: store, now: now, queue: q, dealer: d, limits: queue.NewLimits(), modes: []Mode{freeMode{}}, recentHints: recent}
}

// Now returns the time by the service's clock.
func (s *Service) Now() time.Time { return s.now() }

// Register adds modes. It must come before any other call.
func (s *Service) Register(modes ...Mode) { s.modes = append(s.modes, modes...) }

// InTurn does a job that takes some tens of milliseconds where it cannot slow anyone's taps.
func (s *Service) InTurn(ctx context.Context, who Actor, job func() error) error {
	return s.queue.Quick(ctx, who.Player, job)
}

// search does a job for [queue.Queue.Search], within the player's allowance.
func (s *Service) search(ctx context.Context, who Actor, job func(context.Context) error) error {
	if err := s.Spend(who, Searches); err != nil {
		return err
	}
	return s.queue.Search(ctx, who.Player, job)
}

// makeFile does a job that makes a large file, within the same allowance.
func (s *Service) makeFile(ctx context.Context, who Actor, job func(context.Context) error) error {
	if err := s.Spend(who, Searches); err != nil {
		return err
	}
	return s.queue.File(ctx, who.Player, job)
}
