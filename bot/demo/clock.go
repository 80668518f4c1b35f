package demo

import (
	"sync"
	"time"
)

// Clock runs at the real speed, some way ahead of the real time. The
// zero value shows the real time. It is safe for concurrent use.
type Clock struct {
	mu    sync.Mutex
	lead  time.Duration
	jumps chan struct{}
}

// Now is the demo's time.
func (c *Clock) Now() time.Time { return time.Now().Add(c.ahead()) }

func (c *Clock) ahead() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lead
}

func (c *Clock) advance(by time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lead += by
	if c.jumps != nil {
		close(c.jumps)
		c.jumps = nil
	}
}

// jumped returns a channel that is closed at the next jump.
func (c *Clock) jumped() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.jumps == nil {
		c.jumps = make(chan struct{})
	}
	return c.jumps
}
