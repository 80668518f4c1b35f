package storage

const (
	inPlace        = `place_id = ?1`
	onPlaceContest = `contest_id IN (SELECT id FROM contests WHERE place_id = ?1)`
	onPlaceDeal    = `deal_id IN (SELECT deal_id FROM contests WHERE place_id = ?1)`
)

// purgeSteps clear, in order, the tables in which a place can have many rows.
// Each changes at most ?2 rows of place ?1. A table with only a few can leave
// them to a cascade from contests or places.
var purgeSteps = []string{
	deleteSome("entries", "contest_id, player_id", onPlaceContest),
	deleteSome("puzzle_entries", "contest_id, player_id", onPlaceContest),
	deleteSome("games", "id", onPlaceContest),
	deleteSome("games", "id", inPlace+` AND player_id IS NULL`),
	deleteSome("marks", "player_id, deal_id", onPlaceDeal),
	`UPDATE games SET place_id = '', public_in = '' WHERE id IN (SELECT id FROM games WHERE place_id = ?1 LIMIT ?2)`,
	deleteSome("bests", "place_id, deal_id, player_id", inPlace),
	deleteSome("totals", "place_id, period, player_id", inPlace),
	deleteSome("names", "place_id, player_id", inPlace),
	deleteSome("focuses", "player_id, place_id", inPlace),
	deleteSome("solutions", "id", onPlaceDeal), // last, since it reads its whole table
}

func deleteSome(table, key, where string) string {
	return `DELETE FROM ` + table + ` WHERE (` + key + `) IN (SELECT ` + key + ` FROM ` + table + ` WHERE ` + where + ` LIMIT ?2)`
}

// PurgePlace removes about that many rows of a place's contests, their games and
// its leaderboards. Free games stay with their players, and forget the place. Call
// it, in a new transaction each time, until it is done.
func (tx *Tx) PurgePlace(place string, rows int) (done bool, err error) {
	for _, step := range purgeSteps {
		changed, err := tx.db.Change(step, place, rows)
		if rows -= changed; err != nil || rows <= 0 {
			return false, err
		}
	}
	err = tx.db.Each([]string{
		`DELETE FROM deals WHERE id IN (SELECT deal_id FROM contests WHERE place_id = ?1)`,
		`DELETE FROM contests WHERE place_id = ?1`,
		`DELETE FROM outbox WHERE place_id = ?1`,
		`UPDATE players SET touched_in = '', touches = touches + 1 WHERE touched_in = ?1`,
		`DELETE FROM places WHERE id = ?1`,
	}, place)
	return err == nil, err
}
