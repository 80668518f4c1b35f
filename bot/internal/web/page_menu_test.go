package web

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/say"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// polls has the page look for changes. A second answer shows that it has dealt with the first.
func (p *tab) polls() {
	p.t.Helper()
	for range 2 {
		inPage[bool](p, `performance.clearResourceTimings(), document.dispatchEvent(new Event('visibilitychange'))`)
		p.until(`performance.getEntriesByType('resource').some((request) => request.name.endsWith('look'))`)
	}
}

// fromMenu opens the menu and presses one of its buttons.
func (p *tab) fromMenu(does string) {
	p.t.Helper()
	p.press("#more")
	p.pressInDialog("#menu [data-does=" + does + "]")
}

func (p *tab) pressInDialog(selector string) {
	p.t.Helper()
	p.until(`document.querySelector(%q).closest('dialog[open]')?.getAnimations().length === 0`, selector)
	p.press(selector)
}

func TestAllThatSurroundsTheCards(t *testing.T) {
	browser := launchChromium(t)

	browser.run(t, "a hint is shown and followed", func(t *testing.T, p *tab) {
		g := p.taps(p.freeGame(), p.line(dealOneWin)[:21])
		_, hints, err := p.Games.Hints(t.Context(), p.who, g.Ref)
		p.must(err)
		first := hints[0].Line[0]
		p.visit(g).keys("h")
		p.shows("#note", say.In().Action(engine.Action{Kind: engine.Move, From: first.From, To: first.To}))
		p.until(`document.querySelector('[data-column=%s] .hinted') && document.querySelector('[data-column=%s].aimed')`, first.From, first.To)
		p.tap(p.card(first.From.String(), len(g.View.Moving(first))))
		if len(hints[0].Line) > 1 {
			p.press("#plan")
		}
		p.until(`document.querySelector('#moves').innerText === '%d' && !document.querySelector('.hinted')`, g.Moves+len(hints[0].Line))
		p.isInStep()
		p.equal("the last move", p.inChat().Last.Action, hints[0].Line[len(hints[0].Line)-1])
	})

	browser.run(t, "a question stays in its place while the page looks for changes", func(_ *testing.T, p *tab) {
		g := p.freeGame()
		p.visit(g).press("#stock")
		p.shows("#question", "Deal now?")
		p.rests()
		yes := p.middle("#yes")
		p.polls()
		p.equal("the move is marked", inPage[bool](p, `!!document.querySelector('.card.hinted')`), true)

		p.taps(g, engine.Line{{Kind: engine.DealRow}})
		p.until(`document.querySelector('#stock').ariaLabel === 'Deal (4)' && !document.querySelector('.card.hinted')`)
		p.equal("the button's place", p.middle("#yes"), yes)
	})

	browser.run(t, "what a win has earned stays while the page looks for changes", func(_ *testing.T, p *tab) {
		line := p.line(dealOneWin)
		p.taps(p.freeGame(), line)
		p.finishes(p.freeGame(), line)
		p.shows("#ending", "You had won this deal before")
		p.polls()
		p.shows("#ending", "You had won this deal before")
	})

	browser.run(t, "a deal, giving up and a new game each ask first", func(_ *testing.T, p *tab) {
		p.visit(p.freeGame()).press("#stock")
		p.shows("#question", "Deal now?")
		p.pressInDialog("#question [data-closes]")
		p.press("#stock")
		p.pressInDialog("#yes")
		p.isInStep()
		p.equal("the moves", p.net.sent(), "deal")
		p.press("#undo")
		p.shows("#note", "A deal cannot be undone.")

		p.fromMenu("giveUp")
		p.shows("#question", "It counts as a loss")
		p.pressInDialog("#yes")
		p.shows("#ending", "Game over")
		p.rests()
		p.press("#end-replay")
		p.until(`document.querySelector('#stock').ariaLabel === 'Deal (5)'`)
		p.rests()
		p.tap(p.card("h", 1))
		p.fromMenu("play")
		p.pressInDialog("[name=difficulty][value='4']")
		p.pressInDialog("[data-does=random]")
		p.shows("#question", "start anew?")
		p.pressInDialog("#yes")
		p.shows("#title", "Advanced")
		p.until(`document.documentElement.style.getPropertyValue('--clubs').includes('four-colour')`)
	})

	browser.run(t, "a grade is chosen, and Play again keeps to it", func(t *testing.T, p *tab) {
		p.visit(p.freeGame()).fromMenu("play")
		p.pressInDialog("[data-does=hard]")
		p.shows("#title", "hard deal")
		p.rests()
		p.fromMenu("giveUp")
		p.pressInDialog("#yes")
		p.shows("#ending", "put away")
		p.rests()
		p.press("#end-again")
		p.until(`document.querySelector('#ending').hidden`)
		open, err := p.Games.OpenGames(t.Context(), p.who)
		p.must(err)
		p.equal("the chosen grade", open[0].ChosenGrade().String(), "hard")
	})

	browser.run(t, "a solution is played out, and taken over", func(_ *testing.T, p *tab) {
		p.visit(p.freeGame()).press("#title")
		p.shows("#scores", "Beginner")
		p.keys(kb.Escape)
		p.fromMenu("solution")
		p.shows("#question", "assisted")
		p.pressInDialog("#yes")
		p.until(`document.querySelector('#step').valueAsNumber > 0`)
		p.press("#play-pause")
		p.fits()
		inPage[bool](p, `((slider) => (slider.value = 30, slider.dispatchEvent(new Event('input'))))(document.querySelector('#step'))`)
		p.keys(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
		p.shows("#title", "Step 31 of")
		shown := p.labels()
		p.equal("the revision while watching", p.inChat().Revision, 0)
		p.press("#take-over")
		p.shows("#note", "Over to you.")
		p.isInStep()
		p.equal("the table", p.labels(), shown)
	})

	browser.run(t, "settings are saved, and signing out ends the page", func(_ *testing.T, p *tab) {
		p.visit(p.freeGame()).fromMenu("settings")
		p.pressInDialog("[name=unrestrictedUndo]")
		p.pressInDialog("[name=felt][value=wine]")
		p.until(`document.documentElement.dataset.felt === 'wine'`)
		p.saved()
		settings := p.inChat().Settings
		p.equal("the settings", settings.UnrestrictedUndo && settings.Felt == "wine", true)
		p.keys(kb.Escape)
		p.fromMenu("signOut")
		p.pressInDialog("#yes")
		p.shows("#gate-heading", "Signed out")
		p.shows("#gate", "All your browsers are signed out")
		p.equal("whether a token is kept", strings.Contains(inPage[string](p, `JSON.stringify([{...localStorage}, {...sessionStorage}])`), "token"), false)
	})

	browser.run(t, "a puzzle is missed, tried again and solved", func(t *testing.T, p *tab) {
		p.stockPuzzle(puzzle.Easy, 1002, puzzleLead, puzzleSolution)
		z, err := p.Puzzles.Next(t.Context(), p.who, puzzle.Easy)
		p.must(err)
		start := func() *engine.Game {
			g, err := engine.Replay(enginetest.Numbered(t, engine.Beginner, 1002), p.line(puzzleLead))
			p.must(err)
			return g
		}
		p.do(chromedp.Navigate(p.linkTo(play.BoardID{Kind: puzzle.Kind, Item: z.Ref.ID})))
		p.rests()
		p.shows("#note", "Finish a run in 4 moves.")
		p.plays(start(), p.line("ag"))
		p.press("#undo")
		p.shows("#moves", "0/4")
		wrong := start()
		for range 4 {
			p.plays(wrong, wrong.View().Moves()[:1])
		}
		p.shows("#ending", "No run")
		p.rests()
		p.press("#end-retry")
		p.shows("#moves", "0/4")
		p.rests()
		p.plays(start(), p.line(puzzleSolution))
		p.shows("#ending", "Solved")
		p.shows("#ending", "Next puzzle")
	})

	browser.run(t, "the day's puzzle shows no Undo", func(t *testing.T, p *tab) {
		p.withDaily(clubPlace).stockDayPuzzle()
		z, err := p.Puzzles.OfTheDay(t.Context(), p.who)
		p.must(err)
		p.do(chromedp.Navigate(p.linkTo(play.BoardID{Kind: puzzle.Kind, Item: z.Ref.ID})))
		p.shows("#note", "Try 1 of 6")
		p.until(`document.querySelector('#retry').checkVisibility() && !document.querySelector('#undo').checkVisibility()`)
	})

	browser.run(t, "a race by time has a clock, and keys light their columns", func(_ *testing.T, p *tab) {
		p.stockSecret()
		g := p.raceGame(p.startsRace())
		p.wait(2 * time.Minute)
		p.visit(g).shows("#clock", "2:")
		p.keys("8")
		p.until(`document.querySelector('.keyed [data-column=e].target')`)
		p.keys(kb.Escape)
		for line := p.line(dealOneWin); g.Runs == 0; {
			g = p.taps(g, line[g.Revision:][:1])
		}
		inPage[bool](p, `dispatchEvent(new Event('focus'))`)
		p.shows("#note.passing", "You reached the goal")
		p.until(`!document.querySelector('#clock').checkVisibility()`)
	})

	browser.run(t, "each language fits, and the browser's serves without a link", func(t *testing.T, p *tab) {
		_, err := chromedp.Call(p.ctx, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "a test", AcceptLanguage: "ja,pt-BR,en"})
		p.must(err)
		p.do(chromedp.Navigate(p.net.url))
		p.shows("#gate", "Você precisa de um novo link")

		p.withDaily(clubPlace)
		p.visit(p.taps(p.dailyGame(), p.line(dealOneWin)[:70]))
		for _, size := range []screenSize{upright, sideways} {
			p.resize(size)
			for _, words := range say.Languages() {
				_, err := p.Games.ChangeSettings(t.Context(), p.who, func(s *play.Settings) { s.Language = words.Language() })
				p.must(err)
				inPage[bool](p, `dispatchEvent(new Event('focus'))`)
				p.until(`document.documentElement.lang === %q`, words.Language())
				p.shows("#undo", words.Say(say.Undo))
				if alt := words.TableWords().Alt(p.view()); !strings.HasPrefix(alt, p.labels()+" ") {
					t.Errorf("the columns read %q, and the chat's picture %q", p.labels(), alt)
				}
				p.fits()
				p.equal("whether the figures clear the runs", inPage[bool](p, `document.querySelector('#moves').getBoundingClientRect().right <= document.querySelector('#runs').getBoundingClientRect().left`), true)
				for _, dialog := range []string{"menu", "play", "settings", "keys"} {
					inPage[bool](p, `(document.querySelector('[data-does=%s]').click(), document.getAnimations().forEach((a) => a.finish()), true)`, dialog)
					p.fits()
				}
				p.keys(kb.Escape)
			}
		}
	})
}
