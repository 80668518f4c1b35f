package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/engine"
)

// busyPause is how long a thinker waits after the bot has turned them away.
const busyPause = time.Second

// thoughts counts what the thinkers asked of the solver. Their waits are
// reported apart from the taps, since a search is meant to take its time.
type thoughts struct {
	mu                     sync.Mutex
	deals                  int // the last deal number asked for
	numbers, hints, checks tally
	turnedAway             int
}

// think keeps the solver busy until ctx ends. Each round is a new player, so
// that no one's allowance of searches lets it rest.
func (t *thoughts) think(ctx context.Context, discord *discordtest.Server) {
	for ctx.Err() == nil {
		t.mu.Lock()
		t.deals++
		number := t.deals
		t.mu.Unlock()
		t.round(discord.AddUser(fmt.Sprint("Thinker ", number)), number)
	}
}

// round asks for an Advanced deal by number, which the bot must solve. Then it
// asks for a hint, deals a row, and asks whether the game can still be won.
func (t *thoughts) round(u *discordtest.User, number int) {
	answer, err := u.Run(u.DM(), "spider new", discordtest.Int("difficulty", int64(engine.Advanced)), discordtest.Int("number", int64(number)))
	if !t.record(&t.numbers, answer, err) {
		return
	}
	for _, step := range []struct {
		label string
		timed *tally
	}{
		{"Random Shuffle", nil}, // offered only if the deal could not be solved
		{"Hint", &t.hints},
		{"Deal (", nil}, {"Deal anyway", nil},
		{"More", nil}, {"Can I still win?", nil}, {"Yes, check", &t.checks},
	} {
		button, found := answer.Message.Button(step.label)
		switch {
		case found:
			answer, err = u.Press(answer.Message, button.ID)
		case step.timed == nil:
			continue
		default:
			err = fmt.Errorf("no %s button under %q", step.label, answer.Message.Content)
		}
		if !t.record(step.timed, answer, err) {
			return
		}
	}
}

// record reports whether the round can go on. A failure on the way to a timed
// step counts against the last of them, which it keeps from happening.
func (t *thoughts) record(timed *tally, answer discordtest.Result, err error) bool {
	busy := strings.Contains(answer.Message.Content, "solver is busy")
	t.mu.Lock()
	switch {
	case busy:
		t.turnedAway++
	case timed != nil:
		timed.add(answer.Took, err)
	case err != nil:
		t.checks.add(0, err)
	}
	t.mu.Unlock()
	if busy || err != nil {
		time.Sleep(busyPause)
		return false
	}
	return true
}

func (t *thoughts) print(w io.Writer) {
	if t.deals == 0 {
		return
	}
	line := func(head, what string, done tally) {
		l := latencyOf(done.answered)
		fmt.Fprintf(w, "%-10s %d %s: p50 %.0f ms, longest %.0f ms\n", head, len(done.answered), what, l.p50, l.longest)
	}
	line("Solver", "Advanced deals by number", t.numbers)
	line("", "hints", t.hints)
	line("", "times Can I still win?", t.checks)
	fmt.Fprintf(w, "%-10s %d turned away as busy\n", "", t.turnedAway)
}

func (t *thoughts) verdict() error {
	return errors.Join(t.numbers.verdict("requests for a deal"), t.hints.verdict("hints"), t.checks.verdict("checks for a win"))
}
