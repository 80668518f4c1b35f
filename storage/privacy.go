package storage

import (
	"crypto/rand"
	"strings"
	"time"
)

// deletedPrefix starts the made-up id under which a deleted player's results stay.
const deletedPrefix = "gone:"

// IsDeleted reports whether an id stands for a player who has deleted their data.
func IsDeleted(player string) bool { return strings.HasPrefix(player, deletedPrefix) }

// DeletePlayer removes everything that names a player. Their listed entries and
// their totals stay under a random id, so that other people's results stay true.
//
// Their own id stays only on a blank entry in each contest that is still open,
// and it returns how many of those there are. The posts and announcements that
// list the player are marked for an edit, and a champion's role that they hold
// for being taken back.
func (tx *Tx) DeletePlayer(player string, now time.Time) (kept int, err error) {
	shuffles, err := all[DealName](tx, `SELECT id, difficulty, number, NULL FROM deals WHERE line = ''
		AND id IN (SELECT deal_id FROM games WHERE player_id = ?1 UNION SELECT deal_id FROM marks WHERE player_id = ?1)`, player)
	if err != nil {
		return 0, err
	}
	err = tx.each([]string{
		`UPDATE days SET edit_at = ?2 WHERE channel_id <> '' AND id IN (
			SELECT day_id FROM entries WHERE player_id = ?1
			UNION SELECT next.id FROM entries JOIN days AS own ON own.id = day_id
				JOIN days AS next ON next.server_id = own.server_id AND next.number = own.number + 1
				WHERE player_id = ?1 AND listed = 1)`,
		`UPDATE days SET edit_at = ?2 WHERE id IN (SELECT day_id FROM races WHERE starter_id = ?1 OR opponent_id = ?1)`,
		`UPDATE races SET winner_id = ?3 WHERE winner_id = ?1 AND (starter_id = ?1 OR opponent_id = ?1)`,
		`UPDATE races SET starter_id = '' WHERE starter_id = ?1`,
		`UPDATE races SET opponent_id = '' WHERE opponent_id = ?1`,
		`UPDATE shared_tables SET starter_id = '' WHERE starter_id = ?1`,
		`UPDATE shared_tables SET edit_at = ?2,
			last_player_id = CASE last_player_id WHEN ?1 THEN '' ELSE last_player_id END,
			motion = CASE proposer_id WHEN ?1 THEN '' ELSE motion END,
			proposer_id = CASE proposer_id WHEN ?1 THEN '' ELSE proposer_id END
			WHERE game_id IN (SELECT game_id FROM seats WHERE player_id = ?1)`,
		`UPDATE notices SET player_id = '', score = 0, due_at = ?2 WHERE player_id = ?1`,
		`UPDATE servers SET crown_at = ?2 WHERE id IN (SELECT server_id FROM champions WHERE player_id = ?1)`,
		`DELETE FROM champions WHERE player_id = ?1 AND server_id IN (SELECT id FROM servers WHERE bot_left = 1)`,
		`INSERT INTO entries (day_id, player_id, game_id, merit, listed, frozen, won, score, moves, runs, hints, played_for, points, turned, done)
			SELECT day_id, ?3, 0, merit, 1, 1, won, score, moves, runs, hints, played_for, points, turned,
				CASE WHEN ` + contestSettled + ` THEN done ELSE 1 END
			FROM entries WHERE player_id = ?1 AND listed = 1`,
		`DELETE FROM entries WHERE player_id = ?1 AND ` + contestSettled,
		`UPDATE entries SET game_id = 0, merit = 0, listed = 0, frozen = 1, won = 0, score = 0, moves = 0, runs = 0,
			hints = 0, played_for = 0, points = 0, turned = 0, done = 1, removed = 0 WHERE player_id = ?1`,
		`UPDATE totals SET player_id = ?3 WHERE player_id = ?1`,
		`DELETE FROM players WHERE id = ?1`,
	}, player, (*instant)(&now), deletedPrefix+rand.Text())
	for i := 0; i < len(shuffles) && err == nil; i++ {
		err = tx.exec(deleteUnusedDeals+`id = ?`, shuffles[i].ID)
	}
	if err != nil {
		return 0, err
	}
	return tx.count(`SELECT COUNT(*) FROM entries JOIN days ON days.id = day_id WHERE player_id = ? AND closes_at > ?`, player, (*instant)(&now))
}

const contestSettled = `(SELECT settled FROM days WHERE id = day_id) = 1`

// DeleteBlankEntries removes the blank entries of deleted players from the
// contests that can no longer be entered.
func (tx *Tx) DeleteBlankEntries() error {
	return tx.exec(`DELETE FROM entries WHERE game_id = 0 AND listed = 0 AND ` + contestSettled)
}
