package queue

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// Allowance is something that a player may do only so often: Burst times at once,
// and then once in each Every. A pointer to it is also the error that refuses more.
type Allowance struct {
	Name  string
	Burst int
	Every time.Duration
}

func (a *Allowance) Error() string { return "too many " + a.Name }

// trackedBuckets bounds the limiters' memory. The one that is forgotten has been
// idle longest, and would be full anyway.
const trackedBuckets = 50_000

type bucket struct {
	player    string
	allowance *Allowance
}

// Limits keeps what is left of each player's allowances, in memory.
type Limits struct {
	mu      sync.Mutex
	buckets *simplelru.LRU[bucket, *rate.Limiter]
}

// NewLimits returns limits of which nothing has been spent.
func NewLimits() *Limits {
	buckets, _ := simplelru.NewLRU[bucket, *rate.Limiter](trackedBuckets, nil) // It fails only for a size below one.
	return &Limits{buckets: buckets}
}

// Spend takes one from a player's allowance, or returns that allowance as its error.
func (l *Limits) Spend(player string, a *Allowance, now time.Time) error {
	return l.SpendMany(player, a, 1, now)
}

// SpendMany is [Limits.Spend] for n at once. It takes all or none.
func (l *Limits) SpendMany(player string, a *Allowance, n int, now time.Time) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	limiter, ok := l.buckets.Get(bucket{player, a})
	if !ok {
		limiter = rate.NewLimiter(rate.Every(a.Every), a.Burst)
		l.buckets.Add(bucket{player, a}, limiter)
	}
	if !limiter.AllowN(now, n) {
		return a
	}
	return nil
}
