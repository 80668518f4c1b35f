package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// monitor tells a supervisor how the bot is doing.
type monitor struct {
	metrics       *prometheus.Registry
	checkDatabase atomic.Pointer[func(context.Context) error] // nil until the database is open
	connected     atomic.Pointer[func() bool]                 // nil until Discord has accepted the token
}

func newMonitor() *monitor {
	build := prometheus.NewGauge(prometheus.GaugeOpts{
		Name: "spider_build_info", Help: "Always 1; its label names the running release.",
		ConstLabels: prometheus.Labels{"version": release()},
	})
	build.Set(1)
	m := &monitor{metrics: prometheus.NewRegistry()}
	m.metrics.MustRegister(build, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *monitor) followDatabase(check func(context.Context) error) { m.checkDatabase.Store(&check) }

func (m *monitor) followGateway(connected func() bool) { m.connected.Store(&connected) }

func (m *monitor) listen(address string, profiler bool, log *slog.Logger) (stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	server := &http.Server{Handler: m.routes(profiler), ReadHeaderTimeout: 5 * time.Second, IdleTimeout: 2 * time.Minute}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("Health and metrics are no longer served", "error", err)
		}
	}()
	log.Info("Serving /healthz and /metrics", "address", listener.Addr().String())
	return func() { server.Close() }, nil
}

func (m *monitor) routes(profiler bool) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", m.health)
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.metrics, promhttp.HandlerOpts{}))
	if profiler {
		// Not pprof.Cmdline: the command line may hold the token.
		mux.HandleFunc("GET /debug/pprof/", pprof.Index)
		mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
		mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	}
	return mux
}

func (m *monitor) health(w http.ResponseWriter, r *http.Request) {
	status, gateway, database := http.StatusOK, "ok", "ok"
	if connected := m.connected.Load(); connected == nil || !(*connected)() {
		status, gateway = http.StatusServiceUnavailable, "not connected"
	}
	// Until the database is open the gateway is not connected, so the answer is 503 anyway.
	if check := m.checkDatabase.Load(); check != nil {
		if err := (*check)(r.Context()); err != nil {
			status, database = http.StatusServiceUnavailable, err.Error()
		}
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(status)
	fmt.Fprintf(w, "gateway: %s\ndatabase: %s\n", gateway, database)
}
