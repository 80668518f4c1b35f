package storage

import "time"

// RaceEnd says why a race closed before its time.
type RaceEnd string

// The early ends. Their values are stored.
const (
	Declined  RaceEnd = "declined"   // the opponent of a duel said no
	CalledOff RaceEnd = "called-off" // its starter or an admin closed it
)

// Race holds the extra records of a [Contest] that a player opened. A player's id
// is emptied when they delete their data.
type Race struct {
	Contest  int64         `json:"day_id"`
	Starter  string        `json:"-"`
	Duel     bool          `json:"duel"`
	Opponent string        `json:"-"`
	Length   time.Duration `json:"length_ns"`
	Language string        `json:"-"`
	Live     bool          `json:"-"` // the bot can edit its message unprompted
	End      RaceEnd       `json:"early_end,omitzero"`
	Decided  bool          `json:"-"` // a duel that counts in the two players' record
	Winner   string        `json:"-"` // of such a duel; empty for a draw
	Rematch  int64         `json:"-"` // the contest that followed it
}

var races = newTable("races", `day_id starter_id duel opponent_id length language live early_end decided winner_id rematch_id`)

func (r *Race) fields() []any {
	return []any{&r.Contest, &r.Starter, &r.Duel, &r.Opponent, (*span)(&r.Length), &r.Language, &r.Live, &r.End, &r.Decided, &r.Winner, &r.Rematch}
}

// Race returns the race of a contest.
func (tx *Tx) Race(contest int64) (Race, error) {
	return one[Race](tx, races.selectFrom()+`WHERE day_id = ?`, contest)
}

// PutRace stores a race.
func (tx *Tx) PutRace(r Race) error { return races.put(tx, 1, r.fields()) }

// OpenRacesBy returns the open races that a player started.
func (tx *Tx) OpenRacesBy(starter string, now time.Time) ([]Race, error) {
	return all[Race](tx, races.selectFrom()+`WHERE starter_id = ?2 AND (SELECT closes_at FROM days WHERE id = day_id) > ?1`, (*instant)(&now), starter)
}

// OpenRacesIn returns the open races of a channel.
func (tx *Tx) OpenRacesIn(server, channel string, now time.Time) ([]Race, error) {
	return all[Race](tx, races.selectFrom()+`WHERE day_id IN (SELECT id FROM days
		WHERE settled = 0 AND closes_at > ?1 AND number IS NULL AND server_id = ?2 AND channel_id = ?3)`, (*instant)(&now), server, channel)
}

// RacesToSettle returns races that have closed and are not yet settled.
func (tx *Tx) RacesToSettle(now time.Time, limit int) ([]Contest, error) {
	return all[Day](tx, days.selectFrom()+`WHERE settled = 0 AND closes_at <= ? AND number IS NULL LIMIT ?`, (*instant)(&now), limit)
}

// RacePostsToEdit is [Tx.PostsToEdit] for races.
func (tx *Tx) RacePostsToEdit(now time.Time, limit int) ([]Post, error) {
	return all[Post](tx, posts.selectFrom()+`WHERE version > shown AND held_until <= ?
		AND (SELECT number FROM days WHERE id = day_id) IS NULL ORDER BY day_id DESC LIMIT ?`, (*instant)(&now), limit)
}

// Entrants returns how many entries a contest has, listed or not.
func (tx *Tx) Entrants(contest int64) (int, error) {
	return tx.count(`SELECT COUNT(*) FROM entries WHERE day_id = ?`, contest)
}

// Rivalry is how the duels between two players have gone, for the first of them.
type Rivalry struct{ Won, Lost, Drawn int }

func (r *Rivalry) fields() []any { return []any{&r.Won, &r.Lost, &r.Drawn} }

// Rivalry returns the record of two players' duels in one place.
func (tx *Tx) Rivalry(server, player, rival string) (Rivalry, error) {
	return one[Rivalry](tx, `SELECT COUNT(*) FILTER (WHERE winner_id = ?2), COUNT(*) FILTER (WHERE winner_id = ?3),
		COUNT(*) FILTER (WHERE winner_id = '') FROM races
		WHERE (starter_id = ?2 AND opponent_id = ?3 OR starter_id = ?3 AND opponent_id = ?2)
		AND decided = 1 AND (SELECT server_id FROM days WHERE id = day_id) = ?1`, server, player, rival)
}

// RaceStats are a player's running figures for races, duels included.
type RaceStats struct {
	Player  string `json:"-"`
	Entered int    `json:"entered"`
	Won     int    `json:"won"`
}

var raceStats = newTable("race_stats", `player_id entered won`)

func (s *RaceStats) fields() []any { return []any{&s.Player, &s.Entered, &s.Won} }

// RaceStats returns a player's figures, all zero if there are none.
func (tx *Tx) RaceStats(player string) (RaceStats, error) {
	return oneOr(tx, RaceStats{Player: player}, raceStats.selectFrom()+`WHERE player_id = ?`, player)
}

// AddToRaceStats adds a change to a player's figures.
func (tx *Tx) AddToRaceStats(change RaceStats) error {
	return tx.exec(raceStats.insert(raceStats.columns)+`ON CONFLICT (player_id) DO UPDATE SET
		entered = race_stats.entered + excluded.entered, won = race_stats.won + excluded.won`, change.fields()...)
}
