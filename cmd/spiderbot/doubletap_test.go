package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"spiderbot/bot/demo/demotest"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver"
)

const (
	newest = `[data-message]:last-child`
	// heldBack is how long the bot takes a press for a second tap, at the least.
	heldBack = 700 * time.Millisecond
)

func labelled(label string) string { return fmt.Sprintf(`%s [data-label^=%q]:enabled`, newest, label) }

func (p phone) shows(selector string) bool { return evaluate[bool](p, "Boolean("+query(selector)+")") }

func (p phone) messages() int {
	return evaluate[int](p, `document.querySelectorAll('[data-message]').length`)
}

func (p phone) edits() int { return evaluate[int](p, "Number("+query(newest)+".dataset.edits)") }

func (p phone) sit(player int, channel string) {
	p.t.Helper()
	evaluate[string](p, fmt.Sprintf(`location.hash = '#player=%d&channel=%s'`, player, channel))
	p.waitFor(fmt.Sprintf(`[data-seat="%d %s"]`, player, channel))
}

func (p phone) send(command string) {
	p.t.Helper()
	before := p.messages()
	evaluate[bool](p, fmt.Sprintf(`import('./composer.js').then(({send}) => send(%q)).then(() => true)`, command))
	p.until(fmt.Sprintf(`document.querySelectorAll('[data-message]').length > %d`, before))
}

// aim waits until a button can be pressed afresh, and returns its middle.
func (p phone) aim(label string) (x, y float64) {
	p.t.Helper()
	p.until(query(labelled(label)) + ` && [...document.images].every(image => image.complete)`)
	if p.shows(labelled(label) + `[data-button*="@"]`) { // Only the answer to a press holds its buttons back.
		time.Sleep(heldBack)
	}
	at := evaluate[[2]float64](p, `(b => [b.x + b.width / 2, b.y + b.height / 2])(`+query(labelled(label))+`.getBoundingClientRect())`)
	return at[0], at[1]
}

// settle waits for the answers to the taps so far.
func (p phone) settle() {
	p.t.Helper()
	time.Sleep(100 * time.Millisecond) // The page marks the press as pending.
	p.until("true")
}

func (p phone) touch(labels ...string) {
	p.t.Helper()
	for _, label := range labels {
		p.do("tap "+label, chromedp.TapXY(p.aim(label)))
		p.settle()
	}
}

// touchTwice taps the same spot twice. It reports whether the second tap is known to have
// reached the bot in time, which on a busy machine it may not.
func (p phone) touchTwice(label string, gap time.Duration) (inTime bool) {
	p.t.Helper()
	x, y := p.aim(label)
	evaluate[bool](p, `performance.clearResourceTimings() ?? true`)
	first := time.Now()
	p.do("tap "+label, chromedp.TapXY(x, y))
	time.Sleep(gap - time.Since(first))
	p.do("tap "+label+" again", chromedp.TapXY(x, y))
	inTime = time.Since(first) < heldBack
	p.settle()
	return inTime && evaluate[bool](p, fmt.Sprintf(`(presses => presses.length < 2 || presses[1].responseStart - presses[0].startTime < %d)(
		performance.getEntriesByType('resource').filter(request => request.name.endsWith('/press')))`, heldBack.Milliseconds()))
}

// begin starts a game in place of any other, and types moves in it.
func (p phone) begin(deal, moves string) {
	p.t.Helper()
	if p.send("/spider new deal:random difficulty:Intermediate number:" + deal); p.shows(labelled("Yes")) {
		p.touch("Yes")
	}
	if moves != "" {
		p.send("/spider move moves:" + moves)
	}
}

// almostWon returns a deal, and the moves after which it offers Finish.
func almostWon(t *testing.T) (deal, moves string) {
	plan, err := storedPlan(engine.Intermediate)
	if err != nil {
		t.Fatal(err)
	}
	table := plan.Deal.Position()
	last := slices.IndexFunc(plan.Line, func(a engine.Action) bool {
		_, err := table.Apply(a, engine.Rules{})
		finish, _ := solver.Finish(table.View())
		return err == nil && len(finish) > 0
	})
	return fmt.Sprint(plan.Number), plan.Line[:last+1].String()
}

func TestDoubleTapsInBrowser(t *testing.T) {
	enginetest.SkipUnlessLong(t)
	p := phone{t, demotest.OpenOnPhone(t, startStockedDemo(t), 360, 640)}
	p.send("/spider together difficulty:Intermediate")
	const deal = "25479"
	dealsAtTable := engine.Deals
	cases := []struct {
		label   string
		prepare func() (want string) // what the screen then says, as after a single tap
	}{
		{"Deal", func() string { p.begin(deal, ""); return "Deal now?" }},
		{"Deal anyway", func() string { p.begin(deal, ""); p.touch("Deal"); return "Deals left: 4" }},
		{"Deal", func() string { p.begin(deal, "bg fj deal"); return "Deal anyway" }},
		{"Show Me", func() string { p.begin(deal, "bg"); p.touch("More"); return "Show how to win?" }},
		{"Give up", func() string { p.begin(deal, "bg"); p.touch("More"); return "Give up this game?" }},
		{"Yes, give up", func() string { p.begin(deal, "bg"); p.touch("More", "Give up"); return "Game over" }},
		{"Play again", func() string { p.begin(deal, "bg"); p.touch("More", "Give up", "Yes"); return "Tap a move" }},
		{"Finish", func() string { p.begin(almostWon(t)); return "Play again" }},
		{"Next puzzle", func() string { p.send("/spider puzzle"); p.touch("Show", "Yes"); return "Show me" }},
		{"Agree", func() string {
			p.sit(2, "play")
			if p.touch("Deal"); p.shows(labelled("Deal anyway")) {
				p.touch("Deal anyway")
			}
			p.sit(3, "play")
			dealsAtTable--
			return fmt.Sprint("Deals left: ", dealsAtTable)
		}},
	}
	for _, c := range cases {
		for _, gap := range []time.Duration{100 * time.Millisecond, 350 * time.Millisecond, 600 * time.Millisecond} {
			p.sit(1, "dm")
			want := c.prepare()
			before, edits := p.messages(), p.edits()
			inTime := p.touchTwice(c.label, gap)
			got := evaluate[string](p, query(newest)+".innerText + "+query(newest+" .picture img")+"?.alt")
			switch {
			case !inTime:
				t.Logf("the second tap on %s, after %v, may have come too late", c.label, gap)
			case !strings.Contains(got, want) || strings.Contains(got, "out of date") || p.messages() != before:
				t.Errorf("two taps on %s, %v apart, left %d messages of %d. The last lacks %q:\n%s", c.label, gap, p.messages(), before, want, got)
			case p.edits() != edits+1:
				t.Errorf("two taps on %s, %v apart, changed the message %d times", c.label, gap, p.edits()-edits)
			case p.shows(`#notice:not([hidden]), dialog[open], [data-pending], [data-thinking]`):
				t.Errorf("two taps on %s, %v apart, left a notice, a spinner or an enlarged picture", c.label, gap)
			}
			evaluate[bool](p, `document.querySelectorAll("dialog[open]").forEach(dialog => dialog.close()) ?? true`)
		}
	}

	// Moves and Undo count, however soon they follow the board that offers them.
	p.sit(1, "dm")
	p.begin(deal, "")
	for i, label := range []string{"b→g", "f→j", "Undo", "Undo"} {
		p.tap(labelled(label))
		p.until(fmt.Sprintf(`%s.innerText.includes("Moves %d")`, query(newest), i+1))
	}
}
