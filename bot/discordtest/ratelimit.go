package discordtest

import (
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// rateWindow counts the requests of the current second.
type rateWindow struct {
	start time.Time
	used  int
}

func (w *rateWindow) admit(limit int) *rejection {
	now := time.Now()
	if now.Sub(w.start) >= time.Second {
		*w = rateWindow{start: now}
	}
	if w.used++; w.used <= limit {
		return nil
	}
	r := blame(http.StatusTooManyRequests, 0, "You are being rate limited.")
	r.retryAfter, r.global = min(w.start.Add(time.Second).Sub(now)+time.Millisecond, time.Second), true
	return r
}

// oldEdit is timed on both clocks, so that the limit lifts whether a test
// moves its own clock or waits with that clock standing still.
type oldEdit struct{ real, injected time.Time }

// admitOldEdit allows a channel three edits in six seconds to messages that
// are more than an hour old.
func (c *Channel) admitOldEdit(now time.Time) *rejection {
	left := func(e oldEdit) time.Duration { return 6*time.Second - max(time.Since(e.real), now.Sub(e.injected)) }
	c.oldEdits = slices.DeleteFunc(c.oldEdits, func(e oldEdit) bool { return left(e) <= 0 })
	if len(c.oldEdits) < 3 {
		c.oldEdits = append(c.oldEdits, oldEdit{time.Now(), now})
		return nil
	}
	r := blame(http.StatusTooManyRequests, 30046, "Maximum number of edits to messages older than 1 hour reached.")
	r.retryAfter = left(c.oldEdits[0]) + time.Millisecond
	return r
}

func (r *rejection) writeLimitHeaders(h http.Header) {
	h.Set("Retry-After", strconv.Itoa(int(math.Ceil(r.retryAfter.Seconds()))))
	switch {
	case r.notJSON: // The proxy in front of Discord knows nothing of buckets.
	case r.global:
		h.Set("X-RateLimit-Global", "true")
		h.Set("X-RateLimit-Scope", "global")
	default:
		h.Set("X-RateLimit-Scope", "user")
		h.Set("X-RateLimit-Limit", "5")
		h.Set("X-RateLimit-Remaining", "0")
		h.Set("X-RateLimit-Reset-After", strconv.FormatFloat(r.retryAfter.Seconds(), 'f', 3, 64))
	}
}
