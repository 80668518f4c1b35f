// Package bot puts Spider on Discord together: the game service, the chat and the
// courier. It holds only what a program needs to start, check and stop a bot.
package bot

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"spiderbot/bot/internal/chat"
	"spiderbot/bot/internal/courier"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/modes"
	"spiderbot/bot/internal/web"
	"spiderbot/engine"
	"spiderbot/storage"
)

// ErrBadToken means that the bot's token is wrong or has been reset.
var ErrBadToken = discord.ErrBadToken

// ParseWebURL checks the web board's public address, and returns it for Config.WebURL.
func ParseWebURL(address string) (string, error) { return web.ParseURL(address) }

// Config is what a bot runs on. Token and Store are required.
type Config struct {
	Token   string
	APIURL  string // Discord's own if empty
	Store   *storage.Store
	Now     func() time.Time
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// Interactions is a HOST:PORT on which Run takes interactions by HTTP, at
	// POST /interactions. If it is empty they come by the gateway.
	Interactions string
	// Web is a HOST:PORT on which Run serves the web board, and WebURL its public
	// address, from [ParseWebURL]. Web may equal Interactions. Without WebURL there
	// is no web board. With WebURL alone, the caller serves [Bot.WebBoard].
	Web, WebURL string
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
	config             Config
	modes              *modes.Set
	client             *discord.Client
	courier            *courier.Courier
	chat               *chat.Chat
	webBoard           http.Handler // nil if there is none
	answering, leading atomic.Bool
}

// Connect checks the token. While Discord cannot be reached it keeps trying,
// until ctx ends.
func Connect(ctx context.Context, c Config) (*Bot, error) {
	c.Log, c.Lease = cmp.Or(c.Log, slog.Default()), cmp.Or(c.Lease, 15*time.Second)
	config, counts := c.discord(), newMetrics()
	config.Observe = counts.observe
	if c.tune != nil {
		c.tune(&config)
	}
	client, err := discord.Connect(ctx, config)
	if err != nil {
		return nil, err
	}
	b := &Bot{config: c, client: client, modes: modes.New(c.Store, modes.Options{Now: c.Now, Log: c.Log})}
	b.courier = courier.New(b.modes.Outbox, c.Log)
	inChat := chat.Config{Modes: b.modes, Client: client, Courier: b.courier, Log: c.Log, Failures: counts.failures, Posts: counts.posts}
	if c.WebURL != "" {
		board := web.New(web.Config{Modes: b.modes, URL: c.WebURL, Log: c.Log, Failures: counts.failures})
		inChat.WebLink, b.webBoard = board.Link, promhttp.InstrumentHandlerDuration(counts.web, board.Mounted())
	}
	b.chat = chat.New(inChat)
	if c.Metrics != nil {
		err = counts.register(c.Metrics, client.Connected)
	}
	return b, err
}

// InviteURL is the link that adds the bot to a server.
func (b *Bot) InviteURL() string { return b.client.InviteURL() }

// WebBoard returns the web board's handler. It needs Config.WebURL.
func (b *Bot) WebBoard() http.Handler { return b.webBoard }

// Tick does at once what is due: posts, edits, roles, reminders and deletions.
// [Bot.Run] does so by itself; Tick is for a caller that has moved the clock.
func (b *Bot) Tick(ctx context.Context) {
	b.courier.Tick(ctx)
	if err := b.modes.Games.Tidy(ctx); err != nil && ctx.Err() == nil {
		b.config.Log.Error("Cannot delete expired data", "error", err)
	}
}

// NextDaily returns when a server's next daily opens, and whether its post has been set up.
func (b *Bot) NextDaily(ctx context.Context, server string) (opens time.Time, setUp bool, err error) {
	status, err := b.modes.Dailies.Status(ctx, server)
	return status.Today.ClosesAt, status.Place.Channel != "", err
}

// SetUpDaily has a server post a Beginner daily in a channel, at that minute after
// midnight UTC. It is for programs that try a bot, and needs none to be running.
func SetUpDaily(ctx context.Context, store *storage.Store, server, channel string, minute int) error {
	return modes.New(store, modes.Options{}).Dailies.SetUp(ctx, server, daily.Change{Channel: channel, Difficulty: engine.Beginner, Minute: &minute})
}
