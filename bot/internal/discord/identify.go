package discord

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"
)

// gatewayInfo is the answer of /gateway/bot.
type gatewayInfo struct {
	URL    string    `json:"url"`
	Shards int       `json:"shards"`
	Limit  allowance `json:"session_start_limit"`
}

func (info *gatewayInfo) request() request {
	return request{doing: "ask for the gateway", method: http.MethodGet, path: "/gateway/bot", into: info}
}

// allowance is how many new sessions Discord will still accept today. Using
// them all makes it reset the token. Discord does the counting, so the count
// holds across restarts and crashes.
type allowance struct {
	Total          int   `json:"total"`
	Remaining      int   `json:"remaining"`
	ResetAfter     int64 `json:"reset_after"` // in milliseconds
	MaxConcurrency int   `json:"max_concurrency"`
}

// spare is how many identifies may be used. Some are held back, because those
// that are on their way have not been counted yet.
func (a allowance) spare() int { return a.Remaining - a.MaxConcurrency - 4 }

// pause is the wait before an identify: none while more than a tenth of the
// allowance is left, and then enough to make the rest last until it renews.
func (a allowance) pause() time.Duration {
	if a.Total == 0 || a.Remaining > a.Total/10 && a.spare() > 0 {
		return 0
	}
	return time.Duration(a.ResetAfter)*time.Millisecond/time.Duration(max(a.spare(), 0)+1) + time.Millisecond
}

func (c *Client) gatewayInfo(ctx context.Context) (gatewayInfo, error) {
	var info gatewayInfo
	// Nobody is watching a running bot, so only a dead token may stop it.
	err := c.persist(ctx, info.request(), func(err error) bool { return errors.Is(err, ErrBadToken) })
	info.Shards, info.Limit.MaxConcurrency = max(info.Shards, 1), max(info.Limit.MaxConcurrency, 1)
	return info, err
}

// awaitAllowance returns once an identify can be afforded. It keeps asking
// while it waits, in case the allowance renews early or the token is revoked.
func (c *Client) awaitAllowance(ctx context.Context) (gatewayInfo, error) {
	began := time.Now()
	for asked := 0; ; asked++ {
		info, err := c.gatewayInfo(ctx)
		left := info.Limit.pause()
		if info.Limit.spare() > 0 {
			left -= time.Since(began)
		}
		if err != nil || left <= 0 {
			return info, err
		}
		if asked%20 == 0 {
			c.log.Warn("Few gateway logins are left today; waiting, so that Discord does not reset the token",
				"remaining", info.Limit.Remaining, "wait", left.Round(time.Second))
		}
		if err := sleep(ctx, min(max(left, c.timings.Backoff), c.timings.MaxBackoff)); err != nil {
			return info, err
		}
	}
}

// identifyGate lets one shard of each concurrency bucket identify at a time.
type identifyGate struct {
	mu    sync.Mutex
	turns map[int]chan struct{}
}

// enter waits for the bucket's turn. The next turn starts gap after leave.
func (g *identifyGate) enter(ctx context.Context, bucket int) (leave func(gap time.Duration), err error) {
	g.mu.Lock()
	if g.turns == nil {
		g.turns = map[int]chan struct{}{}
	}
	if g.turns[bucket] == nil {
		g.turns[bucket] = make(chan struct{}, 1)
	}
	turn := g.turns[bucket]
	g.mu.Unlock()
	select {
	case turn <- struct{}{}:
		return func(gap time.Duration) { time.AfterFunc(gap, func() { <-turn }) }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
