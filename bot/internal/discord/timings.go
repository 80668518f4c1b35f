package discord

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"
)

// Timings are the client's waits. A zero field takes the default given here,
// which suits Discord; tests shorten them.
type Timings struct {
	// Defer is how long a handler has before the reply is deferred: 1.5 s.
	Defer time.Duration
	// Upload is when a direct reply that is still on its way gets a deferral
	// sent after it: 2 s from the interaction's arrival.
	Upload time.Duration
	// Answer is Discord's deadline for the first answer: 3 s.
	Answer time.Duration
	// Interim is the least time between two interim messages: 2 s.
	Interim time.Duration
	// Turn is how long an interaction may wait for its handler to start: 1 min.
	Turn time.Duration
	// Handle is how long a handler has in all: 5 min.
	Handle time.Duration
	// Drain is how long shutdown waits for handlers before cancelling them: 7 s.
	Drain time.Duration
	// Leave is how much of that the endpoint still takes interactions for: 2 s.
	Leave time.Duration
	// Read is how long the endpoint waits for a whole request: 5 s.
	Read time.Duration
	// Request limits one REST request: 15 s.
	Request time.Duration
	// Retry is the first pause before a REST request is repeated: 200 ms.
	Retry time.Duration
	// RateLimit is the longest rate limit that a reply or a post waits out: 10 s.
	RateLimit time.Duration
	// OpenChat is the gap between the openings of direct messages, after the first few: 500 ms.
	OpenChat time.Duration
	// Backoff and MaxBackoff bound the pause between reconnects: 1 s and 30 s.
	Backoff, MaxBackoff time.Duration
	// Handshake limits the time from dialling the gateway to its first event: 10 s.
	Handshake time.Duration
	// Ack is how long past a heartbeat interval the gateway may be silent: 5 s.
	Ack time.Duration
	// Identify is the gap between identifies in one concurrency bucket: 5 s.
	Identify time.Duration
}

func (t Timings) withDefaults() Timings {
	return Timings{
		Defer:      cmp.Or(t.Defer, 1500*time.Millisecond),
		Upload:     cmp.Or(t.Upload, 2*time.Second),
		Answer:     cmp.Or(t.Answer, 3*time.Second),
		Interim:    cmp.Or(t.Interim, 2*time.Second),
		Turn:       cmp.Or(t.Turn, time.Minute),
		Handle:     cmp.Or(t.Handle, 5*time.Minute),
		Drain:      cmp.Or(t.Drain, 7*time.Second),
		Leave:      cmp.Or(t.Leave, 2*time.Second),
		Read:       cmp.Or(t.Read, 5*time.Second),
		Request:    cmp.Or(t.Request, 15*time.Second),
		Retry:      cmp.Or(t.Retry, 200*time.Millisecond),
		RateLimit:  cmp.Or(t.RateLimit, 10*time.Second),
		OpenChat:   cmp.Or(t.OpenChat, 500*time.Millisecond),
		Backoff:    cmp.Or(t.Backoff, time.Second),
		MaxBackoff: cmp.Or(t.MaxBackoff, 30*time.Second),
		Handshake:  cmp.Or(t.Handshake, 10*time.Second),
		Ack:        cmp.Or(t.Ack, 5*time.Second),
		Identify:   cmp.Or(t.Identify, 5*time.Second),
	}
}

// backoff doubles with each earlier failure. Up to a quarter is taken off at
// random, so that shards that failed together do not return together.
func (t Timings) backoff(failures int) time.Duration {
	pause := min(t.Backoff<<min(failures, 16), t.MaxBackoff)
	return pause - rand.N(pause/4+1)
}

func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
