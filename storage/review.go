package storage

// Review is the kept analysis of a finished game.
type Review struct {
	Game     int64  `json:"game_id"`
	Findings string `json:"findings"` // JSON
}

var reviews = newTable("reviews", `game_id findings`)

func (r *Review) fields() []any { return []any{&r.Game, &r.Findings} }

// Review returns a game's review, or a zero one.
func (tx *Tx) Review(game int64) (Review, error) {
	return oneOr(tx, Review{}, reviews.selectFrom()+`WHERE game_id = ?`, game)
}

// PutReview stores a review.
func (tx *Tx) PutReview(r Review) error { return reviews.put(tx, 1, r.fields()) }

// LastFinishedGame returns, of a player's won and lost games, the one touched last.
func (tx *Tx) LastFinishedGame(player string) (Game, error) {
	return one[Game](tx, games.selectFrom()+`WHERE player_id = ? AND status IN ('won', 'lost') ORDER BY touch DESC LIMIT 1`, player)
}
