package render

import (
	"image"
	"strings"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

const longNote = "Nothing was played, because of move 2, ce. The 10♥ in column e needs a card one rank lower (9), " +
	"and column c can move only 7♠. 8♥ and 7♠ are not one suit, so they do not move together."

func TestTheFontHasEveryLanguagesLetters(t *testing.T) {
	for _, r := range "áàâãäçéèêëíîïñóôõöúùûüÿœßÁÀÂÃÄÇÉÈÊÍÑÓÔÕÖÚÜŒ¿¡«»„“”’ºª№—–→·…\u00a0\u202f♠♥♦♣ЁёАЯЖЩЙаяжщйъы" {
		if glyphOf(r) == glyphOf('?') {
			t.Errorf("there is no %q", r)
		}
	}
	if glyphOf('猫') != glyphOf('?') {
		t.Error("a missing letter is not drawn as a question mark")
	}
}

func TestAnAccentIsDrawnWhole(t *testing.T) {
	ink := func(note string) int {
		picture := drawn(t, Scene{View: enginetest.View(t, "a: 9♥"), Note: note}, Style{})
		return countColour(picture, image.Rect(0, usualHeight-notePitch-notePadding, width, usualHeight), themes[0].paper)
	}
	for plain, accented := range map[string]string{"E": "É", "c": "ç", "И": "Й"} {
		if ink(plain) == 0 || ink(accented) <= ink(plain) {
			t.Errorf("%s has %d pixels, and %s has %d", plain, ink(plain), accented, ink(accented))
		}
	}
}

func TestANoteIsWrappedAndCut(t *testing.T) {
	if rows := noteRows(longNote + "\nNext"); strings.Join(rows, " ") != longNote+" Next" || rows[len(rows)-1] != "Next" {
		t.Errorf("got %q", rows)
	}
	for _, note := range []string{strings.Repeat("Ж", 500), strings.Repeat("word ", 500)} {
		rows := noteRows(note)
		if len(rows) > mostNoteRows || !strings.HasSuffix(rows[len(rows)-1], "…") || textWidth(rows[0], noteSize) > width {
			t.Errorf("got %q", rows)
		}
	}
}

func TestTheFootHidesNoCardAndKeepsItsLetters(t *testing.T) {
	scenes := wonGame(t, engine.Advanced)
	tallest := Scene{View: engine.View{Columns: [engine.Columns]engine.Pile{tallestColumn()}}}
	for i, s := range append(scenes[:len(scenes)-1], tallest) {
		if i%enginetest.Sweep(32, 4) != 0 && i != len(scenes)-1 {
			continue
		}
		for _, s.Note = range []string{"", longNote} {
			file := encoded(t, s, Style{})
			picture := decoded(t, file)
			floor := picture.Rect.Dy() - noteHeight(noteRows(s.Note))
			for c, laid := range layOut(s.View, floor, noSpare) {
				if last := laid.exposed(); last.bottom > floor || last.top+bodyTop > floor-footHeight {
					t.Fatalf("scene %d: column %d ends at %d, and the table at %d", i, c, last.bottom, floor)
				}
				tab := image.Rect(laid.left+30, floor-footHeight, laid.left+70, floor)
				if countColour(picture, tab, white)+countColour(picture, tab, gold) < 50 {
					t.Fatalf("scene %d: column %d has no letter at its foot", i, c)
				}
			}
			if len(file) > pngLimit {
				t.Errorf("scene %d, with a note of %d bytes, takes %d", i, len(s.Note), len(file))
			}
		}
	}
}

func TestFolds(t *testing.T) {
	if Folds(enginetest.View(t, "a: K♠..9♠")) || !Folds(enginetest.View(t, "a: [x] 2♥ 5♥ K♠..2♠")) {
		t.Error("only the long column should fold")
	}
}
