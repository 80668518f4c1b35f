package render

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/fogleman/gg"

	"spiderbot/engine"
)

// The fan of Kings turns around a point below the picture.
const (
	fanScale  = 1.3
	fanRadius = 1400
	fanTop    = 268
	fanStep   = 0.0925 // radians
)

type winArt struct {
	backdrop      *sprite
	figure, label *typeface
}

func newWinArt(t *theme) winArt {
	return winArt{
		backdrop: newSprite(image.Rect(0, 0, width, usualHeight), t.paintCelebration),
		figure:   newTypeface(58, white),
		label:    newTypeface(24, t.soft()),
	}
}

func (t *theme) paintCelebration(p pen) {
	p.box(0, 0, width, usualHeight, 0, t.rail())
	if !t.plain {
		for y := 0.0; y < usualHeight; y++ {
			p.box(0, y, width, 1, 0, t.shade(feltBottom+(feltTop-feltBottom)*math.Sin(math.Pi*y/usualHeight)))
		}
		p.at(width/2, 0, 1, func() { p.web(0, math.Pi, 7, 3, 128, 2, t.light) })
	}

	// The seed only has to scatter the confetti nicely, the same way each time.
	random := rand.NewPCG(8, 104)
	chance := func() float64 { return float64(random.Uint64()>>40) / (1 << 24) }
	colours := []rgb{gold, white, orange, skyBlue, gold, pink, lime}
	for i := range 120 {
		x, y := 28+70*float64(i%15)+60*chance(), 28+83*float64(i/15)+62*chance()
		size, turn := 8+9*chance(), chance()*math.Pi
		if math.Abs(x-width/2) < 290 || y > 270 && y < 520 {
			continue // The words and the cards go there.
		}
		p.at(x, y, 1, func() {
			if c := colours[i%len(colours)]; c == gold {
				p.star(4, 1.5*size, size/2.4, c)
			} else {
				p.Rotate(turn)
				p.box(-0.7*size, -0.3*size, 1.4*size, 0.6*size, 1.5, c)
			}
		})
	}

	p.box(width/2-1, 0, 2, 40, 0, gold)
	p.spider(width/2, 66, 92, gold)
}

// headlineBounds is the part of the backdrop that is free for its large word.
var headlineBounds = image.Rect(width/2-340, 96, width/2+340, 262)

// headline is that part of the backdrop, painted again with the word on it.
func (k *kit) headline(word string) *sprite {
	return letteredSprite(lettering{kit: k, victory: word}, func() *sprite {
		return newSprite(headlineBounds, func(p pen) {
			const size, room = 88, 640
			k.theme.paintCelebration(p)
			p.fitted(word, width/2, 226, size, room, centred, k.theme.deep)
			p.fitted(word, width/2, 220, size, room, centred, gold)
		})
	})
}

// newFannedKing returns the King of the ith finished run, placed by the
// picture's corner.
func newFannedKing(t *theme, suit engine.Suit, colour rgb, i int) *sprite {
	angle := fanStep * (float64(i) - (engine.RunsToWin-1)/2.0)
	tall := float64(printings[whole].height)
	x, y := gg.Rotate(angle).TransformPoint(0, tall*fanScale/2-fanRadius)
	x, y = x+width/2, y+fanTop+fanRadius
	return newSprite(square(115).Add(image.Pt(int(x), int(y))), func(p pen) {
		p.at(x, y, fanScale, func() {
			p.Rotate(angle)
			p.Translate(-cardWidth/2, -tall/2)
			p.box(-1.5, -0.5, cardWidth+3, tall+4, cardRadius+1.5, t.deep)
			t.paintFace(p, engine.NewCard(engine.King, suit), colour, whole)
		})
	})
}

// victory draws the win picture. In a tall GIF its last row is repeated to fill
// the frame.
func (p picture) victory(s *Scene, packs deck) {
	words := s.Words
	p.place(p.win.backdrop, 0, 0)
	p.place(p.headline(words.Victory), 0, 0)
	for y := usualHeight; y < p.height; y++ {
		p.put(p.win.backdrop, image.Pt(0, y+1-usualHeight), image.Rect(0, y, width, y+1), bright)
	}
	for i, suit := range s.View.Runs {
		p.place(packs[suit].fan[i], 0, 0)
	}

	const apart = 140
	p.write(p.win.figure, words.Number(s.Score), width/2-apart, 552, centred)
	p.write(p.win.label, clipText(words.Score, p.win.label.size, 2*apart-20), width/2-apart, 594, centred)
	p.write(p.win.figure, words.Number(s.Moves), width/2+apart, 552, centred)
	p.write(p.win.label, clipText(words.Moves, p.win.label.size, 2*apart-20), width/2+apart, 594, centred)

	caption, x := clipText(s.Caption, p.letter.size, 600), width/2
	if s.Star {
		x += 18
		p.place(p.rail.star, x-int(textWidth(caption, p.letter.size))/2-22, 650)
	}
	p.write(p.letter, caption, x, 662, centred)
}
