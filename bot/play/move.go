package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"spiderbot/engine"
)

// longestThink is the most time that one action adds to a game's clock, so
// that a game left overnight did not take all night.
const longestThink = 3 * time.Minute

// Play plays one action from a board. A refusal by the rules is an *[engine.LineError].
func (s *Service) Play(ctx context.Context, who Actor, ref Ref, a engine.Action) (Game, error) {
	return s.onGame(ctx, who, at(ref), func(g *session) error { return g.play(engine.Line{a}, g.policy().rules) })
}

// PlayTyped plays a list of actions on the [Service.Current] game, all or none.
// A refusal by the rules is an *[engine.LineError] or an *[UnseenError].
func (s *Service) PlayTyped(ctx context.Context, who Actor, line engine.Line) (Game, error) {
	return s.onGame(ctx, who, (*txn).current, func(g *session) error {
		if err := g.once(); err != nil {
			return err
		}
		if g.row.Status != Playing {
			return ErrOver
		}
		blind, err := g.firstBlind(line)
		if err != nil {
			return err
		}
		if blind != nil && blind.Ranked {
			return blind
		}
		err = g.play(line, g.policy().rules)
		if refused, ok := errors.AsType[*engine.LineError](err); ok && blind != nil {
			return g.discreetly(line, refused)
		}
		return err
	})
}

// firstBlind finds the first action of a list whose fate hangs on a card that
// the list itself uncovers. Since a refused list costs nothing, such lists
// could otherwise be used to ask what the hidden cards are.
func (g *session) firstBlind(line engine.Line) (*UnseenError, error) {
	trial, err := engine.Replay(g.cards, g.game.Log())
	if err != nil {
		return nil, err
	}
	var unseen engine.ColumnSet
	for i, a := range line {
		blind := a.Kind == engine.Move && (unseen.Has(a.From) || unseen.Has(a.To))
		if blind {
			return &UnseenError{Place: i + 1, Action: a, Ranked: g.policy().ranked}, nil
		}
		// Whether the next deal is legal can hang on this one emptying a column.
		risky := a.Kind == engine.DealRow && i+1 < len(line) && nearlyFinished(trial.View())
		step, refusal := trial.Apply(a, g.policy().rules)
		switch {
		case refusal != nil:
			return nil, nil //nolint:nilerr // Playing the list will report it.
		case risky:
			return &UnseenError{Place: i + 2, Action: line[i+1], Ranked: g.policy().ranked}, nil
		case a.Kind == engine.DealRow:
			unseen = 1<<engine.Columns - 1
		}
		unseen |= step.Turned
	}
	return nil, nil
}

// nearlyFinished reports whether the stock alone might empty a column.
func nearlyFinished(v engine.View) bool {
	return slices.ContainsFunc(v.Columns[:], func(p engine.Pile) bool {
		return p.Hidden == 0 && len(p.Cards)+v.DealsLeft >= engine.RunLength &&
			p.Cards[0].Rank() == engine.King && len(p.Run()) == len(p.Cards)
	})
}

// DealUnrestricted makes one Unrestricted Deal in a game that is [Game.Unfillable].
// The game becomes relaxed, and a ranked entry freezes as it stands.
func (s *Service) DealUnrestricted(ctx context.Context, who Actor, ref Ref) (Game, error) {
	return s.onGame(ctx, who, at(ref), func(g *session) error {
		rules := g.policy().rules
		if rules.UnrestrictedDeal = unfillable(g.game.View()); rules.UnrestrictedDeal {
			if err := g.closeEntry(true); err != nil {
				return err
			}
		}
		return g.play(engine.Line{{Kind: engine.DealRow}}, rules)
	})
}

// Finish plays the rest of a won endgame, if [Game.Finish] offers it.
func (s *Service) Finish(ctx context.Context, who Actor, ref Ref) (Game, error) {
	game, err := s.Game(ctx, who, ref.ID)
	if err != nil {
		return Game{}, err
	}
	if game.Ref != ref || len(game.Finish) == 0 {
		return Game{}, ErrStale
	}
	return s.onGame(ctx, who, at(ref), func(g *session) error { return g.play(game.Finish, g.policy().rules) })
}

// play applies a player's own actions and saves the game.
func (g *session) play(line engine.Line, rules engine.Rules) error {
	steps, err := g.game.Play(line, rules)
	if err != nil {
		return err
	}
	if g.table != nil {
		if err := g.takeTurn(line); err != nil {
			return err
		}
	}
	g.row.Relaxed = g.row.Relaxed || slices.ContainsFunc(steps, func(s engine.Step) bool { return s.Relaxed })
	g.followPlan(steps)
	return g.save()
}

// save stores the game after its log has grown, with all that follows from that.
func (g *session) save() error {
	log := g.game.Log()
	if len(log) > MaxLog {
		return ErrLogFull
	}
	row := &g.row
	row.Log, row.Revision = log.String(), len(log)
	row.Score, row.Moves, row.Runs = g.game.Score(), g.game.Moves(), len(g.game.View().Runs)
	row.PlayedFor += min(max(g.now.Sub(row.PlayedAt), 0), longestThink)
	row.PlayedAt = g.now
	if err := g.SaveProgress(*row); err != nil {
		return err
	}
	if g.policy().keepsStreak {
		if err := g.countDay(g.contest); err != nil {
			return err
		}
	}
	if err := g.followEntry(); err != nil || !g.game.Won() {
		return err
	}
	return g.end(Won)
}
