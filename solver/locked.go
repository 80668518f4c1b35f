package solver

import "spiderbot/engine"

// locked reports whether no column can ever be emptied, which proves that there is
// no win, however many tables can be reached. For example, every column may hold a
// King or a Five, with all the Sixes beneath them.
//
// It digs the columns under rules more generous than the real ones: the whole stock
// is exposed at once, a card stays exposed for good, and any number of cards can go
// on it. Until a column is empty, real play can move no card that these rules cannot.
func locked(t *table, rows *stock) bool {
	const wholeSuit = (1<<engine.RunLength - 1) << engine.Ace
	var exposed [4]uint16 // for each suit, a bit for each rank
	expose := func(card engine.Card) { exposed[card.Suit()] |= 1 << card.Rank() }
	canLeave := func(card engine.Card) bool {
		if card.Rank() == engine.King {
			return exposed[card.Suit()] == wholeSuit // in a finished run
		}
		return (exposed[0]|exposed[1]|exposed[2]|exposed[3])>>(card.Rank()+1)&1 == 1
	}
	for _, r := range rows[1 : t.deals+1] {
		for _, card := range r {
			expose(card)
		}
	}
	var left [columns]uint8
	for c := range uint8(columns) {
		if left[c] = t.size(c); left[c] == 0 {
			return false
		}
		expose(t.top[c])
	}
	for dug := true; dug; {
		dug = false
		for c := range uint8(columns) {
			// A card within a run can leave with the run's head.
			if top, run := t.runAt(c, left[c]); run > 1 || canLeave(top) {
				if left[c]--; left[c] == 0 {
					return false
				}
				expose(t.column(c)[left[c]-1])
				dug = true
			}
		}
	}
	return true
}
