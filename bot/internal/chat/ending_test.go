package chat

import (
	"testing"

	"spiderbot/bot/discordtest"
)

func TestEveryEndingHasTheSameFewButtonsInOrder(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	r.admin().setUp()
	p := r.player("one")
	equal(p, "a win", p.wins(1, 0).labels(), []string{"Play again", "Share📣", "Review", "Scores⭐", "More"})
	for _, label := range []string{"New game", "Replay", "Watch", "Show Me", "Statistics"} {
		equal(p, label+" under More", p.looking(p.sees).press("More").offers(label), true)
	}
	equal(p, "a loss", p.loses(12).labels(), []string{"Play again", "Share📣", "Review", "More"})
	equal(p, "an untouched game", p.shuffle(13).press("More", "Give up", "Yes").labels(), []string{"Play again", "More"})
	equal(p, "an open daily", p.winsDaily(0).labels(), []string{"Play again", "Share📣", "Scores⭐", "More"})
	p.press("Play again").reads("New game at Beginner")

	other := r.player("two")
	race := p.startsRace(discordtest.Int("minutes", 60))
	for _, racer := range []*player{other, p} {
		racer.sees = racer.looking(race).press("Join").types("deal").sees
	}
	other.press("More", "Give up", "Yes")
	equal(p, "a race that all have finished", p.press("More", "Give up", "Yes").labels(), []string{"Play again", "Share📣", "Close", "Scores⭐", "More"})
}
