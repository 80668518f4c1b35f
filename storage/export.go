package storage

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"

	"spiderbot/engine"
)

// Dossier is everything that is stored about one player. It names deals and
// never holds their cards, which would give away a daily that is still open.
type Dossier struct {
	Player    Player     `json:"player"`
	Stats     []Stats    `json:"statistics"`
	Games     []Game     `json:"games"`
	Results   []Result   `json:"results"`
	Deals     []DealName `json:"deals"`
	Marks     []Mark     `json:"deal_marks"`
	Bests     []Best     `json:"best_scores"`
	Entries   []Entry    `json:"daily_entries"`
	Totals    []Total    `json:"daily_totals"`
	Solutions []Solution `json:"solutions_shown"`
	Names     []Name     `json:"names"`
	Champion  []Champion `json:"champion_roles"`
	Notices   []Notice   `json:"announcements"`

	Reviews     []Review        `json:"reviews"`
	Puzzles     []PuzzleAttempt `json:"puzzle_attempts"`
	PuzzleStats []PuzzleStats   `json:"puzzle_statistics"`
	Races       []OwnRace       `json:"races_started"`
	Challenges  []OwnRace       `json:"challenges_received"`
	RaceStats   []RaceStats     `json:"race_statistics"`
	Tables      []SharedTable   `json:"tables_started"`
	Seats       []Seat          `json:"tables_played"`
}

// sections says how each list of a dossier is read. The player's id is ?1.
func (d *Dossier) sections() []section {
	const own = `WHERE player_id = ?1`
	// Through this list, the rows come in order with no sorting.
	const ownGames = `IN (SELECT id FROM games ` + own + `)`
	return []section{
		rowsOf("statistics", &d.Stats, stats.selectFrom()+own),
		rowsOf("games", &d.Games, games.selectFrom()+`WHERE id `+ownGames+` ORDER BY id`),
		rowsOf("results", &d.Results, results.selectFrom()+`WHERE game_id `+ownGames+` ORDER BY id`),
		rowsOf("deals", &d.Deals, `SELECT deals.id, difficulty, deals.number, days.number
			FROM deals LEFT JOIN days ON days.deal_id = deals.id WHERE deals.id IN (SELECT deal_id FROM games `+own+`)`),
		rowsOf("deal_marks", &d.Marks, marks.selectFrom()+own),
		rowsOf("best_scores", &d.Bests, bests.selectFrom()+own),
		rowsOf("daily_entries", &d.Entries, entries.selectFrom()+own),
		rowsOf("daily_totals", &d.Totals, totals.selectFrom()+own),
		rowsOf("solutions_shown", &d.Solutions, solutions.selectFrom()+own),
		rowsOf("names", &d.Names, names.selectFrom()+own),
		rowsOf("champion_roles", &d.Champion, champions.selectFrom()+own),
		rowsOf("announcements", &d.Notices, notices.selectFrom()+own),
		rowsOf("reviews", &d.Reviews, reviews.selectFrom()+`WHERE game_id `+ownGames),
		rowsOf("puzzle_attempts", &d.Puzzles, puzzleAttempts.selectFrom()+own),
		rowsOf("puzzle_statistics", &d.PuzzleStats, puzzleStats.selectFrom()+own),
		rowsOf("races_started", &d.Races, ownRaces+`WHERE starter_id = ?1`),
		rowsOf("challenges_received", &d.Challenges, ownRaces+`WHERE opponent_id = ?1`),
		rowsOf("race_statistics", &d.RaceStats, raceStats.selectFrom()+own),
		rowsOf("tables_started", &d.Tables, sharedTables.selectFrom()+`WHERE starter_id = ?1`),
		rowsOf("tables_played", &d.Seats, seats.selectFrom()+own),
	}
}

// OwnRace is a race as one of its players is told of it, with no other player's id.
type OwnRace struct {
	Race
	Result string `json:"duel_result,omitzero"` // won, lost or drawn
}

func (r *OwnRace) fields() []any { return append(r.Race.fields(), &r.Result) }

var ownRaces = `SELECT ` + strings.Join(races.columns, ", ") + `, CASE WHEN duel = 0 OR decided = 0 THEN ''
	WHEN winner_id = ?1 THEN 'won' WHEN winner_id = '' THEN 'drawn' ELSE 'lost' END FROM races `

// DealName says which deal an id stands for.
type DealName struct {
	ID         int64             `json:"id"`
	Difficulty engine.Difficulty `json:"difficulty"`
	Number     int64             `json:"number,omitzero"`
	Daily      int64             `json:"daily_number,omitzero"`
}

func (d *DealName) fields() []any {
	return []any{&d.ID, &d.Difficulty, (*optional)(&d.Number), (*optional)(&d.Daily)}
}

// section is one list of a dossier, which can be loaded whole or passed on a row at a time.
type section struct {
	name   string // in the JSON
	load   func(tx *Tx, player string) error
	encode func(tx *Tx, player string, write func(row []byte) error) error
}

func rowsOf[T any, P record[T]](name string, list *[]T, query string) section {
	return section{
		name: name,
		load: func(tx *Tx, player string) (err error) {
			*list, err = all[T, P](tx, query, player)
			return err
		},
		encode: func(tx *Tx, player string, write func([]byte) error) error {
			return eachRow[T, P](tx, func(row T) error {
				text, err := json.Marshal(row)
				if err != nil {
					return err
				}
				return write(text)
			}, query, player)
		},
	}
}

// Dossier returns everything that is stored about a player.
func (tx *Tx) Dossier(player string) (d Dossier, err error) {
	d.Player, err = tx.Player(player)
	for _, s := range d.sections() {
		if err == nil {
			err = s.load(tx, player)
		}
	}
	return d, err
}

// WriteDossier writes the player's [Dossier] as JSON, with a line for each row.
// It holds one row in memory at a time.
func (tx *Tx) WriteDossier(w io.Writer, player string) error {
	stored, err := tx.Player(player)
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
	for _, s := range new(Dossier).sections() {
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
