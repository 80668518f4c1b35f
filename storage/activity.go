package storage

import "strings"

// PlayersOfDay returns who has made a move in a daily or in its puzzle while it was open.
// One who has played both is listed twice.
func (tx *Tx) PlayersOfDay(contest int64) ([]string, error) {
	// One long value is read several times as fast as a row for each player.
	lists, err := tx.db.Words(`SELECT COALESCE(string_agg(player_id, ' '), '') FROM entries WHERE contest_id = ?1 AND listed = 1
		UNION ALL SELECT COALESCE(string_agg(player_id, ' '), '') FROM puzzle_attempts
		WHERE puzzle_id = (SELECT id FROM puzzles WHERE contest_id = ?1) AND moved_in_time = 1`, contest)
	return strings.Fields(strings.Join(lists, " ")), err
}
