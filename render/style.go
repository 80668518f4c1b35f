package render

import "spiderbot/engine"

// Style is a player's choice of look. Unknown values mean the defaults.
type Style struct {
	Deck Deck
	Felt Felt
}

// Deck names the colours of the suits. Its values are stored, so they never
// change.
type Deck string

// The decks.
const (
	AutoDeck   Deck = "" // FourColour on Advanced, else Classic
	Classic    Deck = "classic"
	FourColour Deck = "four-colour"
)

// Felt names the colours of everything else. Its values are stored, so they
// never change.
type Felt string

// The felts.
const (
	Green    Felt = ""
	Blue     Felt = "blue"
	Wine     Felt = "wine"
	Dark     Felt = "dark"
	Contrast Felt = "contrast"
)

// Felts returns every felt, the default first.
func Felts() []Felt {
	felts := make([]Felt, len(themes))
	for i := range themes {
		felts[i] = themes[i].felt
	}
	return felts
}

// index returns the felt's place in themes.
func (f Felt) index() int {
	for i := range themes {
		if themes[i].felt == f {
			return i
		}
	}
	return 0
}

// inks returns which of a theme's inks each suit is printed in.
func (d Deck) inks(difficulty engine.Difficulty) [suits]ink {
	if d == FourColour || d != Classic && difficulty == engine.Advanced {
		return [suits]ink{black, red, blue, teal}
	}
	return [suits]ink{black, red, red, black}
}
