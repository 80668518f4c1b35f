package storage

import "time"

// DeletePlayer removes everything about a player, but for a blank entry in each
// contest that is still open, and returns how many of those there are. The
// posts and announcements that list the player are marked for an edit, and a
// champion's role that they hold for being taken back.
func (tx *Tx) DeletePlayer(player string, now time.Time) (kept int, err error) {
	err = tx.each([]string{
		`UPDATE days SET edit_at = ?2 WHERE channel_id <> '' AND id IN (
			SELECT day_id FROM entries WHERE player_id = ?1
			UNION SELECT next.id FROM entries JOIN days AS own ON own.id = day_id
				JOIN days AS next ON next.server_id = own.server_id AND next.number = own.number + 1
				WHERE player_id = ?1 AND listed = 1)`,
		`UPDATE days SET edit_at = ?2 WHERE id IN (SELECT day_id FROM races WHERE starter_id = ?1 OR opponent_id = ?1)`,
		`UPDATE races SET starter_id = '', winner_id = '', decided = 0 WHERE starter_id = ?1`,
		`UPDATE races SET opponent_id = '', winner_id = '', decided = 0 WHERE opponent_id = ?1`,
		`UPDATE shared_tables SET starter_id = '' WHERE starter_id = ?1`,
		`UPDATE shared_tables SET edit_at = ?2,
			last_player_id = CASE last_player_id WHEN ?1 THEN '' ELSE last_player_id END,
			motion = CASE proposer_id WHEN ?1 THEN '' ELSE motion END,
			proposer_id = CASE proposer_id WHEN ?1 THEN '' ELSE proposer_id END
			WHERE game_id IN (SELECT game_id FROM seats WHERE player_id = ?1)`,
		`UPDATE notices SET player_id = '', score = 0, due_at = ?2 WHERE player_id = ?1`,
		`UPDATE servers SET crown_at = ?2 WHERE id IN (SELECT server_id FROM champions WHERE player_id = ?1)`,
		`DELETE FROM champions WHERE player_id = ?1 AND server_id IN (SELECT id FROM servers WHERE bot_left = 1)`,
		`DELETE FROM entries WHERE player_id = ?1 AND (SELECT closes_at FROM days WHERE id = day_id) <= ?2`,
		`UPDATE entries SET game_id = 0, merit = 0, listed = 0, frozen = 1, won = 0, score = 0, moves = 0, runs = 0,
			hints = 0, played_for = 0, points = 0, turned = 0, done = 1 WHERE player_id = ?1`,
		`DELETE FROM players WHERE id = ?1`,
	}, player, (*instant)(&now))
	if err != nil {
		return 0, err
	}
	return tx.count(`SELECT COUNT(*) FROM entries WHERE player_id = ?`, player)
}

// Expiry gives the times before which short-lived records have had their day.
type Expiry struct {
	Days      time.Time // blank entries on days that closed by then
	Requests  time.Time
	Attempts  time.Time
	Solutions time.Time
}

// Expire removes short-lived records.
func (tx *Tx) Expire(e Expiry) error {
	return tx.each([]string{
		`DELETE FROM entries WHERE game_id = 0 AND (SELECT closes_at FROM days WHERE id = day_id) <= ?1`,
		`DELETE FROM requests WHERE seen_at < ?2 AND (id NOT LIKE '` + attemptPrefix + `%' OR seen_at < ?4)`,
		`DELETE FROM solutions WHERE made_at < ?3`,
	}, (*instant)(&e.Days), (*instant)(&e.Requests), (*instant)(&e.Solutions), (*instant)(&e.Attempts))
}
