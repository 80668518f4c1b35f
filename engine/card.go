package engine

import "strings"

// Suit is one of the four suits.
type Suit uint8

// The suits, in the order that the difficulties bring them in.
const (
	Spades Suit = iota
	Hearts
	Diamonds
	Clubs
)

const (
	rankLetters = "A23456789TJQK"
	suitLetters = "SHDC"
)

// String returns the suit's symbol.
func (s Suit) String() string { return [...]string{"♠", "♥", "♦", "♣"}[s&3] }

// Rank runs from Ace (1) to King (13).
type Rank uint8

// The ranks that have names.
const (
	Ace   Rank = 1
	Jack  Rank = 11
	Queen Rank = 12
	King  Rank = 13
)

// String returns the rank as a card shows it: A, 2 to 10, J, Q or K.
func (r Rank) String() string {
	switch {
	case r < Ace || r > King:
		return "?"
	case r == 10:
		return "10"
	}
	return rankLetters[r-1 : r]
}

// Card is a rank and a suit. The zero value is no card.
type Card uint8

// NewCard returns the card of that rank and suit.
func NewCard(r Rank, s Suit) Card { return Card(s)<<4 | Card(r) }

// Rank returns the card's rank.
func (c Card) Rank() Rank { return Rank(c & 15) }

// Suit returns the card's suit.
func (c Card) Suit() Suit { return Suit(c >> 4) }

// String returns the card as players read it, such as "10♦".
func (c Card) String() string { return c.Rank().String() + c.Suit().String() }

// code returns the card as a deal line spells it, such as "TD".
func (c Card) code() string {
	if !c.valid() {
		return "??"
	}
	return string([]byte{rankLetters[c.Rank()-1], suitLetters[c.Suit()]})
}

func (c Card) valid() bool { return c.Rank() >= Ace && c.Rank() <= King && c.Suit() <= Clubs }

// Follows reports whether c continues a run that ends in above: the same
// suit, one rank lower.
func (c Card) Follows(above Card) bool { return c+1 == above }

var cardSpellings = strings.NewReplacer(
	"10", "T",
	"♠", "S", "♥", "H", "♦", "D", "♣", "C",
	"♤", "S", "♡", "H", "♢", "D", "♧", "C",
	// Phone keyboards put a variation selector after a suit symbol.
	"\ufe0f", "", "\ufe0e", "",
)

// ParseCard reads a card such as "TD", "10d" or "10♦".
func ParseCard(s string) (Card, bool) {
	s = strings.ToUpper(s)
	if len(s) != 2 {
		s = cardSpellings.Replace(s)
	}
	if len(s) != 2 {
		return 0, false
	}
	rank, suit := strings.IndexByte(rankLetters, s[0]), strings.IndexByte(suitLetters, s[1])
	if rank < 0 || suit < 0 {
		return 0, false
	}
	return NewCard(Rank(rank+1), Suit(suit)), true
}
