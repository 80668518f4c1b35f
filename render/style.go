package render

import "spiderbot/engine"

// Style is a player's choice of look. Unknown values mean the defaults.
type Style struct {
	Deck  Deck
	Table Table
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

// Table names the colours of everything else. Its values are stored, so they
// never change.
type Table string

// The tables.
const (
	Green    Table = ""
	Blue     Table = "blue"
	Wine     Table = "wine"
	Dark     Table = "dark"
	Contrast Table = "contrast"
)

// Tables returns every table, the default first.
func Tables() []Table {
	tables := make([]Table, len(themes))
	for i := range themes {
		tables[i] = themes[i].table
	}
	return tables
}

// Name returns the table's name for a menu.
func (t Table) Name() string { return themes[t.index()].name }

// index returns the table's place in themes.
func (t Table) index() int {
	for i := range themes {
		if themes[i].table == t {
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
