package engine

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// Difficulty is the number of suits in the pack.
type Difficulty int

// The three difficulties.
const (
	Beginner     Difficulty = 1
	Intermediate Difficulty = 2
	Advanced     Difficulty = 4
)

// Difficulties returns the difficulties, easiest first.
func Difficulties() []Difficulty { return []Difficulty{Beginner, Intermediate, Advanced} }

// Valid reports whether d is one of the three difficulties.
func (d Difficulty) Valid() bool { return d == Beginner || d == Intermediate || d == Advanced }

// String returns the difficulty's name.
func (d Difficulty) String() string {
	switch d {
	case Beginner:
		return "Beginner"
	case Intermediate:
		return "Intermediate"
	case Advanced:
		return "Advanced"
	}
	return fmt.Sprintf("Difficulty(%d)", int(d))
}

// copies returns how often the difficulty's pack holds c.
func (d Difficulty) copies(c Card) int {
	if int(c.Suit()) >= int(d) {
		return 0
	}
	return RunsToWin / int(d)
}

// MaxDealNumber is the highest deal number. The lowest is 1.
const MaxDealNumber = 999_999_999

// tableCards is how many cards of a deal go on the table.
const tableCards = Cards - Deals*Columns

// Deal is a pack in dealing order: 54 cards go round the columns a to j, and
// the rest are five stock rows, each a to j.
type Deal [Cards]Card

// Numbered returns the deal with that number. A number means the same cards in
// every release, so nothing that it calls may change.
func Numbered(d Difficulty, number int) (Deal, error) {
	if !d.Valid() {
		return Deal{}, fmt.Errorf("a pack has 1, 2 or 4 suits, not %d", int(d))
	}
	if number < 1 || number > MaxDealNumber {
		return Deal{}, fmt.Errorf("deal numbers run from 1 to %d, and %d is outside that", MaxDealNumber, number)
	}
	source := splitMix(uint64(d)<<32 | uint64(number))
	return Shuffle(d, &source), nil
}

// Shuffle returns the pack of a valid difficulty in an order drawn from source.
// It does its own Fisher-Yates shuffle, since math/rand does not promise to
// keep the results of its own.
func Shuffle(d Difficulty, source rand.Source) Deal {
	var deal Deal
	for i := range deal {
		deal[i] = NewCard(Rank(i%RunLength+1), Suit(i/RunLength%int(d)))
	}
	for i := Cards - 1; i > 0; i-- {
		j := below(source, uint64(i+1))
		deal[i], deal[j] = deal[j], deal[i]
	}
	return deal
}

// below returns a number in [0, n), redrawing to avoid modulo bias.
func below(source rand.Source, n uint64) uint64 {
	limit := math.MaxUint64 - math.MaxUint64%n
	for {
		if x := source.Uint64(); x < limit {
			return x % n
		}
	}
}

// splitMix is the SplitMix64 generator of Steele, Lea and Flood.
type splitMix uint64

func (s *splitMix) Uint64() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Difficulty returns the difficulty whose pack the deal is nearest to.
func (d Deal) Difficulty() Difficulty {
	var suits [4]int
	for _, c := range d {
		suits[c.Suit()&3]++
	}
	switch {
	case suits[Diamonds]+suits[Clubs] > Cards/4:
		return Advanced
	case suits[Hearts] > Cards/4:
		return Intermediate
	}
	return Beginner
}

// Check reports what keeps the deal from being a whole pack.
func (d Deal) Check() error {
	var counts [256]int
	for _, c := range d {
		counts[c]++
	}
	level := d.Difficulty()
	for _, c := range d {
		if want := level.copies(c); counts[c] > want {
			return fmt.Errorf("impossible pack: it holds %d of %s, and a %d-suit pack holds %d",
				counts[c], c.code(), int(level), want)
		}
	}
	return nil
}

// Position returns the opening table.
func (d Deal) Position() Position {
	p := Position{suits: uint8(d.Difficulty())}
	for i, c := range d[:tableCards] {
		p.columns[i%Columns].push(c)
	}
	for i := range p.columns {
		p.columns[i].hidden = p.columns[i].size - 1
	}
	copy(p.stock[:], d[tableCards:])
	p.dealsLeft = Deals
	return p
}

// String returns the 104 cards in dealing order, such as "AS TH 9D …".
func (d Deal) String() string {
	codes := make([]string, Cards)
	for i, c := range d {
		codes[i] = c.code()
	}
	return strings.Join(codes, " ")
}

// ParseDeal reads what [Deal.String] writes. Package dealfile reads the looser
// forms that people write.
func ParseDeal(text string) (Deal, error) {
	var deal Deal
	codes := strings.Fields(text)
	if len(codes) != Cards {
		return Deal{}, fmt.Errorf("a deal has %d cards, not %d", Cards, len(codes))
	}
	for i, code := range codes {
		var ok bool
		if deal[i], ok = ParseCard(code); !ok {
			return Deal{}, fmt.Errorf("%.20q is not a card", code)
		}
	}
	return deal, deal.Check()
}
