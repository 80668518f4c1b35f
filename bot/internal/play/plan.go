package play

import (
	"context"
	"slices"
	"strings"

	"spiderbot/engine"
	"spiderbot/solver"
)

// Plan is a hint with all of its moves, and the facts that tell it from the others.
type Plan = solver.Plan

// Hints returns up to five hints, best first, worked out from the visible cards
// alone. A plan that the player has begun comes first. They cost no points, and
// count once in each position. On a ranked attempt a whole plan counts once, and
// one that has used up its allowance gets [ErrNoHintsLeft].
func (s *Service) Hints(ctx context.Context, who Actor, ref Ref) (Game, []Plan, error) {
	var view engine.View
	var rules engine.Rules
	var rest engine.Line
	err := s.Read(ctx, who, func(t *Txn) error {
		g, err := at(ref)(t)
		if err != nil {
			return err
		}
		view, rules, rest = g.Game.View(), g.Policy().Rules, storedPlan(g.Row.PlanRest)
		return g.mayHint()
	})
	if err != nil {
		return Game{}, nil, err
	}
	plans, err := s.plans(ctx, who, view, rules, rest)
	if err != nil {
		return Game{}, nil, err
	}
	game, err := s.change(ctx, who, at(ref), func(g *Session) error {
		if len(plans) == 0 {
			return nil
		}
		if g.onlyCarriesOn() {
			plans = plans[:1]
		}
		if err := g.countHint(); err != nil {
			return err
		}
		return g.keepPlans(plans)
	})
	if err != nil { // Hints that were not counted must not be shown.
		return Game{}, nil, err
	}
	if game.Difficulty == engine.Beginner { // With one suit, every move keeps to it.
		plans = slices.Clone(plans)
		for i := range plans {
			plans[i].Details &^= solver.KeepsSuit
		}
	}
	return game, plans, nil
}

// hintQuestion is all that a list of hints depends on.
type hintQuestion struct {
	table, runs, rest string
	rules             engine.Rules
}

// plans asks the solver, unless it has just answered the same question: a player
// who steps through the hints asks it once for each.
func (s *Service) plans(ctx context.Context, who Actor, view engine.View, rules engine.Rules, rest engine.Line) ([]Plan, error) {
	question := hintQuestion{string(tableBytes(view)), string(view.Runs), rest.String(), rules}
	if plans, known := s.recentHints.Get(question); known {
		return plans, nil
	}
	var plans []Plan
	err := s.InTurn(ctx, who, func() error {
		plans = solver.Plans(view, rules, rest)
		s.recentHints.Add(question, plans)
		return nil
	})
	return plans, err
}

// PlayPlan plays the whole of a hint that was shown on this table, counted from 0. If
// none has been, it plays the rest of the plan that the player is following.
func (s *Service) PlayPlan(ctx context.Context, who Actor, ref Ref, hint int) (Game, error) {
	return s.change(ctx, who, at(ref), func(g *Session) error {
		line := g.shownPlan(hint)
		if g.Row.PlansShown == "" {
			line = storedPlan(g.Row.PlanRest)
		}
		if len(line) == 0 {
			return ErrStale
		}
		return g.Play(line)
	})
}

// shownPlan returns the moves of a hint that was shown on this table, or none.
func (g *Session) shownPlan(hint int) engine.Line {
	if shown := strings.Split(g.Row.PlansShown, "\n"); hint < len(shown) {
		return storedPlan(shown[hint])
	}
	return nil
}

// storedPlan reads a plan. A damaged one is no plan, since the game can do without.
func storedPlan(text string) engine.Line {
	line, _ := engine.ParseLine(text)
	return line
}

func (g *Session) keepPlans(plans []Plan) error {
	lines := make([]string, len(plans))
	for i, p := range plans {
		lines[i] = p.Line.String()
	}
	shown := strings.Join(lines, "\n")
	if shown == g.Row.PlansShown {
		return nil
	}
	g.Row.PlansShown = shown
	return g.Txn.DB.SaveProgress(g.Row)
}

// followPlan keeps the rest of the plan that the steps begin, if there is one.
func (g *Session) followPlan(steps []engine.Step) {
	known := g.Row.PlanRest + "\n" + g.Row.PlansShown
	g.Row.PlanRest, g.Row.PlansShown = "", ""
	for text := range strings.Lines(known) {
		line := storedPlan(text)
		if len(steps) > 0 && len(line) >= len(steps) &&
			slices.EqualFunc(line[:len(steps)], steps, func(a engine.Action, s engine.Step) bool { return a == s.Action }) {
			g.Row.PlanRest = line[len(steps):].String()
			return
		}
	}
}
