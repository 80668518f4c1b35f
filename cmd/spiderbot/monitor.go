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

	"spiderbot/bot"
)

// monitor tells a supervisor how the bot is doing.
type monitor struct {
	byHTTP        bool // interactions are meant to come that way
	metrics       *prometheus.Registry
	checkDatabase atomic.Pointer[func(context.Context) error] // nil until a SQLite file is open
	status        atomic.Pointer[func() bot.Status]           // nil until Discord has accepted the token
}

func newMonitor(byHTTP bool) *monitor {
	build := prometheus.NewGauge(prometheus.GaugeOpts{
		Name: "spider_build_info", Help: "Always 1; its label names the running release.",
		ConstLabels: prometheus.Labels{"version": release()},
	})
	build.Set(1)
	m := &monitor{byHTTP: byHTTP, metrics: prometheus.NewRegistry()}
	m.metrics.MustRegister(build, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *monitor) followDatabase(check func(context.Context) error) { m.checkDatabase.Store(&check) }

func (m *monitor) followBot(status func() bot.Status) { m.status.Store(&status) }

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
	var now bot.Status
	if status := m.status.Load(); status != nil {
		now = (*status)()
	}
	healthy, page := describeStatus(now, m.byHTTP)
	// A file that is not open yet has passed storage.CanOpen, and the answer is 503 anyway.
	database := "ok"
	if check := m.checkDatabase.Load(); check != nil {
		if err := (*check)(r.Context()); err != nil {
			healthy, database = false, err.Error()
		}
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	if !healthy {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	fmt.Fprintf(w, "%sdatabase: %s\n", page, database)
}

// describeStatus says whether interactions can arrive. Where they come by HTTP
// that does not need the gateway, and a proxy must go on sending them.
func describeStatus(now bot.Status, byHTTP bool) (healthy bool, lines string) {
	gateway := "gateway: not connected\n"
	switch {
	case now.Connected:
		gateway = "gateway: ok\n"
	case byHTTP && !now.Leading:
		gateway = "gateway: not held by this process\n"
	}
	switch {
	case !byHTTP:
		return now.Connected, gateway
	case now.Answering:
		return true, "interactions: ok\n" + gateway
	}
	return false, "interactions: starting or stopping\n" + gateway
}
