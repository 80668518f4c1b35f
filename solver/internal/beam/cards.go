package beam

import (
	"math/bits"

	"spiderbot/engine"
)

const (
	columns = engine.Columns
	king    = int(engine.King)
)

// cardSet has a bit for each card. A card's number is 16 times its suit plus its
// rank, so its parent is the next bit up. Bit 0 stands for no card.
type cardSet uint64

const noCard cardSet = 1

func only(c engine.Card) cardSet { return 1 << (c & 63) }

func (s cardSet) has(c engine.Card) bool { return s&only(c) != 0 }

// count returns 1 if the set has the card, and else 0. Multiplying by it is
// quicker than a branch that cannot be foreseen.
func (s cardSet) count(c engine.Card) int32 { return int32(s >> (c & 63) & 1) }

func (s cardSet) size() int32 { return int32(bits.OnesCount64(uint64(s))) }

// anySuit returns the cards of every suit that have a rank in the set.
func (s cardSet) anySuit() cardSet {
	s |= cardSet(bits.RotateLeft64(uint64(s), 32))
	return s | cardSet(bits.RotateLeft64(uint64(s), 16))
}

// ranks counts the different ranks in the set.
func (s cardSet) ranks() int32 { return s.anySuit().size() / 4 }

func one(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// row is one deal.
type row [columns]engine.Card

// pack counts the copies of each card that are still in the game.
type pack [64]int

func (p *pack) add(cards []engine.Card) {
	for _, card := range cards {
		p[card]++
	}
}

// move takes count cards from one column to another. The zero value is a deal.
type move struct{ from, to, count uint8 }

func (m move) isDeal() bool { return m.count == 0 }

func (m move) action() engine.Action {
	if m.isDeal() {
		return engine.Action{Kind: engine.DealRow}
	}
	return engine.Action{Kind: engine.Move, From: engine.Column(m.from), To: engine.Column(m.to), Count: m.count}
}

// emptied returns an empty slice with room for n, reusing s if it can.
func emptied[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, 0, n)
	}
	return s[:0]
}
