package storage

// Name is what a player is called in one place.
type Name struct {
	Server string `json:"server_id"`
	Player string `json:"-"`
	Name   string `json:"name"` // empty if Discord was asked and gave none
}

var names = newTable("names", `server_id player_id name`)

func (n *Name) fields() []any { return []any{&n.Server, &n.Player, &n.Name} }

// Name returns what a player is called in a place.
func (tx *Tx) Name(server, player string) (Name, error) {
	return one[Name](tx, names.selectFrom()+`WHERE server_id = ? AND player_id = ?`, server, player)
}

// PutName stores a name, unless its place or its player is not stored.
func (tx *Tx) PutName(n Name) error {
	return tx.exec(`INSERT INTO names (server_id, player_id, name)
		SELECT servers.id, players.id, ?3 FROM servers, players WHERE servers.id = ?1 AND players.id = ?2
		ON CONFLICT (server_id, player_id) DO UPDATE SET name = excluded.name WHERE names.name <> excluded.name`, n.fields()...)
}
