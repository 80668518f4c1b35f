package storage

import "time"

// SharedGame holds the extra records of a game that a whole channel plays.
// A player's id is emptied when they delete their data.
type SharedGame struct {
	Game     int64
	Message  string // the latest that shows it
	Starter  string
	Turns    bool
	Language string

	LastPlayer string
	TurnAt     time.Time // when they moved a card; zero after a deal
	Motion     string    // what awaits a second player's agreement
	Proposer   string
}

var sharedGames = newRelation("shared_games", `game_id message_id starter_id turns language last_player_id turn_at motion proposer_id`)

func (s *SharedGame) fields() []any {
	return []any{&s.Game, &s.Message, &s.Starter, &s.Turns, &s.Language, &s.LastPlayer, (*instant)(&s.TurnAt), &s.Motion, &s.Proposer}
}

// SharedGame returns the extra records of a game.
func (tx *Tx) SharedGame(game int64) (SharedGame, error) {
	return one[SharedGame](tx, sharedGames.selectFrom()+`WHERE game_id = ?`, game)
}

// PutSharedGame stores them.
func (tx *Tx) PutSharedGame(s SharedGame) error {
	if err := tx.needs("a shared game", GameLock(s.Game)); err != nil {
		return err
	}
	return sharedGames.put(tx, 1, s.fields())
}

// ChannelGame returns the open game that belongs to a channel, and to no player.
func (tx *Tx) ChannelGame(channel string) (Game, error) {
	return one[Game](tx, games.selectFrom()+`WHERE public_in = ? AND player_id IS NULL AND status = 'open'`, channel)
}

// GamesWithSeat returns the shared games that a player has played in.
func (tx *Tx) GamesWithSeat(player string) ([]Game, error) {
	return all[Game](tx, games.selectFrom()+`WHERE id IN (SELECT game_id FROM seats WHERE player_id = ?)`, player)
}

// Seat is one player's part in a shared game.
type Seat struct {
	Game    int64  `json:"game_id"`
	Player  string `json:"-"`
	Actions int    `json:"actions"`
}

var seats = newRelation("seats", `game_id player_id actions`)

func (s *Seat) fields() []any { return []any{&s.Game, &s.Player, &s.Actions} }

// AddToSeat adds to the actions that a player has played in a shared game.
func (tx *Tx) AddToSeat(change Seat) error {
	return tx.db.Exec(seats.insert(seats.columns)+`ON CONFLICT (game_id, player_id) DO UPDATE SET
		actions = seats.actions + excluded.actions`, change.fields()...)
}

// Seats returns those who have played in a shared game, the busiest first.
func (tx *Tx) Seats(game int64) ([]Seat, error) {
	return all[Seat](tx, seats.selectFrom()+`WHERE game_id = ? AND actions > 0 ORDER BY actions DESC, player_id`, game)
}
