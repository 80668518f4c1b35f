package chat

import (
	"strings"
	"testing"

	"spiderbot/bot/internal/play"
	"spiderbot/engine"
)

func TestEachSwitchIsExplainedWhereItIsFlipped(t *testing.T) {
	p := newRig(t).player("one").shuffle(12).press("More", "Settings")
	equal(p, "menus, and buttons", []int{len(p.sees.Menus()), len(p.sees.Buttons())}, []int{4, 1})
	first := p.sees
	for _, o := range first.Menus()[0].Options {
		name, state, _ := strings.Cut(strings.TrimLeft(o.Label, "✅⬜ "), ": ")
		flipped := name + ": " + map[string]string{"on": "off", "off": "on"}[state]
		equal(p, name+" is explained", o.Description != "", true)
		p.selects(o.Label).reads(flipped).option(flipped)
		p.looking(first).selects(o.Label).reads(flipped) // An old copy of the menu does what it says.
	}
	equal(p, "settings", p.game().Settings, play.Settings{
		CardLabels: true, TwoTap: true, DealUnasked: true, UnrestrictedDeal: true, UnrestrictedUndo: true, TextBoard: true, Remind: true, NoChallenges: true,
	})
}

func TestCardLabelsNameMovesAndHints(t *testing.T) {
	p := newRig(t).player("one").deals(engine.Intermediate, 25479).press("More", "Settings").selects("Card labels: off").press("Back")
	equal(p, "first row", strings.Join(p.labels()[:5], " "), "Q♠g Q♥g c — 4♠i e —")
	p.press("Hint").reads("💡 `Q♥g`").press("4♠i").reads("d→i")
	p.press("More", "Settings").selects("Card labels: on").press("Back").button("b→g")
}
