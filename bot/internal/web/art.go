package web

import (
	"cmp"
	"fmt"

	"spiderbot/engine"
	"spiderbot/render"
)

// addArt names the pictures that package render paints for the page, and the colours that go with them.
func addArt(add func(name string, content func() ([]byte, error))) {
	add("art/felts.css", feltStyles)
	for _, felt := range render.Felts() {
		folder := "art/" + feltName(felt) + "/"
		add(folder+"back.png", func() ([]byte, error) { return render.CardBack(felt) })
		add(folder+"cobweb.png", func() ([]byte, error) { return render.Cobweb(felt) })
		for _, deck := range []render.Deck{render.Classic, render.FourColour} {
			for _, size := range []render.IndexSize{render.LargeIndex, render.SmallIndex} {
				for suit, name := range []string{"spades", "hearts", "diamonds", "clubs"} {
					add(fmt.Sprintf("%s%s-%s-%s.png", folder, deck, size, name), func() ([]byte, error) {
						return render.SuitSheet(render.Style{Deck: deck, Felt: felt}, engine.Suit(suit), size)
					})
				}
			}
		}
	}
}

func feltName(felt render.Felt) string { return cmp.Or(string(felt), "green") }

func feltStyles() (css []byte, err error) {
	for _, felt := range render.Felts() {
		c := felt.Colours()
		css = fmt.Appendf(css, "[data-felt=%q] { --top: %s; --bottom: %s; --deep: %s; --rail: %s; --soft: %s; --paper: %s; }\n",
			feltName(felt), c.Top, c.Bottom, c.Deep, c.Rail, c.Soft, c.Paper)
	}
	return css, nil
}
