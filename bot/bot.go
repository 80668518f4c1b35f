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

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/errgroup"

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

	tune func(*discord.Config) // for tests
}

// Bot is a bot whose token has been checked.
type Bot struct {
	client     *discord.Client
	play       *play.Service
	log        *slog.Logger
	metrics    *metrics
	unrecorded unrecorded
	// These two only save time or requests, so losing them does no harm.
	handles     *lru.Cache[int64, handle]     // by race
	drawnTables *lru.Cache[int64, drawnTable] // by game
}

func newBot(service *play.Service, log *slog.Logger) *Bot {
	const remembered = 2000
	b := &Bot{play: service, log: log, metrics: newMetrics()}
	// These fail only for a size below one.
	b.handles, _ = lru.New[int64, handle](remembered)
	b.drawnTables, _ = lru.New[int64, drawnTable](remembered)
	return b
}

// Connect checks the token. While Discord cannot be reached it keeps trying,
// until ctx ends.
func Connect(ctx context.Context, c Config) (*Bot, error) {
	b := newBot(c.Play, cmp.Or(c.Log, slog.Default()))
	config := discord.Config{Token: c.Token, APIURL: c.APIURL, Log: b.log, Observe: b.metrics.observe}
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

// Run registers the commands, then answers players, posts dailies and keeps the
// deal pool. When ctx ends it finishes the work in flight and returns nil. It
// returns [ErrBadToken] if the token is reset meanwhile.
func (b *Bot) Run(ctx context.Context) error {
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error {
		b.play.KeepPool(running)
		return nil
	})
	group.Go(func() error { return b.runCron(running) })
	group.Go(func() error { return b.serve(running) })
	return group.Wait()
}

func (b *Bot) serve(ctx context.Context) error {
	if err := b.client.Register(ctx, registration(b.client.AllowsUserInstall())); err != nil && ctx.Err() == nil {
		return err
	}
	if b.client.AllowsUserInstall() {
		b.log.Info("Open this link to add the app to your own account, and play in any chat", "install", b.client.UserInstallURL())
	}
	b.log.Info("A server that wants a champion's role can use this link, which also asks for Manage Roles", "link", b.client.InviteWithRolesURL())
	return b.client.Serve(ctx, router{b})
}
