package discord

import (
	"context"
	"maps"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// pacer keeps channel requests inside Discord's rate limits. Replies to
// interactions are exempt from those, and never come here.
type pacer struct {
	limiter *rate.Limiter

	mu      sync.Mutex
	global  time.Time
	blocked map[string]time.Time // by channel, only while a limit runs
}

func newPacer(perSecond int) *pacer {
	return &pacer{limiter: rate.NewLimiter(rate.Limit(perSecond), 1), blocked: map[string]time.Time{}}
}

// wait returns when a request to the channel may go. A known limit longer than
// patience is returned as the 429 that the request would have earned.
func (p *pacer) wait(ctx context.Context, channel string, patience time.Duration) error {
	for {
		pause := p.left(channel)
		if pause > patience {
			return &Error{Status: http.StatusTooManyRequests, Message: "rate limited", RetryAfter: pause}
		}
		if err := sleep(ctx, pause); err != nil {
			return err
		}
		if err := p.limiter.Wait(ctx); err != nil {
			return err
		}
		// A limit may have begun while this request stood in the queue.
		if p.left(channel) == 0 {
			return nil
		}
	}
}

func (p *pacer) left(channel string) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(time.Until(p.global), time.Until(p.blocked[channel]), 0)
}

// learn takes in what an answer says about the limits. refusal may be nil.
func (p *pacer) learn(channel string, header http.Header, refusal *Error) {
	var pause time.Duration
	if header.Get("X-RateLimit-Remaining") == "0" {
		pause = headerSeconds(header, "X-RateLimit-Reset-After")
	}
	if refusal != nil {
		pause = max(pause, refusal.RetryAfter)
	}
	if pause <= 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(p.blocked, func(_ string, until time.Time) bool { return until.Before(now) })
	switch until := now.Add(pause); {
	case refusal != nil && refusal.global && until.After(p.global):
		p.global = until
	case until.After(p.blocked[channel]):
		p.blocked[channel] = until
	}
}
