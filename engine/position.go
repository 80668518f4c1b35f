package engine

import "slices"

// stack is one column with its hidden cards. Unused places stay zero, so that
// positions can be compared with ==.
type stack struct {
	cards        [TallestColumn]Card
	size, hidden uint8
}

func (s *stack) push(cards ...Card) { s.size += uint8(copy(s.cards[s.size:], cards)) }

func (s *stack) drop(n int) {
	s.size -= uint8(n)
	clear(s.cards[s.size:][:n])
}

func (s *stack) moveTo(to *stack, n int) {
	to.push(s.cards[int(s.size)-n : s.size]...)
	s.drop(n)
}

// pile shares memory with the stack.
func (s *stack) pile() Pile { return Pile{Hidden: int(s.hidden), Cards: s.cards[s.hidden:s.size]} }

// Position is a whole table, hidden cards included. It is a value: assigning it
// makes a copy, and == compares two tables.
type Position struct {
	columns   [Columns]stack
	stock     [Deals * Columns]Card // the last dealsLeft rows are still to come
	dealsLeft uint8
	runs      [RunsToWin]Suit
	finished  uint8
	suits     uint8 // its Difficulty
}

// Step is what an action did.
type Step struct {
	// Action is in its shortest form: Count is set only when part of a run
	// went into an empty column.
	Action    Action
	Card      Card      // the highest card that moved
	Count     int       // how many cards moved
	Turned    ColumnSet // where a card turned up
	Completed ColumnSet // where a finished run left the table
	Relaxed   bool      // the standard rules would have refused it
	Undid     Action    // for an undo, what was taken back; Card and Count are that action's
}

// Won reports whether all eight runs are finished.
func (p *Position) Won() bool { return p.finished == RunsToWin }

// View returns what a player can see. It shares no memory with the position.
func (p *Position) View() View {
	view := View{DealsLeft: int(p.dealsLeft), Runs: append([]Suit(nil), p.runs[:p.finished]...), Difficulty: Difficulty(p.suits)}
	shown := make([]Card, 0, Cards)
	for c := range p.columns {
		pile, start := p.columns[c].pile(), len(shown)
		shown = append(shown, pile.Cards...)
		view.Columns[c] = Pile{Hidden: pile.Hidden, Cards: slices.Clip(shown[start:])}
	}
	return view
}

// Apply plays a move or a deal. A refusal is a *[RuleError] and changes
// nothing. A position has no history: use a [Game] to undo.
func (p *Position) Apply(a Action, rules Rules) (Step, error) {
	step, refusal := p.apply(a, rules)
	if refusal != nil {
		return Step{}, refusal
	}
	return step, nil
}

func (p *Position) apply(a Action, rules Rules) (Step, *RuleError) {
	switch {
	case p.Won():
		return Step{}, &RuleError{Action: a, Violation: GameWon}
	case a.Kind == DealRow:
		return p.deal(rules)
	case a.Kind == Undo:
		return Step{}, &RuleError{Action: a, Violation: NothingToUndo}
	case a.Kind != Move || a.From >= Columns || a.To >= Columns:
		return Step{}, &RuleError{Action: a, Violation: BadAction}
	case a.From == a.To:
		return Step{}, &RuleError{Action: a, Violation: SameColumn}
	}
	return p.move(a)
}

func (p *Position) move(a Action) (Step, *RuleError) {
	from, to := p.columns[a.From].pile(), p.columns[a.To].pile()
	count, violation := fit(from, to, int(a.Count))
	if violation != 0 {
		run := from.Run()
		under := Pile{Cards: from.Cards[:len(from.Cards)-len(run)]}.Top()
		return Step{}, &RuleError{Action: a, Violation: violation, Run: slices.Clone(run), Target: to.Top(), Under: under}
	}
	if !to.Empty() || count == len(from.Run()) {
		a.Count = 0
	}
	step := Step{Action: a, Card: from.Cards[len(from.Cards)-count], Count: count}
	p.columns[a.From].moveTo(&p.columns[a.To], count)
	p.settle(a.From, &step)
	p.settle(a.To, &step)
	return step, nil
}

func (p *Position) deal(rules Rules) (Step, *RuleError) {
	a := Action{Kind: DealRow}
	if p.dealsLeft == 0 {
		return Step{}, &RuleError{Action: a, Violation: StockEmpty}
	}
	var empty ColumnSet
	for c := range Column(Columns) {
		if p.columns[c].size == 0 {
			empty = empty.With(c)
		}
	}
	if empty != 0 && !rules.UnrestrictedDeal {
		return Step{}, &RuleError{Action: a, Violation: EmptyColumns, Empty: empty}
	}
	step := Step{Action: a, Relaxed: empty != 0}
	for c, card := range p.undealt()[:Columns] {
		p.columns[c].push(card)
		p.settle(Column(c), &step)
	}
	p.dealsLeft--
	return step, nil
}

func (p *Position) undealt() []Card { return p.stock[len(p.stock)-int(p.dealsLeft)*Columns:] }

// settle takes a finished run off the column and turns up an uncovered card.
func (p *Position) settle(c Column, step *Step) {
	s := &p.columns[c]
	if run := s.pile().Run(); len(run) == RunLength {
		p.runs[p.finished] = run[0].Suit()
		p.finished++
		s.drop(RunLength)
		step.Completed = step.Completed.With(c)
	}
	if s.hidden > 0 && s.hidden == s.size {
		s.hidden--
		step.Turned = step.Turned.With(c)
	}
}

// revert takes back the latest step. It goes from right to left because a deal
// finishes runs from left to right.
func (p *Position) revert(step Step) {
	for c := Columns - 1; c >= 0; c-- {
		s := &p.columns[c]
		if step.Turned.Has(Column(c)) {
			s.hidden++
		}
		if step.Completed.Has(Column(c)) {
			p.finished--
			for rank := King; rank >= Ace; rank-- {
				s.push(NewCard(rank, p.runs[p.finished]))
			}
			p.runs[p.finished] = 0
		}
		if step.Action.Kind == DealRow {
			s.drop(1)
		}
	}
	if step.Action.Kind == DealRow {
		p.dealsLeft++
		return
	}
	p.columns[step.Action.To].moveTo(&p.columns[step.Action.From], step.Count)
}
