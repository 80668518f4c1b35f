// Package discord is the bot's plumbing: it connects, registers commands, turns
// interactions and gateway events into calls of a [Handler], and delivers what the handler
// returns. It is the only package that imports discordgo, and knows nothing of
// the game.
//
// No error or log line from here holds the bot's token or an interaction's.
package discord

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"
)

// DefaultAPIURL is the real Discord.
const DefaultAPIURL = "https://discord.com/api/v10"

// Config says how to reach Discord. Only Token is required.
type Config struct {
	Token  string
	APIURL string
	Log    *slog.Logger
	// Dial opens every connection, to REST and to the gateway. Setting it also
	// turns off the proxy named in the environment.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// Observe is told of each interaction and reconnect, from many goroutines.
	Observe func(Observation)
	// PostsPerSecond paces posts, edits, look-ups and roles together. The
	// default, 40, leaves room under Discord's 50 for start-up requests and
	// uneven latency.
	PostsPerSecond int
	Timings        Timings
	// Endpoint says that interactions are meant to come by HTTP: see
	// [Client.ServeEndpoint].
	Endpoint bool
}

// Client is a bot's access to Discord. It is safe for concurrent use.
type Client struct {
	apiURL        string
	applicationID string
	botID         string
	userInstall   bool
	verifyKey     ed25519.PublicKey
	log           *slog.Logger
	dial          func(ctx context.Context, network, address string) (net.Conn, error)
	observe       func(Observation)
	timings       Timings
	transport     *http.Transport
	rest          *discordgo.Session
	pacer         *pacer
	chats         *rate.Limiter // paces the opening of direct messages
	shards        atomic.Pointer[[]*shard]
	admission     *admission
	// latestPress holds, by message id, the *responder of the last press on
	// that message, while that is being answered.
	latestPress sync.Map
}

// Connect checks the token. While Discord cannot be reached it logs why and
// tries again, until ctx ends. A wrong token gives [ErrBadToken].
func Connect(ctx context.Context, cfg Config) (*Client, error) {
	c, err := newClient(cfg)
	if err != nil {
		return nil, err
	}
	var app application
	if err := c.persist(ctx, app.request(), refusedForGood); err != nil {
		c.transport.CloseIdleConnections()
		return nil, err
	}
	c.learn(app)
	if cfg.Endpoint && c.verifyKey == nil {
		c.transport.CloseIdleConnections()
		return nil, errors.New(noVerifyKey)
	}
	c.log.Info("Discord accepted the token", "application", app.Name, "id", app.ID)
	for _, problem := range app.problems(cfg.Endpoint) {
		c.warn(problem)
	}
	return c, nil
}

func (c *Client) learn(app application) {
	c.applicationID, c.botID = app.ID, cmp.Or(app.Bot.ID, app.ID)
	c.verifyKey = app.publicKey()
	_, c.userInstall = app.Installs[UserInstall]
}

func newClient(cfg Config) (*Client, error) {
	token := cleanToken(cfg.Token)
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, fmt.Errorf("%w: it is empty, or has characters that no token has", ErrBadToken)
	}
	apiURL := strings.TrimRight(cmp.Or(strings.TrimSpace(cfg.APIURL), DefaultAPIURL), "/")
	if u, err := url.Parse(apiURL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("the API address is not a URL like %s", DefaultAPIURL)
	}
	c := &Client{
		apiURL:    apiURL,
		log:       cmp.Or(cfg.Log, slog.Default()),
		dial:      cfg.Dial,
		observe:   cfg.Observe,
		timings:   cfg.Timings.withDefaults(),
		admission: newAdmission(),
		rest:      newSession("Bot " + token),
	}
	c.pacer = newPacer(cmp.Or(cfg.PostsPerSecond, 40), c.timings.RateLimit)
	c.chats = rate.NewLimiter(rate.Every(c.timings.OpenChat), chatsAtOnce)
	if c.observe == nil {
		c.observe = func(Observation) {}
	}
	c.transport = &http.Transport{
		ForceAttemptHTTP2: true,
		// The default keeps two idle connections, which would cost most taps a
		// TLS handshake wherever HTTP/2 is not to be had.
		MaxIdleConnsPerHost: 256,
		IdleConnTimeout:     90 * time.Second,
		TLSHandshakeTimeout: c.timings.Request,
		// Every reply shares one HTTP/2 connection, so a dead one must be found.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second},
	}
	if c.dial == nil {
		c.dial = (&net.Dialer{Timeout: c.timings.Request}).DialContext
		c.transport.Proxy = http.ProxyFromEnvironment
	}
	c.transport.DialContext = c.dial
	return c, nil
}

// cleanToken undoes what pasting does to a token.
func cleanToken(token string) string {
	const wrapping = " \t\r\n\"'`“”‘’\u00a0\ufeff"
	token = strings.Trim(token, wrapping)
	if prefix, rest, ok := strings.Cut(token, " "); ok && strings.EqualFold(prefix, "Bot") {
		token = strings.Trim(rest, wrapping)
	}
	return token
}

// BotID is the id of the bot's own user.
func (c *Client) BotID() string { return c.botID }

func (c *Client) token() string { return strings.TrimPrefix(c.rest.Token, "Bot ") }

// newSession makes a discordgo session that does nothing on its own account.
func newSession(authorization string) *discordgo.Session {
	s, _ := discordgo.New(authorization) // It has no way to fail.
	s.LogLevel = discordgo.LogError - 1  // Its log lines hold URLs, and so tokens.
	s.ShouldRetryOnRateLimit = false
	s.MaxRestRetries = 0
	s.ShouldReconnectOnError = false
	s.StateEnabled = false
	s.SyncEvents = true
	return s
}
