package solver

import (
	"slices"

	"spiderbot/engine"
)

// Goal is what a hinted move is for.
type Goal uint8

// The goals. The first four are gains, weightiest first.
const (
	FinishRun     Goal = iota // a King-to-Ace run leaves the table
	TurnCard                  // a hidden card turns up
	EmptyColumn               // a column is emptied
	JoinSuit                  // cards land on the next card of their own suit
	BuildSequence             // cards land on the next rank in another suit
	FillGap                   // the last empty column is filled, in order to deal
	DealRow                   // the hint is to deal
	FreeCard                  // a face-up card is uncovered; given only when no other goal is true
)

// Hint is a move worth making, and why.
type Hint struct {
	Action engine.Action
	Goal   Goal
	Column engine.Column // the column emptied, turned, filled or uncovered; else the one built on
	Suit   engine.Suit   // for FinishRun and JoinSuit
	Moves  int           // card moves until the goal is reached: 1 when this move does it, 0 for a deal
}

// others returns the best line for each first move on t that is better than
// doing nothing and needs that move, best first.
func (p *planner) others(t *table) (lines [][]move) {
	rivals, endings := p.shortlist(t, false)
	if !t.open() {
		p.proposals[t.key(true)] = p.choose(rivals) // which saves scouting again
	}
	var firsts []int32
	for _, end := range endings {
		if end.spot == 0 {
			break
		}
		first := p.spots[end.spot].first
		if slices.Contains(firsts, first) {
			continue
		}
		firsts = append(firsts, first)
		if line := p.line(end.spot); len(line) > 0 && !line[0].isDeal() && p.needsFirstMove(cardMoves(line)) {
			lines = append(lines, line)
		}
	}
	return lines
}

// cardMoves returns a line without the deal that it may end in.
func cardMoves(line []move) []move {
	if i := slices.IndexFunc(line, move.isDeal); i >= 0 {
		return line[:i]
	}
	return line
}

// needsFirstMove reports whether the plan would fail, or end worse, without its
// first move. A shuffle followed by a good plan is still better than nothing,
// and this keeps it out of the hints.
func (p *planner) needsFirstMove(plan []move) bool {
	with, without := p.spots[0].table, p.spots[0].table
	with.play(plan[0])
	for _, m := range plan[1:] {
		if p.ends(&without) || !without.allows(m) {
			return true
		}
		with.play(m)
		without.play(m)
	}
	return p.value(&with, p.spots[0].effortOf(plan[0])) < p.value(&without, 0)
}

// allows reports whether a card move is legal.
func (t *table) allows(m move) bool {
	return m.from != m.to && m.count <= t.run[m.from] &&
		(t.top[m.to] == 0 || t.top[m.to].Rank() == t.top[m.from].Rank()+engine.Rank(m.count))
}
