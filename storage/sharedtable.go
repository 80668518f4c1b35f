package storage

import "time"

// SharedTable holds the extra records of a game that a whole channel plays. The game
// belongs to a made-up player of its own, so no person's deletion takes it away.
// A person's id is emptied when they delete their data.
type SharedTable struct {
	Game     int64  `json:"game_id"`
	Server   string `json:"server_id"`
	Channel  string `json:"channel_id"`
	Message  string `json:"-"` // the latest that shows it
	Starter  string `json:"-"`
	Turns    bool   `json:"turns"`
	Language string `json:"-"`

	LastPlayer string    `json:"-"`
	TurnAt     time.Time `json:"-"` // when they moved a card; zero after a deal
	Motion     string    `json:"-"` // what awaits a second player's agreement
	Proposer   string    `json:"-"`
	EditAt     time.Time `json:"-"` // when to redraw its message unprompted; zero if there is no need
}

var sharedTables = newTable("shared_tables", `game_id server_id channel_id message_id starter_id turns language
	last_player_id turn_at motion proposer_id edit_at`)

func (t *SharedTable) fields() []any {
	return []any{&t.Game, &t.Server, &t.Channel, &t.Message, &t.Starter, &t.Turns, &t.Language,
		&t.LastPlayer, (*instant)(&t.TurnAt), &t.Motion, &t.Proposer, (*instant)(&t.EditAt)}
}

// SharedTable returns the table of a game.
func (tx *Tx) SharedTable(game int64) (SharedTable, error) {
	return one[SharedTable](tx, sharedTables.selectFrom()+`WHERE game_id = ?`, game)
}

// OpenSharedTable returns the table that is being played in a channel.
func (tx *Tx) OpenSharedTable(server, channel string) (SharedTable, error) {
	return one[SharedTable](tx, sharedTables.selectFrom()+`WHERE server_id = ? AND channel_id = ?
		AND (SELECT status FROM games WHERE id = game_id) = 'open' ORDER BY game_id DESC LIMIT 1`, server, channel)
}

// SharedTablesToEdit returns the tables whose EditAt has come.
func (tx *Tx) SharedTablesToEdit(now time.Time, limit int) ([]SharedTable, error) {
	return all[SharedTable](tx, sharedTables.selectFrom()+`WHERE edit_at > 0 AND edit_at <= ? LIMIT ?`, (*instant)(&now), limit)
}

// PutSharedTable stores a table.
func (tx *Tx) PutSharedTable(t SharedTable) error {
	if err := tx.needs("a shared table", TableLock(t.Game)); err != nil {
		return err
	}
	return sharedTables.put(tx, 1, t.fields())
}

// Seat is one person's part in a shared table.
type Seat struct {
	Game    int64  `json:"game_id"`
	Player  string `json:"-"`
	Actions int    `json:"actions"`
}

var seats = newTable("seats", `game_id player_id actions`)

func (s *Seat) fields() []any { return []any{&s.Game, &s.Player, &s.Actions} }

// AddToSeat adds to the actions that a person has played at a table.
func (tx *Tx) AddToSeat(change Seat) error {
	return tx.exec(seats.insert(seats.columns)+`ON CONFLICT (game_id, player_id) DO UPDATE SET
		actions = seats.actions + excluded.actions`, change.fields()...)
}

// Seats returns those who have played at a table, the busiest first.
func (tx *Tx) Seats(game int64) ([]Seat, error) {
	return all[Seat](tx, seats.selectFrom()+`WHERE game_id = ? AND actions > 0 ORDER BY actions DESC, player_id`, game)
}
