package render

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"

	"spiderbot/engine"
)

// The measures of an arrow. It leaves its column downwards, runs along a lane
// and rises to its destination, so it meets cards only below their ranks.
const (
	maxHints = 5

	wireReach      = 6 // half of the line's width, with its dark rim
	wirePiece      = 120
	bend           = 16
	lanePitch      = 30
	closeLanePitch = 14
	clearance      = 48 // from a column down to a lane
	headHeight     = 27
	badgeRadius    = 20
	targetHeight   = 50
)

// hintArt is the pieces of one hint's arrow.
type hintArt struct {
	across, upright, leftBend, rightBend *sprite
	head, badge, ring, tokenRing         *sprite
	target                               *sprite // a short arrow, for a pick's destination
}

func newHintArt(t *theme, i int) hintArt {
	dark, c := t.inks[black], hintColours[i]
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
	return hintArt{
		across:    wire(image.Rect(0, -wireReach, wirePiece, wireReach), func(p pen) { p.lines(-9, 0, wirePiece+9, 0) }),
		upright:   wire(image.Rect(-wireReach, 0, wireReach, wirePiece), func(p pen) { p.lines(0, -9, 0, wirePiece+9) }),
		leftBend:  wire(image.Rect(-wireReach, -bend, bend, wireReach), turn(1)),
		rightBend: wire(image.Rect(-bend, -bend, wireReach, wireReach), turn(-1)),
		head: newSprite(image.Rect(-20, 0, 20, headHeight), func(p pen) {
			p.lines(0, 0, 19, headHeight, -19, headHeight)
			p.fill(dark)
			p.lines(0, 3.5, 15.2, headHeight-2, 4, headHeight-2, 4, headHeight, -4, headHeight, -4, headHeight-2, -15.2, headHeight-2)
			p.fill(c)
		}),
		target: newSprite(image.Rect(-28, 0, 28, targetHeight), func(p pen) {
			p.lines(0, 0, 27, 31, 11, 31, 11, targetHeight, -11, targetHeight, -11, 31, -27, 31)
			p.fill(dark)
			p.lines(0, 3, 22.5, 29, 9, 29, 9, targetHeight-2, -9, targetHeight-2, -9, 29, -22.5, 29)
			p.fill(c)
		}),
		badge: newSprite(square(badgeRadius), func(p pen) {
			t.paintBadge(p, badgeRadius, c)
			p.text(strconv.Itoa(i+1), 0, 12, 24, centred, dark)
		}),
		ring:      newRing(t, c),
		tokenRing: newTokenRing(c),
	}
}

// arrow is a hint, placed.
type arrow struct {
	hint   int // from 0
	action engine.Action
	cards  int
	// from is the middle of the badge, or the stock's corner for a deal. to is
	// the tip of the head.
	from, to image.Point
	lane     int
}

func (a *arrow) isMove() bool { return a.action.Kind == engine.Move }

func (a *arrow) extent() (left, right int) { return min(a.from.X, a.to.X), max(a.from.X, a.to.X) }

// laneRoom returns the height that hints would like to have below the columns.
func laneRoom(hints []engine.Action) int {
	lanes := 0
	for _, a := range hints[:min(len(hints), maxHints)] {
		if a.Kind == engine.Move {
			lanes++
		}
	}
	if lanes == 0 {
		return 0
	}
	return footHeight + headHeight + min(lanes, 4)*closeLanePitch
}

// route places the hints. One that cannot be played is left out, and the others
// keep their numbers.
func route(s *Scene, columns *[engine.Columns]column, height int) []arrow {
	var arrows []arrow
	for i, a := range s.Hints[:min(len(s.Hints), maxHints)] {
		if cards := len(s.View.Moving(a)); cards > 0 {
			arrows = append(arrows, arrow{hint: i, action: a, cards: cards})
		} else if a.Kind == engine.DealRow && s.View.DealsLeft > 0 {
			arrows = append(arrows, arrow{hint: i, action: a, from: image.Pt(nextDealLeft(s.View.DealsLeft), tokenTop)})
		}
	}
	for c := range columns {
		attach(arrows, engine.Column(c), &columns[c], height)
	}
	chooseLanes(arrows, columns, height-footHeight)
	// The best hint is drawn last, on top.
	slices.SortFunc(arrows, func(a, b arrow) int { return cmp.Compare(b.hint, a.hint) })
	return arrows
}

// attach spreads the arrows that start or end at a column along its lower edge.
func attach(arrows []arrow, c engine.Column, laid *column, height int) {
	type end struct {
		point  *image.Point
		isHead bool
		other  int // columns to the right
	}
	ends := make([]end, 0, maxHints)
	for i := range arrows {
		a := &arrows[i]
		switch from, to := int(a.action.From), int(a.action.To); {
		case a.isMove() && a.action.From == c:
			ends = append(ends, end{&a.from, false, to - from})
		case a.isMove() && a.action.To == c:
			ends = append(ends, end{&a.to, true, from - to})
		}
	}
	// Arrows that go left come first, and on each side the shortest is
	// outermost. So they do not cross.
	slices.SortStableFunc(ends, func(a, b end) int { return cmp.Compare(1/float64(a.other), 1/float64(b.other)) })

	exposed := laid.exposed()
	pitch := min(44, 72/max(len(ends)-1, 1))
	// With four ends or more, badges step up out of the heads' way, and of two
	// neighbours alike, one gives way.
	crowded, gaveWay := len(ends) > 3, false
	for i, e := range ends {
		gaveWay = crowded && i > 0 && ends[i-1].isHead == e.isHead && !gaveWay
		y := min(exposed.bottom-2, height-badgeRadius-1)
		switch {
		case e.isHead && gaveWay:
			y = max(y-headHeight*3/2, exposed.top+bodyTop)
		case e.isHead:
			y = max(y-headHeight/2, exposed.top+bodyTop)
		case crowded && !gaveWay:
			y = max(y-34, exposed.top+bodyTop+badgeRadius)
		}
		*e.point = image.Pt(laid.left+cardWidth/2+pitch*(2*i+1-len(ends))/2, y)
	}
}

// chooseLanes runs each arrow below the columns on its way, and below the shorter
// arrows. If that is off the picture they move up, and pass behind the columns.
func chooseLanes(arrows []arrow, columns *[engine.Columns]column, height int) {
	slices.SortStableFunc(arrows, func(a, b arrow) int {
		return cmp.Compare(abs(a.from.X-a.to.X), abs(b.from.X-b.to.X))
	})
	for i := range arrows {
		a := &arrows[i]
		if !a.isMove() {
			continue
		}
		for c := min(a.action.From, a.action.To); c <= max(a.action.From, a.action.To); c++ {
			a.lane = max(a.lane, columns[c].exposed().bottom+clearance)
		}
		for _, shorter := range arrows[:i] {
			if a.meets(shorter) {
				a.lane = max(a.lane, shorter.lane+lanePitch)
			}
		}
	}
	for i := len(arrows) - 1; i >= 0; i-- {
		a := &arrows[i]
		if !a.isMove() {
			continue
		}
		a.lane = min(a.lane, height-wireReach-1)
		for _, longer := range arrows[i+1:] {
			if a.meets(longer) {
				a.lane = min(a.lane, longer.lane-closeLanePitch)
			}
		}
		// Sharing a lane is better than covering a rank.
		a.lane = max(a.lane, a.from.Y, columns[a.action.To].exposed().top+bodyTop+headHeight+bend)
		a.to.Y = min(a.to.Y, a.lane-bend-headHeight)
	}
}

// meets reports whether two arrows would overlap in one lane.
func (a *arrow) meets(other arrow) bool {
	left, right := a.extent()
	otherLeft, otherRight := other.extent()
	return other.isMove() && otherLeft < right+bend && left < otherRight+bend
}

func abs(n int) int { return max(n, -n) }

// lane draws the part of an arrow's level stretch that lies between two x.
func (p picture) lane(a *arrow, from, to int) {
	left, right := a.extent()
	clip := image.Rectangle{Min: image.Pt(max(left+bend, from), 0), Max: image.Pt(min(right-bend, to), p.height)}
	for x := clip.Min.X; x < clip.Max.X; x += wirePiece {
		p.put(p.hints[a.hint].across, image.Pt(x, a.lane), clip, bright)
	}
}

func (p picture) arrowsBehind(arrows []arrow) {
	for i := range arrows {
		if arrows[i].isMove() {
			p.lane(&arrows[i], 0, width)
		}
	}
}

func (p picture) arrowsInFront(arrows []arrow, columns *[engine.Columns]column) {
	for _, a := range arrows {
		if a.isMove() {
			p.encircle(p.hints[a.hint].ring, &columns[a.action.From], a.cards)
		}
	}
	for _, a := range arrows {
		if a.isMove() {
			p.leg(&a, a.from, &columns[a.action.From])
			p.leg(&a, a.to.Add(image.Pt(0, headHeight)), &columns[a.action.To])
			p.place(p.hints[a.hint].head, a.to.X, a.to.Y)
		}
	}
	for _, a := range arrows {
		art := &p.hints[a.hint]
		if a.isMove() {
			p.place(art.badge, a.from.X, a.from.Y)
			continue
		}
		p.place(art.tokenRing, a.from.X, a.from.Y)
		p.place(art.badge, a.from.X+tokenWidth/2, a.from.Y+tokenHeight-badgeRadius/2)
	}
}

// leg draws an arrow from one of its ends down into the lane and out of that
// column.
func (p picture) leg(a *arrow, end image.Point, c *column) {
	art := &p.hints[a.hint]
	for y := end.Y; y < a.lane-bend; y += wirePiece {
		p.put(art.upright, image.Pt(end.X, y), image.Rect(0, y, width, a.lane-bend), bright)
	}
	turn := art.rightBend
	if left, _ := a.extent(); end.X == left {
		turn = art.leftBend
	}
	p.place(turn, end.X, a.lane)
	p.lane(a, c.left-ringReach, c.left+cardWidth+ringReach)
}
