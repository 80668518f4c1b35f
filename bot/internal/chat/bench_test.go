package chat

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/engine"
)

// tapper plays Intermediate deals to the win by buttons, and notes how long
// each press takes from the gateway to the stored reply.
type tapper struct {
	*player
	lines []engine.Line
	line  engine.Line
	games int
	took  []time.Duration
}

func (r *rig) tapper() *tapper {
	t := &tapper{player: r.player("tapper")}
	for number := 1; number <= 5; number++ {
		deal, err := engine.Numbered(engine.Intermediate, number)
		must(r.t, err)
		t.lines = append(t.lines, solve(r.t, deal))
	}
	return t
}

func (t *tapper) next() {
	t.advance(time.Second / 5) // Enough for the limit on taps; much more would run out the claims of waiting posts.
	if len(t.line) == 0 {
		t.line = t.lines[t.games%len(t.lines)]
		t.run("spider new", discordtest.Int("difficulty", 2), discordtest.Int("number", int64(t.games%len(t.lines)+1)))
		t.games++
	}
	t.timed = func(d time.Duration) { t.took = append(t.took, d) }
	t.tap(t.line[0])
	t.timed, t.line = nil, t.line[1:]
}

func report(b *testing.B, took []time.Duration) {
	slices.Sort(took)
	b.ReportMetric(took[len(took)/2].Seconds()*1e3, "p50-ms")
	b.ReportMetric(took[len(took)*99/100].Seconds()*1e3, "p99-ms")
}

func BenchmarkPress(b *testing.B) {
	r := rigOn(b, discordtest.Options{})
	r.start()
	t := r.tapper()
	for b.Loop() {
		t.next()
	}
	report(b, t.took)
}

func BenchmarkPressInTheLongestGame(b *testing.B) {
	r := rigOn(b, discordtest.Options{})
	r.start()
	p := r.player("one").shuffle(12)
	pair := engine.Line{p.game().View.Moves()[0], {Kind: engine.Undo}}
	var took []time.Duration
	for b.Loop() {
		if r.advance(time.Second); p.game().Revision >= play.MaxLog-2 {
			p.run("spider replay").press("Yes")
		}
		for p.game().Revision < play.MaxLog-200 {
			p.types(slices.Repeat(pair, 400).String())
		}
		p.timed = func(d time.Duration) { took = append(took, d) }
		p.tap(pair[0]).press("Undo").timed = nil
	}
	report(b, took)
}

// The local Discord enforces its 50 requests a second here, and a request over
// the limit fails the benchmark.
func BenchmarkPostingFor2500Servers(b *testing.B) {
	const servers = 2500
	r := rigOn(b, discordtest.Options{DropAttachmentData: true})
	var channels []*discordtest.Channel
	for i := range servers {
		channels = append(channels, r.discord.AddGuild(fmt.Sprint("server", i)).AddChannel("daily"))
	}
	r.start()
	r.stock(servers)
	for _, c := range channels {
		must(b, r.bot.modes.Dailies.SetUp(b.Context(), c.Guild.ID, daily.Change{Channel: c.ID, Difficulty: engine.Beginner}))
	}
	// A server's first post, and a late one, cost a look at the channel too. These are neither.
	_, err := r.sql().Exec(`INSERT INTO posts (contest_id, channel_id, message_id, role_id, deleted) SELECT id, 'old', '', '', 1 FROM contests`)
	must(b, err)
	r.advance(-12 * time.Hour)
	t, days := r.tapper(), 0
	for b.Loop() {
		b.StopTimer()
		r.stock(servers)
		r.advance(day)
		days++
		b.StartTimer()
		done := make(chan struct{})
		go func() {
			defer close(done)
			r.bot.courier.Tick(b.Context())
		}()
		for posting := true; posting; {
			select {
			case <-done:
				posting = false
			case <-time.After(200 * time.Millisecond): // as far as a tap moves the clock
				t.next()
			}
		}
	}
	for _, c := range channels {
		equal(t.player, "posts", len(c.Messages(nil)), days)
	}
	equal(t.player, "once_keys", r.discord.Requests(discordtest.ChannelPost), servers*days)
	b.ReportMetric(float64(servers*days)/b.Elapsed().Seconds(), "posts/s")
	report(b, t.took)
}
