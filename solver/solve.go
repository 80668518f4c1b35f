package solver

import (
	"context"
	"errors"
	"fmt"

	"spiderbot/engine"
)

// Verdict is what a search found out about a position.
type Verdict uint8

// The verdicts.
const (
	Unknown    Verdict = iota // the search gave up; the position may still be winnable
	Won                       // a winning line was found
	Impossible                // it is proven that no legal continuation wins
)

// String returns unknown, won or impossible.
func (v Verdict) String() string {
	switch v {
	case Won:
		return "won"
	case Impossible:
		return "impossible"
	default:
		return "unknown"
	}
}

// Effort says how hard to look.
type Effort uint8

// The efforts.
const (
	Fast Effort = iota // stop at the first win; at most 64 MB
	Best               // try harder for a win, and then for a shorter one; at most 1 GB
)

// FastNodes is the default budget of [Fast]. Spending all of it takes about
// four seconds on one core; a typical deal is won with under a hundredth of it.
// With three deals left or fewer, a search gives up before it has spent it all.
const FastNodes int64 = 4_000_000

// The default budget of [Best] is in two parts, so that only a hard deal takes long.
const (
	bestNodes    int64 = 30_000_000 // for a first win
	shortenNodes int64 = 7_000_000  // then for a shorter one, if so many are left
)

// Options says how to search. The zero value is a fast search under the
// standard rules.
type Options struct {
	Effort Effort
	Rules  engine.Rules
	Nodes  int64 // the most tables to look at; 0 means the effort's default
	// Pause, if set, is called about once a millisecond. It may block, to leave
	// the processor to more urgent work, and has no bearing on the result.
	Pause func()
}

// Result is the outcome of a search.
type Result struct {
	Verdict Verdict
	Line    engine.Line // when Won: each action in its shortest form, as in [engine.Step]
	Nodes   int64       // how much of the budget was spent
}

// Solve looks for a way to win from p, seeing the hidden cards and the stock.
// The same position and options always give the same result. A line is replayed
// on the engine before it is returned. The error is the context's, or reports a
// line that failed that replay.
func Solve(ctx context.Context, p engine.Position, o Options) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if p.Won() {
		return Result{Verdict: Won}, nil
	}
	spending := budget{ctx: ctx, pause: o.Pause, limit: o.Nodes}
	if o.Nodes <= 0 {
		spending.limit = FastNodes
		if o.Effort == Best {
			spending.limit = bestNodes
		}
	}
	s := newSearch(&p, o.Rules, &spending)
	if o.Effort == Best {
		if locked(&s.start, &s.rows) {
			return Result{Verdict: Impossible}, nil
		}
		s.limits = bestLimits
	}
	verdict, line := s.firstWin()
	if verdict == Won && o.Effort == Best {
		if o.Nodes <= 0 {
			spending.limit = min(spending.limit, spending.spent+shortenNodes)
		}
		line = s.shorten(line)
	}
	result := Result{Nodes: spending.spent}
	if spending.err != nil {
		return result, spending.err
	}
	if verdict == Won {
		var err error
		if result.Line, err = replay(p, line, o.Rules); err != nil {
			return result, err
		}
	}
	result.Verdict = verdict
	return result, nil
}

// replay checks on the engine that the moves win, and returns them in their
// shortest form.
func replay(p engine.Position, moves engine.Line, rules engine.Rules) (engine.Line, error) {
	line := make(engine.Line, len(moves))
	for i, m := range moves {
		step, err := p.Apply(m, rules)
		if err != nil {
			return nil, fmt.Errorf("the solver's line fails at move %d: %w", i+1, err)
		}
		line[i] = step.Action
	}
	if !p.Won() {
		return nil, errors.New("the solver's line does not win")
	}
	return line, nil
}
