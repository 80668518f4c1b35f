package storage

// PuzzleEntry is a player's one go at the points of a day's puzzle.
type PuzzleEntry struct {
	Contest int64  `json:"day_id"`
	Player  string `json:"-"`
	Attempt int64  `json:"attempt_id"` // zero once the player has deleted their data
	Listed  bool   `json:"listed"`     // it was solved in time, and is in the day's standings
	Tries   int    `json:"tries"`
	Points  int    `json:"points"`
	Removed bool   `json:"removed_by_admin,omitzero"`
}

var puzzleEntries = newRelation("puzzle_entries", `contest_id player_id attempt_id listed tries merit removed`)

func (e *PuzzleEntry) fields() []any {
	return []any{&e.Contest, &e.Player, &e.Attempt, &e.Listed, &e.Tries, &e.Points, &e.Removed}
}

func (e *PuzzleEntry) merit() (string, int64) { return e.Player, int64(e.Points) }

// PuzzleEntry returns a player's entry for a day's puzzle, or a zero one.
func (tx *Tx) PuzzleEntry(contest int64, player string) (PuzzleEntry, error) {
	return oneOr(tx, PuzzleEntry{}, puzzleEntries.selectFrom()+`WHERE contest_id = ? AND player_id = ?`, contest, player)
}

// PutPuzzleEntry stores an entry.
func (tx *Tx) PutPuzzleEntry(e PuzzleEntry) error { return puzzleEntries.put(tx, 2, e.fields()) }

// ListedPuzzleEntries returns all of a day's listed entries.
func (tx *Tx) ListedPuzzleEntries(contest int64) ([]PuzzleEntry, error) {
	return all[PuzzleEntry](tx, puzzleEntries.selectFrom()+`WHERE contest_id = ? AND listed = 1`, contest)
}

// DailiesWithPuzzleSolved returns the days in whose puzzle's standings a player is, in each place's order.
func (tx *Tx) DailiesWithPuzzleSolved(player string) ([]Contest, error) {
	return all[Contest](tx, contests.selectFrom()+`WHERE id IN (SELECT contest_id FROM puzzle_entries WHERE player_id = ? AND listed = 1)
		ORDER BY number`, player)
}

// PuzzleStandings returns part of the standings of a day's puzzle.
func (tx *Tx) PuzzleStandings(contest int64, w Window) (Standings[PuzzleEntry], error) {
	return standings[PuzzleEntry](tx, puzzleEntries, `WHERE contest_id = ? AND listed = 1 `, w, contest)
}

// SolverGroup is those who solved a day's puzzle at the same try.
type SolverGroup struct {
	Tries, Points, Size int
	Players             []string // the first few to have opened it; deleted players come last
}

func (g *SolverGroup) fields() []any { return []any{&g.Tries, &g.Points, &g.Size} }

// SolverGroups returns a day's listed solvers, the fewest tries first, with that many players of each group.
func (tx *Tx) SolverGroups(contest int64, named int) ([]SolverGroup, error) {
	const listed = `FROM puzzle_entries WHERE contest_id = ? AND listed = 1 `
	groups, err := all[SolverGroup](tx, `SELECT MIN(tries), merit, COUNT(*) `+listed+`GROUP BY merit ORDER BY merit DESC`, contest)
	for i := 0; i < len(groups) && err == nil; i++ {
		groups[i].Players, err = tx.db.Words(`SELECT player_id `+listed+`AND merit = ?
			ORDER BY CASE WHEN attempt_id = 0 THEN 1 ELSE 0 END, attempt_id, player_id LIMIT ?`, contest, groups[i].Points, named)
	}
	return groups, err
}

// PuzzledSince reports whether anyone has made a move, while its day was open, in the puzzle
// of a place's daily of that number or of a later one.
func (tx *Tx) PuzzledSince(place string, number int) (bool, error) {
	n, err := tx.db.Count(`SELECT COUNT(*) FROM (SELECT 1 FROM contests JOIN puzzles ON contest_id = contests.id JOIN puzzle_attempts ON puzzle_id = puzzles.id
		WHERE place_id = ? AND contests.number >= ? AND moved_in_time = 1 LIMIT 1) AS played`, place, number)
	return n > 0, err
}
