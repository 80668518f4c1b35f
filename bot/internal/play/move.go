package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"spiderbot/engine"
)

// MaxLog is the most actions that one game may have. A long game has 300.
const MaxLog = 5000

// longestThink is the most time that one action adds to a game's clock, so
// that a game left overnight did not take all night.
const longestThink = 3 * time.Minute

// Play plays one action from a board. A refusal by the rules is an *[engine.LineError].
func (s *Service) Play(ctx context.Context, who Actor, ref Ref, a engine.Action) (Game, error) {
	return s.change(ctx, who.about(ref.ID), at(ref), func(g *Session) error { return g.Play(engine.Line{a}) })
}

// PlayAhead plays actions that a front end has already shown, each as [Service.Play] would.
// A game that is not as ref says is returned unchanged, so a repeat does no harm.
//
// It stops at an action that is refused, and returns the game with that refusal. The actions
// before it are kept: otherwise a list could ask about a hidden card at no cost.
func (s *Service) PlayAhead(ctx context.Context, who Actor, ref Ref, line engine.Line) (game Game, refused, err error) {
	game, err = s.change(ctx, who.about(ref.ID), byID(ref.ID), func(g *Session) error {
		if refused = nil; !ref.Matches(g.Ref()) {
			return nil
		}
		for i := 0; i < len(line) && g.Row.Status == Playing; i++ {
			if g.Row.Revision >= MaxLog {
				refused = ErrLogFull
				return nil
			}
			err := g.Play(line[i : i+1])
			if _, illegal := errors.AsType[*engine.LineError](err); illegal {
				refused = err
				return nil
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return Game{}, nil, err
	}
	return game, refused, nil
}

// PlayTyped plays a list of actions on the [Service.Current] game, all or none.
// A refusal by the rules is an *[engine.LineError] or an *[UnseenError].
func (s *Service) PlayTyped(ctx context.Context, who Actor, line engine.Line) (Game, error) {
	return s.change(ctx, who, current, func(g *Session) error {
		if err := g.Txn.Once(); err != nil {
			return err
		}
		if g.Row.Status != Playing {
			return ErrOver
		}
		blind, err := g.firstBlind(line)
		if err != nil {
			return err
		}
		if blind != nil && blind.Ranked {
			return blind
		}
		err = g.Play(line)
		if refused, ok := errors.AsType[*engine.LineError](err); ok && blind != nil {
			return g.discreetly(line, refused)
		}
		return err
	})
}

// firstBlind finds the first action of a list whose legality depends on a card that
// the list itself uncovers. Since a refused list costs nothing, such lists
// could otherwise be used to ask what the hidden cards are.
func (g *Session) firstBlind(line engine.Line) (*UnseenError, error) {
	trial, err := engine.Replay(g.cards, g.Game.Log())
	if err != nil {
		return nil, err
	}
	var unseen engine.ColumnSet
	for i, a := range line {
		blind := a.Kind == engine.Move && (unseen.Has(a.From) || unseen.Has(a.To))
		if blind {
			return &UnseenError{Number: i + 1, Action: a, Ranked: g.Policy().Ranked}, nil
		}
		// Whether the next deal is legal can depend on this one emptying a column.
		risky := a.Kind == engine.DealRow && i+1 < len(line) && nearlyFinished(trial.View())
		step, refusal := trial.Apply(a, g.Policy().Rules)
		switch {
		case refusal != nil:
			return nil, nil //nolint:nilerr // Playing the list will report it.
		case risky:
			return &UnseenError{Number: i + 2, Action: line[i+1], Ranked: g.Policy().Ranked}, nil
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
// The game becomes relaxed, and stops ranking.
func (s *Service) DealUnrestricted(ctx context.Context, who Actor, ref Ref) (Game, error) {
	return s.change(ctx, who, at(ref), func(g *Session) error {
		rules := g.Policy().Rules
		if rules.UnrestrictedDeal = unfillable(g.Game.View()); rules.UnrestrictedDeal {
			if err := g.unrank(); err != nil {
				return err
			}
		}
		return g.playUnder(engine.Line{{Kind: engine.DealRow}}, rules)
	})
}

// GoUnranked ends a game's ranking as it stands. The game goes on, with no limit on hints.
func (s *Service) GoUnranked(ctx context.Context, who Actor, ref Ref) (Game, error) {
	return s.change(ctx, who, at(ref), (*Session).unrank)
}

func (g *Session) unrank() error {
	if err := g.referee.Before(Act{Type: Unrank}); err != nil {
		return err
	}
	return g.referee.After(Act{Type: Unrank})
}

// Finish plays the rest of a won endgame, if [Game.Finish] offers it.
func (s *Service) Finish(ctx context.Context, who Actor, ref Ref) (Game, error) {
	game, err := s.Game(ctx, who, ref.ID)
	if err != nil {
		return Game{}, err
	}
	if !ref.Matches(game.Ref) || len(game.Finish) == 0 {
		return Game{}, ErrStale
	}
	return s.change(ctx, who, at(ref), func(g *Session) error { return g.Play(game.Finish) })
}

// Play applies a player's actions and saves the game, with all that follows from that.
func (g *Session) Play(line engine.Line) error { return g.playUnder(line, g.Policy().Rules) }

// playUnder is Play under other rules than the policy's.
func (g *Session) playUnder(line engine.Line, rules engine.Rules) error {
	act := Act{Move, line}
	steps, err := g.Game.Play(line, rules)
	if err != nil {
		return err
	}
	if err := g.referee.Before(act); err != nil {
		return err
	}
	log := g.Game.Log()
	if len(log) > MaxLog {
		return ErrLogFull
	}
	g.followPlan(steps)
	row, now := &g.Row, g.Txn.Now
	row.Relaxed = row.Relaxed || slices.ContainsFunc(steps, func(s engine.Step) bool { return s.Relaxed })
	row.Log, row.Revision = log.String(), len(log)
	row.Score, row.Moves, row.Runs = g.Game.Score(), g.Game.Moves(), len(g.Game.View().Runs)
	row.PlayedFor += min(max(now.Sub(row.PlayedAt), 0), longestThink)
	row.PlayedAt = now
	if err := g.Txn.DB.SaveProgress(*row); err != nil {
		return err
	}
	if err := g.referee.After(act); err != nil || !g.Game.Won() {
		return err
	}
	return g.end(Won)
}
