// Package discordtest is a strict local Discord: REST and a gateway on
// loopback, which an unchanged bot reaches through [Server.APIURL].
//
// A test, a demo or a load generator adds guilds, channels and users, and then
// acts as those users: see [User.Run] and [User.Press]. The server rejects what
// Discord's documentation says Discord rejects, and keeps the rejections that
// were the bot's own fault in [Server.Violations]. [Server.Inject] and the
// gateway methods make it misbehave.
//
// Everything here is safe for concurrent use.
package discordtest

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// Options adjusts a Server. The zero value behaves like Discord.
type Options struct {
	// Token is the only bot token accepted. The default is a made-up one.
	Token string
	// Now is the clock for token expiry, nonces and the age of messages.
	// Deadlines and rate limits run on real time. The server calls it with a
	// lock held, so it must not call the server.
	Now func() time.Time
	// AnswerWithin is the deadline for an interaction's first answer: 3 s.
	AnswerWithin time.Duration
	// SettleWithin is how long a user waits after a deferral: 1 min.
	SettleWithin time.Duration
	// RequestsPerSecond is the global rate limit: 50.
	RequestsPerSecond int
	// HeartbeatInterval is what HELLO asks for: 41.25 s.
	HeartbeatInterval time.Duration
	// Shards and MaxConcurrency are reported by /gateway/bot: 1 and 1.
	Shards, MaxConcurrency int
	// IdentifyInterval is the gap required between two identifies in one
	// concurrency bucket. Discord's is 5 s; the default here is none, so that
	// a test can restart its bot without waiting.
	IdentifyInterval time.Duration
	// DropAttachmentData keeps only the name, size and alt text of uploads.
	DropAttachmentData bool
	// UserInstalls lets users add the app to their own accounts, as the switch
	// in the developer portal does. See [User.InstallApp].
	UserInstalls bool
	// EditLimit is how many edits a channel, or an interaction's token, takes
	// in an EditWindow (5 s). Every answer's headers say how many are left.
	// Discord's is said to be 5; the default here is no limit.
	EditLimit  int
	EditWindow time.Duration
	// UnlimitedOldEdits lifts a channel's limit of three edits in six seconds
	// to messages that are over an hour old.
	UnlimitedOldEdits bool
	// NoChannelEditsOfReplies has the bot's own token get 10008 when it edits a
	// reply to an interaction. Discord allows that today, and does not support it.
	NoChannelEditsOfReplies bool
	// LiveUsers is for users who are people. Their interactions carry the real time,
	// and a press that is deferred at once counts as [Result.Ignored]. By default a
	// user seems to the bot to think for a second each time, though no time passes.
	LiveUsers bool
	// CheckSchema, if set, is given each request body and the JSON pointer of its
	// schema in Discord's OpenAPI description. Tests set it to openapi.Check.
	CheckSchema func(pointer string, body []byte) error
}

// Server is one local Discord, with one bot application.
type Server struct {
	opts    Options
	address string
	web     *http.Server
	bot     *User
	closed  chan struct{}
	closing sync.Once

	clockSkew atomic.Int64 // a time.Duration

	// One lock guards the whole world. Bodies are read and checked before it
	// is taken, and nothing waits for the network while holding it.
	mu               sync.Mutex
	changed          chan struct{}
	entities         uint64
	lastEvent        uint64
	interactionCount uint64
	lastMessage      uint64
	revoked          bool
	portal           Portal
	guilds           []*Guild
	users            map[string]*User
	channels         map[string]*Channel
	messages         map[string]*storedMessage
	commands         []Command
	commandsCreated  []time.Time             // in the last day
	interactions     map[string]*interaction // by token
	oldestFirst      []*interaction
	nonces           map[string]nonceUse
	violations       []Violation
	faults           []*Fault
	requests         [routeCount]int
	window           rateWindow
	chatsOpened      allowance
	gateway          gateway
	endpoint         endpoint
}

// Start listens on a free loopback port. The caller must Close the server.
func Start(opts Options) (*Server, error) {
	opts.Token = cmp.Or(opts.Token, "local.discord.bot-token")
	opts.AnswerWithin = cmp.Or(opts.AnswerWithin, 3*time.Second)
	opts.SettleWithin = cmp.Or(opts.SettleWithin, time.Minute)
	opts.RequestsPerSecond = cmp.Or(opts.RequestsPerSecond, 50)
	opts.HeartbeatInterval = cmp.Or(opts.HeartbeatInterval, 41250*time.Millisecond)
	opts.MaxConcurrency = cmp.Or(opts.MaxConcurrency, 1)
	opts.EditWindow = cmp.Or(opts.EditWindow, 5*time.Second)
	if opts.Now == nil {
		opts.Now = time.Now
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("discordtest: %w", err)
	}
	s := &Server{
		opts:         opts,
		address:      listener.Addr().String(),
		closed:       make(chan struct{}),
		users:        map[string]*User{},
		channels:     map[string]*Channel{},
		messages:     map[string]*storedMessage{},
		interactions: map[string]*interaction{},
		nonces:       map[string]nonceUse{},
		endpoint:     newEndpoint(),
		gateway:      newGateway(cmp.Or(opts.Shards, 1)),
	}
	s.bot = s.AddBotUser("Spider")
	s.web = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	go s.web.Serve(listener) //nolint:errcheck // It returns only when Close is called.
	return s, nil
}

// Close stops the server and ends every connection and wait.
func (s *Server) Close() {
	s.closing.Do(func() {
		close(s.closed)
		s.web.Close()
		s.DropGateway()
		s.endpoint.client.CloseIdleConnections()
	})
}

// APIURL is the value for the bot's DISCORD_API_URL.
func (s *Server) APIURL() string { return "http://" + s.address + apiPrefix }

// Token is the value for the bot's DISCORD_TOKEN.
func (s *Server) Token() string { return s.opts.Token }

// Bot is the bot's own account. Its ID is also the application's.
func (s *Server) Bot() *User { return s.bot }

// Changed returns a channel that is closed at the next change to a message,
// the commands or the gateway, or the next request. Call it before reading the
// state, and again after each change.
func (s *Server) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

// change runs do under the lock, and tells those who wait for a change.
func (s *Server) change(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
	s.notify()
}

func (s *Server) notify() {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// WaitUntil returns once done reports true. It asks again after each change.
func (s *Server) WaitUntil(ctx context.Context, done func() bool) error {
	for {
		changed := s.Changed()
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-s.closed:
			return net.ErrClosed
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// WaitReady returns once commands are registered and every shard is online.
// After killing a bot, call WaitOffline before starting the next, or the dead
// one may still count.
func (s *Server) WaitReady(ctx context.Context) error {
	return s.WaitUntil(ctx, func() bool { return s.Gateway().Online && len(s.Commands()) > 0 })
}

// WaitOffline returns once no gateway socket is open.
func (s *Server) WaitOffline(ctx context.Context) error {
	return s.WaitUntil(ctx, func() bool { return s.Gateway().Open == 0 })
}

const (
	discordEpochMillis = 1420070400000
	timestampShift     = 22
)

// entityID is the same in every run, so that a database can outlive the
// server. Guilds added one after another fall on different shards.
func (s *Server) entityID() string {
	const base = 300_000_000_000
	s.entities++
	return strconv.FormatUint((base+s.entities)<<timestampShift, 10)
}

// eventID carries the time of its making, as Discord's ids do.
func (s *Server) eventID() string {
	s.lastEvent = max(s.lastEvent+1, firstIDAt(time.Now()))
	return strconv.FormatUint(s.lastEvent, 10)
}

func firstIDAt(t time.Time) uint64 {
	return uint64(max(t.UnixMilli()-discordEpochMillis, 0)) << timestampShift
}
