package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"spiderbot/bot/demo/demotest"
	"spiderbot/cmd/internal/botprocess"
	"spiderbot/engine/enginetest"
)

// runningDemo is the built binary's demo, in a folder that is also its TMPDIR.
type runningDemo struct {
	t       *testing.T
	process *exec.Cmd
	log     bytes.Buffer
	address string // as it printed it
}

func demoCommand(dir string, args ...string) *exec.Cmd {
	process := exec.Command(binary, append([]string{"demo"}, args...)...)
	process.Dir = dir
	process.Env = append(botprocess.Environ(),
		"TMPDIR="+dir, "SPIDER_DB="+filepath.Join(dir, "real.db"), "SPIDER_DEMO_LISTEN=127.0.0.1:0")
	return process
}

func launchDemo(t *testing.T, dir string, args ...string) *runningDemo {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt to a child process")
	}
	d := &runningDemo{t: t, process: demoCommand(dir, args...)}
	d.process.Stderr = &d.log
	output, err := d.process.StdoutPipe()
	if err == nil {
		err = d.process.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = d.stop(os.Kill); t.Failed() {
			t.Logf("the demo's log:\n%s", &d.log)
		}
	})
	line, err := bufio.NewReader(output).ReadString('\n')
	if d.address = regexp.MustCompile(`http://127\.0\.0\.1:[1-9]\d*`).FindString(line); d.address == "" {
		t.Fatalf("the demo printed %q (%v), and no address", line, err)
	}
	return d
}

// stop sends the signals, and returns how the demo ended.
func (d *runningDemo) stop(signals ...os.Signal) error {
	for _, s := range signals {
		_ = d.process.Process.Signal(s) // Wait reports on one that has ended already.
	}
	return d.process.Wait()
}

// demoView is the part of the page's view that these tests read.
type demoView struct {
	ClockAhead int64
	Channels   []struct {
		Key      string
		Messages []demoMessage
	}
}

type demoMessage struct {
	ID, Content string
	Rows        []struct{ Buttons []struct{ ID, Label string } }
}

// act does something as the first player, as the page would.
func (d *runningDemo) act(action, body string) (view demoView) {
	d.t.Helper()
	response, err := http.Post(d.address+"/api/1/"+action, "application/json", strings.NewReader(body))
	if err != nil {
		d.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&view); err != nil || response.StatusCode != http.StatusOK {
		d.t.Fatalf("%s %s: status %d (%v)", action, body, response.StatusCode, err)
	}
	return view
}

func wantNothingLeftIn(t *testing.T, dir string) {
	t.Helper()
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("the demo left %v behind (%v)", left, err)
	}
}

// startStockedDemo returns the address of a demo with full pools, which must
// stop cleanly when the test ends.
func startStockedDemo(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	stockPools(t, filepath.Join(dir, "kept.db"))
	d := launchDemo(t, dir, "--db", "kept.db")
	t.Cleanup(func() {
		if err := d.stop(os.Interrupt); err != nil {
			t.Errorf("the demo ended with %v", err)
		}
	})
	return d.address
}

func TestDemoCleansUpHoweverItIsStopped(t *testing.T) {
	// The system may merge two of one signal, so the second differs.
	for _, signals := range [][]os.Signal{{syscall.SIGHUP}, {os.Interrupt, syscall.SIGTERM}} {
		if signals[0] == syscall.SIGHUP && signal.Ignored(syscall.SIGHUP) {
			continue // Under nohup the demo ignores it too, as it should.
		}
		dir := t.TempDir()
		_ = launchDemo(t, dir).stop(signals...) // A second signal makes it exit with 1.
		wantNothingLeftIn(t, dir)
	}
}

func TestDemoCarriesOnAfterAKill(t *testing.T) {
	const play, daily = 0, 1
	dir := t.TempDir()
	stockPools(t, filepath.Join(dir, "kept.db"))
	first := launchDemo(t, dir, "--db", "kept.db")
	first.act("next-day", `{}`)
	before := first.act("run", `{"channel": "play", "line": "/spider new difficulty:1 deal:random number:#1"}`)
	_ = first.stop(os.Kill)

	second := launchDemo(t, dir, "--db", "kept.db")
	board := before.Channels[play].Messages[0]
	var move string
	for _, row := range board.Rows {
		for _, button := range row.Buttons {
			if strings.Contains(button.Label, "→") {
				move = button.ID
			}
		}
	}
	after := second.act("press", fmt.Sprintf(`{"message": %q, "component": %q}`, board.ID, move))
	if got := after.Channels[play].Messages[0].Content; !strings.Contains(got, "Moves 1") {
		t.Errorf("the old board's button led to %q", got)
	}
	if posts := len(after.Channels[daily].Messages); after.ClockAhead != before.ClockAhead || posts != 2 {
		t.Errorf("the clock is %d ms ahead, and was %d; there are %d posts", after.ClockAhead, before.ClockAhead, posts)
	}
	if err := errors.Join(second.stop(os.Interrupt), os.Remove(filepath.Join(dir, "kept.db"))); err != nil {
		t.Fatal(err)
	}
	if output, err := demoCommand(dir, "--db", "kept.db").CombinedOutput(); err == nil || !bytes.Contains(output, []byte("kept.db.demo")) {
		t.Errorf("a chat without its database: %v\n%s", err, output)
	}
}

func TestDemoStartsAndStops(t *testing.T) {
	dir := t.TempDir()
	first := launchDemo(t, dir)
	second := exec.CommandContext(t.Context(), binary, "demo", "--listen", strings.TrimPrefix(first.address, "http://"))
	second.Dir, second.Env = t.TempDir(), botprocess.Environ()
	if output, err := second.CombinedOutput(); err == nil || !bytes.Contains(output, []byte("try another port")) {
		t.Errorf("a second demo on the same port: %v\n%s", err, output)
	}
	if err := first.stop(os.Interrupt); err != nil {
		t.Errorf("the demo ended with %v", err)
	}
	wantNothingLeftIn(t, dir)
}

// phone is a page in Chromium, with a touch screen.
type phone struct {
	t   *testing.T
	ctx context.Context
}

func (p phone) do(what string, steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatalf("cannot %s: %v", what, err)
	}
}

func (p phone) tap(selector string) {
	p.t.Helper()
	p.do("tap "+selector, chromedp.Tap(chromedp.CSS(selector)))
}

// until waits for a JavaScript expression to be true and for no action to be pending.
func (p phone) until(condition string) {
	p.t.Helper()
	settled := "Boolean(" + condition + ") && !document.querySelector('[data-pending]')"
	_, err := chromedp.Run(p.ctx, chromedp.Poll[bool](settled,
		chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(time.Minute)))
	if err != nil {
		p.t.Fatalf("waiting for %s: %v. The page reads:\n%s", condition, err, evaluate[string](p, "document.body.innerText"))
	}
}

func (p phone) waitFor(selector string) {
	p.t.Helper()
	p.until(query(selector))
}

func query(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

func evaluate[T any](p phone, expression string) T {
	p.t.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return result
}

func TestDemoInBrowser(t *testing.T) {
	enginetest.SkipUnlessLong(t)
	p := phone{t, demotest.OpenOnPhone(t, startStockedDemo(t), 340, 720)}
	const board = `[data-message][data-private][data-command="spider new"]`

	p.tap("#line")
	p.do("type a command", chromedp.SendKeys(chromedp.CSS("#line"), "/spider new "))
	p.tap(`[data-line="/spider new "] [data-suggestion="difficulty:"]`)
	p.tap(`[data-suggestion="Beginner"]`)
	p.do("send it", chromedp.SendKeys(chromedp.CSS("#line"), "deal:random number:1\n"))

	rowsTop := query(board+" .rows") + ".getBoundingClientRect().top"
	var top float64
	var picture string
	for moves := range 4 {
		if moves > 0 {
			p.tap(board + ` [data-button][data-label*="→"]:enabled`)
		}
		p.until(fmt.Sprintf(`/Moves %d\b/.test(%s?.innerText)`, moves, query(board)))
		p.until(query(board+" .picture img") + "?.naturalWidth === 1100")
		before := picture
		if picture = evaluate[string](p, query(board+" .picture img")+".alt"); picture == before {
			t.Errorf("move %d left the picture as it was: %s", moves, picture)
		}
		if now := evaluate[float64](p, rowsTop); moves == 0 {
			top = now
		} else if now < top-1 || now > top+1 {
			t.Errorf("move %d shifted the buttons from y=%v to y=%v", moves, top, now)
		}
	}
	if evaluate[bool](p, `[...document.querySelectorAll('button, img, input')].some(e => e.getBoundingClientRect().right > 340)`) {
		t.Error("something reaches beyond the phone's screen")
	}

	p.tap(`[data-player="2"]`)
	p.waitFor(`[data-seat="2 play"]`)
	if n := evaluate[int](p, `document.querySelectorAll('[data-message]').length`); n != 0 {
		t.Errorf("Player 2 sees %d of Player 1's messages", n)
	}

	p.tap(`[data-channel="daily"]`)
	p.waitFor(`[data-seat="2 daily"] [data-message]:only-child [data-label^="Play"]`)
	p.tap("#next-day")
	p.waitFor(`[data-message]:nth-child(2):last-child [data-label^="Play"]`)

	checkDemoMarkdown(p)

	p.tap("#more")
	p.tap(`[data-locale="de"]`)
	p.until(query("[data-message] .content") + ".querySelector('[data-style=R]')?.innerText.startsWith('vor ')")
}

// checkDemoMarkdown runs the page's markdown on what a short game never shows.
func checkDemoMarkdown(p phone) {
	p.t.Helper()
	const draw = `import('./markdown.js').then(({markdown}) => {
		const names = {bot: {id: '1', name: 'Bot'}, players: [{id: '2', name: '<b>'}], roles: [{id: '3', name: 'Fans'}], channels: []};
		const parent = document.createElement('div');
		parent.append(...markdown(%q, names));
		return parent.innerHTML.replace(/ (class|datetime|title|data-style)="[^"]*"/g, '');
	})`
	now := evaluate[int64](p, `import('./time.js').then(({now}) => now().getTime())`)
	for text, want := range map[string]string{
		"**a *b* c** _d_ snake_case_name 2 * 3 * 4": "<strong>a <em>b</em> c</strong> <em>d</em> snake_case_name 2 * 3 * 4",
		`\*a\* \<@2> \\`:                        `*a* &lt;@2&gt; \`,
		"`**a**`\n```text\n# b\n c\n```\nd":     "<code>**a**</code>\n<pre># b\n c</pre>d",
		"## a\n-# b\n#12 # c":                   "<h2>a</h2><small>b</small>#12 # c",
		"- a\n  - b\n- c\nd":                    "<ul><li>a\n<ul><li>b</li></ul></li><li>c</li></ul>d",
		"3. a\n4. b":                            `<ol start="3"><li>a</li><li>b</li></ol>`,
		"> a\n> **b**\nc":                       "<blockquote>a\n<strong>b</strong>\n</blockquote>c",
		"<@2> <@&3> <#4>":                       "<span>@&lt;b&gt;</span> <span>@Fans</span> <span>#unknown</span>",
		"<img src=x> [a](javascript:alert())":   "&lt;img src=x&gt; [a](javascript:alert())",
		`\я \a \|\|a\|\| ||b|| ~~c\~~~ \[a](b)`: `я \a ||a|| <span tabindex="0">b</span> <s>c~</s> [a](b)`,
		"`` `a` `` `\\*` \\`b\\`":               "<code>`a`</code> <code>\\*</code> `b`",
		// The demo's clock is ahead of the real one by now.
		fmt.Sprintf("<t:%d:R>", time.UnixMilli(now).Add(3*24*time.Hour).Unix()): "<time>in 3 days</time>",
	} {
		if got := evaluate[string](p, fmt.Sprintf(draw, text)); got != want {
			p.t.Errorf("%q is drawn as\n%s\nwant\n%s", text, got, want)
		}
	}
}
