package storage

// Champion is a player who holds a place's champion role, or may.
type Champion struct {
	Place  string `json:"server_id"`
	Player string `json:"-"`
	Role   string `json:"role_id"`
	Given  bool   `json:"given"` // Discord has confirmed it
}

var champions = newRelation("champions", `place_id player_id role_id given`)

func (c *Champion) fields() []any { return []any{&c.Place, &c.Player, &c.Role, &c.Given} }

// Champions returns a place's champions.
func (tx *Tx) Champions(place string) ([]Champion, error) {
	return all[Champion](tx, champions.selectFrom()+`WHERE place_id = ? ORDER BY player_id, role_id`, place)
}

// PutChampion stores a champion.
func (tx *Tx) PutChampion(c Champion) error { return champions.put(tx, 3, c.fields()) }

// DeleteChampion forgets a champion.
func (tx *Tx) DeleteChampion(c Champion) error {
	return tx.db.Exec(`DELETE FROM champions WHERE place_id = ? AND player_id = ? AND role_id = ?`, c.Place, c.Player, c.Role)
}

// DeleteForgottenChampions forgets a place's champions who have deleted their data.
func (tx *Tx) DeleteForgottenChampions(place string) error {
	return tx.db.Exec(`DELETE FROM champions WHERE place_id = ? AND NOT EXISTS (SELECT 1 FROM players WHERE id = player_id)`, place)
}

// RolesOf returns the roles that a player holds, or may.
func (tx *Tx) RolesOf(player string) ([]Champion, error) {
	return all[Champion](tx, champions.selectFrom()+`WHERE player_id = ?`, player)
}
