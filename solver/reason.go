package solver

import (
	"math/bits"
	"slices"

	"spiderbot/engine"
)

// promise cuts a line down to the moves that its first move is for, and names
// their goal. That is the first gain which needs the move. Failing that it is a
// deal which the move makes way for, a sequence which it lets be built, or what
// the move does by itself.
func (t *table) promise(line []move, rules engine.Rules) ([]move, Hint) {
	if line[0].isDeal() {
		return line[:1], Hint{Action: line[0].action(), Goal: DealRow}
	}
	moves := cardMoves(line)
	n := t.firstGain(moves)
	if n == 0 && len(moves) < len(line) && t.top[moves[0].to] == 0 && !rules.UnrestrictedDeal {
		moves = moves[:t.lastFill(moves)]
		return moves, t.outcome(moves, everyGoal, rules)
	}
	owed := t.owedToFirst(moves)
	for i := 0; n == 0 && i < len(moves); i++ {
		if before := t.after(moves[:i]...); before.builds(moves[i]) && owed[i].has(before.landing(moves[i]).Goal) {
			n = i + 1
		}
	}
	n = max(n, 1)
	return moves[:n], t.outcome(moves[:n], owed[n-1], rules)
}

// firstGain counts the moves up to the first gain that needs the first of them,
// or returns 0. A join or an empty column that only makes up for an earlier move
// is no gain.
func (t *table) firstGain(moves []move) int {
	now := *t
	for i, owed := range t.owedToFirst(moves) {
		now.play(moves[i])
		if owed.has(FinishRun) || owed.has(TurnCard) ||
			owed.has(EmptyColumn) && now.gapCount() > t.gapCount() ||
			owed.has(JoinSuit) && now.pieceCount() < t.pieceCount() {
			return i + 1
		}
	}
	return 0
}

// goalSet has a bit for each goal.
type goalSet uint8

const everyGoal = ^goalSet(0)

func (s goalSet) has(g Goal) bool { return s>>g&1 != 0 }

// owedToFirst returns the goals that each move reaches, and would not reach if
// the first move were left out.
func (t *table) owedToFirst(moves []move) []goalSet {
	owed, with, without := make([]goalSet, len(moves)), *t, *t
	for i, m := range moves {
		owed[i] = with.effects(m)
		if twin, ok := without.resolve(with.shortest(m)); ok && i > 0 && without.cardsOf(twin).Card == with.cardsOf(m).Card {
			owed[i] &^= without.effects(twin)
			without.play(twin)
		}
		with.play(m)
	}
	return owed
}

// effects returns the goals that a move reaches.
func (t *table) effects(m move) goalSet {
	set := goalSet(1)<<t.describe(m).Goal | 1<<t.landing(m).Goal
	if t.under(m.from, m.count) == faceDown {
		set |= 1 << TurnCard
	}
	return set
}

// lastFill counts the moves up to the last one into an empty column.
func (t *table) lastFill(moves []move) (n int) {
	after := *t
	for i, m := range moves {
		if after.top[m.to] == 0 {
			n = i + 1
		}
		after.play(m)
	}
	return n
}

// builds reports whether a move puts cards on a card that they fit, and not
// merely from another such card.
func (t *table) builds(m move) bool { return t.top[m.to] != 0 && !t.shuffles(m) }

func (t *table) gapCount() int { return bits.OnesCount16(t.gaps()) }

// after returns the table that some card moves lead to.
func (t *table) after(moves ...move) table {
	after := *t
	for _, m := range moves {
		after.play(m)
	}
	return after
}

// outcome is the hint to play some card moves for what the last of them does,
// as far as that is among the goals that may be claimed.
func (t *table) outcome(moves []move, claimed goalSet, rules engine.Rules) Hint {
	last := moves[len(moves)-1]
	before := t.after(moves[:len(moves)-1]...)
	end := before.after(last)
	hint := before.describe(last)
	switch {
	case claimed.has(hint.Goal) && hint.Goal != EmptyColumn:
	case claimed.has(hint.Goal) && end.gapCount() > t.gapCount():
		if t.top[last.from] == 0 { // The last move only clears a column that the plan had borrowed.
			hint.Column = engine.Column(bits.TrailingZeros16(end.gaps() &^ t.gaps()))
		}
	case claimed.has(TurnCard) && before.effects(last).has(TurnCard):
		hint = Hint{Goal: TurnCard, Column: engine.Column(last.from)}
	default:
		hint = before.landing(last)
	}
	letsDeal := end.canDeal(rules) && !t.canDeal(rules)
	lengthens := before.joins(last) && end.run[last.to] > before.run[last.from]
	idle := hint.Goal == FillGap && !letsDeal || before.shuffles(last) && !lengthens
	if idle && before.size(last.from) > last.count {
		hint = Hint{Goal: FreeCard, Column: engine.Column(last.from)}
	}
	hint.Action, hint.Moves = t.shortest(moves[0]), len(moves)
	return hint
}

// spell returns a line as actions in their shortest form.
func (t *table) spell(line []move) engine.Line {
	actions, after := make(engine.Line, 0, len(line)), *t
	for _, m := range cardMoves(line) {
		actions = append(actions, after.shortest(m))
		after.play(m)
	}
	if slices.ContainsFunc(line, move.isDeal) {
		actions = append(actions, move{}.action())
	}
	return actions
}

// describe says what a move does by itself.
func (t *table) describe(m move) Hint {
	hint := t.landing(m)
	switch below := t.under(m.from, m.count); {
	case t.completes(m):
		hint.Goal = FinishRun
	case below == faceDown:
		hint = Hint{Goal: TurnCard, Column: engine.Column(m.from)}
	case below == 0 && t.top[m.to] != 0:
		hint = Hint{Goal: EmptyColumn, Column: engine.Column(m.from)}
	}
	hint.Action, hint.Moves = t.shortest(m), 1
	return hint
}

// landing describes a move by what it lands on.
func (t *table) landing(m move) Hint {
	hint := Hint{Goal: BuildSequence, Column: engine.Column(m.to)}
	switch {
	case t.top[m.to] == 0:
		hint.Goal = FillGap
	case t.joins(m):
		hint.Goal, hint.Suit = JoinSuit, t.top[m.to].Suit()
	}
	return hint
}
