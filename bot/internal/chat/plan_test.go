package chat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/engine"
	"spiderbot/solver"
)

// longPlan finds a position in which the hint at that place has several moves.
func longPlan(t *testing.T, place int) (number int, opening engine.Line, plan play.Plan) {
	number, opening, _ = reach(t, func(v engine.View) bool {
		plans := solver.Plans(v, engine.Rules{}, nil)
		if len(plans) > place {
			plan = plans[place]
		}
		return len(plan.Line) > 1
	})
	return number, opening, plan
}

// showsHint steps on from the first hint to the one at that place.
func (p *player) showsHint(place int) *player {
	p.t.Helper()
	return p.press(slices.Repeat([]string{"Hint"}, place)...)
}

// marked returns the labels of the green moves, once each.
func (p *player) marked() (labels []string) {
	for _, b := range p.sees.Buttons() {
		if b.Style == int(discord.Success) && strings.Contains(b.Label, "→") && !slices.Contains(labels, b.Label) {
			labels = append(labels, b.Label)
		}
	}
	return labels
}

// follows checks that a move is the one that is marked, and plays it.
func (p *player) follows(move engine.Action) *player {
	p.t.Helper()
	label := say.In().Action(move)
	equal(p, "marked", p.marked(), []string{label})
	return p.press(label)
}

func TestHintStepsThroughEveryHintAtTheCostOfOne(t *testing.T) {
	r := newRig(t)
	number, opening, _ := longPlan(t, 2)
	deal, line := easy(t, number)
	r.plant(0, deal, line)
	r.admin().setUp(discordtest.Int("hints", 1))
	p := r.player("one").run("spider daily").rush(opening).run("spider hint")
	g := p.game()
	plans := solver.Plans(g.View, engine.Rules{}, nil)
	for i, plan := range append(plans, plans[0]) {
		plan.Details &^= solver.KeepsSuit // With one suit, that goes without saying.
		equal(p, "reasons shown", strings.Count(p.reads(say.In().Hint(g.Board, plan)).sees.Content, "💡"), 1)
		equal(p, "marked", p.marked(), []string{say.In().Action(plan.Action)})
		equal(p, "hints in the third row", len(p.sees.Rows[2].Buttons), len(plans))
		p.press(fmt.Sprintf("Hint %d/%d", i%len(plans)+1, len(plans)))
	}
	equal(p, "hints counted", p.game().Hints, 1)
}

func TestAFollowedPlanStaysMarkedUntilItIsLeft(t *testing.T) {
	p := newRig(t).player("one")
	number, opening, plan := longPlan(t, 2)
	p.shuffle(number).types(opening.String()).press("Hint").showsHint(2).follows(plan.Line[0]).restart()
	equal(p, "marked under Hint", p.looking(p.sees).press("Hint").marked(), []string{say.In().Action(plan.Line[1])})
	p.run("spider resume")
	for _, a := range plan.Line[1:] {
		p.follows(a)
	}
	equal(p, "marked at its end", p.marked(), nil)

	p = p.player("two").shuffle(number).types(opening.String()).press("Hint").showsHint(2).follows(plan.Line[0])
	equal(p, "marked after Undo", p.press("Undo").marked(), nil)
}

func TestOneButtonPlaysTheWholePlan(t *testing.T) {
	p := newRig(t).player("one")
	number, opening, plan := longPlan(t, 0)
	shown := p.shuffle(number).types(opening.String()).press("Hint").sees
	equal(p, "moves", p.press("Do plan").figure("Moves"), opening.CardMoves()+len(plan.Line))
	p.looking(shown).press("Do plan").reads("out of date")

	number, opening, plan = longPlan(t, 2)
	p = p.player("two").shuffle(number).types(opening.String()).press("Hint").showsHint(2).press("Do plan")
	equal(p, "the end of a lower plan", p.game().Last.Action, plan.Line[len(plan.Line)-1])
}

func TestOnARankedAttemptAPlanIsOneHint(t *testing.T) {
	r := newRig(t)
	number, opening, plan := longPlan(t, 1)
	deal, line := easy(t, number)
	r.plant(0, deal, line)
	r.admin().setUp(discordtest.Int("hints", 1))
	p := r.player("one").run("spider daily").rush(opening).run("spider hint").showsHint(1).follows(plan.Line[0])
	for _, a := range plan.Line[1:] {
		equal(p, "the way to other hints", p.press("Hint").button("Hint").Label, "Hint (0)")
		p.follows(a)
	}
	equal(p, "hints", p.game().Hints, 1)
	p.press("Hint").reads("no hints left")
}

func TestDealDoesNotAskAfterAHintToDeal(t *testing.T) {
	p := newRig(t).player("one").deals(engine.Intermediate, 28761).types("fe hj ib ic ij gj cg cb ib cb cd")
	p.press("Hint").reads("Deal now:").press("Deal").reads("Dealt a row")
}

func TestAPlanNamesTheColumnThatEndsUpEmpty(t *testing.T) {
	p := newRig(t).player("one").deals(engine.Advanced, 104).types("ib ih ca jg da jd ja jc jc ij ij if jf hi hf af aj ij hd")
	var reasons string
	for range 5 {
		reasons += p.press("Hint").readsNo("empty column i").sees.Content
	}
	p.looking(discordtest.Message{Content: reasons}).reads("empty column j")
}
