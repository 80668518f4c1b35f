package storage

import (
	"spiderbot/engine"
)

// Deal is a shuffle that has been played or is waiting to be.
type Deal struct {
	ID         int64
	Difficulty engine.Difficulty
	Number     int64        // zero for a contest's deal
	Cards      string       // a deal line without a name
	Line       string       // a winning line, if one is known
	Par        int          // that line's card moves
	Spare      bool         // waiting in the pool
	Grade      engine.Grade // of a deal with a line, once it has been graded
}

var deals = newRelation("deals", `id difficulty number cards line par spare grade`)

func (d *Deal) fields() []any {
	return []any{&d.ID, &d.Difficulty, orNull(&d.Number), &d.Cards, &d.Line, &d.Par, &d.Spare, &d.Grade}
}

// Deal returns the deal with that id.
func (tx *Tx) Deal(id int64) (Deal, error) {
	return one[Deal](tx, deals.selectFrom()+`WHERE id = ?`, id)
}

// NumberedDeal returns the deal with that number.
func (tx *Tx) NumberedDeal(d engine.Difficulty, number int64) (Deal, error) {
	return one[Deal](tx, deals.selectFrom()+`WHERE difficulty = ? AND number = ?`, d, number)
}

// PutDeal stores a deal, and gives a new one its id. A stored grade stays.
func (tx *Tx) PutDeal(d *Deal) error {
	if d.ID == 0 {
		return deals.add(tx, d.fields())
	}
	return tx.db.Exec(`UPDATE deals SET line = ?, par = ?, spare = ?, grade = CASE WHEN grade = 0 THEN ? ELSE grade END WHERE id = ?`,
		d.Line, d.Par, d.Spare, d.Grade, d.ID)
}

// UngradedDeals returns deals with a line and no grade whose ids are below that one, newest first.
func (tx *Tx) UngradedDeals(below int64, limit int) ([]Deal, error) {
	return all[Deal](tx, deals.selectFrom()+`WHERE grade = 0 AND line <> '' AND id < ? ORDER BY id DESC LIMIT ?`, below, limit)
}

// SaveGrade stores a deal's Grade.
func (tx *Tx) SaveGrade(d Deal) error {
	return tx.db.Exec(`UPDATE deals SET grade = ? WHERE id = ?`, d.Grade, d.ID)
}

// DeleteDeal removes a deal that nothing refers to.
func (tx *Tx) DeleteDeal(id int64) error { return tx.db.Exec(`DELETE FROM deals WHERE id = ?`, id) }

// deleteUnusedDeals starts a statement that removes the Random Shuffles that no
// game or mark needs. A deal with a line stays, so that its par does.
const deleteUnusedDeals = `DELETE FROM deals WHERE line = '' AND NOT EXISTS (SELECT 1 FROM games WHERE deal_id = deals.id)
	AND NOT EXISTS (SELECT 1 FROM marks WHERE deal_id = deals.id) AND `

// Pool is one kind of spare deal.
type Pool struct {
	Difficulty engine.Difficulty
	Numbered   bool
	Grade      engine.Grade // Ungraded for all the grades together
}

// Holds reports whether a deal is of the pool's kind.
func (p Pool) Holds(d Deal) bool {
	return p.Difficulty == d.Difficulty && p.Numbered == (d.Number != 0) && (p.Grade == engine.Ungraded || p.Grade == d.Grade)
}

func (p Pool) where() (clause string, args []any) {
	clause, args = `WHERE spare = 1 AND difficulty = ? `, []any{p.Difficulty}
	if p.Grade != engine.Ungraded {
		clause, args = clause+`AND grade = ? `, append(args, p.Grade)
	}
	if p.Numbered {
		return clause + `AND number IS NOT NULL `, args
	}
	return clause + `AND number IS NULL `, args
}

// Spares returns the number of deals in a pool.
func (tx *Tx) Spares(p Pool) (int, error) {
	where, args := p.where()
	return tx.db.Count(`SELECT COUNT(*) FROM deals `+where, args...)
}

// TakeSpare takes a deal out of a pool.
func (tx *Tx) TakeSpare(p Pool) (Deal, error) {
	where, args := p.where()
	deal, err := one[Deal](tx, deals.selectFrom()+where+`LIMIT 1`+tx.db.Conn.SkipLocked(), args...)
	if err != nil {
		return Deal{}, err
	}
	deal.Spare = false
	return deal, tx.PutDeal(&deal)
}

// metByPlayer holds for a row of deals that the player ?1 has met: in a game of
// their own, through the solver, in a shared game or in a puzzle.
const metByPlayer = `(EXISTS (SELECT 1 FROM games WHERE deal_id = deals.id AND player_id = ?1)
	OR EXISTS (SELECT 1 FROM marks WHERE deal_id = deals.id AND player_id = ?1)
	OR EXISTS (SELECT 1 FROM games JOIN shared_games ON shared_games.game_id = games.id WHERE deal_id = deals.id
		AND (starter_id = ?1 OR EXISTS (SELECT 1 FROM seats WHERE seats.game_id = games.id AND seats.player_id = ?1)))
	OR EXISTS (SELECT 1 FROM puzzles JOIN puzzle_attempts ON puzzle_id = puzzles.id
		WHERE puzzles.difficulty = deals.difficulty AND puzzles.number = deals.number AND player_id = ?1))`

// HasMet reports whether a player has been dealt or shown a deal.
func (tx *Tx) HasMet(player string, deal int64) (bool, error) {
	n, err := tx.db.Count(`SELECT COUNT(*) FROM deals WHERE id = ?2 AND `+metByPlayer, player, deal)
	return n > 0, err
}

// DealPlayedByOthers returns a Winning Deal that was played in one of the
// place's latest games of that difficulty, and that the player has not met. It has
// that grade, unless that is Ungraded.
func (tx *Tx) DealPlayedByOthers(place, player string, d engine.Difficulty, g engine.Grade) (Deal, error) {
	return one[Deal](tx, deals.selectFrom()+`WHERE id = (
		SELECT deal_id FROM (
			SELECT id, deal_id, revision FROM games
			WHERE place_id = ?2 AND difficulty = ?3 AND winning = 1 AND contest_id IS NULL AND player_id IS NOT NULL
			ORDER BY id DESC LIMIT 300
		) AS recent
		WHERE revision > 0 AND NOT EXISTS (SELECT 1 FROM deals WHERE deals.id = recent.deal_id AND (grade <> ?4 AND ?4 <> 0 OR `+metByPlayer+`))
		ORDER BY id DESC LIMIT 1)`, player, place, d, g)
}

// Turnout counts the players who have made a move in a deal, and those who won it.
type Turnout struct{ Played, Won int }

func (t *Turnout) fields() []any { return []any{&t.Played, &t.Won} }

// Turnout returns a deal's turnout in a place or, with no place, everywhere.
func (tx *Tx) Turnout(deal int64, place string) (Turnout, error) {
	// A game that was won or lost has a move in it, so the index alone counts those.
	return one[Turnout](tx, `SELECT COUNT(*), COUNT(*) FILTER (WHERE won > 0) FROM (
		SELECT COUNT(*) FILTER (WHERE status = 'won') AS won FROM games
		WHERE deal_id = ?1 AND (?2 = '' OR place_id = ?2) AND (status = 'won' OR status = 'lost' OR revision > 0)
		AND player_id IS NOT NULL
		GROUP BY player_id) AS players`, deal, place)
}
