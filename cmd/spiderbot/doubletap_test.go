package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"spiderbot/engine/enginetest"
)

const newest = `[data-message]:last-child`

func labelled(label string) string { return fmt.Sprintf(`%s [data-label^=%q]`, newest, label) }

func (p phone) send(command, answer string) {
	p.t.Helper()
	count := evaluate[int](p, `document.querySelectorAll('[data-message]').length`)
	p.do("send "+command, chromedp.SendKeys(chromedp.CSS("#line"), command+"\n"))
	p.until(fmt.Sprintf(`document.querySelectorAll('[data-message]').length > %d && %s.innerText.includes(%q)`, count, query(newest), answer))
}

// touch taps the middle of a button, and the same place again that many times in
// all. Each tap waits for the answer to the last, as the worst double tap does.
func (p phone) touch(label string, times int) {
	p.t.Helper()
	p.until(query(labelled(label)) + ` && [...document.images].every(image => image.complete)`)
	at := evaluate[[2]float64](p, `(b => [b.x + b.width / 2, b.y + b.height / 2])(`+query(labelled(label))+`.getBoundingClientRect())`)
	for range times {
		p.do("tap "+label, chromedp.TapXY(at[0], at[1]))
		evaluate[bool](p, `new Promise(done => setTimeout(done, 150, true))`) // The page marks the press as pending.
		p.until("true")
	}
	// A tap that lands on the picture enlarges it.
	evaluate[bool](p, `document.querySelectorAll("dialog[open]").forEach(dialog => dialog.close()) ?? true`)
}

func TestDoubleTapsInBrowser(t *testing.T) {
	enginetest.SkipUnlessLong(t)
	p := openOnPhone(t, findChromium(t), startStockedDemo(t))
	p.do("take a phone's size", chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	wantGame := func(after, has, lacks string) {
		t.Helper()
		p.send("/spider resume", "Score")
		got := evaluate[string](p, query(newest)+".innerText + "+query(newest+" .picture img")+".alt")
		if !strings.Contains(got, has) || strings.Contains(got, lacks) {
			t.Fatalf("after a double tap on %s:\n%s", after, got)
		}
	}

	p.send("/spider new difficulty:Intermediate number:25479", "Moves 0")
	p.touch("Deal", 2)
	wantGame("a Deal that asks", "Deals left: 5", "Dealt")
	p.send("/spider move moves:bg fj deal", "Dealt")
	p.touch("Deal", 2)
	wantGame("a Deal after a deal", "Deals left: 4", "Game over")
	for _, label := range []string{"Show Me", "Can I still win?", "Give up"} {
		p.touch("More", 1)
		p.touch(label, 2)
		wantGame(label, "Deal (4)", "assisted")
	}
	p.touch("More", 1)
	p.touch("Show Me", 1)
	p.touch("Show from the start", 2)
	wantGame("Show from the start", "Moves 2", "Game over")
}
