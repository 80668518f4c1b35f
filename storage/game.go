package storage

import (
	"cmp"
	"slices"
	"time"

	"spiderbot/engine"
)

// Status says whether and how a game has ended.
type Status string

// A game's statuses.
const (
	Playing Status = "open"
	Won     Status = "won"
	Lost    Status = "lost"
	Dropped Status = "dropped" // ended before anything was played
)

// Kind says which mode's rules a game is played under. The values are stored,
// and each mode's package names its own.
type Kind string

// Game is one attempt at a deal. The log and the deal's cards are the truth;
// Revision, Score, Moves and Runs repeat what they give, so that a game can be
// listed or ended even if they cannot be read.
type Game struct {
	ID          int64             `json:"id"`
	Kind        Kind              `json:"kind"`
	Player      string            `json:"-"`         // empty for a game that belongs to its channel
	Place       string            `json:"server_id"` // where it started
	Deal        int64             `json:"deal_id"`
	Contest     int64             `json:"day_id,omitzero"` // zero if it has none
	Difficulty  engine.Difficulty `json:"difficulty"`
	Winning     bool              `json:"winning_deal"`
	GradeChosen bool              `json:"grade_chosen,omitzero"` // the player asked for a deal of its grade
	PublicIn    string            `json:"public_in_channel,omitzero"`
	StartedAt   time.Time         `json:"started_at"`
	Status      Status            `json:"status"`
	Touch       int64             `json:"touch"` // orders a player's games by when they last touched them
	Revision    int               `json:"actions"`
	Opening     int               `json:"actions_from_solution,omitzero"`       // how many of the first actions came from a solution or an earlier game
	TakenOver   string            `json:"later_actions_from_solution,omitzero"` // the indexes in the log of later ones that did, with spaces between
	Score       int               `json:"score"`
	Moves       int               `json:"moves"`
	Runs        int               `json:"runs"`
	Hints       int               `json:"hints"`
	HintedAt    string            `json:"hinted_at_tables"`     // fingerprints of the tables of the latest hints
	PlansShown  string            `json:"plans_shown,omitzero"` // the plans of the hints shown on this table, one to a line
	PlanRest    string            `json:"plan_rest,omitzero"`   // what is left of the plan that the player is following
	Relaxed     bool              `json:"relaxed"`
	Assisted    bool              `json:"assisted"`
	PlayedFor   time.Duration     `json:"played_for_ns"`
	PlayedAt    time.Time         `json:"played_at"`
	PostedAt    time.Time         `json:"shared_at,omitzero"`
	Posted      bool              `json:"shared"` // its result, posted with Share, is known to have arrived
	Log         string            `json:"log"`
}

var games = newRelation("games", `id kind player_id place_id deal_id contest_id difficulty winning grade_chosen public_in started_at
	status touch revision opening taken_over score moves runs hints hinted_tables plans_shown plan_rest relaxed assisted played_for played_at posted_at posted log`)

func (g *Game) fields() []any {
	return append([]any{&g.ID, &g.Kind, orNull(&g.Player), &g.Place, &g.Deal, orNull(&g.Contest), &g.Difficulty, &g.Winning, &g.GradeChosen,
		&g.PublicIn, (*instant)(&g.StartedAt), &g.Status, &g.Touch}, g.progress()...)
}

func (g *Game) progress() []any {
	return []any{&g.Revision, &g.Opening, &g.TakenOver, &g.Score, &g.Moves, &g.Runs, &g.Hints, &g.HintedAt, &g.PlansShown, &g.PlanRest, &g.Relaxed, &g.Assisted,
		(*span)(&g.PlayedFor), (*instant)(&g.PlayedAt), (*instant)(&g.PostedAt), &g.Posted, &g.Log}
}

// Untouched reports whether the player has played nothing in the game themselves.
func (g Game) Untouched() bool { return g.Revision == g.Opening }

// AddGame stores a new game and gives it its id.
func (tx *Tx) AddGame(g *Game) error { return games.add(tx, g.fields()) }

// SaveProgress stores the fields from Revision on. None of them is indexed, so
// a move rewrites one row and nothing else.
func (tx *Tx) SaveProgress(g Game) error {
	return tx.db.ExecLater(`UPDATE games SET revision = ?, opening = ?, taken_over = ?, score = ?, moves = ?, runs = ?, hints = ?, hinted_tables = ?,
		plans_shown = ?, plan_rest = ?, relaxed = ?, assisted = ?, played_for = ?, played_at = ?, posted_at = ?, posted = ?, log = ? WHERE id = ?`, append(g.progress(), g.ID)...)
}

// SaveStatus stores a game's Status and Touch.
func (tx *Tx) SaveStatus(g Game) error {
	return tx.db.ExecLater(`UPDATE games SET status = ?, touch = ? WHERE id = ?`, g.Status, g.Touch, g.ID)
}

// Game returns the game with that id.
func (tx *Tx) Game(id int64) (Game, error) {
	return one[Game](tx, games.selectFrom()+`WHERE id = ?`, id)
}

// WholeGame is a game with its deal, and its player's mark on that.
type WholeGame struct {
	Game Game
	Deal Deal
	Mark Mark
}

func (g *WholeGame) fields() []any {
	m := &g.Mark
	return slices.Concat(g.Game.fields(), g.Deal.fields(), []any{orNull(&m.Player), &m.Deal, &m.Assisted, &m.Won})
}

var (
	wholeGames = games.qualified() + `, ` + deals.qualified() + `, games.player_id, games.deal_id, COALESCE(marks.assisted, 0), COALESCE(marks.won, 0)
		FROM games JOIN deals ON deals.id = games.deal_id LEFT JOIN marks ON marks.player_id = games.player_id AND marks.deal_id = games.deal_id `
	selectWholeGame     = `SELECT ` + wholeGames + `WHERE games.id = ?`
	selectPlayerAndGame = `SELECT ` + players.qualified() + `, ` + wholeGames + `JOIN players ON players.id = ? WHERE games.id = ?`
)

// WholeGame returns the game with that id.
func (tx *Tx) WholeGame(id int64) (WholeGame, error) { return one[WholeGame](tx, selectWholeGame, id) }

// PlayerAndGame reads all that a move in a free game needs, in one round trip. The
// game may be anyone's. If either is not stored, the error is [ErrNotFound].
func (tx *Tx) PlayerAndGame(player string, game int64) (p Player, g WholeGame, err error) {
	err = tx.db.Scan(append(p.fields(), g.fields()...), selectPlayerAndGame, player, game)
	return p, g, err
}

// OpenGame returns a player's open game in a contest or, for zero, their open free game.
func (tx *Tx) OpenGame(player string, contest int64) (Game, error) {
	return one[Game](tx, games.selectFrom()+`WHERE player_id = ? AND COALESCE(contest_id, 0) = ? AND status = 'open'`, player, contest)
}

// GameInPlay is a game, with what a list shows of its deal and its contest.
type GameInPlay struct {
	Game
	Number    int64 // of its deal
	Par       int
	Grade     engine.Grade
	Serial    int  // the number of its contest, if that has one
	WonBefore bool // the player has won its deal
}

func (g *GameInPlay) fields() []any {
	return append(g.Game.fields(), orNull(&g.Number), &g.Par, &g.Grade, orNull(&g.Serial), &g.WonBefore)
}

var selectGamesInPlay = `SELECT ` + games.qualified() + `, deals.number, par, grade, contests.number, COALESCE(marks.won, 0)
	FROM games JOIN deals ON deals.id = games.deal_id LEFT JOIN contests ON contests.id = contest_id
	LEFT JOIN marks ON marks.player_id = games.player_id AND marks.deal_id = games.deal_id `

// FinishedGames returns a player's latest won and lost games, the last ended first.
func (tx *Tx) FinishedGames(player string, limit int) ([]GameInPlay, error) {
	return all[GameInPlay](tx, selectGamesInPlay+`JOIN results ON results.game_id = games.id
		WHERE results.player_id = ? ORDER BY results.id DESC LIMIT ?`, player, limit)
}

// GamesInPlay returns a player's open games, the last touched first. It leaves out
// races that have closed, and past dailies that the player only looked at.
func (tx *Tx) GamesInPlay(player string, now time.Time) ([]GameInPlay, error) {
	// With ORDER BY, the planner would walk every game that the player has had.
	open, err := all[GameInPlay](tx, selectGamesInPlay+`WHERE games.player_id = ? AND status = 'open'
		AND (contest_id IS NULL OR contests.number IS NOT NULL AND revision > 0 OR settled = 0 AND closes_at > ?)`, player, (*instant)(&now))
	slices.SortFunc(open, func(a, b GameInPlay) int { return cmp.Compare(b.Touch, a.Touch) })
	return open, err
}

// LastGame returns the game that a player touched last, leaving out the contests
// of other places.
func (tx *Tx) LastGame(player, place string) (Game, error) {
	return one[Game](tx, games.selectFrom()+`WHERE player_id = ? AND (contest_id IS NULL OR place_id = ?)
		ORDER BY touch DESC LIMIT 1`, player, place)
}

// Attempts returns the number of a player's games on a deal in which they played something.
func (tx *Tx) Attempts(player string, deal int64) (int, error) {
	return tx.db.Count(`SELECT COUNT(*) FROM games WHERE deal_id = ? AND player_id = ? AND revision > 0`, deal, player)
}

// PruneDropped deletes up to limit games that were started before then and
// dropped with nothing played. A player's latest stays.
func (tx *Tx) PruneDropped(before time.Time, limit int) error {
	dropped, err := all[Game](tx, games.selectFrom()+`WHERE status = 'dropped' AND started_at < ?
		AND (player_id IS NULL OR touch < (SELECT touches FROM players WHERE id = player_id)) LIMIT ?`, (*instant)(&before), limit)
	for i := 0; i < len(dropped) && err == nil; i++ {
		err = tx.db.Each([]string{`DELETE FROM games WHERE id = ?1`, deleteUnusedDeals + `id = ?2`}, dropped[i].ID, dropped[i].Deal)
	}
	return err
}

// MakeGamePrivate records that a game has no public board any more.
func (tx *Tx) MakeGamePrivate(id int64) error {
	return tx.db.Exec(`UPDATE games SET public_in = '' WHERE id = ?`, id)
}
