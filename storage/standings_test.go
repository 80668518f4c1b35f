package storage_test

import (
	"fmt"
	"slices"
	"testing"

	"spiderbot/storage"
)

// Late pages are read backwards, so every way of cutting a board must give the same list.
func TestPagesOfAnySizeAddUpToTheWholeBoard(t *testing.T) {
	points := []int64{9, 7, 7, 7, 5, 5, 5, 5, 1, 1}
	must(t, openAny(t).WriteAlone(t.Context(), func(tx *storage.Tx) error {
		var want []storage.Ranked[storage.Total]
		for i, p := range points {
			total := storage.Total{Place: "s", Period: "all", Player: fmt.Sprint(i), Points: p, Days: 1}
			must(t, tx.PutPlayer(storage.Player{ID: total.Player}))
			must(t, tx.AddToTotal(total))
			want = append(want, storage.Ranked[storage.Total]{Rank: slices.Index(points, p) + 1, Row: total})
		}
		for size := 1; size <= len(points)+1; size++ {
			for _, own := range append(slices.Clone(want), storage.Ranked[storage.Total]{}) {
				var got []storage.Ranked[storage.Total]
				for page := 0; page*size < len(points); page++ {
					board, err := tx.PeriodStandings("s", "all", storage.Window{Page: page, Size: size, Player: own.Row.Player})
					must(t, err)
					if got = append(got, board.Rows...); board.Own != own || board.Players != len(points) {
						t.Errorf("page %d of size %d, for %+v: %+v", page, size, own, board)
					}
				}
				if !slices.Equal(got, want) {
					t.Errorf("pages of size %d: %+v", size, got)
				}
			}
		}
		past, err := tx.PeriodStandings("s", "all", storage.Window{Page: 9, Size: 3})
		if past.Page != 3 || past.Pages != 4 || !slices.Equal(past.Rows, want[9:]) {
			t.Errorf("a page past the end: %+v", past)
		}
		return err
	}))
}
