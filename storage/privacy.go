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
// and it returns how many of those there are.
func (tx *Tx) DeletePlayer(player string, now time.Time) (kept int, err error) {
	shuffles, err := all[dealName](tx, `SELECT id, difficulty, number, NULL FROM deals WHERE line = ''
		AND id IN (SELECT deal_id FROM games WHERE player_id = ?1 UNION SELECT deal_id FROM marks WHERE player_id = ?1)`, player)
	if err != nil {
		return 0, err
	}
	err = tx.db.Each([]string{
		`UPDATE races SET winner_id = ?2 WHERE winner_id = ?1 AND (starter_id = ?1 OR opponent_id = ?1)`,
		`UPDATE races SET starter_id = '' WHERE starter_id = ?1`,
		`UPDATE races SET opponent_id = '' WHERE opponent_id = ?1`,
		`UPDATE shared_games SET starter_id = '' WHERE starter_id = ?1`,
		`UPDATE shared_games SET last_player_id = CASE last_player_id WHEN ?1 THEN '' ELSE last_player_id END,
			motion = CASE proposer_id WHEN ?1 THEN '' ELSE motion END,
			proposer_id = CASE proposer_id WHEN ?1 THEN '' ELSE proposer_id END
			WHERE game_id IN (SELECT game_id FROM seats WHERE player_id = ?1)`,
		`UPDATE announcements SET player_id = '', score = 0 WHERE player_id = ?1`,
		`DELETE FROM champions WHERE player_id = ?1 AND place_id IN (SELECT id FROM places WHERE removed_at > 0)`,
		`DELETE FROM outbox WHERE ` + isPlayersJob,
		`INSERT INTO entries (contest_id, player_id, game_id, merit, listed, frozen, won, score, moves, runs, hints, played_for, points, turned, done)
			SELECT contest_id, ?2, 0, merit, 1, 1, won, score, moves, runs, hints, played_for, points, turned,
				CASE WHEN ` + contestSettled + ` THEN done ELSE 1 END
			FROM entries WHERE player_id = ?1 AND listed = 1`,
		`DELETE FROM entries WHERE player_id = ?1 AND ` + contestSettled,
		`UPDATE entries SET game_id = 0, merit = 0, listed = 0, frozen = 1, won = 0, score = 0, moves = 0, runs = 0,
			hints = 0, played_for = 0, points = 0, turned = 0, done = 1, removed = 0 WHERE player_id = ?1`,
		`INSERT INTO puzzle_entries (contest_id, player_id, attempt_id, listed, tries, merit, removed)
			SELECT contest_id, ?2, 0, 1, tries, merit, 0 FROM puzzle_entries WHERE player_id = ?1 AND listed = 1`,
		`DELETE FROM puzzle_entries WHERE player_id = ?1 AND ` + contestSettled,
		`UPDATE puzzle_entries SET attempt_id = 0, listed = 0, tries = 0, merit = 0, removed = 0 WHERE player_id = ?1`,
		`UPDATE totals SET player_id = ?2 WHERE player_id = ?1`,
		`DELETE FROM players WHERE id = ?1`,
	}, player, deletedPrefix+rand.Text())
	for i := 0; i < len(shuffles) && err == nil; i++ {
		err = tx.db.Exec(deleteUnusedDeals+`id = ?`, shuffles[i].ID)
	}
	if err != nil {
		return 0, err
	}
	return tx.db.Count(`SELECT COUNT(*) FROM contests WHERE closes_at > ?2 AND id IN (
		SELECT contest_id FROM entries WHERE player_id = ?1 UNION SELECT contest_id FROM puzzle_entries WHERE player_id = ?1)`, player, (*instant)(&now))
}

const contestSettled = `(SELECT settled FROM contests WHERE id = contest_id) = 1`

// DeleteBlankEntries removes the blank entries of deleted players from the
// contests that can no longer be entered.
func (tx *Tx) DeleteBlankEntries() error {
	return tx.db.Each([]string{
		`DELETE FROM entries WHERE game_id = 0 AND listed = 0 AND ` + contestSettled,
		`DELETE FROM puzzle_entries WHERE attempt_id = 0 AND listed = 0 AND ` + contestSettled,
	})
}
