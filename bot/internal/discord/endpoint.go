package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/net/netutil"
	"golang.org/x/time/rate"
)

// EndpointPath is where the endpoint takes interactions.
const EndpointPath = "/interactions"

// Anyone can reach the endpoint. These bound each request, and [budgetListener]
// bounds all the unsigned ones together.
const (
	mostConnections = 4096
	largestHeader   = 8 << 10
	largestBody     = 512 << 10
	// idleConnection outlasts a proxy's usual minute, so that the proxy is the
	// one to hang up, and sends no request down a closing connection.
	idleConnection = 2 * time.Minute
	// lastRequest is how long a connection that was accepted just before the
	// listener closed has to send its request.
	lastRequest = 250 * time.Millisecond
)

const pingInteraction Kind = 1

// endpoint is one call of ServeEndpoint.
type endpoint struct {
	*service
	seen        repeats
	leaving     atomic.Bool
	clockAdvice rate.Sometimes
	// requests is held for reading by each request, and taken for good at the
	// end, so that no interaction starts after the wait for them has.
	requests sync.RWMutex
}

// ServeEndpoint takes the interactions that Discord posts to listener, and calls
// h as [Client.Serve] does. It needs Config.Endpoint, and closes the listener.
//
// When ctx ends it serves on for Timings.Leave, so that a proxy can turn to
// another process. Then it finishes the interactions in flight and returns nil.
func (c *Client) ServeEndpoint(ctx context.Context, listener net.Listener, h Handler) error {
	e := &endpoint{service: c.newService(ctx, h), clockAdvice: rate.Sometimes{Interval: time.Minute}}
	server := &http.Server{
		Handler: e, MaxHeaderBytes: largestHeader, IdleTimeout: idleConnection, ConnContext: withConn,
		ReadTimeout: c.timings.Read, WriteTimeout: 2*c.timings.Read + c.timings.Answer,
		// Every unsigned request must end its connection, even OPTIONS *.
		DisableGeneralOptionsHandler: true,

		ErrorLog: slog.NewLogLogger(c.log.Handler(), slog.LevelWarn),
	}
	listener = newBudgetListener(netutil.LimitListener(listener, mostConnections))
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
		err = fmt.Errorf("take interactions: %w", err)
	case <-ctx.Done():
	}

	deadline := time.Now().Add(c.timings.Drain)
	if err == nil {
		// Shutdown alone would close connections that a proxy is about to use.
		e.leaving.Store(true)
		time.Sleep(c.timings.Leave)
		listener.Close()
		time.Sleep(min(lastRequest, c.timings.Leave))
	}
	closing, cancel := context.WithDeadline(context.WithoutCancel(ctx), deadline)
	defer cancel()
	_ = server.Shutdown(closing) // What has not ended by then is cut off.
	server.Close()
	e.requests.Lock()
	e.drain(time.Until(deadline))
	return err
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status := http.StatusServiceUnavailable
	if e.requests.TryRLock() {
		defer e.requests.RUnlock()
		status = e.take(r)
	}
	if status >= http.StatusBadRequest || e.leaving.Load() {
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
	markVerified(r.Context())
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
