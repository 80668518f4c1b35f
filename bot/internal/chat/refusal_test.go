package chat

import (
	"bytes"
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/engine"
	"spiderbot/solver"
)

// deals starts a Random Shuffle at any difficulty.
func (p *player) deals(d engine.Difficulty, number int) *player {
	p.t.Helper()
	return p.run("spider new", discordtest.Int("difficulty", int64(d)), discordtest.Int("number", int64(number)), discordtest.String("deal", "random"))
}

func TestARefusalGivesItsTrueReason(t *testing.T) {
	p := newRig(t).player("one").deals(engine.Intermediate, 25479)
	const reason = "The `10♥` in column e needs a card one rank lower (9), and column b can move only `Q♥`."
	p.types("be").reads(reason)
	p.types("di cd fj be").reads("move 4", reason)
	p.types("di cd be").reads(reason)
	p.types("di id").reads("would uncover").readsNo("♠", "♥")
	p.types("di undo de").reads("column d can move only `4♠`")
	p.types("c to k").reads("c to k")
	p.types("`d➜i`").reads("Moves 1")

	p.player("two").deals(engine.Intermediate, 20001).types("ib bi da cg cf df ba").types("gc").reads("`8♥` and `7♠` are not one suit")
}

func TestARefusalIsDrawnOnThePicture(t *testing.T) {
	p := newRig(t).player("one").deals(engine.Intermediate, 25479)
	plain := p.run("spider resume").sees.Attachments[0].Data
	one := p.types("be").sees.Attachments[0].Data
	other := p.types("ce").sees.Attachments[0].Data
	if bytes.Equal(one, plain) || bytes.Equal(one, other) {
		t.Error("the picture does not say why")
	}
}

func TestADeadGameGivesItsAdviceOnce(t *testing.T) {
	p := newRig(t).player("one")
	for number := 20006; ; number++ {
		deal, err := engine.Numbered(engine.Advanced, number)
		must(t, err)
		line, _, err := solver.Autoplay(t.Context(), deal.Position())
		must(t, err)
		game, err := engine.Replay(deal, line)
		must(t, err)
		if solver.BackAndForth(game.View(), engine.Rules{}) {
			p.deals(engine.Advanced, number).types(line.String()).reads("Only going back and forth")
			equal(p, "ways out", p.offers("Give up") && p.offers("Play"), true)
			p.run("spider hint")
			equal(p, "advice", strings.Count(p.sees.Content, "You could undo"), 1)
			equal(p, "hints counted", p.game().Hints, 0)
			return
		}
	}
}
