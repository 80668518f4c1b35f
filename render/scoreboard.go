package render

import (
	"image"
	"strconv"

	"spiderbot/engine"
)

// The measures of the rail. A token is the small card that stands for a
// finished run or for a deal.
const (
	tokenWidth, tokenHeight = 46, 62
	tokenRadius             = 6
	tokenTop                = 8

	textLeft   = sideMargin + 6
	runsLeft   = 468
	runPitch   = 52
	textRight  = runsLeft - 14
	stockRight = width - sideMargin
	stockPitch = 20
)

var tokenBounds = image.Rect(-2, 0, tokenWidth, tokenHeight)

type railArt struct{ vacancy, pile, star *sprite }

func newRailArt(t *theme) railArt {
	return railArt{
		vacancy: newSprite(tokenBounds, func(p pen) {
			p.box(0, 0, tokenWidth, tokenHeight, tokenRadius, t.deep)
			p.frame(0, 0, tokenWidth, tokenHeight, tokenRadius, 2, t.shade(0.55))
		}),
		pile: newSprite(tokenBounds, t.paintStockPile).within(t.backGamut()),
		star: newSprite(square(15), func(p pen) { p.star(5, 14, 6.4, gold) }),
	}
}

// scoreboard fills the rail: the score, the caption, the runs and the stock.
func (p picture) scoreboard(s *Scene, packs deck) {
	if s.Heading == "" {
		p.tally(s)
	} else {
		p.write(p.figure, clipText(s.Heading, p.figure.size, textRight-textLeft), textLeft, 38, fromLeft)
	}
	x := textLeft
	if s.Star {
		p.place(p.rail.star, x+13, 59)
		x += 33
	}
	p.write(p.caption, clipText(s.Caption, p.caption.size, float64(textRight-x)), x, 68, fromLeft)

	for i := range engine.RunsToWin {
		art := p.rail.vacancy
		if i < len(s.View.Runs) {
			art = packs[s.View.Runs[i]].finished
		}
		p.place(art, runsLeft+i*runPitch, tokenTop)
	}

	if s.View.DealsLeft == 0 {
		p.place(p.rail.vacancy, stockRight-tokenWidth, tokenTop)
	}
	for i := range s.View.DealsLeft {
		p.place(p.rail.pile, nextDealLeft(i+1), tokenTop)
	}
	p.write(p.figure, strconv.Itoa(s.View.DealsLeft), nextDealLeft(s.View.DealsLeft)-14, 52, fromRight)
}

// nextDealLeft returns where the front pile of the stock lies.
func nextDealLeft(dealsLeft int) int {
	return stockRight - tokenWidth - max(dealsLeft-1, 0)*stockPitch
}

// tally writes the score and the moves, smaller if they are very long.
func (p picture) tally(s *Scene) {
	const baseline, space, gap = 38, 9, 16
	const longestLabel = 130
	words := s.Words
	score, moves := words.Number(s.Score), words.Number(s.Moves)
	scoreLabel, movesLabel := clipText(words.Score, p.label.size, longestLabel), clipText(words.Moves, p.label.size, longestLabel)
	figure, room := p.figure, textRight-textLeft-textWidth(scoreLabel, p.label.size)-textWidth(movesLabel, p.label.size)-2*space-gap
	// A score gets at least the width of four figures, so that Moves stays put.
	least := textWidth("1000", figure.size)
	if max(textWidth(score, figure.size), least)+textWidth(moves, figure.size) > room {
		figure, least = p.count, 0
		score, moves = clipText(score, figure.size, room/2), clipText(moves, figure.size, room/2)
	}
	x := p.write(p.label, scoreLabel, textLeft, baseline, fromLeft) + space
	x = max(p.write(figure, score, x, baseline, fromLeft), x+int(least))
	x = p.write(p.label, movesLabel, x+gap, baseline, fromLeft) + space
	p.write(figure, moves, x, baseline, fromLeft)
}
