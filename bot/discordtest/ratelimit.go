package discordtest

import (
	"math"
	"net/http"
	"strconv"
	"time"
)

// followUpsPerMinute is how many follow-ups a channel takes in a minute.
const followUpsPerMinute = 30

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

// moment is a time on both clocks, so that a limit lifts whether a test moves
// its own clock or waits with that clock standing still.
type moment struct{ real, injected time.Time }

func (m moment) since(earlier moment) time.Duration {
	return max(m.real.Sub(earlier.real), m.injected.Sub(earlier.injected))
}

// allowance counts the uses of something that may be done so many times in a
// window, which opens with the first of them.
type allowance struct {
	opened moment
	used   int
	// warned is set once a 429 has said when the window ends.
	warned bool
}

// quota is what is left of an allowance. The zero value is no limit.
type quota struct {
	limit, remaining int
	resetAfter       time.Duration
}

// spend uses up one of the allowance, if there is one left.
func (s *Server) spend(a *allowance, limit int, window time.Duration) (left quota, ok bool) {
	now := moment{time.Now(), s.opts.Now()}
	if a.used == 0 || now.since(a.opened) >= window {
		*a = allowance{opened: now}
	}
	if ok = a.used < limit; ok {
		a.used++
	}
	return quota{limit, limit - a.used, window - now.since(a.opened) + time.Millisecond}, ok
}

// exceeded is the 429 for a limit that no header announces. The bot is at
// fault only if it has been told before.
func (a *allowance) exceeded(left quota, code int, message string) *rejection {
	r := reject(http.StatusTooManyRequests, code, message)
	r.retryAfter, r.botsFault, a.warned = left.resetAfter, a.warned, true
	return r
}

// admitEdit applies Options.EditLimit to a channel or a token.
func (s *Server) admitEdit(edits *allowance, req *request) *rejection {
	if s.opts.EditLimit == 0 {
		return nil
	}
	var ok bool
	if req.quota, ok = s.spend(edits, s.opts.EditLimit, s.opts.EditWindow); ok {
		return nil
	}
	r := blame(http.StatusTooManyRequests, 0, "You are being rate limited.")
	r.retryAfter = req.quota.resetAfter
	return r
}

// admitPostEdit applies every limit on an edit by the bot's token.
func (s *Server) admitPostEdit(m *storedMessage, req *request) *rejection {
	c := m.channel
	if r := s.admitEdit(&c.edits, req); r != nil {
		return r
	}
	if m.published {
		if left, ok := s.spend(&m.publishedEdits, 3, time.Hour); !ok {
			r := m.publishedEdits.exceeded(left, 20028, "The write action you are performing on the channel has hit the write rate limit.")
			r.waitInBodyOnly = true
			return r
		}
	}
	if !s.opts.UnlimitedOldEdits && s.opts.Now().Sub(m.Created) > time.Hour {
		if left, ok := s.spend(&c.oldEdits, 3, 6*time.Second); !ok {
			return c.oldEdits.exceeded(left, 30046, "Maximum number of edits to messages older than 1 hour reached.")
		}
	}
	return nil
}

// admitFollowUp applies the limit on a channel's follow-ups, private ones too.
// No header announces it, and each process of a bot must meet it for itself.
func (s *Server) admitFollowUp(c *Channel) *rejection {
	left, ok := s.spend(&c.followUps, followUpsPerMinute, time.Minute)
	if ok {
		return nil
	}
	r := reject(http.StatusTooManyRequests, 0, "The resource is being rate limited.")
	r.retryAfter, r.waitInBodyOnly = left.resetAfter, true
	return r
}

// UseUpFollowUps takes the channel to its limit on follow-ups for the next
// minute, as other apps and webhooks can.
func (c *Channel) UseUpFollowUps() {
	s := c.server
	s.mu.Lock()
	defer s.mu.Unlock()
	c.followUps = allowance{opened: moment{time.Now(), s.opts.Now()}, used: followUpsPerMinute}
}

// admitChat limits how fast the bot opens direct messages. Discord gives no
// figure, and is reported to refuse after a few dozen.
func (s *Server) admitChat() *rejection {
	if _, ok := s.spend(&s.chatsOpened, 36, 10*time.Second); ok {
		return nil
	}
	return blame(http.StatusBadRequest, 40003, "You are opening direct messages too fast.")
}

func (q quota) writeHeaders(h http.Header) {
	if q.limit > 0 {
		h.Set("X-RateLimit-Limit", strconv.Itoa(q.limit))
		h.Set("X-RateLimit-Remaining", strconv.Itoa(q.remaining))
		h.Set("X-RateLimit-Reset-After", strconv.FormatFloat(q.resetAfter.Seconds(), 'f', 3, 64))
	}
}

func (r *rejection) writeLimitHeaders(h http.Header) {
	if r.retryAfter > 0 || !r.addressBan {
		h.Set("Retry-After", strconv.Itoa(int(math.Ceil(r.retryAfter.Seconds()))))
	}
	switch {
	case r.notJSON, r.addressBan: // The proxy in front of Discord knows nothing of buckets.
	case r.global:
		h.Set("X-RateLimit-Global", "true")
		h.Set("X-RateLimit-Scope", "global")
	case r.waitInBodyOnly:
		h.Set("Retry-After", "1")
		h.Set("X-RateLimit-Scope", "shared")
	default:
		h.Set("X-RateLimit-Scope", "user")
		quota{limit: 5, resetAfter: r.retryAfter}.writeHeaders(h)
	}
}
