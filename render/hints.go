package render

import (
	"image"
	"math"
	"slices"

	"spiderbot/engine"
)

// The measures of an arrow. It leaves its column downwards, runs along a lane
// and rises to its destination, so it meets cards only below their ranks.
const (
	wireReach  = 7 // half of the line's width, with its dark rim
	wirePiece  = 120
	bend       = 16
	headHeight = 27
	clearance  = 36 // from a column down to a lane
	lanePitch  = 24
	sidestep   = 22 // from the middle of a column that two arrows share
)

// arrowArt is the pieces of an arrow in one colour.
type arrowArt struct {
	across, upright, leftBend, rightBend *sprite
	head, ring, tokenRing                *sprite
}

func newArrowArt(t *theme, c rgb) arrowArt {
	dark := t.inks[black]
	wire := func(bounds image.Rectangle, trace func(pen)) *sprite {
		return newSprite(bounds, func(p pen) {
			trace(p)
			p.stroke(dark, 2*wireReach)
			trace(p)
			p.stroke(c, 2*wireReach-4)
		})
	}
	// A bend's origin is where its two lines would cross. side is 1 if the lane
	// goes on to the right.
	turn := func(side float64) func(pen) {
		return func(p pen) {
			p.MoveTo(0, -2*bend)
			p.DrawArc(side*bend, -bend, bend, math.Pi/2+side*math.Pi/2, math.Pi/2)
			p.LineTo(side*2*bend, 0)
		}
	}
	return arrowArt{
		across:    wire(image.Rect(0, -wireReach, wirePiece, wireReach), func(p pen) { p.lines(-9, 0, wirePiece+9, 0) }),
		upright:   wire(image.Rect(-wireReach, 0, wireReach, wirePiece), func(p pen) { p.lines(0, -9, 0, wirePiece+9) }),
		leftBend:  wire(image.Rect(-wireReach, -bend, bend, wireReach), turn(1)),
		rightBend: wire(image.Rect(-bend, -bend, wireReach, wireReach), turn(-1)),
		head: newSprite(image.Rect(-20, 0, 20, headHeight), func(p pen) {
			p.lines(0, 0, 19, headHeight, -19, headHeight)
			p.fill(dark)
			p.lines(0, 3.5, 15.2, headHeight-2, 5, headHeight-2, 5, headHeight, -5, headHeight, -5, headHeight-2, -15.2, headHeight-2)
			p.fill(c)
		}),
		ring:      newRing(t, c),
		tokenRing: newTokenRing(c),
	}
}

// next returns the plan's first action, or zero without a plan.
func (s *Scene) next() engine.Action {
	if len(s.Plan) == 0 {
		return engine.Action{}
	}
	return s.Plan[0]
}

// arrow is a legal move to point out.
type arrow struct {
	action  engine.Action
	instead bool
}

func (a arrow) span() (first, last engine.Column) {
	return min(a.action.From, a.action.To), max(a.action.From, a.action.To)
}

// arrows returns a scene's arrows, of which there are two at most. The shorter
// comes first, and takes the upper lane.
func (s *Scene) arrows() []arrow {
	var arrows []arrow
	if s.View.Moving(s.next()) != nil {
		arrows = append(arrows, arrow{action: s.next()})
	}
	if s.View.Moving(s.Instead) != nil && s.Instead != s.next() {
		arrows = append(arrows, arrow{action: s.Instead, instead: true})
	}
	length := func(a arrow) engine.Column { return max(a.action.From, a.action.To) - min(a.action.From, a.action.To) }
	if len(arrows) == 2 && length(arrows[1]) < length(arrows[0]) {
		arrows[0], arrows[1] = arrows[1], arrows[0]
	}
	return arrows
}

// roomBelow returns the height that each column must leave free for the arrows
// and the numbered steps. A lane passes above every step on its way.
func roomBelow(s *Scene) [engine.Columns]int {
	var room [engine.Columns]int
	for c, steps := range countTags(s.Plan) {
		if steps > 0 {
			room[c] = footHeight + steps*stepPitch + ringReach
		}
	}
	arrows := s.arrows()
	if len(arrows) == 0 {
		return room
	}
	first, last := arrows[0].span()
	otherFirst, otherLast := arrows[len(arrows)-1].span()
	crossed, lanes := room[min(first, otherFirst):max(last, otherLast)+1], clearance+(len(arrows)-1)*lanePitch+wireReach
	most := max(slices.Max(crossed), footHeight)
	for i := range crossed {
		crossed[i] = most + lanes
	}
	return room
}

// end returns where an arrow meets one of its columns. If the other arrow meets
// it too, each steps aside so that the two do not cross there.
func (a arrow) end(c engine.Column, other arrow) int {
	middle := columnLeft(c) + cardWidth/2
	if other == a || other.action.From != c && other.action.To != c {
		return middle
	}
	// Arrows that go left come first, and on each side the shorter is outermost.
	order := func(a arrow) float64 { return 1 / float64(int(a.action.From+a.action.To)-2*int(c)) }
	if order(a) < order(other) || order(a) == order(other) && a.instead == (c == min(a.action.From, a.action.To)) {
		return middle - sidestep
	}
	return middle + sidestep
}

// markHint rings what is to be moved or dealt, and draws the arrows.
func (p picture) markHint(s *Scene, columns *[engine.Columns]column) {
	ring := func(art *arrowArt, a engine.Action) {
		if cards := s.View.Moving(a); cards != nil {
			p.encircle(art.ring, &columns[a.From], len(cards))
		} else if a.Kind == engine.DealRow && s.View.DealsLeft > 0 {
			p.place(art.tokenRing, nextDealLeft(s.View.DealsLeft), tokenTop)
		}
	}
	ring(&p.insteadArrow, s.Instead)
	ring(&p.planArrow, s.next())

	arrows, lane := s.arrows(), 0
	for i, a := range arrows {
		lane += lanePitch
		first, last := a.span()
		for c := first; c <= last; c++ {
			lane = max(lane, columns[c].exposed().bottom+clearance)
		}
		other := arrows[len(arrows)-1-i]
		from := image.Pt(a.end(a.action.From, other), columns[a.action.From].exposed().bottom+2)
		tip := image.Pt(a.end(a.action.To, other), columns[a.action.To].exposed().bottom-headHeight/2)
		if a.instead {
			p.arrow(&p.insteadArrow, from, tip, lane)
		} else {
			p.arrow(&p.planArrow, from, tip, lane)
		}
	}
}

func (p picture) arrow(art *arrowArt, from, tip image.Point, lane int) {
	left, right := min(from.X, tip.X), max(from.X, tip.X)
	for _, end := range [...]image.Point{from, tip.Add(image.Pt(0, headHeight))} {
		for y := end.Y; y < lane-bend; y += wirePiece {
			p.put(art.upright, image.Pt(end.X, y), image.Rect(0, y, width, lane-bend), bright)
		}
	}
	for x := left + bend; x < right-bend; x += wirePiece {
		p.put(art.across, image.Pt(x, lane), image.Rect(x, 0, right-bend, p.height), bright)
	}
	p.place(art.leftBend, left, lane)
	p.place(art.rightBend, right, lane)
	p.place(art.head, tip.X, tip.Y)
}
