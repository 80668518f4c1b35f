package render

import (
	"bytes"
	stdlzw "compress/lzw"
	"context"
	"errors"
	"image"
	"image/gif"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"spiderbot/engine"
)

// watch plays a GIF, and returns the palette indexes on show after each frame.
func watch(t *testing.T, file []byte) (*gif.GIF, [][]uint8) {
	t.Helper()
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	screen := bytes.Repeat([]byte{unchanged}, film.Config.Width*film.Config.Height)
	var shown [][]uint8
	for _, frame := range film.Image {
		if frame.Rect.Dx() != width {
			t.Fatalf("a frame covers %v", frame.Rect)
		}
		rest := screen[frame.Rect.Min.Y*width:]
		for i, index := range frame.Pix {
			if index != unchanged {
				rest[i] = index
			}
		}
		shown = append(shown, slices.Clone(screen))
	}
	return film, shown
}

func TestEachFrameIsTheScenesPicture(t *testing.T) {
	game := wonGame(t, engine.Beginner)
	// The repeated scene makes a frame in which nothing changes.
	scenes := []Scene{game[0], game[1], game[1], hinted(game[2]), game[len(game)-1]}
	for _, scenes := range [][]Scene{scenes, scenes[:1]} {
		file, err := GIF(t.Context(), scenes, Style{})
		if err != nil {
			t.Fatal(err)
		}
		film, shown := watch(t, file)
		if len(shown) != len(scenes) || film.LoopCount != 0 || slices.Min(film.Delay) < moveDelay {
			t.Fatalf("%d frames, with delays %v and loop count %d", len(shown), film.Delay, film.LoopCount)
		}
		for i, s := range scenes {
			want := drawn(t, s, Style{})
			if !bytes.Equal(shown[i], want.Pix) || !slices.Equal(film.Image[i].Palette[:len(want.Palette)], want.Palette) {
				t.Errorf("frame %d of %d is not the scene's PNG", i+1, len(scenes))
			}
		}
	}
}

func TestALongGameSkipsFramesToFit(t *testing.T) {
	game := wonGame(t, engine.Beginner)
	var scenes []Scene
	for i := range 5000 {
		scenes = append(scenes, game[i*(len(game)-1)/4999])
	}
	const limit = 300_000
	file, err := animate(t.Context(), scenes, Style{}, limit)
	if err != nil {
		t.Fatal(err)
	}
	_, shown := watch(t, file)
	if len(file) > limit || len(file) < limit*3/4 || len(shown) < 5 {
		t.Errorf("%d frames in %d bytes", len(shown), len(file))
	}
	if !bytes.Equal(shown[0], drawn(t, game[0], Style{}).Pix) || !bytes.Equal(shown[len(shown)-1], drawn(t, game[len(game)-1], Style{}).Pix) {
		t.Error("the film does not go from the deal to the win")
	}
}

func TestAFilmIsAsTallAsItsTallestScene(t *testing.T) {
	game := wonGame(t, engine.Beginner)
	tall := game[1]
	tall.View.Columns[0] = tallestColumn()
	tall.View.Columns[0].Cards = tall.View.Columns[0].Cards[:20]
	file, err := GIF(t.Context(), []Scene{game[0], tall, game[len(game)-1]}, Style{})
	if err != nil {
		t.Fatal(err)
	}
	film, shown := watch(t, file)
	want := drawn(t, tall, Style{})
	if image.Pt(film.Config.Width, film.Config.Height) != want.Rect.Max || !bytes.Equal(shown[1], want.Pix) {
		t.Errorf("the film is %d high, and its tall scene %d", film.Config.Height, want.Rect.Dy())
	}
	if last := shown[2]; len(slices.Compact(last[len(last)-width:])) != 1 {
		t.Error("the foot of the win picture is not bare felt")
	}
}

func TestGIFErrors(t *testing.T) {
	if _, err := GIF(t.Context(), nil, Style{}); err == nil {
		t.Error("no scenes made a film")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := GIF(ctx, make([]Scene, 3), Style{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled film gave %v", err)
	}
}

func TestTheStandardLibraryReadsOurLZW(t *testing.T) {
	var z lzw
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		colours, longest := rapid.IntRange(1, 256).Draw(t, "colours"), rapid.IntRange(1, 300).Draw(t, "longest")
		var pixels []byte
		for size := 1 + random.IntN(30_000); len(pixels) < size; {
			pixels = append(pixels, bytes.Repeat([]byte{byte(random.IntN(colours))}, 1+random.IntN(longest))...)
		}
		got, err := io.ReadAll(stdlzw.NewReader(bytes.NewReader(z.compress(pixels)), stdlzw.LSB, 8))
		if err != nil || !bytes.Equal(got, pixels) {
			t.Fatalf("%d pixels came back as %d: %v", len(pixels), len(got), err)
		}
	})
}
