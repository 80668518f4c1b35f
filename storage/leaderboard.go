package storage

import (
	"errors"
	"slices"
	"time"
)

// Entry is a player's ranked attempt at a contest.
type Entry struct {
	Day       int64         `json:"day_id"`
	Player    string        `json:"-"`
	Game      int64         `json:"game_id"` // zero once the player has deleted their data
	Merit     int64         `json:"merit"`
	Listed    bool          `json:"listed"` // on the day's board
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

var entries = newTable("entries", `day_id player_id game_id merit listed frozen won score moves runs hints played_for points
	turned done removed`)

func (e *Entry) fields() []any {
	return []any{&e.Day, &e.Player, &e.Game, &e.Merit, &e.Listed, &e.Frozen, &e.Won, &e.Score, &e.Moves, &e.Runs,
		&e.Hints, (*span)(&e.PlayedFor), &e.Points, &e.Turned, &e.Done, &e.Removed}
}

func (e *Entry) merit() int64 { return e.Merit }

// Entry returns a player's entry for a day, or a zero Entry.
func (tx *Tx) Entry(day int64, player string) (Entry, error) {
	return oneOr(tx, Entry{}, entries.selectFrom()+`WHERE day_id = ? AND player_id = ?`, day, player)
}

// PutEntry stores an entry.
func (tx *Tx) PutEntry(e Entry) error { return entries.put(tx, 2, e.fields()) }

// Entries returns all of a contest's entries, listed or not, the best first.
func (tx *Tx) Entries(day int64) ([]Entry, error) {
	return all[Entry](tx, entries.selectFrom()+`WHERE day_id = ? ORDER BY merit DESC, player_id`, day)
}

// EntriesOf returns a player's entries, listed or not, in the order of their contests.
func (tx *Tx) EntriesOf(player string) ([]Entry, error) {
	return all[Entry](tx, entries.selectFrom()+`WHERE player_id = ? ORDER BY day_id`, player)
}

// Leaders returns the best of a contest's listed entries, without counting the rest.
func (tx *Tx) Leaders(day int64, limit int) ([]Entry, error) {
	return all[Entry](tx, entries.selectFrom()+`WHERE day_id = ? AND listed = 1 ORDER BY merit DESC, player_id LIMIT ?`, day, limit)
}

// DayBoard returns part of a day's standings.
func (tx *Tx) DayBoard(day int64, w Window) (Board[Entry], error) {
	return board[Entry](tx, entries, `WHERE day_id = ? AND listed = 1 `, w, day)
}

// Total adds up a player's entries over a period in a server.
type Total struct {
	Server string `json:"server_id"`
	Period string `json:"period"`
	Player string `json:"-"`
	Points int64  `json:"points"`
	Days   int    `json:"days"`
	Wins   int    `json:"wins"`
}

var totals = newTable("totals", `server_id period player_id merit days wins`)

func (t *Total) fields() []any {
	return []any{&t.Server, &t.Period, &t.Player, &t.Points, &t.Days, &t.Wins}
}

func (t *Total) merit() int64 { return t.Points }

// AddToTotal adds a change, which may be negative, to a total. A total of no
// days is removed.
func (tx *Tx) AddToTotal(change Total) error {
	err := tx.exec(totals.insert(totals.columns)+`ON CONFLICT (server_id, period, player_id) DO UPDATE SET
		merit = totals.merit + excluded.merit, days = totals.days + excluded.days, wins = totals.wins + excluded.wins`,
		change.fields()...)
	if err != nil || change.Days >= 0 {
		return err
	}
	return tx.exec(`DELETE FROM totals WHERE server_id = ? AND period = ? AND player_id = ? AND days <= 0`,
		change.Server, change.Period, change.Player)
}

// DeleteTotal takes a player off a server's standings over a period.
func (tx *Tx) DeleteTotal(server, period, player string) error {
	return tx.exec(`DELETE FROM totals WHERE server_id = ? AND period = ? AND player_id = ?`, server, period, player)
}

// PeriodBoard returns part of a server's standings over a period.
func (tx *Tx) PeriodBoard(server, period string, w Window) (Board[Total], error) {
	return board[Total](tx, totals, `WHERE server_id = ? AND period = ? `, w, server, period)
}

// TopTotals returns the best totals of a period that have any points.
func (tx *Tx) TopTotals(server, period string, limit int) ([]Total, error) {
	return all[Total](tx, totals.selectFrom()+`WHERE server_id = ? AND period = ? AND merit > 0
		ORDER BY merit DESC, player_id LIMIT ?`, server, period, limit)
}

// Periods returns the periods in which anyone in a server has earned a point.
func (tx *Tx) Periods(server string) ([]string, error) {
	// DISTINCT would read every total. This leaps from one period to the next.
	return tx.words(`WITH RECURSIVE found(period) AS (
			SELECT MIN(period) FROM totals WHERE server_id = ?1
			UNION ALL
			SELECT (SELECT MIN(period) FROM totals WHERE server_id = ?1 AND period > found.period) FROM found WHERE period IS NOT NULL)
		SELECT period FROM found
		WHERE EXISTS (SELECT 1 FROM totals WHERE server_id = ?1 AND period = found.period AND merit > 0)`, server)
}

// Best is a player's best score on a deal in a server.
type Best struct {
	Server    string        `json:"server_id"`
	Deal      int64         `json:"deal_id"`
	Player    string        `json:"-"`
	Score     int           `json:"score"`
	Moves     int           `json:"moves"`
	PlayedFor time.Duration `json:"played_for_ns"`
	Hints     int           `json:"hints"`
}

var bests = newTable("bests", `server_id deal_id player_id merit moves played_for hints`)

func (b *Best) fields() []any {
	return []any{&b.Server, &b.Deal, &b.Player, &b.Score, &b.Moves, (*span)(&b.PlayedFor), &b.Hints}
}

func (b *Best) merit() int64 { return int64(b.Score) }

// OfferBest stores a score unless the player has a better one already, or
// the same with no more hints.
func (tx *Tx) OfferBest(b Best) error {
	return tx.exec(bests.insert(bests.columns)+`ON CONFLICT (server_id, deal_id, player_id) DO UPDATE SET
		merit = excluded.merit, moves = excluded.moves, played_for = excluded.played_for, hints = excluded.hints
		WHERE excluded.merit > bests.merit OR excluded.merit = bests.merit AND excluded.hints < bests.hints`, b.fields()...)
}

// DeleteBests takes a player off the board of every deal in a server, and
// returns how many those were.
func (tx *Tx) DeleteBests(server, player string) (int, error) {
	return tx.change(`DELETE FROM bests WHERE server_id = ? AND player_id = ?`, server, player)
}

// DealBoard returns part of a server's best scores on a deal.
func (tx *Tx) DealBoard(server string, deal int64, w Window) (Board[Best], error) {
	return board[Best](tx, bests, `WHERE server_id = ? AND deal_id = ? `, w, server, deal)
}

// Window picks part of a leaderboard.
type Window struct {
	Page, Size int    // Page counts from 0; past the end it means the last
	Player     string // whose own row to find as well
}

// Placed is a row of a leaderboard with its place. Equal rows share a place.
type Placed[T any] struct {
	Place int
	Row   T
}

// Board is part of a leaderboard.
type Board[T any] struct {
	Rows        []Placed[T]
	Own         Placed[T] // Place is zero if the player is not on the board
	Players     int
	Page, Pages int
}

type ranked[T any] interface {
	record[T]
	merit() int64
}

// board reads a window of the rows that where and key select. Counting and skipping
// take time for each row, so it counts every row once and skips at most half.
func board[T any, P ranked[T]](tx *Tx, t table, where string, w Window, key ...any) (Board[T], error) {
	var b Board[T]
	count := func(and string, args ...any) (int, error) {
		return tx.count(`SELECT COUNT(*) FROM `+t.name+` `+where+and, append(key, args...)...)
	}
	own, err := one[T, P](tx, t.selectFrom()+where+`AND player_id = ?`, append(key, w.Player)...)
	switch {
	case errors.Is(err, ErrNotFound):
		b.Players, err = count(``)
	case err == nil:
		var ahead, rest int
		if ahead, err = count(`AND merit > ?`, P(&own).merit()); err == nil {
			rest, err = count(`AND merit <= ?`, P(&own).merit())
		}
		b.Own, b.Players = Placed[T]{ahead + 1, own}, ahead+rest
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
	// A tie may have begun on an earlier page, so the first row's place is counted, from the nearer end.
	var ahead int
	if first := P(&rows[0]).merit(); before <= after {
		ahead, err = count(`AND merit > ?`, first)
	} else {
		ahead, err = count(`AND merit <= ?`, first)
		ahead = max(b.Players-ahead, 0)
	}
	place := ahead + 1
	for i := range rows {
		if i > 0 && P(&rows[i]).merit() != P(&rows[i-1]).merit() {
			place = before + i + 1
		}
		b.Rows = append(b.Rows, Placed[T]{place, rows[i]})
	}
	return b, err
}
