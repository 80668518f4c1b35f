package render

import (
	"bytes"
	"image"
	"image/draw"
	"testing"

	"github.com/fogleman/gg"

	"spiderbot/engine"
)

// plain is the straightforward way to make the same picture: paint every piece
// with gg, every time, in full colour.
type plain struct {
	*image.RGBA
	theme *theme
}

func (p plain) put(s *sprite, at image.Point, clip image.Rectangle, light tone) {
	clip = clip.Intersect(s.bounds.Add(at)).Intersect(p.Rect)
	piece := image.NewRGBA(image.Rectangle{Max: clip.Size()})
	dc := gg.NewContextForRGBA(piece)
	dc.Translate(float64(at.X-clip.Min.X), float64(at.Y-clip.Min.Y))
	s.paint(pen{dc})
	for i := 0; light != bright && i < len(piece.Pix); i += 4 {
		c := p.theme.toned(rgb{piece.Pix[i], piece.Pix[i+1], piece.Pix[i+2]}, light)
		piece.Pix[i], piece.Pix[i+1], piece.Pix[i+2] = c.r, c.g, c.b
	}
	draw.Draw(p.RGBA, clip, piece, image.Point{}, draw.Over)
}

func drawPlain(s Scene, style Style) *image.RGBA {
	k, height := kitFor(style.Felt), sceneHeight(&s)
	out := image.NewRGBA(image.Rect(0, 0, width, height))
	picture{plain{out, k.theme}, k, height}.scene(&s, style.Deck)
	return out
}

// midGame is a table with tall columns, folds and a marked move.
func midGame(t testing.TB) Scene { return wonGame(t, engine.Intermediate)[55] }

// BenchmarkTable draws and encodes one table both ways.
func BenchmarkTable(b *testing.B) {
	s := midGame(b)
	measure := func(name string, encode func(*testing.B) []byte) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			size := len(encode(b))
			for b.Loop() {
				encode(b)
			}
			b.ReportMetric(float64(size)/1000, "KB")
		})
	}
	encodePlain := func(b *testing.B, picture *image.RGBA) []byte {
		var file bytes.Buffer
		if err := gg.NewContextForRGBA(picture).EncodePNG(&file); err != nil {
			b.Fatal(err)
		}
		return file.Bytes()
	}
	measure("sprites", func(b *testing.B) []byte { return encoded(b, s, Style{}) })
	measure("plain-gg", func(b *testing.B) []byte { return encodePlain(b, drawPlain(s, Style{})) })
	ready := drawPlain(s, Style{})
	measure("plain-gg-encoding-alone", func(b *testing.B) []byte { return encodePlain(b, ready) })
}

// BenchmarkGame is the mean over every picture of a game.
func BenchmarkGame(b *testing.B) {
	for _, d := range engine.Difficulties() {
		b.Run(d.String(), func(b *testing.B) {
			scenes := wonGame(b, d)
			total, largest := 0, 0
			for _, s := range scenes {
				size := len(encoded(b, s, Style{}))
				total, largest = total+size, max(largest, size)
			}
			for b.Loop() {
				for _, s := range scenes {
					encoded(b, s, Style{})
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(scenes)), "ms/picture")
			b.ReportMetric(float64(total/len(scenes))/1000, "mean-KB")
			b.ReportMetric(float64(largest)/1000, "max-KB")
		})
	}
}

func BenchmarkGIF(b *testing.B) {
	scenes := wonGame(b, engine.Advanced)
	b.ReportAllocs()
	size := 0
	for b.Loop() {
		file, err := GIF(b.Context(), scenes, Style{})
		if err != nil {
			b.Fatal(err)
		}
		size = len(file)
	}
	b.ReportMetric(float64(size)/1000, "KB")
	b.ReportMetric(float64(len(scenes)), "scenes")
}
