// Package bot is Spider on Discord: the commands, the buttons and the daily post.
//
// A handler turns one interaction into one reply value. It asks package play
// for any change, which is committed by the time it returns, and then draws the
// result. Package discord delivers the reply, and package say holds its words.
package bot

import (
	"cmp"
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/play"
)

// ErrBadToken means that the bot's token is wrong or has been reset.
var ErrBadToken = discord.ErrBadToken

// Config is what a bot runs on. Token and Play are required.
type Config struct {
	Token   string
	APIURL  string // Discord's own if empty
	Play    *play.Service
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// Interactions is a HOST:PORT on which Run takes interactions by HTTP, at
	// POST /interactions. If it is empty they come by the gateway.
	Interactions string
	// Lease is how long a leader must be silent before another replica takes
	// over. It is 15 s if zero, and must be the same in every replica.
	Lease time.Duration

	tune func(*discord.Config) // for tests
}

func (c Config) discord() discord.Config {
	return discord.Config{Token: c.Token, APIURL: c.APIURL, Log: c.Log, Endpoint: c.Interactions != ""}
}

// Bot is a bot whose token has been checked.
type Bot struct {
	client             *discord.Client
	play               *play.Service
	log                *slog.Logger
	metrics            *metrics
	unrecorded         unrecorded
	endpoint           string // Config.Interactions
	lease              time.Duration
	answering, leading atomic.Bool
	// Losing these costs only some requests, or leaves a message for the next press to refresh.
	raceTokens  *lru.Cache[int64, raceToken]     // by race
	drawnTables *lru.Cache[int64, drawnTable]    // by game
	questions   *lru.Cache[string, discord.Sent] // by message
}

func newBot(service *play.Service, log *slog.Logger) *Bot {
	const remembered = 2000
	b := &Bot{play: service, log: log, metrics: newMetrics()}
	// These fail only for a size below one.
	b.raceTokens, _ = lru.New[int64, raceToken](remembered)
	b.drawnTables, _ = lru.New[int64, drawnTable](remembered)
	b.questions, _ = lru.New[string, discord.Sent](remembered)
	return b
}

// Connect checks the token. While Discord cannot be reached it keeps trying,
// until ctx ends.
func Connect(ctx context.Context, c Config) (*Bot, error) {
	b := newBot(c.Play, cmp.Or(c.Log, slog.Default()))
	config := c.discord()
	config.Log, config.Observe = b.log, b.metrics.observe
	b.endpoint, b.lease = c.Interactions, cmp.Or(c.Lease, 15*time.Second)
	if c.tune != nil {
		c.tune(&config)
	}
	var err error
	if b.client, err = discord.Connect(ctx, config); err != nil {
		return nil, err
	}
	if c.Metrics != nil {
		if err := b.metrics.register(c.Metrics, b.Connected); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// InviteURL is the link that adds the bot to a server.
func (b *Bot) InviteURL() string { return b.client.InviteURL() }

// Connected reports whether the bot is listening on every shard of the gateway.
func (b *Bot) Connected() bool { return b.client.Connected() }
