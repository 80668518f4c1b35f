// Package gate serves HTTP on ports that anyone can reach. It bounds the memory and
// the time that a client can hold, and lets a proxy turn elsewhere before it stops.
package gate

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// LargestHeader is the most bytes in a request's header.
	LargestHeader = 8 << 10
	// idleConnection outlasts a proxy's usual minute, so that the proxy is the
	// one to hang up, and sends no request down a closing connection.
	idleConnection = 2 * time.Minute
	// lastRequest is how long a connection that was accepted just before the
	// listener closed has to send its request.
	lastRequest = 250 * time.Millisecond
)

// Timings are a server's waits. All are required.
type Timings struct {
	Read  time.Duration // for a whole request
	Write time.Duration // from its header to the end of its answer, unless the handler extends that
	Drain time.Duration // for the requests in flight, from when the context ends
	Leave time.Duration // how much of Drain new requests are still taken for
}

// server is one call of Serve.
type server struct {
	handler http.Handler
	leaving atomic.Bool
	// requests is held for reading by each request, and taken for good at the
	// end, so that no handler starts after the wait for them has.
	requests sync.RWMutex
}

// Serve serves h until ctx ends or the listener fails, and closes the listener.
// When it returns, so has every call of h.
func (l *Listener) Serve(ctx context.Context, h http.Handler, t Timings, log *slog.Logger) error {
	s := &server{handler: h}
	httpServer := &http.Server{
		Handler: s, MaxHeaderBytes: LargestHeader, ReadTimeout: t.Read, WriteTimeout: t.Write, IdleTimeout: idleConnection,
		ConnContext: func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, connKey{}, c) },
		ConnState: func(c net.Conn, state http.ConnState) {
			if state == http.StateIdle {
				c.(*conn).answered()
			}
		},
		// Every request must pass through ServeHTTP, even OPTIONS *.
		DisableGeneralOptionsHandler: true,

		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(l) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}

	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), t.Drain)
	defer cancel()
	if err == nil {
		// Shutdown alone would close connections that a proxy is about to use.
		s.leaving.Store(true)
		time.Sleep(t.Leave)
		l.Close()
		time.Sleep(min(lastRequest, t.Leave))
	}
	_ = httpServer.Shutdown(closing) // What has not ended by then is cut off.
	httpServer.Close()
	s.requests.Lock()
	return err
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	connOf(r).request.expect(r.ContentLength)
	// After a body of no declared length, the start of the next request is not known.
	if s.leaving.Load() || r.ContentLength < 0 {
		w.Header().Set("Connection", "close")
	}
	if !s.requests.TryRLock() {
		http.Error(w, http.StatusText(http.StatusServiceUnavailable), http.StatusServiceUnavailable)
		return
	}
	defer s.requests.RUnlock()
	s.handler.ServeHTTP(w, r)
}

type connKey struct{}

func connOf(r *http.Request) *conn { return r.Context().Value(connKey{}).(*conn) }

// Trust takes a request and its connection off the [Budget]. It is for one that
// only Discord can have sent.
func Trust(r *http.Request) { connOf(r).refund() }
