package chat

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/discordtest/openapi"
	"spiderbot/bot/internal/courier"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/modes"
	"spiderbot/bot/internal/widget"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// rig is the real bot on a real database and a local Discord, with a clock that
// stands still until it is moved. Cron and the pool's worker do not run.
type rig struct {
	t       testing.TB
	discord *discordtest.Server
	guild   *discordtest.Guild
	channel *discordtest.Channel
	path    string
	clock   atomic.Int64
	tune    func(*discord.Config)

	store *storage.Store
	bot   *wired
	stop  func()

	connecting sync.Once
	db         *sql.DB

	mu   sync.Mutex
	logs bytes.Buffer
}

// newYear is a Friday, at noon.
var newYear = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	return patientRig(t, discordtest.Options{})
}

// patientRig starts a rig on which no limit is a test of speed, so that a busy
// machine fails nothing. Unlike newRig, it does not make the test parallel.
func patientRig(t *testing.T, options discordtest.Options) *rig {
	t.Helper()
	options.AnswerWithin, options.RequestsPerSecond, options.UnlimitedOldEdits = time.Minute, 1e6, true
	r := rigOn(t, options)
	r.tune = func(c *discord.Config) {
		c.PostsPerSecond = 1e5
		c.Timings = discord.Timings{Defer: time.Minute, Upload: time.Minute, Answer: time.Minute, Retry: time.Millisecond}
	}
	r.start()
	return r
}

func rigOn(t testing.TB, options discordtest.Options) *rig {
	t.Helper()
	r := &rig{t: t, path: storagetest.Location(t), tune: func(*discord.Config) {}, stop: func() {}}
	r.clock.Store(newYear.UnixMilli())
	options.Now = r.now
	var err error
	options.CheckSchema = openapi.Check
	r.discord, err = discordtest.Start(options)
	must(t, err)
	r.guild = r.discord.AddGuild("Club")
	r.channel = r.guild.AddChannel("general")
	t.Cleanup(func() {
		r.stop()
		r.discord.Close()
		if v := r.discord.Violations(); len(v) > 0 {
			t.Errorf("the bot broke Discord's rules: %v", v)
		}
		if strings.Contains(r.logged(), r.discord.Token()) {
			t.Error("the token is in the log")
		}
		if t.Failed() {
			t.Log(r.logged())
		}
	})
	return r
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) now() time.Time { return time.UnixMilli(r.clock.Load()).UTC() }

func (r *rig) advance(d time.Duration) { r.clock.Add(d.Milliseconds()) }

// tick moves the clock on and does what cron would.
func (r *rig) tick(d time.Duration) {
	r.advance(d)
	r.bot.Tick(r.t.Context())
}

// age is tick for time that passes under a running bot, with no jump of the clock.
func (r *rig) age(d time.Duration) {
	r.write(func(tx *storage.Tx) error { return tx.SetTrustedTime(r.now().Add(d)) })
	r.tick(d)
}

func (r *rig) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.logs.Write(p)
}

func (r *rig) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.logs.String()
}

func dialLoopback(ctx context.Context, network, address string) (net.Conn, error) {
	if at, err := netip.ParseAddrPort(address); err != nil || !at.Addr().IsLoopback() {
		return nil, fmt.Errorf("%s is not on loopback", address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

// wired is a chat with all that it runs on.
type wired struct {
	chat    *Chat
	modes   *modes.Set
	client  *discord.Client
	courier *courier.Courier
}

func (r *rig) wire(ctx context.Context, log *slog.Logger) *wired {
	config := discord.Config{Token: r.discord.Token(), APIURL: r.discord.APIURL(), Log: log, Dial: dialLoopback}
	r.tune(&config)
	client, err := discord.Connect(ctx, config)
	must(r.t, err)
	return wireTo(client, modes.New(r.store, modes.Options{Now: r.now, Log: log}), log)
}

func wireTo(client *discord.Client, set *modes.Set, log *slog.Logger) *wired {
	b := &wired{modes: set, client: client, courier: courier.New(set.Outbox, log)}
	b.chat = New(Config{
		Modes: set, Client: client, Courier: b.courier, Log: log,
		Failures: prometheus.NewCounter(prometheus.CounterOpts{}), Posts: prometheus.NewCounterVec(prometheus.CounterOpts{}, []string{"outcome"}),
	})
	return b
}

// registration is the same for every test, and slow to make.
var registration = sync.OnceValue(func() [2][]discord.Command { return [2][]discord.Command{Commands(false), Commands(true)} })

func (b *wired) serve(ctx context.Context) error {
	if err := b.client.Register(ctx, registration()[widget.Bit(b.client.AllowsUserInstall())]); err != nil {
		return err
	}
	return b.client.Serve(ctx, b.chat)
}

// Tick does what cron would.
func (b *wired) Tick(ctx context.Context) {
	b.courier.Tick(ctx)
	b.chat.report(ctx, "Cannot tidy", "", b.modes.Games.Tidy(ctx))
}

// claimPost does what a process does before it sends a post that is due.
func (r *rig) claimPost() daily.Post {
	r.t.Helper()
	jobs, err := r.bot.modes.Outbox.ClaimThese(r.t.Context(), daily.PostKey(r.guild.ID))
	must(r.t, err)
	post, due, err := r.bot.modes.Dailies.DuePost(r.t.Context(), r.guild.ID)
	if err != nil || len(jobs) == 0 || !due {
		r.t.Fatalf("no post is due: %v", err)
	}
	return post
}

func (r *rig) start() { r.startWith((*wired).serve) }

func (r *rig) startWith(run func(*wired, context.Context) error) {
	r.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	log := slog.New(slog.NewTextHandler(r, nil))
	var err error
	r.store, err = storage.Open(ctx, r.path)
	must(r.t, err)
	r.bot = r.wire(ctx, log)
	done := make(chan error, 1)
	go func() { done <- run(r.bot, ctx) }()
	r.stop = sync.OnceFunc(func() {
		cancel()
		must(r.t, <-done)
		must(r.t, r.store.Close())
		must(r.t, r.discord.WaitOffline(context.Background()))
	})
	must(r.t, r.discord.WaitReady(r.t.Context()))
}

func (r *rig) restart() {
	r.stop()
	r.start()
}

func (r *rig) write(fn func(*storage.Tx) error) {
	r.t.Helper()
	must(r.t, r.store.WriteAlone(r.t.Context(), fn))
}

// sql opens the database as another program would.
func (r *rig) sql() *sql.DB {
	r.connecting.Do(func() { r.db = storagetest.Connect(r.t, r.path) })
	return r.db
}

func (r *rig) count(query string, args ...any) (n int) {
	r.t.Helper()
	must(r.t, r.sql().QueryRow("SELECT COUNT(*) FROM "+strings.Replace(query, "?", "$1", 1), args...).Scan(&n))
	return n
}

// eventually waits for something that happens in the background.
func (r *rig) eventually(what string, done func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("never happened: %s", what)
		}
	}
}
