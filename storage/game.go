package storage

import (
	"cmp"
	"slices"
	"strings"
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

// Game is one attempt at a deal. The log and the deal's cards are the truth;
// Revision, Score, Moves and Runs repeat what they give, so that a game can be
// listed or ended even if they cannot be read.
type Game struct {
	ID         int64             `json:"id"`
	Player     string            `json:"-"`
	Server     string            `json:"server_id"` // where it started
	Deal       int64             `json:"deal_id"`
	Day        int64             `json:"day_id,omitzero"` // its contest; zero for a free game
	Difficulty engine.Difficulty `json:"difficulty"`
	Winning    bool              `json:"winning_deal"`
	PublicIn   string            `json:"public_in_channel,omitzero"`
	StartedAt  time.Time         `json:"started_at"`
	Status     Status            `json:"status"`
	Touch      int64             `json:"touch"` // orders a player's games by when they last touched them
	Revision   int               `json:"actions"`
	Opening    int               `json:"actions_from_solution,omitzero"` // how many of the first actions came from a solution
	Score      int               `json:"score"`
	Moves      int               `json:"moves"`
	Runs       int               `json:"runs"`
	Hints      int               `json:"hints"`
	Hinted     int               `json:"hinted_at_action"`     // one more than the revision of the last hint
	HintedAt   string            `json:"hinted_at_tables"`     // fingerprints of the tables of the latest hints
	PlansShown string            `json:"plans_shown,omitzero"` // the plans of the hints shown on this table, one to a line
	PlanRest   string            `json:"plan_rest,omitzero"`   // what is left of the plan that the player is following
	Relaxed    bool              `json:"relaxed"`
	Assisted   bool              `json:"assisted"`
	PlayedFor  time.Duration     `json:"played_for_ns"`
	PlayedAt   time.Time         `json:"played_at"`
	SharedAt   time.Time         `json:"shared_at,omitzero"`
	Shared     bool              `json:"shared"` // the shared result is known to have arrived
	Log        string            `json:"log"`
}

var games = newTable("games", `id player_id server_id deal_id day_id difficulty winning public_in started_at
	status touch revision opening score moves runs hints hinted hinted_tables plans_shown plan_rest relaxed assisted played_for played_at shared_at shared log`)

func (g *Game) fields() []any {
	return append([]any{&g.ID, &g.Player, &g.Server, &g.Deal, (*optional)(&g.Day), &g.Difficulty, &g.Winning,
		&g.PublicIn, (*instant)(&g.StartedAt), &g.Status, &g.Touch}, g.progress()...)
}

func (g *Game) progress() []any {
	return []any{&g.Revision, &g.Opening, &g.Score, &g.Moves, &g.Runs, &g.Hints, &g.Hinted, &g.HintedAt, &g.PlansShown, &g.PlanRest, &g.Relaxed, &g.Assisted,
		(*span)(&g.PlayedFor), (*instant)(&g.PlayedAt), (*instant)(&g.SharedAt), &g.Shared, &g.Log}
}

// Untouched reports whether the player has played nothing in the game themselves.
func (g Game) Untouched() bool { return g.Revision == g.Opening }

// AddGame stores a new game and gives it its id.
func (tx *Tx) AddGame(g *Game) error { return games.add(tx, g.fields()) }

// SaveProgress stores the fields from Revision on. None of them is indexed, so
// a move rewrites one row and nothing else.
func (tx *Tx) SaveProgress(g Game) error {
	return tx.exec(`UPDATE games SET revision = ?, opening = ?, score = ?, moves = ?, runs = ?, hints = ?, hinted = ?, hinted_tables = ?,
		plans_shown = ?, plan_rest = ?, relaxed = ?, assisted = ?, played_for = ?, played_at = ?, shared_at = ?, shared = ?, log = ? WHERE id = ?`, append(g.progress(), g.ID)...)
}

// SaveStanding stores a game's Status and Touch.
func (tx *Tx) SaveStanding(g Game) error {
	return tx.exec(`UPDATE games SET status = ?, touch = ? WHERE id = ?`, g.Status, g.Touch, g.ID)
}

// Game returns the game with that id.
func (tx *Tx) Game(id int64) (Game, error) {
	return one[Game](tx, games.selectFrom()+`WHERE id = ?`, id)
}

// OpenGame returns a player's open game of a day or, for day 0, their open free game.
func (tx *Tx) OpenGame(player string, day int64) (Game, error) {
	return one[Game](tx, games.selectFrom()+`WHERE player_id = ? AND COALESCE(day_id, 0) = ? AND status = 'open'`, player, day)
}

// GameInPlay is an open game, with what a list shows of its deal and its contest.
type GameInPlay struct {
	Game
	Number    int64 // of its deal
	Par       int
	Daily     int  // the number of its daily, if it has one
	WonBefore bool // the player has won its deal
}

func (g *GameInPlay) fields() []any {
	return append(g.Game.fields(), (*optional)(&g.Number), &g.Par, (*optionalInt)(&g.Daily), &g.WonBefore)
}

// GamesInPlay returns a player's open games, the last touched first. It leaves out
// races that have closed, and past dailies that the player only looked at.
func (tx *Tx) GamesInPlay(player string, now time.Time) ([]GameInPlay, error) {
	// With ORDER BY, the planner would walk every game that the player has had.
	open, err := all[GameInPlay](tx, `SELECT games.`+strings.Join(games.columns, ", games.")+`, deals.number, par, days.number, COALESCE(marks.won, 0)
		FROM games JOIN deals ON deals.id = games.deal_id LEFT JOIN days ON days.id = day_id
		LEFT JOIN marks ON marks.player_id = games.player_id AND marks.deal_id = games.deal_id
		WHERE games.player_id = ? AND status = 'open'
		AND (day_id IS NULL OR days.number IS NOT NULL AND revision > 0 OR settled = 0 AND closes_at > ?)`, player, (*instant)(&now))
	slices.SortFunc(open, func(a, b GameInPlay) int { return cmp.Compare(b.Touch, a.Touch) })
	return open, err
}

// LastGame returns the game that a player touched last, leaving out the dailies
// of other servers.
func (tx *Tx) LastGame(player, server string) (Game, error) {
	return one[Game](tx, games.selectFrom()+`WHERE player_id = ? AND (day_id IS NULL OR server_id = ?)
		ORDER BY touch DESC LIMIT 1`, player, server)
}

// Attempts returns the number of a player's games on a deal in which they played something.
func (tx *Tx) Attempts(player string, deal int64) (int, error) {
	return tx.count(`SELECT COUNT(*) FROM games WHERE deal_id = ? AND player_id = ? AND revision > 0`, deal, player)
}

// PruneDropped deletes up to limit games that were started before then and
// dropped with nothing played, and returns how many. A player's latest stays,
// but a shared table goes with its made-up player.
func (tx *Tx) PruneDropped(before time.Time, limit int) (int, error) {
	tables, err := tx.change(`DELETE FROM players WHERE id IN (SELECT player_id FROM games JOIN shared_tables ON game_id = games.id
		WHERE status = 'dropped' AND started_at < ? LIMIT ?)`, (*instant)(&before), limit)
	if err != nil {
		return 0, err
	}
	dropped, err := all[Game](tx, games.selectFrom()+`WHERE status = 'dropped' AND started_at < ?
		AND touch < (SELECT touches FROM players WHERE id = player_id) LIMIT ?`, (*instant)(&before), limit-tables)
	if err != nil {
		return 0, err
	}
	for _, g := range dropped {
		if err := tx.exec(`DELETE FROM games WHERE id = ?`, g.ID); err != nil {
			return 0, err
		}
		if err := tx.exec(deleteUnusedDeals+`id = ?`, g.Deal); err != nil {
			return 0, err
		}
	}
	return tables + len(dropped), nil
}

// FirstSight records a request's id and reports whether it is new.
func (tx *Tx) FirstSight(request string, now time.Time) (bool, error) {
	added, err := tx.change(`INSERT INTO requests (id, seen_at) VALUES (?, ?) ON CONFLICT DO NOTHING`, request, (*instant)(&now))
	return added > 0, err
}

// FirstSightWithin is [Tx.FirstSight] for a key that counts as new again once
// that long has passed.
func (tx *Tx) FirstSightWithin(key string, now time.Time, window time.Duration) (bool, error) {
	changed, err := tx.change(`INSERT INTO requests (id, seen_at) VALUES (?1, ?2)
		ON CONFLICT (id) DO UPDATE SET seen_at = ?2 WHERE ABS(requests.seen_at - ?2) >= ?3`, key, (*instant)(&now), (*span)(&window))
	return changed > 0, err
}
