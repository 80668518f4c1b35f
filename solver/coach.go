package solver

import (
	"errors"
	"math"

	"spiderbot/engine"
)

// coachTables is how many tables a [Coach] looks at with full care: about four seconds' work.
const coachTables = 9_000_000

// Coach weighs the decisions of one game, from the visible cards alone.
//
// Hints plan afresh after every move, which can take seconds on a table with many empty
// columns. So once a coach has spent its budget, it takes their first plan as a whole.
type Coach struct {
	Rules engine.Rules
	// GoOn is called every few milliseconds. It may block, and its error ends the work.
	GoOn func() error

	tables int
}

// Choice is a way to play up to the next new card, or as far as the game goes.
type Choice struct {
	Line engine.Line
	// Chance is how likely first hints are to win after Line, before the cards that it
	// brings are seen. It is 1 for a win, 0 if they find no way on, and otherwise between.
	Chance float64
}

// Hinted returns what first hints play from v.
func (c *Coach) Hinted(v engine.View) (Choice, error) {
	p, t := plannerFor(&v, c.Rules)
	defer planners.Put(p)
	return c.follow(p, &t)
}

// Weigh returns the chance that a line from v leaves, and the best choice there: that
// of the hints, or the line itself. Only its last action may turn up a card or deal.
func (c *Coach) Weigh(v engine.View, played engine.Line) (chance float64, best Choice, err error) {
	p, t := plannerFor(&v, c.Rules)
	defer planners.Put(p)
	line, ok := t.readChoice(played, c.Rules)
	if !ok {
		return 0, best, errors.New("the line is not one decision")
	}
	end := t.after(cardMoves(line)...)
	if !end.hasTurned() && !end.won() && len(cardMoves(line)) == len(line) {
		// The line stops short of a new card, and is worth what it leaves to be done.
		rest, err := c.follow(p, &end)
		if chance = rest.Chance; err != nil {
			return 0, best, err
		}
	} else if chance = p.chanceAfter(&t, line); chance == 1 || chance > 0 && p.looksBest(&t, &end) {
		c.tables += p.takeWork()
		return chance, Choice{played, chance}, c.GoOn()
	}
	if best, err = c.follow(p, &t); best.Chance <= chance {
		best = Choice{played, chance}
	} else if end.hasTurned() {
		chance = softened(chance, best.Chance, lossShares[p.level])
	}
	return chance, best, err
}

// The estimate is fitted to the hints' own tables, and is too hard on a card that is turned up on an
// untidier one. So only this share of such a loss in log odds counts. It keeps the mean luck of
// BenchmarkCareless near zero.
var lossShares = [levels]float64{oneSuit: 0.55, twoSuits: 0.75, moreSuits: 1}

// softened returns a chance with only a share of its loss against the best.
func softened(chance, best, share float64) float64 {
	if chance == 0 || best == 1 {
		return chance
	}
	odds := math.Pow(chance/(1-chance), share) * math.Pow(best/(1-best), 1-share)
	return min(odds/(1+odds), best)
}

// follow plays first hints from start.
func (c *Coach) follow(p *planner, start *table) (Choice, error) {
	var line []move
	for t := *start; !t.hasTurned() && len(cardMoves(line)) == len(line); {
		if err := c.GoOn(); err != nil {
			return Choice{}, err
		}
		if c.tables += p.takeWork(); c.tables > coachTables && !t.won() {
			line = append(line, p.propose(&t)...)
			break
		}
		ahead := p.best(&t)
		if len(ahead) == 0 {
			break
		}
		if line = append(line, ahead[0]); !ahead[0].isDeal() {
			t.play(ahead[0])
		}
	}
	return Choice{start.spell(line), p.chanceAfter(start, line)}, nil
}

// looksBest reports whether the network alone finds no plan from t that ends better
// than at end. That is many times quicker to tell than what the hints play.
func (p *planner) looksBest(t, end *table) bool {
	rivals, _ := p.shortlist(t, true)
	if len(rivals) == 0 {
		return true
	}
	rival := t.after(cardMoves(rivals[0].line)...)
	return rival.hasTurned() == end.hasTurned() && p.judge.worth(end, !end.hasTurned()) >= p.judge.worth(&rival, !end.hasTurned())
}

// takeWork returns how many tables the planner has looked at since it was shown its view, or was last asked.
func (p *planner) takeWork() int {
	work := p.work + p.ahead.quick.work
	p.work, p.ahead.quick.work = 0, 0
	return work
}

// readChoice turns a line into moves. It reports false unless each is legal, and
// only the last turns up a card or deals.
func (t *table) readChoice(line engine.Line, rules engine.Rules) (moves []move, ok bool) {
	now := *t
	for i, a := range line {
		if now.hasTurned() {
			return nil, false
		}
		if a.Kind == engine.DealRow {
			return append(moves, move{}), i == len(line)-1 && now.canDeal(rules)
		}
		m, ok := now.resolve(a)
		if !ok {
			return nil, false
		}
		now.play(m)
		moves = append(moves, m)
	}
	return moves, true
}
