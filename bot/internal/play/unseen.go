package play

import (
	"slices"

	"spiderbot/engine"
)

// sight says of each card in each column whether the player has seen it.
type sight [engine.Columns][]bool

func sightOf(v engine.View) (s sight) {
	for c, pile := range v.Columns {
		s[c] = append(make([]bool, pile.Hidden), slices.Repeat([]bool{true}, len(pile.Cards))...)
	}
	return s
}

// follow moves the marks as a step moved the cards. after is the table that it left.
func (s *sight) follow(step engine.Step, after engine.View) {
	from, to := step.Action.From, step.Action.To
	if step.Action.Kind == engine.Undo {
		// A run that comes back to the table counts as unseen.
		from, to = step.Undid.To, step.Undid.From
		s.resize(from, height(after.Columns[from])+step.Count)
	}
	kept := len(s[from]) - step.Count
	s[to] = append(s[to], s[from][kept:]...)
	s[from] = s[from][:kept]
	for c := range engine.Column(engine.Columns) {
		s.resize(c, height(after.Columns[c]))
	}
}

func height(p engine.Pile) int { return p.Hidden + len(p.Cards) }

func (s *sight) resize(c engine.Column, n int) {
	s[c] = append(s[c], make([]bool, max(n-len(s[c]), 0))...)[:n]
}

// hasSeen reports whether the player has seen a column's last n cards.
func (s *sight) hasSeen(c engine.Column, n int) bool {
	return !slices.Contains(s[c][max(len(s[c])-n, 0):], false)
}

// discreetly returns the refusal of a list without naming any card that only the
// list would have uncovered.
func (g *Session) discreetly(line engine.Line, refused *engine.LineError) error {
	rule := refused.Rule
	if len(rule.Run) == 0 { // It names no card.
		return refused
	}
	trial, err := engine.Replay(g.cards, g.Game.Log())
	if err != nil {
		return err
	}
	seen := sightOf(trial.View())
	for _, a := range line[:refused.Number-1] {
		step, err := trial.Apply(a, g.Policy().Rules)
		if err != nil {
			return err
		}
		seen.follow(step, trial.View())
	}
	if !seen.hasSeen(rule.Action.From, len(rule.Run)) || !seen.hasSeen(rule.Action.To, 1) {
		return &UnseenError{Number: refused.Number, Action: rule.Action}
	}
	if !seen.hasSeen(rule.Action.From, len(rule.Run)+1) {
		rule.Under = 0
	}
	return refused
}
