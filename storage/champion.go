package storage

import "time"

// Champion is a player who holds a server's champion role, or may.
type Champion struct {
	Server string `json:"server_id"`
	Player string `json:"-"`
	Role   string `json:"role_id"`
	Given  bool   `json:"given"` // Discord has confirmed it
}

var champions = newTable("champions", `server_id player_id role_id given`)

func (c *Champion) fields() []any { return []any{&c.Server, &c.Player, &c.Role, &c.Given} }

// Champions returns a server's champions.
func (tx *Tx) Champions(server string) ([]Champion, error) {
	return all[Champion](tx, champions.selectFrom()+`WHERE server_id = ? ORDER BY player_id, role_id`, server)
}

// PutChampion stores a champion.
func (tx *Tx) PutChampion(c Champion) error { return champions.put(tx, 3, c.fields()) }

// DeleteChampion forgets a champion.
func (tx *Tx) DeleteChampion(c Champion) error {
	return tx.exec(`DELETE FROM champions WHERE server_id = ? AND player_id = ? AND role_id = ?`, c.Server, c.Player, c.Role)
}

// DeleteForgottenChampions forgets a server's champions who have deleted their data.
func (tx *Tx) DeleteForgottenChampions(server string) error {
	return tx.exec(`DELETE FROM champions WHERE server_id = ? AND NOT EXISTS (SELECT 1 FROM players WHERE id = player_id)`, server)
}

// ServersToCrown returns the servers whose CrownAt has come.
func (tx *Tx) ServersToCrown(now time.Time, limit int) ([]Server, error) {
	return all[Server](tx, servers.selectFrom()+`WHERE crown_at > 0 AND crown_at <= ? AND bot_left = 0
		ORDER BY crown_at LIMIT ?`, (*instant)(&now), limit)
}
