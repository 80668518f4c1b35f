package solver

import (
	"slices"
	"testing"

	"spiderbot/solver/internal/beam"
	"spiderbot/solver/internal/tuning"
)

func TestWeightsFilesNameTheFactors(t *testing.T) {
	names := func(file string, numbers int) (names []string) {
		for _, row := range tuning.MustParse(file).Rows {
			if names = append(names, row.Name); len(row.Values) != numbers {
				t.Errorf("%s has %d numbers, want %d", row.Name, len(row.Values), numbers)
			}
		}
		return names
	}
	for _, file := range []string{fewSuitsFile, fourSuitsFile} {
		if got := names(file, beam.Knots); !slices.Equal(got, beam.Names()) {
			t.Errorf("the rows are %v, want %v", got, beam.Names())
		}
	}
	for _, name := range names(cautionFile, 2) {
		if !slices.Contains(beam.Names(), name) {
			t.Errorf("%s is not a factor", name)
		}
	}
}
