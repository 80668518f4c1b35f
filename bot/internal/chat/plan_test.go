package chat

import (
	"slices"
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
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

func (p *player) takesHint(place int) *player {
	p.t.Helper()
	return p.got(p.user.Press(p.sees, p.sees.Rows[2].Buttons[place].ID))
}

func TestTheNextHintCarriesOnALowerPlan(t *testing.T) {
	p := newRig(t).player("one")
	number, opening, plan := longPlan(t, 2)
	p.shuffle(number).types(opening.String()).press("Hint").reads("(" + say.In().Action(plan.Line[0]) + ", " + say.In().Action(plan.Line[1]))
	p.takesHint(2).restart()
	for _, a := range plan.Line[1:] {
		equal(p, "move", p.press("Hint").takesHint(0).game().Last.Action, a)
	}
}

func TestOneButtonPlaysTheWholePlan(t *testing.T) {
	p := newRig(t).player("one")
	number, opening, plan := longPlan(t, 0)
	shown := p.shuffle(number).types(opening.String()).press("Hint").sees
	equal(p, "moves", p.press("Do plan").figure("Moves"), opening.CardMoves()+len(plan.Line))
	p.looking(shown).press("Do plan").reads("out of date")
}

func TestOnARankedAttemptAPlanIsOneHint(t *testing.T) {
	r := newRig(t)
	number, opening, plan := longPlan(t, 1)
	deal, line := easy(t, number)
	r.plant(0, deal, line)
	r.admin().setUp(discordtest.Int("hints", 1))
	p := r.player("one").run("spider daily").rush(opening).run("spider hint").takesHint(1)
	for _, a := range plan.Line[1:] {
		equal(p, "move", p.press("Hint").readsNo("**2.**").takesHint(0).game().Last.Action, a)
	}
	equal(p, "hints", p.game().Hints, 1)
	p.press("Hint").reads("no hints left")
}

func TestNoTwoReasonsReadTheSame(t *testing.T) {
	t.Parallel()
	deal, err := engine.Numbered(engine.Intermediate, 1)
	must(t, err)
	game := engine.NewGame(deal.Position())
	for range 120 {
		plans := solver.Plans(game.View(), engine.Rules{}, nil)
		if len(plans) == 0 {
			return
		}
		var reasons []string
		for _, plan := range plans {
			plan.Line = nil // Its moves would tell any two apart.
			_, reason, _ := strings.Cut(say.In().Hints([]play.Plan{plan}, play.Game{}), ": ")
			if slices.Contains(reasons, reason) || strings.Contains(reason, "column  ") {
				t.Fatalf("after %s, %q is among %q", game.Log(), reason, reasons)
			}
			reasons = append(reasons, reason)
		}
		_, err := game.Apply(plans[0].Action, engine.Rules{})
		must(t, err)
	}
}
