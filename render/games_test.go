package render

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"os"
	"strconv"
	"strings"
	"testing"

	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// wonGame returns every scene of a real game, from the deal to the win.
func wonGame(t testing.TB, d engine.Difficulty) []Scene {
	t.Helper()
	file, err := os.ReadFile("testdata/games.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		fields := strings.Split(line, "\t")
		if fields[0] != strconv.Itoa(int(d)) {
			continue
		}
		number, err := strconv.Atoi(fields[1])
		if err != nil {
			t.Fatal(err)
		}
		deal, err := engine.Numbered(d, number)
		if err != nil {
			t.Fatal(err)
		}
		scenes := play(t, deal.Position(), fields[2])
		for i := range scenes {
			scenes[i].Difficulty, scenes[i].Star, scenes[i].Caption = d, true, fmt.Sprintf("%s #%d", d, number)
		}
		return scenes
	}
	t.Fatalf("no %s game", d)
	return nil
}

// play returns the scene at the start, and after each of the moves.
func play(t testing.TB, start engine.Position, moves string) []Scene {
	t.Helper()
	game := engine.NewGame(start)
	scenes := []Scene{{View: game.View(), Words: sampleWords, Score: game.Score()}}
	for _, a := range enginetest.Line(t, moves) {
		step, err := game.Apply(a, engine.Rules{UnrestrictedDeal: true, UnrestrictedUndo: true})
		if err != nil {
			t.Fatal(err)
		}
		scenes = append(scenes, Scene{View: game.View(), Words: sampleWords, Score: game.Score(), Moves: game.Moves(), Last: step})
	}
	return scenes
}

// hinted returns the scene with its legal moves as a plan.
func hinted(s Scene) Scene {
	s.Plan = s.View.Moves()
	return s
}

// picked returns the scene with a column picked.
func picked(s Scene, from engine.Column) Scene {
	s.Picked = s.Picked.With(from)
	for _, move := range s.View.Moves() {
		if move.From == from {
			s.Targets = s.Targets.With(move.To)
		}
	}
	return s
}

// tallestColumn returns the tallest column that the rules allow, with a break
// after every card.
func tallestColumn() engine.Pile {
	pile := engine.Pile{Hidden: 5}
	for i := range engine.TallestColumn - pile.Hidden {
		pile.Cards = append(pile.Cards, engine.NewCard(engine.King-engine.Rank(i%engine.RunLength), engine.Suit(i%suits)))
	}
	return pile
}

func encoded(t testing.TB, s Scene, style Style) []byte {
	t.Helper()
	s.Words = cmp.Or(s.Words, sampleWords)
	file, err := PNG(s, style)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func decoded(t testing.TB, file []byte) *image.Paletted {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture.(*image.Paletted)
}

// drawn returns the picture that a player gets.
func drawn(t testing.TB, s Scene, style Style) *image.Paletted {
	t.Helper()
	return decoded(t, encoded(t, s, style))
}

func colourAt(picture image.Image, x, y int) rgb {
	r, g, b, _ := picture.At(x, y).RGBA()
	return rgb{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8)}
}

// gap returns the largest difference in one channel.
func gap(a, b rgb) int {
	abs := func(n int) int { return max(n, -n) }
	return max(abs(int(a.r)-int(b.r)), abs(int(a.g)-int(b.g)), abs(int(a.b)-int(b.b)))
}

// countColour returns how many pixels of an area have exactly that colour.
func countColour(picture image.Image, area image.Rectangle, c rgb) int {
	n := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if colourAt(picture, x, y) == c {
				n++
			}
		}
	}
	return n
}
