package play

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// MaxLog is the most actions that one game may have. A long game has 300.
const MaxLog = 5000

// allowance is something that a player may do only so often.
type allowance int

const (
	taps allowance = iota
	newGames
	searches
	publicPosts
	newRaces
	challenges
	deletions
	raceChecks
)

var allowances = [...]struct {
	burst   int
	every   time.Duration
	refusal error
}{
	taps:        {500, time.Second / 5, ErrTooFast},
	newGames:    {60, 5 * time.Second, ErrTooManyGames},
	searches:    {30, 10 * time.Second, ErrTooManySearches},
	publicPosts: {5, time.Minute, ErrTooManyPosts},
	newRaces:    {10, 2 * time.Minute, ErrTooManyRaces},
	challenges:  {5, 10 * time.Minute, ErrTooManyChallenges},
	deletions:   {5, time.Minute, ErrTooManyDeletions},
	raceChecks:  {5, time.Minute, ErrTooFast},
}

// trackedPlayers bounds the limiters' memory. The player who is forgotten has
// been idle longest, and would have a full allowance anyway.
const trackedPlayers = 20_000

type buckets [len(allowances)]*rate.Limiter

type limits struct {
	mu      sync.Mutex
	players *simplelru.LRU[string, *buckets]
}

func newLimits() *limits {
	players, err := simplelru.NewLRU[string, *buckets](trackedPlayers, nil)
	if err != nil {
		panic(err) // Only for a size below one.
	}
	return &limits{players: players}
}

func (l *limits) spend(player string, a allowance, now time.Time) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	b, ok := l.players.Get(player)
	if !ok {
		b = new(buckets)
		l.players.Add(player, b)
	}
	if b[a] == nil {
		b[a] = rate.NewLimiter(rate.Every(allowances[a].every), allowances[a].burst)
	}
	if !b[a].AllowN(now, 1) {
		return allowances[a].refusal
	}
	return nil
}

// spending is what one request has taken from its player's allowances. Its
// transaction may run several times, and pays only the first time.
type spending struct {
	limits *limits
	paid   [len(allowances)]bool
}

// spend takes one from an allowance of the actor's, or returns its refusal.
func (t *txn) spend(a allowance) error {
	if t.spending.paid[a] {
		return nil
	}
	err := t.spending.limits.spend(t.who.Player, a, t.now)
	t.spending.paid[a] = err == nil
	return err
}

// Admit counts a tap or a command against the player's rate, and returns
// [ErrTooFast] when they are over it. Otherwise the caller must call done when
// its reply is ready: until then, searches give way to it.
func (s *Service) Admit(who Actor) (done func(), err error) {
	if err := s.limits.spend(who.Player, taps, s.now()); err != nil {
		return nil, err
	}
	s.queue.taps.Add(1)
	return func() { s.queue.taps.Add(-1) }, nil
}
