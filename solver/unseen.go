package solver

import (
	"math/rand/v2"
	"slices"

	"spiderbot/engine"
)

// unseen holds the cards that are hidden or in the stock. It is worked out from
// a view, by taking what is in sight from a full pack.
type unseen struct {
	cards  []engine.Card
	byRank [engine.King + 1][]engine.Card
	seed   uint64
}

// count lists the cards that are neither face up on t nor in a finished run. It
// lists none if those in sight are not of the level's standard pack.
func (u *unseen) count(t *table, runs []engine.Suit, level int) {
	var shown [64]int
	for _, card := range t.cards[:t.edge[columns]] {
		shown[card]++
	}
	for _, suit := range runs {
		for rank := engine.Ace; rank <= engine.King; rank++ {
			shown[engine.NewCard(rank, suit)]++
		}
	}
	suits := engine.Suit(1) << level
	u.cards, u.seed = u.cards[:0], 0
	for rank := engine.Ace; rank <= engine.King; rank++ {
		for suit := range suits {
			card := engine.NewCard(rank, suit)
			for range engine.RunsToWin>>level - shown[card] {
				u.cards, u.seed = append(u.cards, card), u.seed*31+uint64(card)
			}
		}
	}
	if len(u.cards) != t.hiddenCards()+columns*int(t.deals) {
		u.cards = u.cards[:0]
	}
	shuffle(u.cards, rand.NewPCG(u.seed, 0))
	for rank := range u.byRank {
		u.byRank[rank] = u.byRank[rank][:0]
	}
	for _, card := range u.cards {
		u.byRank[card.Rank()] = append(u.byRank[card.Rank()], card)
	}
}

// shuffle takes its numbers straight from the generator, whose output no release of Go changes.
func shuffle(cards []engine.Card, random *rand.PCG) {
	for i := range cards {
		j := i + int(random.Uint64()%uint64(len(cards)-i))
		cards[i], cards[j] = cards[j], cards[i]
	}
}

// draw is one order in which the unseen cards may come.
type draw struct {
	cards  []engine.Card
	weight int // how many of the unseen cards the first stands for
}

// draws returns a round of draws: one that begins with each unseen rank. The
// rounds take that rank's suits in turn. The same cards and round always give the
// same draws.
func (u *unseen) draws(round int) (draws []draw) {
	random := rand.NewPCG(u.seed, uint64(round)+1)
	for _, ofRank := range u.byRank {
		if len(ofRank) == 0 {
			continue
		}
		cards := slices.Clone(u.cards)
		first := slices.Index(cards, ofRank[round%len(ofRank)])
		cards[0], cards[first] = cards[first], cards[0]
		shuffle(cards[1:], random)
		draws = append(draws, draw{cards, len(ofRank)})
	}
	return draws
}

// reveal shows what a plan has led to, taking the cards from the front of a draw.
// It names the cards that have been turned up or, if there are none, deals a row.
// It returns the rest of the draw.
func (t *table) reveal(cards []engine.Card) []engine.Card {
	if !t.hasTurned() {
		var rows stock
		cards = cards[copy(rows[t.deals][:], cards):]
		t.deal(&rows)
	}
	for c := range uint8(columns) {
		if t.top[c] == faceDown {
			t.hash[c] += runKey(cards[0], t.size(c), 1) - runKey(faceDown, t.size(c), 1)
			t.cards[t.edge[c+1]-1], t.top[c], cards = cards[0], cards[0], cards[1:]
		}
	}
	return cards
}

// hasTurned reports whether a card has been turned up and not yet looked at.
func (t *table) hasTurned() bool { return slices.Contains(t.top[:], faceDown) }
