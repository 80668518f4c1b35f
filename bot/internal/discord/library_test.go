package discord

// These tests show each fault of discordgo on the local Discord, with the
// library used as its own examples use it. If one fails after an upgrade, the
// fault may have been fixed, and its remedy may no longer be needed.

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"spiderbot/bot/discordtest"
	"spiderbot/engine/enginetest"
)

// toLocal sends the library's v9 requests to the local Discord's v10.
type toLocal struct {
	client     *Client
	gatewayURL string
}

func (l toLocal) RoundTrip(req *http.Request) (*http.Response, error) {
	path := strings.TrimPrefix(req.URL.Path, "/api/v9")
	if path == "/gateway" {
		// The library appends ?v=9, which the last parameter swallows.
		body := fmt.Sprintf(`{"url":"%s?v=10&encoding=json&rest="}`, l.gatewayURL)
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(body))}, nil
	}
	local, err := http.NewRequestWithContext(req.Context(), req.Method, l.client.apiURL+path, req.Body)
	if err != nil {
		return nil, err
	}
	local.Header = req.Header
	return l.client.transport.RoundTrip(local)
}

// bare is the library on its own, not yet opened.
func bare(t *testing.T) (*rig, *discordgo.Session) {
	t.Helper()
	r := newRig(t, discordtest.Options{})
	must(t, r.connect().Register(t.Context(), testCommands))
	info, err := r.client.gatewayInfo(t.Context())
	must(t, err)
	s, err := discordgo.New("Bot " + r.discord.Token())
	must(t, err)
	s.LogLevel = discordgo.LogError - 1
	s.Client = &http.Client{Transport: toLocal{r.client, info.URL}}
	s.Dialer = &websocket.Dialer{NetDialContext: dialLoopback}
	return r, s
}

// bareInteractions opens the library and has each user run a command.
func bareInteractions(t *testing.T, r *rig, s *discordgo.Session, users ...*discordtest.User) []*discordgo.Interaction {
	t.Helper()
	received := make(chan *discordgo.Interaction)
	s.AddHandler(func(_ *discordgo.Session, e *discordgo.InteractionCreate) { received <- e.Interaction })
	s.ShouldReconnectOnError = false
	must(t, s.Open())
	var interactions []*discordgo.Interaction
	for _, u := range users {
		u.StartRun(r.channel, "toy show")
		interactions = append(interactions, <-received)
	}
	return interactions
}

var bareDeferral = &discordgo.InteractionResponse{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource}

// isolated runs a test's fault in a process of its own, and looks for proof in
// the output. A library left to reconnect cannot be stopped, and has data races.
// These tests show only the library's faults, so they run among the long sweeps.
func isolated(t *testing.T, proof string, reproduce func()) {
	t.Helper()
	enginetest.SkipUnlessLong(t)
	const inChild = "DISCORD_TEST_ISOLATED"
	if os.Getenv(inChild) != "" {
		reproduce()
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), inChild+"=1", "DISCORD_OPENAPI=", "GORACE=atexit_sleep_ms=0")
	if output, err := child.CombinedOutput(); !strings.Contains(string(output), proof) {
		t.Errorf("no %q in the output (%v):\n%s", proof, err, output)
	}
}

// The client's way through this is in TestTheGatewayRecovers.
func TestTheLibraryDeadlocksOnAResume(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]discordtest.HandshakeFault{"op7": discordtest.ReconnectOnResume, "op11": discordtest.AckOnResume} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			isolated(t, "Open waits for its own lock", func() {
				r, s := bare(t)
				must(t, s.Open())
				dropThen(fault, 1)(r.discord)
				eventually(t, "the library is stuck", func() bool {
					return slices.ContainsFunc(goroutines(), func(stack string) bool {
						return strings.Contains(stack, "(*RWMutex).Lock") && strings.Contains(stack, "(*Session).onEvent") &&
							strings.Contains(stack, "(*Session).Open(")
					})
				})
				fmt.Println("Open waits for its own lock")
			})
		})
	}
}

// The client's way through this is in TestThereIsNoReconnectStorm.
func TestTheLibraryReconnectsInAStorm(t *testing.T) {
	t.Parallel()
	isolated(t, "one op 7 led to several reconnects", func() {
		// It takes a race between two goroutines, so there are many trials.
		var trials []*rig
		eventually(t, "a trial storms", func() bool {
			r, s := bare(t)
			r.discord.FailHandshakes(discordtest.ReconnectAfterReady, 1)
			must(t, s.Open())
			trials = append(trials, r)
			time.Sleep(50 * time.Millisecond)
			return slices.ContainsFunc(trials, func(r *rig) bool { return r.discord.Gateway().Connections > 2 })
		})
		fmt.Println("one op 7 led to several reconnects")
	})
}

func TestBucketsLeakOnlyFromTheLibrary(t *testing.T) {
	t.Parallel()
	buckets := func(s *discordgo.Session) int {
		return reflect.ValueOf(s.Ratelimiter).Elem().FieldByName("buckets").Len()
	}
	r, s := bare(t)
	interactions := bareInteractions(t, r, s, r.ann, r.ann, r.ann)
	before := buckets(s)
	for _, in := range interactions {
		must(t, s.InteractionRespond(in, bareDeferral))
	}
	want(t, "buckets kept by the library", buckets(s)-before, 3)

	r = serving(t)
	r.tap(r.show().Message)
	want(t, "buckets kept by the client", buckets(r.client.rest), 0)
}

func TestOneUsersEditHoldsUpAnothersOnlyInTheLibrary(t *testing.T) {
	t.Parallel()
	stall := func(r *rig, start func()) {
		r.discord.Inject(discordtest.Fault{Route: discordtest.ReplyEdit, UserID: r.ann.ID, Delay: never})
		start()
		eventually(t, "ann's edit is on its way", func() bool { return r.discord.Requests(discordtest.ReplyEdit) == 1 })
	}
	r, s := bare(t)
	interactions := bareInteractions(t, r, s, r.ann, r.discord.AddUser("bob"))
	edit := func(ctx context.Context, in *discordgo.Interaction) {
		if s.InteractionRespond(in, bareDeferral) == nil {
			_, _ = s.InteractionResponseEdit(in, &discordgo.WebhookEdit{Content: new("done")}, discordgo.WithContext(ctx))
		}
	}
	anns, giveUp := context.WithCancel(t.Context())
	stall(r, func() { go edit(anns, interactions[0]) })
	go edit(t.Context(), interactions[1])
	time.Sleep(300 * time.Millisecond)
	want(t, "the library's edits while ann's is stuck", r.discord.Requests(discordtest.ReplyEdit), 1)
	giveUp()
	eventually(t, "bob's edit follows", func() bool { return r.discord.Requests(discordtest.ReplyEdit) == 2 })

	r = serving(t, deferSoon, func(t *Timings) { t.Request, t.Drain = never, time.Millisecond })
	reply := Reply{Message: private(Message{Content: "done"})}
	r.replyAfterDeferral(reply)
	stall(r, func() { r.ann.StartRun(r.channel, "toy show") })
	r.replyAfterDeferral(reply)
	result, err := r.discord.AddUser("bob").Run(r.channel, "toy show")
	must(t, err)
	want(t, "bob's reply through the client", result.Message.Content, "done")
}

func TestTokensReachErrorsOnlyFromTheLibrary(t *testing.T) {
	t.Parallel()
	for _, fault := range []discordtest.Fault{{HangUp: true}, {Status: 429, RetryAfter: time.Hour}} {
		fault.Route = discordtest.Callback
		r, s := bare(t)
		in := bareInteractions(t, r, s, r.ann)[0]
		r.discord.Inject(fault)
		err := s.InteractionRespond(in, bareDeferral, discordgo.WithRetryOnRatelimit(false))
		want(t, "the library's error has the token", strings.Contains(fmt.Sprint(err), in.Token), true)

		r = serving(t)
		r.discord.Inject(fault)
		r.ann.StartRun(r.channel, "toy show")
		want(t, "outcome", r.outcome(1), Lost)
		want(t, "the loss is logged", strings.Contains(r.logged(), "lost"), true)
		wantNoToken(t, r.discord, r.logged())
	}
}

// The client's way through is in TestAPanicHarmsOnlyItsInteraction.
func TestAPanicUnderTheLibraryEndsTheProcess(t *testing.T) {
	t.Parallel()
	isolated(t, "panic: MessageComponentData", func() {
		r, s := bare(t)
		s.AddHandler(func(_ *discordgo.Session, e *discordgo.InteractionCreate) { e.MessageComponentData() })
		must(t, s.Open())
		_, _ = r.ann.Run(r.channel, "toy show")
	})
}
