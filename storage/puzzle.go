package storage

import (
	"time"

	"spiderbot/engine"
	"spiderbot/storage/internal/txn"
)

// Puzzle is a position of a deal in which a run can be finished. A deal
// gives one puzzle at most, so two puzzles are never the same.
type Puzzle struct {
	ID         int64
	Difficulty engine.Difficulty
	Number     int    // of its deal, or zero for a secret shuffle
	Cards      string // of a secret shuffle
	Level      int
	Lead       string // the moves from the opening table
	Solution   string
	Spare      bool  // nobody has been given it
	Daily      bool  // it is for one day of one place, and is given nowhere else
	Contest    int64 // that contest, for as long as it is stored
}

var puzzles = newRelation("puzzles", `id difficulty number level lead solution spare daily contest_id cards`)

func (p *Puzzle) fields() []any {
	return []any{&p.ID, &p.Difficulty, orNull(&p.Number), &p.Level, &p.Lead, &p.Solution, &p.Spare, &p.Daily, orNull(&p.Contest), &p.Cards}
}

// sparePuzzles is taken by a write that looks for a puzzle to give out, so that
// none goes both to a day and to a player.
var sparePuzzles = Lock{Level: txn.OfPuzzles}

// AddPuzzle stores a new puzzle, unless its deal has given one already.
func (tx *Tx) AddPuzzle(p Puzzle) error {
	return tx.db.Exec(puzzles.insert(puzzles.columns[1:])+`ON CONFLICT (difficulty, number) DO NOTHING`, p.fields()[1:]...)
}

// SavePuzzle stores a change to a puzzle.
func (tx *Tx) SavePuzzle(p Puzzle) error { return puzzles.put(tx, 1, p.fields()) }

// Puzzle returns the puzzle with that id.
func (tx *Tx) Puzzle(id int64) (Puzzle, error) {
	return one[Puzzle](tx, puzzles.selectFrom()+`WHERE id = ?`, id)
}

// DayPuzzle returns a day's puzzle or, if it has none, a spare one that was made for a day.
func (tx *Tx) DayPuzzle(contest int64, d engine.Difficulty, level int) (Puzzle, error) {
	if own, err := oneOr(tx, Puzzle{}, puzzles.selectFrom()+`WHERE contest_id = ?`, contest); err != nil || own.ID != 0 {
		return own, err
	}
	if !tx.Holds(sparePuzzles) {
		if err := tx.Lock(sparePuzzles); err != nil {
			return Puzzle{}, err
		}
		return tx.DayPuzzle(contest, d, level) // The day may have got one meanwhile.
	}
	return one[Puzzle](tx, puzzles.selectFrom()+`WHERE spare = 1 AND daily = 1 AND difficulty = ? AND level = ? ORDER BY id LIMIT 1`, d, level)
}

// NextPuzzle returns the oldest puzzle of a kind that the player has not had.
func (tx *Tx) NextPuzzle(player string, d engine.Difficulty, level int) (Puzzle, error) {
	if err := tx.Lock(sparePuzzles); err != nil {
		return Puzzle{}, err
	}
	return one[Puzzle](tx, puzzles.selectFrom()+`WHERE daily = 0 AND difficulty = ? AND level = ?
		AND NOT EXISTS (SELECT 1 FROM puzzle_attempts WHERE player_id = ? AND puzzle_id = puzzles.id) ORDER BY id LIMIT 1`, d, level, player)
}

// SparePuzzles counts the puzzles of a kind that nobody has been given.
func (tx *Tx) SparePuzzles(d engine.Difficulty, level int, daily bool) (int, error) {
	return tx.db.Count(`SELECT COUNT(*) FROM puzzles WHERE spare = 1 AND daily = ? AND difficulty = ? AND level = ?`, daily, d, level)
}

// PuzzleSolvers counts the players who have solved a day's puzzle. One from a numbered
// deal has no entries, so its attempts are counted.
func (tx *Tx) PuzzleSolvers(contest int64) (int, error) {
	return tx.db.Count(`SELECT COUNT(*) + (SELECT COUNT(*) FROM puzzle_entries WHERE contest_id = ?1 AND listed = 1) FROM puzzle_attempts
		WHERE solved = 1 AND puzzle_id = (SELECT id FROM puzzles WHERE contest_id = ?1 AND number IS NOT NULL)`, contest)
}

// PuzzleAttempt is all of one player's tries at one puzzle.
type PuzzleAttempt struct {
	ID        int64     `json:"id"`
	Player    string    `json:"-"`
	Puzzle    int64     `json:"puzzle_id"`
	StartedAt time.Time `json:"started_at"`
	Chosen    bool      `json:"level_chosen"` // the player named the level
	Revision  int       `json:"presses"`
	Line      string    `json:"moves"` // of the latest try
	Misses    int       `json:"failed_tries"`
	Solved    bool      `json:"solved"`
	Shown     bool      `json:"solution_shown"`
	// MissedLines holds the moves of each failed try, one try to a line, where tries are limited.
	MissedLines string `json:"moves_of_failed_tries,omitzero"`
	// MovedInTime is set by a move in a day's puzzle while that day is open.
	MovedInTime bool `json:"moved_while_day_was_open,omitzero"`
}

var puzzleAttempts = newRelation("puzzle_attempts", `id player_id puzzle_id started_at chosen revision line misses solved shown missed_lines moved_in_time`)

func (a *PuzzleAttempt) fields() []any {
	return []any{&a.ID, &a.Player, &a.Puzzle, (*instant)(&a.StartedAt), &a.Chosen, &a.Revision, &a.Line, &a.Misses, &a.Solved, &a.Shown, &a.MissedLines, &a.MovedInTime}
}

// PutPuzzleAttempt stores an attempt, and gives a new one its id.
func (tx *Tx) PutPuzzleAttempt(a *PuzzleAttempt) error {
	return puzzleAttempts.save(tx, a.ID, a.fields())
}

// PuzzleAttempt returns the attempt with that id.
func (tx *Tx) PuzzleAttempt(id int64) (PuzzleAttempt, error) {
	return one[PuzzleAttempt](tx, puzzleAttempts.selectFrom()+`WHERE id = ?`, id)
}

// AttemptAt returns a player's attempt at a puzzle, or a zero one.
func (tx *Tx) AttemptAt(player string, puzzle int64) (PuzzleAttempt, error) {
	return oneOr(tx, PuzzleAttempt{}, puzzleAttempts.selectFrom()+`WHERE player_id = ? AND puzzle_id = ?`, player, puzzle)
}

// PuzzleStats is a player's record at puzzles.
type PuzzleStats struct {
	Player     string `json:"-"`
	Solved     int    `json:"solved"`
	FirstTry   int    `json:"solved_at_first_try"`
	Streak     int    `json:"streak"` // solved at the first try, in a row
	BestStreak int    `json:"best_streak"`
	Form       int    `json:"form"`              // sets the level when the player names none
	Latest     int64  `json:"latest_attempt_id"` // leaving out days' puzzles
}

var puzzleStats = newRelation("puzzle_stats", `player_id solved first_try streak best_streak form latest_id`)

func (s *PuzzleStats) fields() []any {
	return []any{&s.Player, &s.Solved, &s.FirstTry, &s.Streak, &s.BestStreak, &s.Form, &s.Latest}
}

// PuzzleStats returns a player's record, which is blank if they have none.
func (tx *Tx) PuzzleStats(player string) (PuzzleStats, error) {
	return oneOr(tx, PuzzleStats{Player: player}, puzzleStats.selectFrom()+`WHERE player_id = ?`, player)
}

// PutPuzzleStats stores a player's record.
func (tx *Tx) PutPuzzleStats(s PuzzleStats) error { return puzzleStats.put(tx, 1, s.fields()) }
