package tuning

import (
	"fmt"
	"os"
	"strconv"
	"strings"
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

func parseRow(line string) (name string, o Outcome, ok bool) {
	cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
	if len(cells) < 4 {
		return "", o, false
	}
	moves, badMoves := strconv.Atoi(cells[2])
	took, badTime := strconv.Atoi(cells[3])
	return cells[0], Outcome{Won: cells[1] == "won", Moves: moves, Work: float64(took)}, badMoves == nil && badTime == nil
}
