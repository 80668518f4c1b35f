package storage

import (
	"errors"
	"slices"
	"time"
)

// Entry is a player's ranked attempt at a contest.
type Entry struct {
	Contest   int64         `json:"day_id"`
	Player    string        `json:"-"`
	Game      int64         `json:"game_id"` // zero once the player has deleted their data
	Merit     int64         `json:"merit"`
	Listed    bool          `json:"listed"` // on the contest's board
	Frozen    bool          `json:"frozen"` // no longer follows its game
	Won       bool          `json:"won"`
	Score     int           `json:"score"`
	Moves     int           `json:"moves"`
	Runs      int           `json:"runs"`
	Hints     int           `json:"hints"`
	PlayedFor time.Duration `json:"played_for_ns"`
	Points    int           `json:"points"`
	Turned    int           `json:"cards_turned_up"` // the most there have been
	Done      bool          `json:"done"`            // the attempt is over
	Removed   bool          `json:"removed_by_admin,omitzero"`
}

var entries = newRelation("entries", `contest_id player_id game_id merit listed frozen won score moves runs hints played_for points
	turned done removed`)

func (e *Entry) fields() []any {
	return []any{&e.Contest, &e.Player, &e.Game, &e.Merit, &e.Listed, &e.Frozen, &e.Won, &e.Score, &e.Moves, &e.Runs,
		&e.Hints, (*span)(&e.PlayedFor), &e.Points, &e.Turned, &e.Done, &e.Removed}
}

func (e *Entry) merit() (string, int64) { return e.Player, e.Merit }

// Entry returns a player's entry for a contest, or a zero Entry.
func (tx *Tx) Entry(contest int64, player string) (Entry, error) {
	return oneOr(tx, Entry{}, entries.selectFrom()+`WHERE contest_id = ? AND player_id = ?`, contest, player)
}

// PutEntry stores an entry.
func (tx *Tx) PutEntry(e Entry) error { return entries.put(tx, 2, e.fields()) }

// Entries returns all of a contest's entries, listed or not, the best first.
func (tx *Tx) Entries(contest int64) ([]Entry, error) {
	return all[Entry](tx, entries.selectFrom()+`WHERE contest_id = ? ORDER BY merit DESC, player_id`, contest)
}

// EntriesOf returns a player's entries, listed or not, in the order of their contests.
func (tx *Tx) EntriesOf(player string) ([]Entry, error) {
	return all[Entry](tx, entries.selectFrom()+`WHERE player_id = ? ORDER BY contest_id`, player)
}

// Leaders returns the best of a contest's listed entries, without counting the rest.
func (tx *Tx) Leaders(contest int64, limit int) ([]Entry, error) {
	return all[Entry](tx, entries.selectFrom()+`WHERE contest_id = ? AND listed = 1 ORDER BY merit DESC, player_id LIMIT ?`, contest, limit)
}

// EntriesAbove counts a contest's listed entries that have more merit.
func (tx *Tx) EntriesAbove(contest, merit int64) (int, error) {
	return tx.db.Count(`SELECT COUNT(*) FROM entries WHERE contest_id = ? AND listed = 1 AND merit > ?`, contest, merit)
}

// ContestStandings returns part of a contest's standings.
func (tx *Tx) ContestStandings(contest int64, w Window) (Standings[Entry], error) {
	return standings[Entry](tx, entries, `WHERE contest_id = ? AND listed = 1 `, w, contest)
}

// Total adds up a player's entries over a period in a place.
type Total struct {
	Place  string `json:"server_id"`
	Period string `json:"period"`
	Player string `json:"-"`
	Points int64  `json:"points"`
	Days   int    `json:"days"`
	Wins   int    `json:"wins"`
}

var totals = newRelation("totals", `place_id period player_id merit days wins`)

func (t *Total) fields() []any {
	return []any{&t.Place, &t.Period, &t.Player, &t.Points, &t.Days, &t.Wins}
}

func (t *Total) merit() (string, int64) { return t.Player, t.Points }

// AddToTotal adds a change, which may be negative, to a total. A total of no
// days is removed.
func (tx *Tx) AddToTotal(change Total) error {
	err := tx.db.Exec(totals.insert(totals.columns)+`ON CONFLICT (place_id, period, player_id) DO UPDATE SET
		merit = totals.merit + excluded.merit, days = totals.days + excluded.days, wins = totals.wins + excluded.wins`,
		change.fields()...)
	if err != nil || change.Days >= 0 {
		return err
	}
	return tx.db.Exec(`DELETE FROM totals WHERE place_id = ? AND period = ? AND player_id = ? AND days <= 0`,
		change.Place, change.Period, change.Player)
}

// DeleteTotal takes a player off a place's standings over a period.
func (tx *Tx) DeleteTotal(place, period, player string) error {
	return tx.db.Exec(`DELETE FROM totals WHERE place_id = ? AND period = ? AND player_id = ?`, place, period, player)
}

// PeriodStandings returns part of a place's standings over a period.
func (tx *Tx) PeriodStandings(place, period string, w Window) (Standings[Total], error) {
	return standings[Total](tx, totals, `WHERE place_id = ? AND period = ? `, w, place, period)
}

// TopTotals returns the best totals of a period that have any points.
func (tx *Tx) TopTotals(place, period string, limit int) ([]Total, error) {
	return all[Total](tx, totals.selectFrom()+`WHERE place_id = ? AND period = ? AND merit > 0
		ORDER BY merit DESC, player_id LIMIT ?`, place, period, limit)
}

// Periods returns the periods in which anyone in a place has earned a point.
func (tx *Tx) Periods(place string) ([]string, error) {
	// DISTINCT would read every total. This leaps from one period to the next.
	return tx.db.Words(`WITH RECURSIVE found(period) AS (
			SELECT MIN(period) FROM totals WHERE place_id = ?1
			UNION ALL
			SELECT (SELECT MIN(period) FROM totals WHERE place_id = ?1 AND period > found.period) FROM found WHERE period IS NOT NULL)
		SELECT period FROM found
		WHERE EXISTS (SELECT 1 FROM totals WHERE place_id = ?1 AND period = found.period AND merit > 0)`, place)
}

// Best is a player's best score on a deal in a place.
type Best struct {
	Place     string        `json:"server_id"`
	Deal      int64         `json:"deal_id"`
	Player    string        `json:"-"`
	Score     int           `json:"score"`
	Moves     int           `json:"moves"`
	PlayedFor time.Duration `json:"played_for_ns"`
	Hints     int           `json:"hints"`
}

var bests = newRelation("bests", `place_id deal_id player_id merit moves played_for hints`)

func (b *Best) fields() []any {
	return []any{&b.Place, &b.Deal, &b.Player, &b.Score, &b.Moves, (*span)(&b.PlayedFor), &b.Hints}
}

func (b *Best) merit() (string, int64) { return b.Player, int64(b.Score) }

// OfferBest stores a score unless the player has a better one already, or
// the same with no more hints.
func (tx *Tx) OfferBest(b Best) error {
	return tx.db.Exec(bests.insert(bests.columns)+`ON CONFLICT (place_id, deal_id, player_id) DO UPDATE SET
		merit = excluded.merit, moves = excluded.moves, played_for = excluded.played_for, hints = excluded.hints
		WHERE excluded.merit > bests.merit OR excluded.merit = bests.merit AND excluded.hints < bests.hints`, b.fields()...)
}

// DeleteBests takes a player off the board of every deal in a place, and
// returns how many those were.
func (tx *Tx) DeleteBests(place, player string) (int, error) {
	return tx.db.Change(`DELETE FROM bests WHERE place_id = ? AND player_id = ?`, place, player)
}

// DealStandings returns part of a place's best scores on a deal.
func (tx *Tx) DealStandings(place string, deal int64, w Window) (Standings[Best], error) {
	return standings[Best](tx, bests, `WHERE place_id = ? AND deal_id = ? `, w, place, deal)
}

// Window picks part of a leaderboard.
type Window struct {
	Page, Size int    // Page counts from 0; past the end it means the last
	Player     string // whose own row to find as well
}

// Ranked is a row of a leaderboard with its rank. Equal rows share a rank.
type Ranked[T any] struct {
	Rank int
	Row  T
}

// Standings is part of a leaderboard.
type Standings[T any] struct {
	Rows        []Ranked[T]
	Own         Ranked[T] // Rank is zero if the player is not on the board
	Players     int
	Page, Pages int

	ids []string
}

// PlayerIDs returns the players of Rows.
func (s Standings[T]) PlayerIDs() []string { return s.ids }

type rankable[T any] interface {
	record[T]
	merit() (player string, merit int64)
}

func meritOf[T any, P rankable[T]](row *T) int64 {
	_, merit := P(row).merit()
	return merit
}

// standings reads a window of the rows that where and key select. Counting and skipping
// take time for each row, so it counts every row once and skips at most half.
func standings[T any, P rankable[T]](tx *Tx, t relation, where string, w Window, key ...any) (Standings[T], error) {
	var b Standings[T]
	count := func(and string, args ...any) (int, error) {
		return tx.db.Count(`SELECT COUNT(*) FROM `+t.name+` `+where+and, append(key, args...)...)
	}
	own, err := one[T, P](tx, t.selectFrom()+where+`AND player_id = ?`, append(key, w.Player)...)
	switch {
	case errors.Is(err, ErrNotFound):
		b.Players, err = count(``)
	case err == nil:
		var ahead, rest int
		if ahead, err = count(`AND merit > ?`, meritOf[T, P](&own)); err == nil {
			rest, err = count(`AND merit <= ?`, meritOf[T, P](&own))
		}
		b.Own, b.Players = Ranked[T]{ahead + 1, own}, ahead+rest
	}
	if err != nil || b.Players == 0 {
		return b, err
	}
	b.Pages = (b.Players + w.Size - 1) / w.Size
	b.Page = min(max(w.Page, 0), b.Pages-1)
	before := b.Page * w.Size
	after := max(b.Players-before-w.Size, 0)
	var rows []T
	if before <= after {
		rows, err = all[T, P](tx, t.selectFrom()+where+`ORDER BY merit DESC, player_id LIMIT ? OFFSET ?`, append(key, w.Size, before)...)
	} else {
		rows, err = all[T, P](tx, t.selectFrom()+where+`ORDER BY merit, player_id DESC LIMIT ? OFFSET ?`,
			append(key, b.Players-before-after, after)...)
		slices.Reverse(rows)
	}
	if err != nil || len(rows) == 0 { // Inside a write, rows can go after they have been counted.
		return b, err
	}
	// A tie may have begun on an earlier page, so the first row's rank is counted, from the nearer end.
	var ahead int
	if first := meritOf[T, P](&rows[0]); before <= after {
		ahead, err = count(`AND merit > ?`, first)
	} else {
		ahead, err = count(`AND merit <= ?`, first)
		ahead = max(b.Players-ahead, 0)
	}
	rank := ahead + 1
	for i := range rows {
		if i > 0 && meritOf[T, P](&rows[i]) != meritOf[T, P](&rows[i-1]) {
			rank = before + i + 1
		}
		b.Rows = append(b.Rows, Ranked[T]{rank, rows[i]})
		player, _ := P(&rows[i]).merit()
		b.ids = append(b.ids, player)
	}
	return b, err
}
