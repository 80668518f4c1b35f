package web

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

func TestNoMoveWaitsOrIsLost(t *testing.T) {
	browser := launchChromium(t)
	isSavedAt := func(p *tab, revision int) {
		p.t.Helper()
		p.isInStep()
		p.equal("the revision", p.inChat().Revision, revision)
	}
	// In Beginner deal 1 the moves he and dg each turn up a card, and do not depend on each other.
	he := func(p *tab) { p.drag(p.card("h", 1), p.column("e")) }
	dg := func(p *tab) { p.drag(p.card("d", 1), p.column("g")) }

	browser.run(t, "ten moves show before any is answered", func(_ *testing.T, p *tab) {
		p.visitDrawn(touchTable...)
		p.net.hold()
		inPage[bool](p, `(window.shown = [], addEventListener('pointerup', () => requestAnimationFrame(() => shown.push(document.querySelector('#moves').innerText))), true)`)
		p.tap(p.card("h", 1))
		p.hasColumns("h: 1 hidden.", "i: K♦ Q♦.")
		for i, from := range strings.Split("acbjcbjcb", "") {
			p.until(`shown.length === %d`, i+1)
			p.drag(p.card(from, 3), p.column("cbj"[i%3:i%3+1]))
		}
		p.until(`shown.join() === '1,2,3,4,5,6,7,8,9,10'`)
		p.shows("#unsaved", "Not saved yet")
		p.press("#stock")
		p.until(`document.querySelectorAll('[data-card=""]:last-child').length === 10`)
		p.net.release()
		p.isInStep()
		p.equal("the requests", p.net.sent(), "hi1|ac3 cb3 bj3 jc3 cb3 bj3 jc3 cb3 bj3 deal")
		p.equal("the notice", inPage[string](p, `document.querySelector('#unsaved').innerText`), "")
	})

	browser.run(t, "a deal waits for earlier moves only if the server may ask about it", func(_ *testing.T, p *tab) {
		p.visit(p.freeGame())
		p.net.hold()
		he(p)
		p.press("#stock")
		p.until(`document.querySelector('#stock.lifted')`)
		dg(p) // It is not played, since it would take the deal's place.
		p.net.release()
		p.shows("#question", "Deal now?")
		p.until(`document.querySelector('.card.hinted') && document.querySelector('.aimed')`)
		isSavedAt(p, 1)
	})

	browser.run(t, "the stock takes a tap straight after a flick", func(_ *testing.T, p *tab) {
		p.visit(p.freeGame())
		from, to, stock := p.card("h", 1), p.card("e", 1), p.middle("#stock")
		p.touch(touchStart, time.Second, from)
		for i := 1.0; i <= 5; i++ {
			p.touch(touchMove, 8*time.Millisecond, from.plus((to.X-from.X)*i/5, 0))
		}
		p.touch(touchEnd, time.Millisecond)
		p.tapAfter(instant, stock)
		p.shows("#question", "Deal now?")
	})

	browser.run(t, "a hint that is paid for is not thrown away", func(_ *testing.T, p *tab) {
		p.withDaily(clubPlace)
		p.visit(p.dailyGame())
		p.shows("#note", "Your first attempt ranks.\nTap a card")
		p.net.set(func() { p.net.down = true })
		p.press("#hint")
		he(p)
		p.until(`document.querySelector('body.busy') && document.querySelector('#moves').innerText === '0'`)
		p.net.set(func() { p.net.down = false })
		p.until(`document.querySelector('.card.hinted')`)
	})

	browser.run(t, "a lasting fault is told, and play goes on", func(_ *testing.T, p *tab) {
		p.visit(p.freeGame())
		p.net.set(func() { p.net.faulty = "scores" })
		p.press("#title")
		p.shows("#note", "A lasting fault.")
		he(p)
		isSavedAt(p, 1)
	})

	browser.run(t, "another board's moves go with the new token, or the player is told", func(_ *testing.T, p *tab) {
		const guarded = `!dispatchEvent(new Event('beforeunload', {cancelable: true}))`
		p.withDaily(clubPlace).withDaily(otherPlace)
		free := p.freeGame()
		leave := func(move func(*tab), link func() string) {
			p.equal("whether leaving is questioned with all saved", inPage[bool](p, guarded), false)
			p.net.set(func() { p.net.faulty = "move" })
			move(p)
			p.shows("#unsaved", "Not saved yet")
			p.equal("whether leaving is questioned", inPage[bool](p, guarded), true)
			p.wait(25 * time.Hour)
			inPage[string](p, `location.href = %q`, link())
			p.shows("#title", "Daily")
			p.net.set(func() { p.net.faulty = "" })
		}
		p.visit(free)
		leave(he, func() string { return p.linkTo(play.BoardID{Item: p.dailyGame().ID}) })
		p.until(`!Object.keys(localStorage).some((key) => key.includes('unsaved'))`)
		p.do(chromedp.Navigate("about:blank"))
		isSavedAt(p.visit(free), 1)

		away := p.elsewhere()
		leave(dg, func() string { return p.net.url + "#" + away.opens(away.dailyGame()).link })
		p.shows("#note", "Another game of yours has unsaved moves")
		p.do(chromedp.Navigate("about:blank"))
		isSavedAt(p.visit(free), 2)
	})

	browser.run(t, "a token that no longer works does not claim to have signed out the others", func(t *testing.T, p *tab) {
		p.visit(p.freeGame()).fromMenu("signOut")
		inPage[bool](p, `Object.defineProperty(document, 'hidden', {value: true}).hidden`) // A look would find out first.
		p.must(p.Games.SignOut(t.Context(), p.who))
		p.pressInDialog("#yes")
		p.shows("#gate", "others may not be")
	})

	browser.run(t, "a missing text does not stop the page, and what does is told", func(_ *testing.T, p *tab) {
		p.beforeScripts(`{
			const read = Response.prototype.json;
			Response.prototype.json = async function () { const body = await read.call(this); delete body.messages?.['label.undo']; return body; };
		}`)
		p.visit(p.freeGame()).shows("#undo", "label.undo")
		p.beforeScripts(`window.ResizeObserver = undefined`)
		p.do(chromedp.Reload())
		p.until(`document.querySelector('body.broken')`)
		p.shows("#broken", "The page has not started")
	})

	browser.run(t, "a daily is won with half a second of delay, partly in chat", func(t *testing.T, p *tab) {
		p.withDaily(clubPlace)
		line := p.line(dealOneWin)
		follower := engine.NewGame(enginetest.Numbered(t, engine.Beginner, 1).Position())
		p.visit(p.dailyGame())
		p.shows("#hint", "Hint (2)")
		p.net.set(func() { p.net.delay = 500 * time.Millisecond })
		p.plays(follower, line[:3])
		isSavedAt(p, 3)
		rest := len(line) - 24
		p.taps(p.inChat(), line[3:rest])
		_, err := follower.Play(line[3:rest], engine.Rules{})
		p.must(err)
		inPage[bool](p, `document.dispatchEvent(new Event('visibilitychange'))`)
		p.until(`document.querySelector('#moves').innerText === '%d'`, follower.Moves()) // It may have caught up part of the way before.
		p.shows("#note", "Caught up")
		isSavedAt(p, rest)
		for _, a := range line[rest:] {
			if p.plays(follower, engine.Line{a}); inPage[bool](p, `document.querySelector('#finish').ariaDisabled === 'false'`) {
				break
			}
		}
		p.press("#finish")
		p.shows("#ending", "You are 1st of 1 today")
		p.equal("the game", p.inChat().Status, play.Won)
	})

	browser.run(t, "the connection drops, the page is reloaded, and the bot restarts", func(_ *testing.T, p *tab) {
		p.visit(p.freeGame())
		p.equal("the address", inPage[string](p, `location.href`), p.net.url)
		table := p.middle("#table")
		p.net.set(func() { p.net.down = true })
		he(p)
		dg(p)
		p.shows("#unsaved", "Not saved yet")
		p.shows("#note", "No connection")
		p.equal("the table's place", p.middle("#table"), table)
		before := p.labels()
		p.reload()
		p.equal("the table after a reload", p.labels(), before)
		p.stop()
		p.start()
		p.net.set(func() { p.net.server, p.net.down, p.net.dropAnswers = p.server, false, 1 })
		isSavedAt(p, 2)

		p.net.set(func() { p.net.server = p.replica().server })
		p.net.hold()
		p.press("#undo")
		p.shows("#moves", "3")
		p.hasColumns("d: 5 hidden, 10♠.")
		p.net.release()
		isSavedAt(p, 3)
	})

	browser.run(t, "a closed tab's moves are sent by the next", func(_ *testing.T, p *tab) {
		g := p.freeGame()
		p.visit(g)
		p.net.set(func() { p.net.down = true })
		he(p)
		p.shows("#unsaved", "Not saved yet")
		p.must(chromedp.Cancel(p.ctx))
		p.net.set(func() { p.net.down = false })
		isSavedAt(browser.newTab(p.member, p.net).visit(g), 1)
	})

	browser.run(t, "a reload needs no storage", func(_ *testing.T, p *tab) {
		p.beforeScripts(`for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, {get() { throw new Error('off'); }})`)
		p.visit(p.freeGame())
		p.net.set(func() { p.net.down = true })
		he(p)
		p.shows("#unsaved", "Not saved yet")
		p.reload()
		p.net.set(func() { p.net.down = false })
		isSavedAt(p, 1)
	})

	browser.run(t, "of two tabs, the slower says that it was overtaken", func(_ *testing.T, p *tab) {
		g := p.freeGame()
		p.visit(g)
		other := browser.newTab(p.member, p.net).visit(g)
		p.net.hold()
		he(p)
		dg(other)
		other.until(`document.querySelector('[data-pending]')`)
		p.net.release()
		isSavedAt(p, 1)
		isSavedAt(other, 1)
		const told = `Number(document.querySelector('#spoken').innerText.includes('changed elsewhere'))`
		p.equal("the tabs that were told", inPage[int](p, told)+inPage[int](other, told), 1)
	})

	browser.run(t, "a new link is pasted after the old one has ended", func(_ *testing.T, p *tab) {
		p.do(chromedp.Navigate(p.net.url + "#" + p.opens(p.freeGame()).link + "x"))
		p.shows("#gate", "press Full screen")
		paste := func() {
			inPage[string](p, `location.href = %q`, p.linkTo(play.BoardID{Item: p.board.Ref.ID}))
			p.until(`!location.hash && document.querySelector('#gate').hidden`)
			p.rests()
		}
		paste()
		p.net.hold()
		he(p)
		p.shows("#moves", "1")
		p.wait(48 * time.Hour)
		p.net.release()
		p.shows("#gate", "Your unsaved moves are kept")
		paste()
		isSavedAt(p, 1)
	})
}
