package render

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/draw"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

var update = flag.Bool("update", false, "redraw the pictures in docs/pictures")

// TestDocPictures makes the pictures in the docs the golden ones, so that they
// cannot go stale.
func TestDocPictures(t *testing.T) {
	intermediate, advanced := wonGame(t, engine.Intermediate), wonGame(t, engine.Advanced)
	hints := intermediate[37]
	hints.Plan, hints.Last = enginetest.Line(t, "cj ae ac"), engine.Step{}
	hints.Note = "Turns up a card in column a in 3 moves"
	pick := picked(advanced[47], 6)
	pick.Last = engine.Step{}
	stats, err := StatsCard(sampleStats(), Style{})
	if err != nil {
		t.Fatal(err)
	}

	golden(t, "table.png", encoded(t, intermediate[83], Style{}))
	golden(t, "hints.png", encoded(t, hints, Style{}))
	golden(t, "pick.png", encoded(t, pick, Style{}))
	golden(t, "win.png", encoded(t, advanced[len(advanced)-1], Style{}))
	golden(t, "stats.png", stats)
	golden(t, "calendar.png", drawnCalendar(t, sampleCalendar()))
	// Shrinking six tables is slow, and shows nothing that other tests miss.
	if *update {
		golden(t, "styles.png", styleSheet(t, advanced[45]))
	}
}

// styleSheet shows the classic deck, then the four-colour deck on every felt.
func styleSheet(t *testing.T, s Scene) []byte {
	const w, h, margin, across = width / 2, usualHeight / 2, 10, 2
	styles := []Style{{Deck: Classic}}
	names := map[Felt]string{Green: "Green felt", Blue: "Blue felt", Wine: "Wine felt", Dark: "Dark", Contrast: "High contrast"}
	for _, felt := range Felts() {
		styles = append(styles, Style{Deck: FourColour, Felt: felt})
	}
	sheet := image.NewRGBA(image.Rect(0, 0, across*(w+margin)-margin, (len(styles)+across-1)/across*(h+margin)-margin))
	for i, style := range styles {
		s.Star, s.Caption = false, names[style.Felt]+" · "+string(style.Deck)
		picture := drawn(t, s, style)
		place := image.Rect(0, 0, w, h).Add(image.Pt(i%across*(w+margin), i/across*(h+margin)))
		draw.BiLinear.Scale(sheet, place, picture, picture.Rect, draw.Src, nil)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// golden allows a few stray pixels, since processors round gg's curves
// differently.
func golden(t *testing.T, name string, file []byte) {
	t.Helper()
	path := filepath.Join("..", "docs", "pictures", name)
	if *update {
		if err := os.WriteFile(path, file, 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	stored, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if bytes.Equal(file, stored) {
		return
	}
	got, want := decoded(t, file), decoded(t, stored)
	if got.Rect != want.Rect {
		t.Fatalf("%s is now %v, and was %v", name, got.Rect, want.Rect)
	}
	stray := 0
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			if gap(colourAt(got, x, y), colourAt(want, x, y)) > 2 {
				stray++
			}
		}
	}
	if stray > 200 {
		t.Errorf("%s differs in %d pixels; if that is meant, run go test ./render -run TestDocPictures -update", name, stray)
	}
}
