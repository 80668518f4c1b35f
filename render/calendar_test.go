package render

import (
	"bytes"
	"image"
	"image/color"
	"testing"
)

func sampleCalendar() Calendar {
	month := Calendar{Title: "May 2027", Skip: 5, Medal: 1, Days: make([]CalendarDay, 31), Words: CalendarWords{
		Weekdays: [7]string{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"},
		Won:      "Won on the day", WonLater: "Won later", Tried: "Tried", Missed: "Missed", Puzzle: "Puzzle solved", Tally: "17 wins · 17 puzzles", Trophy: "Bronze",
	}}
	states := map[rune]DayState{'W': DayWon, 'L': DayWonLater, 't': DayTried, '-': DayMissed, 'o': DayOpen}
	for i, state := range "WWLtWW--WLLWWt-WWWLtW-WWo" {
		month.Days[i] = CalendarDay{State: states[state], Puzzle: i%3 != 1}
	}
	return month
}

func drawnCalendar(t *testing.T, month Calendar) []byte {
	t.Helper()
	file, err := CalendarCard(month, Style{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestACalendarsStatesDifferWithoutTheirColours(t *testing.T) {
	first := image.Rect(0, 0, squareWidth, 80).Add(image.Pt(panelGap, railHeight+squaresTop)).Inset(2)
	var seen [][]byte
	for state := DayOpen; state <= DayWon; state++ {
		for _, puzzle := range []bool{false, true} {
			if state == DayOpen && puzzle { // It looks like any other day with only its puzzle solved.
				continue
			}
			picture := decoded(t, drawnCalendar(t, Calendar{Days: []CalendarDay{{state, puzzle}}}))
			var inked []byte // only whether each pixel is light or dark
			for y := first.Min.Y; y < first.Max.Y+20; y++ {
				for x := first.Min.X; x < first.Max.X; x++ {
					inked = append(inked, color.GrayModel.Convert(colourAt(picture, x, y)).(color.Gray).Y/128)
				}
			}
			for _, other := range seen {
				if bytes.Equal(inked, other) {
					t.Errorf("in black and white, state %d with puzzle %t looks like another", state, puzzle)
				}
			}
			seen = append(seen, inked)
		}
	}
}

func TestADayWithOnlyItsPuzzleSolvedIsFilledAndHasNoDash(t *testing.T) {
	drawn := func(state DayState) []byte { return drawnCalendar(t, Calendar{Days: []CalendarDay{{state, true}}}) }
	if !bytes.Equal(drawn(DayMissed), drawn(DayOpen)) {
		t.Error("the day shows that its deal was missed")
	}
	square := image.Rect(0, 0, squareWidth, 80).Add(image.Pt(panelGap, railHeight+squaresTop))
	if countColour(decoded(t, drawn(DayMissed)), square, pink) < square.Dx()*square.Dy()/2 {
		t.Error("the square is not filled")
	}
}
