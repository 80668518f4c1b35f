package tuning

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Weights is the content of a weights file: comment lines that say where the
// numbers came from, then a name and its numbers on each line.
type Weights struct {
	Notes []string
	Rows  []Row
}

// Row is a named list of numbers.
type Row struct {
	Name   string
	Values []float64
}

// Parse reads a weights file.
func Parse(text string) (Weights, error) {
	var w Weights
	for i, line := range strings.Split(text, "\n") {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		if note, ok := strings.CutPrefix(strings.TrimSpace(line), "#"); ok {
			w.Notes = append(w.Notes, strings.TrimSpace(note))
			continue
		}
		row := Row{Name: words[0]}
		for _, word := range words[1:] {
			value, err := strconv.ParseFloat(word, 64)
			if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
				return Weights{}, fmt.Errorf("line %d: %.20q is not a number", i+1, word)
			}
			row.Values = append(row.Values, value)
		}
		w.Rows = append(w.Rows, row)
	}
	return w, nil
}

// MustParse reads a weights file that is built into the program.
func MustParse(text string) Weights {
	w, err := Parse(text)
	if err != nil {
		panic("built-in weights: " + err.Error())
	}
	return w
}

// String returns the weights as a file.
func (w Weights) String() string {
	var text strings.Builder
	for _, note := range w.Notes {
		fmt.Fprintf(&text, "# %s\n", note)
	}
	width := 0
	for _, row := range w.Rows {
		width = max(width, len(row.Name))
	}
	for _, row := range w.Rows {
		fmt.Fprintf(&text, "%-*s", width, row.Name)
		for _, value := range row.Values {
			fmt.Fprintf(&text, " %5s", strconv.FormatFloat(value, 'f', -1, 64))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// Row returns the numbers of the row with that name, or nil.
func (w Weights) Row(name string) []float64 {
	for _, row := range w.Rows {
		if row.Name == name {
			return row.Values
		}
	}
	return nil
}

// Flat returns all the numbers, row after row.
func (w Weights) Flat() []float64 {
	var flat []float64
	for _, row := range w.Rows {
		flat = append(flat, row.Values...)
	}
	return flat
}

// with returns the same rows filled from flat, rounded to that many decimals.
func (w Weights) with(flat []float64, decimals int) Weights {
	scale := math.Pow10(decimals)
	w.Rows = slices.Clone(w.Rows)
	for i, row := range w.Rows {
		values := make([]float64, len(row.Values))
		for j := range values {
			values[j] = math.Round(flat[j]*scale)/scale + 0 // Adding zero turns -0 into 0.
		}
		w.Rows[i].Values, flat = values, flat[len(values):]
	}
	return w
}

// checkShape returns an error unless w has the rows of model, in the same order.
func (w Weights) checkShape(model Weights) error {
	for i, want := range model.Rows {
		if i >= len(w.Rows) || w.Rows[i].Name != want.Name || len(w.Rows[i].Values) != len(want.Values) {
			return fmt.Errorf("row %d must be %s with %d numbers", i+1, want.Name, len(want.Values))
		}
	}
	if len(w.Rows) > len(model.Rows) {
		return fmt.Errorf("there is no row called %.20q", w.Rows[len(model.Rows)].Name)
	}
	return nil
}
