package main

import (
	"testing"

	"github.com/chromedp/chromedp"

	"spiderbot/bot/demo/demotest"
	"spiderbot/engine/enginetest"
)

func TestTheDemoLinksToItsWebBoard(t *testing.T) {
	enginetest.SkipUnlessLong(t)
	p := phone{t, demotest.OpenOnPhone(t, startStockedDemo(t), 360, 640)}
	p.tap("#line")
	p.do("start a game", chromedp.SendKeys(chromedp.CSS("#line"), "/spider new deal:random number:1\n"))
	const button, link = `button[data-label="Full screen"]`, `a.button[data-label="Full screen"][target="_blank"]`
	p.waitFor(button)
	p.tap(button)
	p.waitFor(link)
	p.do("follow the link", chromedp.Navigate(evaluate[string](p, query(link)+".href")))
	p.waitFor(`[data-column="a"][aria-label^="a: 5 hidden"]`)
}
