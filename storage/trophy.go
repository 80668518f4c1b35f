package storage

// Medal is what a month's wins have earned. Its values are stored.
type Medal int

// The medals.
const (
	NoMedal Medal = iota
	Bronze
	Silver
	Gold
)

// Trophy is a player's best calendar of one month, in any place.
type Trophy struct {
	Player string `json:"-"`
	Month  string `json:"month"` // such as 2027-01
	Wins   int    `json:"wins"`
	Medal  Medal  `json:"medal"`
}

var trophies = newRelation("trophies", `player_id month wins medal`)

func (t *Trophy) fields() []any { return []any{&t.Player, &t.Month, &t.Wins, &t.Medal} }

// OfferTrophy stores a trophy, unless the player has a better one for that month.
func (tx *Tx) OfferTrophy(t Trophy) error {
	return tx.db.Exec(trophies.insert(trophies.columns)+`ON CONFLICT (player_id, month) DO UPDATE SET wins = excluded.wins, medal = excluded.medal
		WHERE excluded.medal > trophies.medal OR excluded.medal = trophies.medal AND excluded.wins > trophies.wins`, t.fields()...)
}

// Trophies returns those of a player's that have a medal, the latest first.
func (tx *Tx) Trophies(player string) ([]Trophy, error) {
	return all[Trophy](tx, trophies.selectFrom()+`WHERE player_id = ? AND medal > 0 ORDER BY month DESC`, player)
}
