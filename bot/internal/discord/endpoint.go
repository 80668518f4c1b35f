package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"spiderbot/bot/internal/gate"
)

// EndpointPath is where the endpoint takes interactions.
const EndpointPath = "/interactions"

// largestBody bounds each request, and a [gate.Budget] all the unsigned ones together.
const largestBody = 512 << 10

const pingInteraction Kind = 1

// endpoint is one call of ServeEndpoint.
type endpoint struct {
	*service
	others      http.Handler
	seen        repeats
	clockAdvice rate.Sometimes
}

// PortTimings returns the waits that suit a port on which Discord may post.
func (c *Client) PortTimings() gate.Timings {
	t := c.timings
	return gate.Timings{Read: t.Read, Write: 2*t.Read + t.Answer, Drain: t.Drain, Leave: t.Leave}
}

// ServeEndpoint takes the interactions that Discord posts to listener, and calls
// h as [Client.Serve] does. It needs Config.Endpoint, and closes the listener.
// Requests for any other path go to others, unless that is nil.
//
// When ctx ends it serves on for Timings.Leave, so that a proxy can turn to
// another process. Then it finishes the interactions in flight and returns nil.
func (c *Client) ServeEndpoint(ctx context.Context, listener *gate.Listener, h Handler, others http.Handler) error {
	e := &endpoint{service: c.newService(ctx, h), others: others, clockAdvice: rate.Sometimes{Interval: time.Minute}}
	stopped := make(chan time.Time, 1)
	defer context.AfterFunc(ctx, func() { stopped <- time.Now() })()
	if err := listener.Serve(ctx, e, c.PortTimings(), c.log); err != nil {
		e.drain(c.timings.Drain)
		return fmt.Errorf("take interactions: %w", err)
	}
	e.drain(c.timings.Drain - time.Since(<-stopped))
	return nil
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if e.others != nil && r.URL.Path != EndpointPath {
		e.others.ServeHTTP(w, r)
		return
	}
	status := e.take(r)
	if status >= http.StatusBadRequest {
		w.Header().Set("Connection", "close")
	}
	switch status {
	case http.StatusOK:
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"type":1}`) // A client that has gone needs no answer.
	case http.StatusAccepted:
		w.WriteHeader(status)
	case http.StatusMethodNotAllowed:
		w.Header().Set("Allow", http.MethodPost)
		fallthrough
	default:
		http.Error(w, http.StatusText(status), status)
	}
}

// take acts on a request, and returns its status: 200 for a PING, and 202 for
// an interaction, whose reply goes to Discord in a request of its own.
func (e *endpoint) take(r *http.Request) (status int) {
	arrived := time.Now()
	switch {
	case r.URL.Path != EndpointPath:
		return http.StatusNotFound
	case r.Method != http.MethodPost:
		return http.StatusMethodNotAllowed
	}
	body, status := e.readSigned(r, arrived)
	if status != http.StatusOK {
		return status
	}
	gate.Trust(r)
	var head struct {
		ID   string `json:"id"`
		Type Kind   `json:"type"`
	}
	switch err := json.Unmarshal(body, &head); {
	case err == nil && head.Type == pingInteraction:
		return http.StatusOK
	case err != nil || head.ID == "":
		e.log.Error("A signed request is not an interaction", "error", err)
		return http.StatusBadRequest
	case !e.seen.add(head.ID, arrived):
		e.observe(Observation{Outcome: Repeated, Kind: head.Type})
		return http.StatusAccepted
	}
	answered := make(chan struct{})
	if !e.start(arrival{raw: body, at: arrived, answered: sync.OnceFunc(func() { close(answered) })}) {
		e.seen.forget(head.ID)
		return http.StatusServiceUnavailable
	}
	// Discord does not say that the 202 may come before the first answer.
	select {
	case <-answered:
	case <-r.Context().Done():
	case <-time.After(time.Until(arrived.Add(e.timings.Answer * 5 / 6))):
	}
	return http.StatusAccepted
}

// readSigned returns a body that Discord has signed lately, or else a status
// other than 200.
func (e *endpoint) readSigned(r *http.Request, now time.Time) (body []byte, status int) {
	signed, wellFormed := readSignature(r.Header)
	switch {
	case !wellFormed:
		return nil, http.StatusUnauthorized
	case r.ContentLength > largestBody:
		return nil, http.StatusRequestEntityTooLarge
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, largestBody+1))
	switch timeout, _ := errors.AsType[net.Error](err); {
	case timeout != nil && timeout.Timeout():
		return nil, http.StatusRequestTimeout
	case err != nil:
		return nil, http.StatusBadRequest
	case len(body) > largestBody:
		return nil, http.StatusRequestEntityTooLarge
	case !signed.covers(body, e.verifyKey):
		return nil, http.StatusUnauthorized
	}
	if age := now.Sub(signed.at); age.Abs() > oldestSignature {
		e.clockAdvice.Do(func() {
			e.log.Warn("Refusing an interaction that was not signed just now: it is a replay, or this machine's clock is wrong", "age", age.Round(time.Second))
		})
		return nil, http.StatusUnauthorized
	}
	return body, http.StatusOK
}
