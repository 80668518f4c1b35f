package storage

import "time"

// RaceEnd says why a race closed before its time.
type RaceEnd string

// The early ends. Their values are stored.
const (
	Declined  RaceEnd = "declined"   // the opponent of a duel said no
	CalledOff RaceEnd = "called-off" // its starter or an admin closed it
	CutShort  RaceEnd = "restored"   // it was open in a backup that was restored
)

// Race holds the extra records of a [Contest] that is a race. A player's id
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
	Decided  bool          `json:"-"` // it has a winner, or a tie for first place
	Winner   string        `json:"-"` // of a decided duel; empty for a draw
	Rematch  int64         `json:"-"` // the contest that followed it

	Weekly        bool   `json:"-"` // the bot opened it, so it has no starter
	PodiumMessage string `json:"-"` // of a weekly race; empty until it has been sent
}

var races = newRelation("races", `contest_id starter_id duel opponent_id length language live early_end decided winner_id rematch_id
	weekly podium_message_id`)

func (r *Race) fields() []any {
	return []any{&r.Contest, &r.Starter, &r.Duel, &r.Opponent, (*span)(&r.Length), &r.Language, &r.Live, &r.End, &r.Decided, &r.Winner, &r.Rematch,
		&r.Weekly, &r.PodiumMessage}
}

// Race returns the race of a contest.
func (tx *Tx) Race(contest int64) (Race, error) {
	return one[Race](tx, races.selectFrom()+`WHERE contest_id = ?`, contest)
}

// PutRace stores a race.
func (tx *Tx) PutRace(r Race) error { return races.put(tx, 1, r.fields()) }

// reachableRaces selects the open races, at time ?1, that players can reach: the bot
// is still there, and their message has not been deleted. One that is not known
// to have been posted counts only if it opened after ?2. A weekly race never counts.
const reachableRaces = `FROM contests JOIN races ON races.contest_id = contests.id JOIN posts ON posts.contest_id = contests.id
	WHERE weekly = 0 AND settled = 0 AND closes_at > ?1 AND deleted = 0 AND (message_id <> '' OR opens_at > ?2)
	AND (live = 0 OR (SELECT removed_at FROM places WHERE places.id = place_id) = 0) `

// OpenRacesBy returns the open races that a player started, and that can be reached.
func (tx *Tx) OpenRacesBy(starter string, now, unpostedSince time.Time) ([]Race, error) {
	return all[Race](tx, races.selectFrom()+`WHERE contest_id IN (SELECT contests.id `+reachableRaces+`AND starter_id = ?3) ORDER BY contest_id`,
		(*instant)(&now), (*instant)(&unpostedSince), starter)
}

// OpenRacesIn returns the open races of a channel that can be reached.
func (tx *Tx) OpenRacesIn(place, channel string, now, unpostedSince time.Time) ([]Race, error) {
	return all[Race](tx, races.selectFrom()+`WHERE contest_id IN (SELECT contests.id `+reachableRaces+`AND place_id = ?3 AND channel_id = ?4) ORDER BY contest_id`,
		(*instant)(&now), (*instant)(&unpostedSince), place, channel)
}

// RacesOf returns the races that a player started, was challenged to or entered.
func (tx *Tx) RacesOf(player string) ([]Race, error) {
	return all[Race](tx, races.selectFrom()+`WHERE contest_id IN (SELECT contest_id FROM races WHERE starter_id = ?1 OR opponent_id = ?1
		UNION SELECT contest_id FROM entries WHERE player_id = ?1)`, player)
}

// LeftRaceGames returns open games that nobody has played since a time, of races
// that had closed by then.
func (tx *Tx) LeftRaceGames(since time.Time, limit int) ([]Game, error) {
	const closed = `cleared = 0 AND (SELECT closes_at FROM contests WHERE id = races.contest_id AND settled = 1) < ?1`
	// A race with no open game is marked, so that it is not looked at again.
	err := tx.db.Exec(`UPDATE races SET cleared = 1 WHERE `+closed+`
		AND NOT EXISTS (SELECT 1 FROM games WHERE games.contest_id = races.contest_id AND status = 'open')`, (*instant)(&since))
	if err != nil {
		return nil, err
	}
	return all[Game](tx, games.selectFrom()+`WHERE contest_id IN (SELECT contest_id FROM races WHERE `+closed+`)
		AND status = 'open' AND played_at < ?1 LIMIT ?2`, (*instant)(&since), limit)
}

// Entrants returns how many have entered a contest, listed or not. A deleted
// player counts once, though their id may be on a blank entry too.
func (tx *Tx) Entrants(contest int64) (int, error) {
	return tx.db.Count(`SELECT COUNT(*) FROM entries WHERE contest_id = ? AND (game_id <> 0 OR listed = 1 OR removed = 1)`, contest)
}

// StillPlaying returns how many of a contest's listed entries are not done.
func (tx *Tx) StillPlaying(contest int64) (int, error) {
	return tx.db.Count(`SELECT COUNT(*) FROM entries WHERE contest_id = ? AND listed = 1 AND done = 0 AND game_id <> 0`, contest)
}

// Rivalry is how the duels between two players have gone, for the first of them.
type Rivalry struct{ Won, Lost, Drawn int }

func (r *Rivalry) fields() []any { return []any{&r.Won, &r.Lost, &r.Drawn} }

// Rivalry returns the record of two players' duels in one place.
func (tx *Tx) Rivalry(place, player, rival string) (Rivalry, error) {
	return one[Rivalry](tx, `SELECT COUNT(*) FILTER (WHERE winner_id = ?2), COUNT(*) FILTER (WHERE winner_id = ?3),
		COUNT(*) FILTER (WHERE winner_id = '') FROM races
		WHERE (starter_id = ?2 AND opponent_id = ?3 OR starter_id = ?3 AND opponent_id = ?2)
		AND decided = 1 AND (SELECT place_id FROM contests WHERE id = contest_id) = ?1`, place, player, rival)
}

// RaceStats are a player's running figures for races, duels included.
type RaceStats struct {
	Player  string `json:"-"`
	Entered int    `json:"entered"`
	Won     int    `json:"won"`
}

var raceStats = newRelation("race_stats", `player_id entered won`)

func (s *RaceStats) fields() []any { return []any{&s.Player, &s.Entered, &s.Won} }

// RaceStats returns a player's figures, all zero if there are none.
func (tx *Tx) RaceStats(player string) (RaceStats, error) {
	return oneOr(tx, RaceStats{Player: player}, raceStats.selectFrom()+`WHERE player_id = ?`, player)
}

// AddToRaceStats adds a change to a player's figures.
func (tx *Tx) AddToRaceStats(change RaceStats) error {
	return tx.db.Exec(raceStats.insert(raceStats.columns)+`ON CONFLICT (player_id) DO UPDATE SET
		entered = race_stats.entered + excluded.entered, won = race_stats.won + excluded.won`, change.fields()...)
}

// TakeBackRaceWin counts one win fewer for a player, unless they have none.
func (tx *Tx) TakeBackRaceWin(player string) error {
	return tx.db.Exec(`UPDATE race_stats SET won = won - 1 WHERE player_id = ? AND won > 0`, player)
}

// DeleteJobsOfClearedRaces removes the jobs of a kind whose race has been left for good.
func (tx *Tx) DeleteJobsOfClearedRaces(kind JobKind) error {
	return tx.db.Exec(`DELETE FROM outbox WHERE kind = ? AND (SELECT cleared FROM races WHERE contest_id = item_id) = 1`, kind)
}
