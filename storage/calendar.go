package storage

// DayRecord is what a player has done with one daily and its puzzle.
type DayRecord struct {
	Number, Date int
	Tried        bool // they have played something in a game of it
	Won          bool // without assistance
	WonWhileOpen bool
	Assisted     bool // on its deal, so that no new win is without assistance
	PuzzleTried  bool // they moved in its puzzle while it was open
	PuzzleSolved bool
}

func (r *DayRecord) fields() []any {
	return []any{&r.Number, &r.Date, &r.Tried, &r.Won, &r.WonWhileOpen, &r.Assisted, &r.PuzzleTried, &r.PuzzleSolved}
}

// DayRecords returns a player's record of each stored daily of a place from one date to another, in order.
func (tx *Tx) DayRecords(place, player string, first, last int) ([]DayRecord, error) {
	const (
		ownGame   = `SELECT 1 FROM games WHERE deal_id = contests.deal_id AND player_id = ?2 `
		ownWin    = ownGame + `AND status = 'won' AND assisted = 0 `
		ownPuzzle = `SELECT 1 FROM puzzle_attempts WHERE player_id = ?2 AND puzzle_id = (SELECT id FROM puzzles WHERE contest_id = contests.id) `
	)
	exists := func(query string) string { return `CASE WHEN EXISTS (` + query + `) THEN 1 ELSE 0 END` }
	return all[DayRecord](tx, `SELECT number, date, `+exists(ownGame+`AND revision > opening`)+`, `+exists(ownWin)+`, `+
		exists(ownWin+`AND played_at < contests.closes_at`)+`, `+
		exists(`SELECT 1 FROM marks WHERE player_id = ?2 AND deal_id = contests.deal_id AND assisted = 1`)+`, `+
		exists(ownPuzzle+`AND moved_in_time = 1`)+`, `+
		exists(`SELECT 1 FROM puzzle_entries WHERE contest_id = contests.id AND player_id = ?2 AND listed = 1 UNION ALL `+ownPuzzle+`AND solved = 1`)+`
		FROM contests WHERE place_id = ?1 AND number > 0 AND date BETWEEN ?3 AND ?4 ORDER BY number`, place, player, first, last)
}

// DailyDatedBefore returns a place's latest daily before a date, or a zero Contest.
func (tx *Tx) DailyDatedBefore(place string, date int) (Contest, error) {
	return oneOr(tx, Contest{}, contests.selectFrom()+`WHERE place_id = ? AND number > 0 AND date < ? ORDER BY number DESC LIMIT 1`, place, date)
}
