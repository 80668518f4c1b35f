package storage

import "time"

// Focus is the board that a player last saw or played in a place.
type Focus struct {
	Player   string    `json:"-"`
	Place    string    `json:"server_id"`
	Kind     Kind      `json:"kind"`
	Item     int64     `json:"id"`        // of a game or, for a kind that has no games, of its own record
	TurnedAt time.Time `json:"turned_at"` // when they last turned to it
}

var focuses = newRelation("focuses", `player_id place_id kind item_id turned_at`)

func (f *Focus) fields() []any {
	return []any{&f.Player, &f.Place, &f.Kind, &f.Item, (*instant)(&f.TurnedAt)}
}

// Focus returns a player's focus in a place, or a zero Focus.
func (tx *Tx) Focus(player, place string) (Focus, error) {
	return oneOr(tx, Focus{}, focuses.selectFrom()+`WHERE player_id = ? AND place_id = ?`, player, place)
}

// PutFocus stores a focus.
func (tx *Tx) PutFocus(f Focus) error { return focuses.put(tx, 2, f.fields()) }
