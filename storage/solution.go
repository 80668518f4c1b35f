package storage

import "time"

// Solution is a winning line that a player has been shown.
type Solution struct {
	ID     int64     `json:"id"`
	Player string    `json:"-"`
	Deal   int64     `json:"deal_id"`
	Base   string    `json:"base"` // the moves from the opening table to where the line starts
	Line   string    `json:"line"`
	MadeAt time.Time `json:"made_at"`
	Game   int64     `json:"-"` // the winning game that it comes from, if it is not the solver's
}

var solutions = newRelation("solutions", `id player_id deal_id base line made_at game_id`)

func (s *Solution) fields() []any {
	return []any{&s.ID, &s.Player, &s.Deal, &s.Base, &s.Line, (*instant)(&s.MadeAt), orNull(&s.Game)}
}

// Solution returns the solution with that id.
func (tx *Tx) Solution(id int64) (Solution, error) {
	return one[Solution](tx, solutions.selectFrom()+`WHERE id = ?`, id)
}

// PutSolution stores a solution and gives it its id. If the player has the same
// one already, that is renewed instead.
func (tx *Tx) PutSolution(s *Solution) error {
	twin, err := oneOr(tx, Solution{}, solutions.selectFrom()+`WHERE player_id = ? AND deal_id = ? AND base = ? AND line = ?
		AND COALESCE(game_id, 0) = ?`, s.Player, s.Deal, s.Base, s.Line, s.Game)
	if err != nil {
		return err
	}
	s.ID = twin.ID
	return solutions.save(tx, s.ID, s.fields())
}

// DeleteSolutionsFrom removes everyone's solutions that come from a game.
func (tx *Tx) DeleteSolutionsFrom(game int64) error {
	return tx.db.Exec(`DELETE FROM solutions WHERE game_id = ?`, game)
}
