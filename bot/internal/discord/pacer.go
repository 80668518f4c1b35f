package discord

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// limits names the rate limits that cover a request.
type limits struct {
	// bucket is shared by the requests that Discord counts together, such as a
	// channel's edits.
	bucket string
	// message is set for an edit, since one message can have a limit of its own.
	message string
	// oneAtATime has the request wait for the bucket's last answer, whose headers
	// say whether there is room for another.
	oneAtATime bool
	// byToken marks a request by an interaction's token, which is exempt from
	// the global limit.
	byToken bool
}

// pacer keeps requests inside Discord's rate limits. A first answer, and the
// edit that completes it, never come here.
type pacer struct {
	limiter  *rate.Limiter
	patience time.Duration // the longest limit that is waited out

	mu      sync.Mutex
	global  time.Time
	blocked map[string]time.Time     // by bucket or message, only while a limit runs
	busy    map[string]chan struct{} // by bucket; closed when its request is done
}

func newPacer(perSecond int, patience time.Duration) *pacer {
	return &pacer{
		limiter: rate.NewLimiter(rate.Limit(perSecond), 1), patience: patience,
		blocked: map[string]time.Time{}, busy: map[string]chan struct{}{},
	}
}

// admit returns when a request may go; call done when it has been answered. A
// known limit longer than the pacer's patience is returned as the 429 that the
// request would have earned.
func (p *pacer) admit(ctx context.Context, l limits) (done func(), err error) {
	for {
		pause := p.left(l)
		if pause > p.patience {
			return nil, &Error{Status: http.StatusTooManyRequests, Message: "rate limited", RetryAfter: pause}
		}
		if err := sleep(ctx, pause); err != nil {
			return nil, err
		}
		if done, err = p.takeTurn(ctx, l); err != nil {
			return nil, err
		}
		if !l.byToken && p.left(l) == 0 {
			if err := p.limiter.Wait(ctx); err != nil {
				done()
				// The limiter gives up early when it sees a deadline coming.
				return nil, cmp.Or(ctx.Err(), context.DeadlineExceeded)
			}
		}
		// A limit may have begun while this request stood in the queue.
		if p.left(l) == 0 {
			return done, nil
		}
		done()
	}
}

func (p *pacer) takeTurn(ctx context.Context, l limits) (done func(), err error) {
	if !l.oneAtATime {
		return func() {}, nil
	}
	mine := make(chan struct{})
	for {
		p.mu.Lock()
		other, taken := p.busy[l.bucket]
		if !taken {
			p.busy[l.bucket] = mine
		}
		p.mu.Unlock()
		if !taken {
			return func() {
				p.mu.Lock()
				defer p.mu.Unlock()
				delete(p.busy, l.bucket)
				close(mine)
			}, nil
		}
		select {
		case <-other:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (p *pacer) left(l limits) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	left := max(time.Until(p.blocked[l.bucket]), time.Until(p.blocked[l.message]), 0)
	if l.byToken {
		return left
	}
	return max(left, time.Until(p.global))
}

// stopAll holds back every request by the bot's token for a while.
func (p *pacer) stopAll(pause time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := time.Now().Add(pause); until.After(p.global) {
		p.global = until
	}
}

// learn takes in what an answer says about the limits. refusal may be nil.
func (p *pacer) learn(l limits, header http.Header, refusal *Error) {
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
	// A channel's limit on edits lasts seconds. A longer one is the message's.
	covered := l.bucket
	if l.message != "" && (pause > p.patience || refusal != nil && HasCode(refusal, CodeAnnouncementEditLimit, CodeChannelWriteLimit)) {
		covered = l.message
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(p.blocked, func(_ string, until time.Time) bool { return until.Before(now) })
	switch until := now.Add(pause); {
	case refusal != nil && refusal.global && !l.byToken && until.After(p.global):
		p.global = until
	case until.After(p.blocked[covered]):
		p.blocked[covered] = until
	}
}
