package storage

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
	"time"

	"spiderbot/engine"
)

// exportSections lists all that is stored about a player, whose id is ?1. They name
// deals and never hold their cards, which would give away a daily that is still open.
func exportSections() []section {
	const own = `WHERE player_id = ?1`
	// Through this list, the rows come in order with no sorting.
	const ownGames = `IN (SELECT id FROM games ` + own + `)`
	return []section{
		rowsOf[Stats]("statistics", stats.selectFrom()+own),
		rowsOf[Game]("games", games.selectFrom()+`WHERE id `+ownGames+` ORDER BY id`),
		rowsOf[Result]("results", results.selectFrom()+`WHERE game_id `+ownGames+` ORDER BY id`),
		rowsOf[dealName]("deals", `SELECT deals.id, difficulty, deals.number, contests.number
			FROM deals LEFT JOIN contests ON contests.deal_id = deals.id WHERE deals.id IN (SELECT deal_id FROM games `+own+`)`),
		rowsOf[Mark]("deal_marks", marks.selectFrom()+own),
		rowsOf[Best]("best_scores", bests.selectFrom()+own),
		rowsOf[Entry]("daily_entries", entries.selectFrom()+own),
		rowsOf[Total]("daily_totals", totals.selectFrom()+own),
		rowsOf[Solution]("solutions_shown", solutions.selectFrom()+own),
		rowsOf[Name]("names", names.selectFrom()+own),
		rowsOf[Focus]("boards_last_seen", focuses.selectFrom()+own),
		rowsOf[Champion]("champion_roles", champions.selectFrom()+own),
		rowsOf[Announcement]("announcements", announcements.selectFrom()+own),
		rowsOf[Review]("reviews", reviews.selectFrom()+`WHERE game_id `+ownGames),
		rowsOf[PuzzleAttempt]("puzzle_attempts", puzzleAttempts.selectFrom()+own),
		rowsOf[PuzzleEntry]("puzzle_entries", puzzleEntries.selectFrom()+own),
		rowsOf[Trophy]("trophies", trophies.selectFrom()+own),
		rowsOf[PuzzleStats]("puzzle_statistics", puzzleStats.selectFrom()+own),
		rowsOf[ownRace]("races_started", ownRaces+`WHERE starter_id = ?1`),
		rowsOf[ownRace]("challenges_received", ownRaces+`WHERE opponent_id = ?1`),
		rowsOf[RaceStats]("race_statistics", raceStats.selectFrom()+own),
		rowsOf[ownSharedGame]("tables_started", `SELECT game_id, place_id, public_in, turns
			FROM shared_games JOIN games ON games.id = game_id WHERE starter_id = ?1`),
		rowsOf[Seat]("tables_played", seats.selectFrom()+own),
	}
}

// ownRace is a race as one of its players is told of it, with no other player's id.
type ownRace struct {
	Race
	Result string `json:"duel_result,omitzero"` // won, lost or drawn
}

func (r *ownRace) fields() []any { return append(r.Race.fields(), &r.Result) }

var ownRaces = `SELECT ` + strings.Join(races.columns, ", ") + `, CASE WHEN duel = 0 OR decided = 0 THEN ''
	WHEN winner_id = ?1 THEN 'won' WHEN winner_id = '' THEN 'drawn' ELSE 'lost' END FROM races `

// ownSharedGame is a shared game as its starter is told of it.
type ownSharedGame struct {
	Game    int64  `json:"game_id"`
	Place   string `json:"server_id"`
	Channel string `json:"channel_id"`
	Turns   bool   `json:"turns"`
}

func (s *ownSharedGame) fields() []any { return []any{&s.Game, &s.Place, &s.Channel, &s.Turns} }

// dealName says which deal an id stands for.
type dealName struct {
	ID         int64             `json:"id"`
	Difficulty engine.Difficulty `json:"difficulty"`
	Number     int64             `json:"number,omitzero"`
	Daily      int64             `json:"daily_number,omitzero"`
}

func (d *dealName) fields() []any {
	return []any{&d.ID, &d.Difficulty, orNull(&d.Number), orNull(&d.Daily)}
}

// section is one list of an export.
type section struct {
	name   string // in the JSON
	encode func(tx *Tx, player string, write func(row []byte) error) error
}

func rowsOf[T any, P record[T]](name, query string) section {
	return section{name, func(tx *Tx, player string, write func([]byte) error) error {
		return eachRow[T, P](tx, func(row T) error {
			text, err := json.Marshal(row)
			if err != nil {
				return err
			}
			return write(text)
		}, query, player)
	}}
}

// Export writes all that is stored about a player as JSON, with a line for each row.
// It holds one row in memory at a time.
func (tx *Tx) Export(w io.Writer, player string) error {
	var stored struct {
		Player
		RemindAt time.Time `json:"remind_at,omitzero"`
	}
	var err error
	if stored.Player, err = tx.Player(player); err != nil {
		return err
	}
	err = tx.db.Scan([]any{(*instant)(&stored.RemindAt)}, `SELECT MAX(COALESCE(NULLIF(held_until, 0), due_at)) FROM outbox WHERE `+isPlayersJob, player)
	if err != nil {
		return err
	}
	head, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	// After its first failure, every write to a bufio.Writer returns that error.
	out := bufio.NewWriter(w)
	_, _ = out.WriteString("{\n \"player\": " + string(head))
	for _, s := range exportSections() {
		_, _ = out.WriteString(",\n \"" + s.name + "\": [")
		separator := "\n  "
		err := s.encode(tx, player, func(row []byte) error {
			_, _ = out.WriteString(separator)
			separator = ",\n  "
			_, err := out.Write(row)
			return err
		})
		if err != nil {
			return err
		}
		_, _ = out.WriteString("]")
	}
	_, _ = out.WriteString("\n}\n")
	return out.Flush()
}
