package discord

import (
	"context"
	"fmt"
	"net/http"
)

// ErrNoPermit marks a request that was not sent, because of [WithPermit]. It is
// a kind of cancellation, and so is [Transient].
var ErrNoPermit = fmt.Errorf("another process may have taken over: %w", context.Canceled)

type permitKey struct{}

// WithPermit returns a context whose requests are sent only while valid says so,
// and any permit that ctx has already. They are asked at the last moment, after
// any wait for a rate limit. Cancelling would not do: a process that wakes from a
// pause may send before its timers fire.
func WithPermit(ctx context.Context, valid func() bool) context.Context {
	return context.WithValue(ctx, permitKey{}, func() bool { return HasPermit(ctx) && valid() })
}

// HasPermit reports whether a request may be sent under ctx.
func HasPermit(ctx context.Context) bool {
	valid, needed := ctx.Value(permitKey{}).(func() bool)
	return !needed || valid()
}

// permitted is a transport that honours [WithPermit].
type permitted struct{ http.RoundTripper }

func (p permitted) RoundTrip(req *http.Request) (*http.Response, error) {
	if !HasPermit(req.Context()) {
		if req.Body != nil {
			_ = req.Body.Close()
		}
		return nil, ErrNoPermit
	}
	return p.RoundTripper.RoundTrip(req)
}
