package tuning

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"spiderbot/engine"
)

// ReadPairs pairs up two outputs of "spiderbot solve" or "spiderbot autoplay"
// for the same deals. An outcome's Work is its milliseconds.
func ReadPairs(paths [2]string) ([]Pair, error) {
	var pairs []Pair
	var names []string
	for v, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		n := 0
		for line := range strings.Lines(string(text)) {
			name, o, ok := parseRow(line)
			if !ok {
				return nil, fmt.Errorf("%s: line %d is not a row of \"spiderbot solve\" or \"spiderbot autoplay\"", path, n+1)
			}
			if v == 0 {
				pairs, names = append(pairs, Pair{}), append(names, name)
			}
			if n >= len(names) || names[n] != name {
				return nil, fmt.Errorf("%s: line %d is for %.40q, which %s does not have there", path, n+1, name, paths[0])
			}
			pairs[n][v] = o
			n++
		}
		if n == 0 || n < len(pairs) {
			return nil, fmt.Errorf("%s has %d rows, and both files need a row for each deal", path, n)
		}
	}
	return pairs, nil
}

// ReadGames reads the games in an output of "spiderbot autoplay" for numbered deals.
func ReadGames(path string) ([]Game, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var games []Game
	for line := range strings.Lines(string(text)) {
		game, err := parseGame(line)
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", path, len(games)+1, err)
		}
		games = append(games, game)
	}
	return games, nil
}

func parseGame(line string) (Game, error) {
	var suits engine.Difficulty
	var number int
	cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
	if _, err := fmt.Sscanf(cells[0], "%dsuit-%d", &suits, &number); err != nil || len(cells) < 5 {
		return Game{}, errors.New("not a row of \"spiderbot autoplay\" for a numbered deal")
	}
	deal, err := engine.Numbered(suits, number)
	if err != nil {
		return Game{}, err
	}
	played, err := engine.ParseLine(cells[4])
	return Game{Start: deal.Position(), Line: played}, err
}

func parseRow(line string) (name string, o Outcome, ok bool) {
	cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
	if len(cells) < 4 {
		return "", o, false
	}
	moves, badMoves := strconv.Atoi(cells[2])
	took, badTime := strconv.Atoi(cells[3])
	return cells[0], Outcome{Won: cells[1] == "won", Moves: moves, Work: float64(took)}, badMoves == nil && badTime == nil
}
