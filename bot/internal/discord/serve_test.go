package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/engine/enginetest"
)

type gatewayFault struct {
	harm    func(*discordtest.Server)
	resumes bool
	// silent faults are found by a timeout, which the test must shorten.
	silent bool
}

func dropThen(fault discordtest.HandshakeFault, times int) func(*discordtest.Server) {
	return func(s *discordtest.Server) {
		s.FailHandshakes(fault, times)
		s.DropGateway()
	}
}

func closeWith(code int) func(*discordtest.Server) {
	return func(s *discordtest.Server) { s.CloseGateway(code) }
}

var gatewayFaults = map[string]gatewayFault{
	"drop":                      {harm: (*discordtest.Server).DropGateway, resumes: true},
	"op 7":                      {harm: (*discordtest.Server).RequestReconnect, resumes: true},
	"close 4000":                {harm: closeWith(4000), resumes: true},
	"close 1001":                {harm: closeWith(1001), resumes: true},
	"close 4009":                {harm: closeWith(4009)},
	"op 9":                      {harm: (*discordtest.Server).InvalidateSessions},
	"resume refused":            {harm: dropThen(discordtest.RefuseResume, 1)},
	"resume answered by op 7":   {harm: dropThen(discordtest.ReconnectOnResume, 1), resumes: true},
	"every resume gets op 7":    {harm: dropThen(discordtest.ReconnectOnResume, 1000)},
	"op 7 straight after READY": {harm: dropThen(discordtest.ReconnectAfterReady, 1), resumes: true},
	"connections refused":       {harm: dropThen(discordtest.RefuseConnection, 4)},
	"resume answered by op 11":  {harm: dropThen(discordtest.AckOnResume, 1), silent: true},
	"silence before HELLO":      {harm: dropThen(discordtest.SilentBeforeHello, 1), silent: true},
	"silence after HELLO":       {harm: dropThen(discordtest.SilentAfterHello, 1), silent: true},
	"silence on an open socket": {harm: (*discordtest.Server).SilenceGateway, resumes: true, silent: true},
}

// recoverFrom returns once a new connection is the only one, and works.
func (r *rig) recoverFrom(harm func(*discordtest.Server), patience time.Duration) discordtest.GatewayStats {
	r.t.Helper()
	before := r.discord.Gateway().Connections
	harm(r.discord)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(3 * time.Millisecond) {
		if g := r.discord.Gateway(); g.Connections > before && g.Online && g.Open == 1 && r.client.Connected() {
			return g
		}
	}
	r.t.Fatalf("no recovery: %+v", r.discord.Gateway())
	return discordtest.GatewayStats{}
}

func TestTheGatewayRecovers(t *testing.T) {
	t.Parallel()
	for name, fault := range gatewayFaults {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var opts discordtest.Options
			if fault.silent {
				opts.HeartbeatInterval = 300 * time.Millisecond
			}
			r := newRig(t, opts)
			if fault.silent {
				r.config.Timings.Handshake, r.config.Timings.Ack = time.Second, 700*time.Millisecond
			}
			r.serve()
			r.waitOnline()
			m := r.show().Message
			stats := r.recoverFrom(fault.harm, 30*time.Second)
			want(t, "the next tap", r.tap(m).Updated, true)
			want(t, "interactions handled", r.handledCount(), 2)
			// With short timeouts a busy machine can cost a resume.
			if !fault.silent {
				want(t, "resumed", stats.Identifies == 1, fault.resumes)
			}
		})
	}
}

func TestAResumeDeliversWhatWasMissedOnce(t *testing.T) {
	t.Parallel()
	r := serving(t)
	m := r.show().Message
	r.discord.SilenceGateway()
	missed := r.ann.StartPress(m, "tap")
	r.discord.DropGateway()
	_, err := missed.Wait()
	must(t, err)
	r.recoverFrom((*discordtest.Server).DropGateway, 30*time.Second)
	r.tap(m)
	want(t, "interactions handled", r.handledCount(), 3)
}

func TestThereIsNoReconnectStorm(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.discord.FailHandshakes(discordtest.ReconnectAfterReady, 1)
	r.serve()
	r.waitOnline()
	// The first session's goroutines end after a second, which is when they
	// would close a socket that they shared with the second.
	time.Sleep(1500 * time.Millisecond)
	stats := r.discord.Gateway()
	stats.Heartbeats = 0 // The first comes at a random moment.
	want(t, "gateway", stats, discordtest.GatewayStats{Online: true, Open: 1, Connections: 2, Identifies: 1, Resumes: 1})
}

func goroutines() []string {
	stacks := make([]byte, 1<<20)
	return strings.Split(string(stacks[:runtime.Stack(stacks, true)]), "\n\n")
}

// This test counts the whole process's goroutines, so it is not parallel.
func TestReconnectsLeaveNoGoroutines(t *testing.T) {
	inLibrary := func() int {
		return len(slices.DeleteFunc(goroutines(), func(stack string) bool { return !strings.Contains(stack, "bwmarrin/discordgo") }))
	}
	before := inLibrary()
	r := serving(t, func(t *Timings) { t.MaxBackoff = 10 * time.Millisecond })
	for range enginetest.Sweep(1, 3) {
		for _, fault := range gatewayFaults {
			if !fault.silent {
				r.discord.FailHandshakes(discordtest.ReconnectOnResume, 0)
				r.recoverFrom(fault.harm, 30*time.Second)
			}
		}
	}
	r.stop()
	must(t, r.served())
	must(t, r.discord.WaitOffline(t.Context()))
	eventually(t, "the library's goroutines end", func() bool { return inLibrary() <= before })
}

func TestBackoffGrowsToItsLimit(t *testing.T) {
	t.Parallel()
	timings := Timings{}.withDefaults()
	for failures, most := range map[int]time.Duration{0: time.Second, 3: 8 * time.Second, 5: 30 * time.Second, 9999: 30 * time.Second} {
		if got := timings.backoff(failures); got > most || got < most*3/4 {
			t.Errorf("after %d failures: %s", failures, got)
		}
	}
}

func TestARevokedTokenStopsTheBot(t *testing.T) {
	t.Parallel()
	r := serving(t)
	r.discord.RevokeToken()
	want(t, "a bad token", errors.Is(r.served(), ErrBadToken), true)
	want(t, "connections", r.discord.Gateway().Connections, 1)
}

func TestARefusedLookupDoesNotStopARunningBot(t *testing.T) {
	t.Parallel()
	r := serving(t)
	r.discord.Inject(discordtest.Fault{Route: discordtest.Lookup, Times: 2, Status: 403, NotJSON: true})
	want(t, "identifies", r.recoverFrom((*discordtest.Server).InvalidateSessions, 30*time.Second).Identifies, 2)
}

func TestShutdownInterruptsASilentHandshake(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.config.Timings.Handshake = time.Hour
	r.discord.FailHandshakes(discordtest.SilentBeforeHello, 1)
	r.serve()
	eventually(t, "the socket opens", func() bool { return r.discord.Gateway().Open == 1 })
	want(t, "connected", r.client.Connected(), false)
	r.stop()
	must(t, r.served())
	must(t, r.discord.WaitOffline(t.Context()))
}

func TestARestartWaitsWhenTheAllowanceIsNearlyGone(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.discord.SetIdentifyAllowance(2, time.Hour)
	for restart := 1; restart <= 3; restart++ {
		r.serve()
		eventually(t, "the bot says why it waits", func() bool { return strings.Count(r.logged(), "Few gateway logins") >= restart })
		r.stop()
		must(t, r.served())
	}
	r.serve()
	want(t, "identifies", r.discord.Gateway().Identifies, 0)
	r.discord.SetIdentifyAllowance(2, 0)
	r.waitOnline()
}

func TestADayOfRestartsNeverUsesUpTheAllowance(t *testing.T) {
	t.Parallel()
	day := allowance{Total: 1000, Remaining: 1000, ResetAfter: (24 * time.Hour).Milliseconds(), MaxConcurrency: 1}
	want(t, "the pause before an ordinary start", day.pause(), 0)
	for {
		pause := day.pause()
		if day.ResetAfter -= pause.Milliseconds(); day.ResetAfter <= 0 {
			break
		}
		if pause > 16*time.Minute {
			t.Fatalf("a pause of %s with %d left", pause, day.Remaining)
		}
		day.Remaining--
	}
	want(t, "left at the end of the day", day.Remaining, 5)
}

func TestShards(t *testing.T) {
	t.Parallel()
	const gap = 100 * time.Millisecond
	r := newRig(t, discordtest.Options{Shards: 4, MaxConcurrency: 2, IdentifyInterval: gap})
	r.config.Timings.Identify = gap
	channels := []*discordtest.Channel{r.channel, r.ann.DM()}
	for range 7 {
		channels = append(channels, r.discord.AddGuild("More").AddChannel("general"))
	}
	playEverywhere := func() {
		for _, c := range channels {
			_, err := r.ann.Run(c, "toy show")
			must(t, err)
		}
	}
	r.serve()
	r.waitOnline()
	playEverywhere()
	want(t, "identifies", r.discord.Gateway().Identifies, 4)
	want(t, "interactions handled", r.handledCount(), len(channels))
	ready := fmt.Sprintf("ready %d/4 [%s ", ShardOf(r.guild.ID, 4), r.guild.ID)
	want(t, ready, slices.ContainsFunc(r.events(12), func(e string) bool { return strings.HasPrefix(e, ready) }), true)

	r.discord.SetShards(5)
	r.discord.CloseGateway(4011)
	eventually(t, "five shards are up", func() bool { g := r.discord.Gateway(); return g.Open == 5 && g.Online && r.client.Connected() })
	playEverywhere()
}

func TestJoinsRemovalsAndOutages(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	left, down := r.discord.AddGuild("Left while offline"), r.discord.AddGuild("Down")
	left.RemoveBot()
	down.SetOutage(true)
	r.serve()
	r.waitOnline()
	r.guild.SetOutage(true)
	r.guild.SetOutage(false)
	r.channel.Delete()
	r.guild.RemoveBot()
	r.guild.InviteBot()
	id := r.guild.ID
	want(t, "events", strings.Join(r.events(5), ", "),
		fmt.Sprintf("ready 0/1 [%s %s], joined %[1]s, joined %[1]s, removed %[1]s, joined %[1]s", id, down.ID))
}

func TestMoreGuildsThanOneShardHolds(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	for range 2600 {
		r.discord.AddGuild("More")
	}
	r.serve()
	r.waitOnline()
	want(t, "READY and GUILD_CREATE events", len(r.events(3+2601)), 3+2601)
}

func BenchmarkGuildCreate(b *testing.B) {
	channel := json.RawMessage(`{"id":"1258291200004194304","type":0,"name":"general","topic":"Talk about anything here",` +
		`"position":3,"permission_overwrites":[{"id":"1258291200004194304","type":0,"allow":"1024","deny":"2048"}]}`)
	channels, _ := json.Marshal(slices.Repeat([]json.RawMessage{channel}, 250))
	message := fmt.Appendf(nil, `{"t":"GUILD_CREATE","s":2,"op":0,"d":{"channels":%s,"id":"1"}}`, channels)
	b.SetBytes(int64(len(message)))
	b.ReportAllocs()
	for b.Loop() {
		var frame gatewayFrame
		err := json.Unmarshal(message, &frame)
		if light, _ := frame.lighten(); err != nil || len(light) > 100 {
			b.Fatal(err, len(light))
		}
	}
}

// BenchmarkRecovery times each fault with the default timings and Discord's
// heartbeat interval. Run it with -benchtime 1x.
func BenchmarkRecovery(b *testing.B) {
	for name, fault := range gatewayFaults {
		b.Run(name, func(b *testing.B) {
			r := newRig(b, discordtest.Options{IdentifyInterval: 5 * time.Second})
			r.config.Timings = Timings{}
			r.serve()
			r.waitOnline()
			r.show()
			for b.Loop() {
				r.recoverFrom(fault.harm, time.Minute)
			}
		})
	}
}

// BenchmarkTap taps 10,000 boards in turn, with a 60 kB picture. The heap that
// it reports holds both the client and the local Discord.
func BenchmarkTap(b *testing.B) {
	r := newRig(b, discordtest.Options{DropAttachmentData: true})
	r.config.Observe = nil
	r.serve()
	r.waitOnline()
	boards := make([]discordtest.Message, 10_000)
	for i := range boards {
		boards[i] = r.show().Message
	}
	m := board("moved")
	m.File.Data = make([]byte, 60_000)
	r.replyWith(Reply{Message: m, Update: true})
	for i := 0; b.Loop(); i++ {
		r.tap(boards[i%len(boards)])
	}
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
}
