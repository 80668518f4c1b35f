package render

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
	Dark     Table = "dark"
	Contrast Table = "contrast"
)

// Tables returns every table, the default first.
func Tables() []Table { return []Table{Green, Dark, Contrast} }

// Name returns the table's name for a menu.
func (t Table) Name() string {
	switch t {
	case Dark:
		return "Dark"
	case Contrast:
		return "High contrast"
	}
	return "Green felt"
}

// Style is a player's choice of look. Unknown values mean the defaults.
type Style struct {
	Deck  Deck
	Table Table
}
