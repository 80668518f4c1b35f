package discord

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/discordtest/openapi"
)

// never is a wait that no test sits out. Each test shortens the timing that it
// is about, so that a busy machine cannot set off the others.
const never = time.Minute

var testCommands = []Command{{
	Name: "toy", Description: "A toy",
	Contexts: []Context{InGuild, InBotDM}, IntegrationTypes: []IntegrationType{GuildInstall},
	Options: []Option{
		{Type: SubcommandOption, Name: "show", Description: "Shows the board"},
		{Type: SubcommandOption, Name: "set", Description: "Takes options", Options: []Option{
			{Type: StringOption, Name: "zone", Description: "Text", Autocomplete: true, MaxLength: 40},
			{Type: IntegerOption, Name: "suits", Description: "A choice", Choices: []Choice{{Name: "One", Value: "1"}, {Name: "Two", Value: "2"}}},
			{Type: IntegerOption, Name: "number", Description: "A range", Min: new(int64(0)), Max: new(int64(9)), Autocomplete: true},
			{Type: BooleanOption, Name: "public", Description: "A flag"},
			{Type: UserOption, Name: "player", Description: "A user"},
			{Type: RoleOption, Name: "role", Description: "A role"},
			{Type: ChannelOption, Name: "channel", Description: "A channel", ChannelTypes: []ChannelType{TextChannel}},
		}},
	},
}, {
	Name: "toy-admin", Description: "For admins", Contexts: []Context{InGuild}, DefaultMemberPermissions: ManageServer,
}}

func board(content string) Message {
	return Message{
		Content:     content,
		Rows:        []Row{{Buttons: []Button{{ID: "tap", Label: "Tap", Emoji: "⭐"}}}},
		File:        &File{Name: "table.png", Description: "alt " + content, ContentType: "image/png", Data: []byte(content)},
		WithoutFile: "text " + content,
	}
}

func private(m Message) Message {
	m.Ephemeral = true
	return m
}

// rig is a client on a local Discord, and that client's Handler.
type rig struct {
	t       testing.TB
	discord *discordtest.Server
	guild   *discordtest.Guild
	channel *discordtest.Channel
	ann     *discordtest.User
	config  Config
	client  *Client
	stop    context.CancelFunc
	served  func() error // waits for Serve

	mu            sync.Mutex
	handle        func(context.Context, *Interaction) Reply
	public, opens bool
	handled       int
	guildEvents   []string
	observations  []Observation
	logs          bytes.Buffer
	// sinful is set by a test that means to break Discord's rules.
	sinful bool
}

func newRig(t testing.TB, opts discordtest.Options) *rig {
	t.Helper()
	if opts.AnswerWithin == 0 {
		opts.AnswerWithin = 20 * time.Second
	}
	opts.SettleWithin = 20 * time.Second
	opts.CheckSchema = openapi.Check
	server, err := discordtest.Start(opts)
	must(t, err)
	r := &rig{t: t, discord: server, guild: server.AddGuild("Club"), ann: server.AddUser("ann")}
	r.channel = r.guild.AddChannel("general")
	r.config = Config{
		Token: server.Token(), APIURL: server.APIURL(), Dial: dialLoopback,
		Log: slog.New(slog.NewTextHandler(r, nil)),
		Observe: func(o Observation) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.observations = append(r.observations, o)
		},
		Timings: Timings{
			Defer: never, Upload: never, Answer: never, Retry: time.Millisecond,
			Backoff: 5 * time.Millisecond, MaxBackoff: 200 * time.Millisecond, Identify: time.Millisecond,
		},
	}
	t.Cleanup(func() {
		server.Close()
		if v := server.Violations(); len(v) > 0 && !r.sinful {
			t.Errorf("the client broke Discord's rules: %v", v)
		}
		wantNoToken(t, server, r.logged())
		if t.Failed() {
			t.Log(r.logged())
		}
	})
	return r
}

// serving is a rig that is ready for interactions.
func serving(t *testing.T, adjust ...func(*Timings)) *rig {
	t.Helper()
	r := newRig(t, discordtest.Options{})
	for _, f := range adjust {
		f(&r.config.Timings)
	}
	r.serve()
	r.waitOnline()
	return r
}

func (r *rig) connect() *Client {
	r.t.Helper()
	var err error
	r.client, err = Connect(r.t.Context(), r.config)
	must(r.t, err)
	return r.client
}

func (r *rig) serve() {
	r.t.Helper()
	client := r.connect()
	must(r.t, client.Register(r.t.Context(), testCommands))
	ctx, stop := context.WithCancel(r.t.Context())
	done := make(chan error, 1)
	go func() { done <- client.Serve(ctx, r) }()
	served := sync.OnceValue(func() error { return <-done })
	r.stop, r.served = stop, served
	r.t.Cleanup(func() { _ = served() })
}

func (r *rig) waitOnline() {
	r.t.Helper()
	eventually(r.t, "the bot is online", func() bool { return r.discord.Gateway().Online && r.client.Connected() })
}

func (r *rig) onHandle(handle func(context.Context, *Interaction) Reply) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.handle = handle
}

func (r *rig) replyWith(reply Reply) {
	r.onHandle(func(context.Context, *Interaction) Reply { return reply })
}

// record answers every interaction alike, and hands each over.
func (r *rig) record(reply Reply) <-chan *Interaction {
	seen := make(chan *Interaction, 1)
	r.onHandle(func(_ context.Context, in *Interaction) Reply {
		seen <- in
		return reply
	})
	return seen
}

// replyAfterDeferral holds the reply back until one more callback has arrived.
func (r *rig) replyAfterDeferral(reply Reply) {
	before := r.discord.Requests(discordtest.Callback)
	r.onHandle(func(ctx context.Context, _ *Interaction) Reply {
		_ = r.discord.WaitUntil(ctx, func() bool { return r.discord.Requests(discordtest.Callback) > before })
		return reply
	})
}

// show runs the command, and fails the test if nothing comes of it.
func (r *rig) show() discordtest.Result {
	r.t.Helper()
	result, err := r.ann.Run(r.channel, "toy show")
	must(r.t, err)
	return result
}

func (r *rig) tap(m discordtest.Message) discordtest.Result {
	r.t.Helper()
	result, err := r.ann.Press(m, "tap")
	must(r.t, err)
	return result
}

// outcome waits for the nth interaction, from 1, to be over.
func (r *rig) outcome(n int) Outcome {
	r.t.Helper()
	var seen []Observation
	eventually(r.t, "the interaction is over", func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		seen = slices.DeleteFunc(slices.Clone(r.observations), func(o Observation) bool { return o.Outcome == Reconnecting })
		return len(seen) >= n
	})
	return seen[n-1].Outcome
}

func (r *rig) Handle(ctx context.Context, in *Interaction) Reply {
	r.mu.Lock()
	r.handled++
	handle := r.handle
	r.mu.Unlock()
	if handle != nil {
		return handle(ctx, in)
	}
	return Reply{Message: board(in.Kind.String()), Update: true}
}

func (r *rig) handledCount() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.handled
}

func (r *rig) Public(*Interaction) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.public
}

func (r *rig) Opens(*Interaction) (opens, public bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.opens, r.public
}

func (r *rig) Busy(*Interaction) Reply { return Reply{Message: private(Message{Content: "busy"})} }

func (r *rig) Failure(*Interaction) Reply { return Reply{Message: private(Message{Content: "sorry"})} }

func (r *rig) Joined(_ context.Context, id string)  { r.note("joined " + id) }
func (r *rig) Removed(_ context.Context, id string) { r.note("removed " + id) }

func (r *rig) Ready(_ context.Context, shard, shards int, ids []string) {
	r.note(fmt.Sprintf("ready %d/%d %v", shard, shards, ids))
}

func (r *rig) note(event string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.guildEvents = append(r.guildEvents, event)
}

// events waits for n guild events.
func (r *rig) events(n int) []string {
	r.t.Helper()
	var events []string
	eventually(r.t, "the guild events arrive", func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		events = slices.Clone(r.guildEvents)
		return len(events) >= n
	})
	return events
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

// interactionTokenPrefix starts every interaction token, here as on Discord.
const interactionTokenPrefix = "aW50ZXJhY3Rpb246"

func wantNoToken(t testing.TB, server *discordtest.Server, text string) {
	t.Helper()
	if strings.Contains(text, server.Token()) || strings.Contains(text, interactionTokenPrefix) {
		t.Errorf("a token leaked: %s", text)
	}
}

func dialLoopback(ctx context.Context, network, address string) (net.Conn, error) {
	if host, _, _ := net.SplitHostPort(address); !net.ParseIP(host).IsLoopback() {
		return nil, fmt.Errorf("%s is not on loopback", address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

func eventually(t testing.TB, what string, ok func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !ok(); time.Sleep(3 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func want[T comparable](t *testing.T, what string, got, expected T) {
	t.Helper()
	if got != expected {
		t.Errorf("%s: got %v, want %v", what, got, expected)
	}
}
