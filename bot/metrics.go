package bot

import (
	"errors"

	"github.com/prometheus/client_golang/prometheus"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/widget"
)

type metrics struct {
	interactions *prometheus.HistogramVec
	web          *prometheus.HistogramVec
	reconnects   prometheus.Counter
	failures     prometheus.Counter
	posts        *prometheus.CounterVec
}

func newMetrics() *metrics {
	seconds := []float64{.005, .01, .025, .05, .1, .25, .5, 1, 3, 10}
	return &metrics{
		interactions: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "spider_interaction_seconds",
			Help:    "Time from an interaction's arrival to its reply.",
			Buckets: seconds,
		}, []string{"kind", "outcome"}),
		web: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "spider_web_request_seconds",
			Help:    "Time to answer a request of the web board. Each POST is an action.",
			Buckets: seconds,
		}, []string{"method", "code"}),
		reconnects: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "spider_gateway_reconnects_total",
			Help: "Gateway connections that ended or failed to open.",
		}),
		failures: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "spider_failures_total",
			Help: "Requests that failed in the bot or its database.",
		}),
		posts: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "spider_daily_posts_total",
			Help: "Attempts at a daily post.",
		}, []string{"outcome"}),
	}
}

func (m *metrics) register(r prometheus.Registerer, connected func() bool) error {
	up := prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "spider_gateway_up",
		Help: "1 while every shard is connected.",
	}, func() float64 { return float64(widget.Bit(connected())) })
	return errors.Join(r.Register(m.interactions), r.Register(m.web), r.Register(m.reconnects), r.Register(m.failures), r.Register(m.posts), r.Register(up))
}

func (m *metrics) observe(o discord.Observation) {
	if o.Outcome == discord.Reconnecting {
		m.reconnects.Inc()
		return
	}
	m.interactions.WithLabelValues(o.Kind.String(), string(o.Outcome)).Observe(o.Took.Seconds())
}
