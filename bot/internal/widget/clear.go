package widget

import (
	"math/bits"

	"spiderbot/bot/internal/say"
)

// KeepClear finds the fewest rows in which the risky ones cannot be under the
// finger that has just tapped. The harmless buttons, five at most, fill the other
// rows. If no order is sure, it says so and puts the risky rows last of five.
func KeepClear(finger Spot, risky []Row, harmless []Button) (rows []Row, sure bool) {
	for n := len(risky) + 1; n <= MostRows; n++ {
		for positions := range uint(1) << n {
			if bits.OnesCount(positions) != len(risky) {
				continue
			}
			if rows = interleave(n, positions, risky, present(harmless)); isClear(rows, positions, finger) {
				return rows, true
			}
		}
	}
	return rows, false
}

// interleave makes n rows, with the risky ones at the positions whose bits are set.
func interleave(n int, positions uint, risky []Row, harmless []Button) []Row {
	rows := make([]Row, n)
	for y := range rows {
		switch left := n - y - len(risky); {
		case positions&(1<<y) != 0:
			rows[y], risky = risky[0], risky[1:]
		case len(harmless) == 0:
			rows[y] = RowOf(Filler(say.Blank))
		default:
			share := (len(harmless) + left - 1) / left
			rows[y], harmless = RowOf(harmless[:share]...), harmless[share:]
		}
	}
	return rows
}

// isClear reports whether no button of the rows at those positions can be under the finger.
func isClear(rows []Row, positions uint, finger Spot) bool {
	for y, r := range rows {
		for x := range r.Buttons {
			if positions&(1<<y) != 0 && spotOf(rows, y, x).Meets(finger) {
				return false
			}
		}
	}
	return true
}
