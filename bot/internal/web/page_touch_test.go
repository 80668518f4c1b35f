package web

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"spiderbot/engine"
)

// touchTable has a run with three places, a run to finish, and cards that are stuck.
var touchTable = []string{
	"a: [x] 9♦ 7♠ 6♠ 5♠", "b: 8♥", "c: 8♠", "d: [3♣] K♥..2♥", "e: J♣ A♥", "f: [x] 4♦ 3♣", "g: 6♦", "h: [9♣] Q♦", "i: K♦", "j: 8♦", "stock: 2♣",
}

// lastMove is one move from a win.
var lastMove = []string{"a: K♠..2♠", "b: A♠", "runs: ♠ ♥ ♦ ♣ ♥ ♦ ♣"}

// tallestColumn has as many cards as a column can hold.
func tallestColumn() string {
	column := "e: [x] [x] [x] [x] [x]"
	for i := range engine.TallestColumn - 5 {
		column += " " + engine.NewCard(engine.King-engine.Rank(i%engine.RunLength), engine.Suit(i%4)).String()
	}
	return column
}

func (p *tab) played(want string) {
	p.t.Helper()
	p.isInStep()
	p.equal("the moves", strings.ReplaceAll(p.net.sent(), "|", " "), want)
}

// fits checks that nothing scrolls or is zoomed, and that every card and control lies within the window and holds its text.
func (p *tab) fits() {
	p.t.Helper()
	p.equal("what does not fit", inPage[string](p, `[
		...(scrollX || scrollY || document.body.scrollTop || visualViewport.scale !== 1 || document.body.scrollHeight > innerHeight || document.body.scrollWidth > innerWidth ? ['the page'] : []),
		...[...document.querySelectorAll('[data-card], button, input, p, #runs, dialog')].filter((e) => {
			const box = e.getBoundingClientRect();
			const outside = box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
			const cut = e.id !== 'title' && e.matches('button, p, dialog') && (e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2);
			return e.checkVisibility() && (outside || cut);
		}).map((e) => e.id || e.dataset.card || e.innerText),
	].join()`), "")
}

func TestTouchingTheCards(t *testing.T) {
	browser := launchChromium(t)

	browser.run(t, "a tap goes to the best place, and another to the next", func(_ *testing.T, p *tab) {
		p.visitDrawn(touchTable...)
		for _, column := range []string{"a", "c", "b", "j"} {
			p.tap(p.card(column, 3))
		}
		p.tap(p.card("c", 1))
		p.played("ac3 cb3 bj3 jc3 cg1")
	})

	browser.run(t, "a card that cannot move shakes, and the page says why", func(_ *testing.T, p *tab) {
		p.visitDrawn(touchTable...)
		inPage[bool](p, `(window.shaken = [], Element.prototype.animate = ((animate) => function (...how) {
			shaken.push(this.dataset.card);
			return animate.apply(this, how);
		})(Element.prototype.animate), true)`)
		for _, refused := range []struct {
			column string
			nth    int
			why    string
		}{
			{"a", 4, "The 9♦ is covered"}, {"f", 2, "4♦ and 3♣ are not one suit"}, {"i", 1, "A King can go only"}, {"h", 2, "A hidden card turns up"},
		} {
			p.tap(p.card(refused.column, refused.nth))
			p.shows("#note", refused.why)
		}
		p.equal("the first cards that shook", inPage[string](p, `shaken.slice(0, 7).join(' ')`), "9♦ 7♠ 6♠ 5♠ 4♦ 3♣ K♦")
		p.drag(p.card("a", 1), p.column("i"))
		p.shows("#note", "The 5♠ needs a card one rank higher (6)")
		p.played("")
	})

	browser.run(t, "a second finger lands during a drag", func(_ *testing.T, p *tab) {
		p.visitDrawn(touchTable...)
		first, second := p.column("b"), p.card("h", 1)
		p.carry(p.card("a", 3), first)
		p.touch(touchStart, instant, first, second)
		p.touch(touchEnd, 10*instant, first)
		p.touch(touchEnd, instant)
		p.drag(p.card("b", 3), p.column("c"))
		p.played("ab3 bc3")
	})

	browser.run(t, "a call cancels the touch", func(_ *testing.T, p *tab) {
		p.visitDrawn(touchTable...)
		p.carry(p.card("a", 3), p.column("b"))
		p.until(`document.querySelectorAll('.held').length === 3`)
		p.touch(touchCancel, instant)
		p.played("")
		p.tap(p.card("a", 3))
		p.played("ac3")
	})

	browser.run(t, "a drag downwards scrolls nothing, and a banner moves no target", func(_ *testing.T, p *tab) {
		p.visitDrawn(touchTable...)
		inPage[bool](p, `(addEventListener('pointercancel', () => { throw new Error('the browser took the touch'); }), true)`)
		p.drag(p.card("a", 3), p.card("a", 3).plus(0, 450))
		p.played("")
		p.fits()
		inPage[bool](p, `(document.body.style.translate = '0 70px', true)`)
		p.tap(p.card("a", 1))
		p.played("ag1")
	})

	browser.run(t, "Undo is tapped rapidly while cards move", func(_ *testing.T, p *tab) {
		p.visitDrawn(touchTable...)
		for _, column := range []string{"a", "c", "b"} {
			p.tap(p.card(column, 3))
		}
		p.tap(p.card("h", 1))
		undo := p.middle("#undo")
		for range 4 {
			p.tapAfter(2*instant, undo)
		}
		p.until(`document.querySelector('#moves').innerText === '8'`)
		p.drag(p.card("a", 3), p.column("j"))
		p.played("ac3 cb3 bj3 hi1 undo undo undo undo aj3")
		p.fits()
	})

	browser.run(t, "the tallest column can be read and reached at each size", func(_ *testing.T, p *tab) {
		p.visitDrawn(tallestColumn(), "a: 2♠", "rest: K♦")
		for _, size := range []screenSize{upright, sideways, desktop} {
			p.resize(size)
			p.isInStep()
			p.fits()
			p.tap(p.card("e", 40))
			p.until(`document.querySelector('.spread')`)
			p.rests()
			p.fits()
			p.equal("the cards whose index is covered", inPage[string](p, `[...document.querySelectorAll('[data-column=e] [data-card]:not([data-card=""])')].filter((card) => {
				const box = card.getBoundingClientRect();
				return [0.06, 0.3].some((down) => document.elementFromPoint(box.x + box.width / 2, box.y + down * box.width) !== card);
			}).map((card) => card.dataset.card).join()`), "")
			p.tap(p.card("e", 1))
			p.isInStep()
			p.hasColumns("a: 2♠ A♥.")
			p.keys("u")
			p.isInStep()
		}
	})

	browser.run(t, "the phone turns during the winning move", func(_ *testing.T, p *tab) {
		p.withDaily(clubPlace)
		p.finishes(p.dailyGame(), p.line(dealOneWin))
		p.resize(sideways)
		p.shows("#ending", "You won!")
		p.equal("the first button", inPage[string](p, `[...document.querySelectorAll('#ending button')].find((b) => b.checkVisibility()).innerText`), "Play again")
		p.equal("the wins", p.stats().Levels[0].Totals.Won, 1)
		p.fits()
	})

	browser.run(t, "a drop partly over an empty column lands, but no deal does", func(_ *testing.T, p *tab) {
		p.visitDrawn("a: 9♦ 7♠..5♠", "e:", "f: 3♦", "rest: K♦", "stock: 2♣")
		p.press("#stock")
		p.shows("#note", "You cannot deal while a column is empty. Put a card in column e first.")
		p.drag(p.card("a", 2), p.column("f").plus(-10, 150))
		p.played("ae2")
	})

	browser.run(t, "a card that is leaving cannot be grabbed", func(_ *testing.T, p *tab) {
		p.visitDrawn(touchTable...)
		king := p.card("d", 12)
		inPage[bool](p, `(new MutationObserver(() => document.querySelectorAll('.leaving').forEach((card) => card.getAnimations().forEach((a) => a.pause())))
			.observe(document.querySelector('#table'), {childList: true}), true)`)
		p.tap(p.card("e", 1))
		p.saved()
		p.drag(king, p.column("f"))
		p.tap(king)
		p.equal("the cards that are leaving", inPage[int](p, `document.querySelectorAll('.leaving').length`), 13)
		inPage[bool](p, `(document.getAnimations().forEach((a) => a.finish()), true)`)
		p.played("ed1")
		p.hasColumns("d: 3♣.")
	})

	browser.run(t, "a triple click makes one move, and fast taps on other cards all count", func(_ *testing.T, p *tab) {
		p.resize(desktop)
		p.visitDrawn("a: 4♦ 7♥ 5♠", "b: 6♠", "c: 8♥", "d: 5♦", "e: J♣", "f: Q♣", "rest: K♦")
		at, now := p.card("a", 1).plus(0, 20), float64(time.Now().Unix())
		for click := range 6 {
			kind := []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased}[click%2]
			_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
				Type: kind, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: int64(click/2 + 1), Timestamp: input.TimeSinceEpoch(now + 0.15*float64(click)),
			})
			p.must(err)
		}
		p.played("ab1")
		p.resize(upright)
		p.tap(p.card("e", 1))
		p.tapAfter(instant, p.card("a", 1))
		p.tapAfter(instant, p.card("a", 1))
		p.played("ab1 ef1 ac1 ad1")
	})

	browser.run(t, "the keyboard alone plays", func(_ *testing.T, p *tab) {
		p.resize(desktop)
		p.visitDrawn(append(touchTable[:9:9], "j:", "stock: 2♣")...)
		p.hasColumns("a: 1 hidden, 9♦ 7♠ 6♠ 5♠. b: 8♥.", "j: empty.")
		p.keys("13")
		p.shows("#spoken", "a→c: 7♠…5♠.")
		p.keys("u")
		p.keys("1" + kb.ArrowDown + "0")
		p.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
		p.keys("19")
		p.shows("#note", "The K♦ in column i needs a card one rank lower (Q)")
		p.keys("1" + kb.Escape + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.Enter + kb.ArrowRight + kb.Enter)
		p.shows("#spoken", "Turned up 9♣.")
		p.keys("10d")
		p.played("ac3 undo aj2 undo hi1 aj3 deal")
	})

	browser.run(t, "nothing moves for a player who prefers that", func(_ *testing.T, p *tab) {
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}})
		p.must(err)
		p.visitDrawn(lastMove...)
		inPage[bool](p, `(Element.prototype.animate = () => { throw new Error('something moved'); }, true)`)
		p.tap(p.card("b", 1))
		p.shows("#ending", "You won!")
		p.equal("the Kings that show", inPage[int](p, `document.querySelectorAll('#fan .card').length`), 8)
	})
}
