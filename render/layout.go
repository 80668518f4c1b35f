package render

import (
	"slices"

	"spiderbot/engine"
)

// The measures of the picture, in pixels.
const (
	width       = 1100
	usualHeight = 700
	// growth is the step by which the picture gets taller. A large one keeps
	// the message from changing its size on every move.
	growth = 70

	railHeight   = 80
	columnTop    = 127
	bottomMargin = 7

	cardWidth   = 100
	cardRadius  = 9
	columnPitch = 109
	sideMargin  = (width - (engine.Columns-1)*columnPitch - cardWidth) / 2

	foldHeight = 18
	// A fold hides at least two cards, and never the two ends of its run.
	shortestFolded = 4
	// Beyond this, only the number says how many cards are hidden.
	mostBacks = 5
)

func columnLeft(c engine.Column) int { return sideMargin + int(c)*columnPitch }

// spacing is how closely a column is packed.
type spacing struct {
	strip            int // what shows of a covered card
	back, backEdge   int // what shows of the uppermost hidden card, and of the others
	covered, exposed cut
}

// spacings go from roomy to the tightest that can be read on a phone.
var spacings = [...]spacing{
	{strip: 43, back: 30, backEdge: 7, covered: whole, exposed: whole},
	{strip: 41, back: 28, backEdge: 4, covered: whole, exposed: whole},
	{strip: 38, back: 28, backEdge: 4, covered: medium, exposed: whole},
	{strip: 35, back: 28, backEdge: 4, covered: medium, exposed: whole},
	{strip: 35, back: 28, backEdge: 4, covered: medium, exposed: short},
	{strip: 32, back: 28, backEdge: 4, covered: small, exposed: short},
	{strip: 30, back: 28, backEdge: 0, covered: small, exposed: short},
}

// tightestMedium is the last of the spacings before the smallest index.
const tightestMedium = 4

// backs returns the height of that many hidden cards.
func (s spacing) backs(hidden int) int {
	if hidden == 0 {
		return 0
	}
	return s.back + s.backEdge*(min(hidden, mostBacks)-1)
}

// slot is a face-up card as it lies in a column, or a fold of several.
type slot struct {
	first, count int // in the pile's Cards
	top, bottom  int // of what shows
	cut          cut
}

func (s slot) folded() bool { return s.count > 1 }

// column is a pile laid out.
type column struct {
	spacing
	left  int
	slots []slot
}

// exposed returns the last slot or, in an empty column, the place for a card.
func (c *column) exposed() slot {
	if len(c.slots) == 0 {
		return slot{top: columnTop, bottom: columnTop + printings[whole].height}
	}
	return c.slots[len(c.slots)-1]
}

// tail returns where the last n cards start.
func (c *column) tail(n int) int {
	last := c.exposed()
	for _, s := range c.slots {
		if s.first+s.count > last.first+1-n {
			return s.top
		}
	}
	return last.top
}

// folding is a pile cut into runs, with how much of each is folded away.
type folding struct {
	hidden int
	count  int
	runs   [engine.TallestColumn]struct{ length, folded uint8 }
}

func newFolding(pile engine.Pile) folding {
	f := folding{hidden: pile.Hidden}
	for start := 0; start < len(pile.Cards); f.count++ {
		end := runEnd(pile.Cards, start)
		f.runs[f.count].length, start = uint8(end-start), end
	}
	return f
}

func (f *folding) height(s spacing) int {
	total := s.backs(f.hidden) + printings[s.exposed].height - s.strip
	for _, run := range f.runs[:f.count] {
		total += int(run.length-run.folded) * s.strip
		if run.folded > 0 {
			total += foldHeight
		}
	}
	return total
}

// foldMore folds a little more away, and reports whether it could. The movable
// run goes last, since a player may want to split it.
func (f *folding) foldMore() bool {
	best, most := -1, uint8(0)
	for i, run := range f.runs[:f.count] {
		shown, movable := run.length-run.folded, i == f.count-1
		if run.length >= shortestFolded && shown > max(most, 2) && (!movable || best < 0) {
			best, most = i, shown
		}
	}
	if best >= 0 {
		f.runs[best].folded = max(f.runs[best].folded+1, shortestFolded-2)
	}
	return best >= 0
}

// fit folds runs and then tightens until the pile fits that room, or nothing
// more can be done.
func (f *folding) fit(room int) spacing {
	for f.height(spacings[0]) > room {
		if !f.foldMore() {
			break
		}
	}
	for _, s := range spacings {
		if f.height(s) <= room {
			return s
		}
	}
	return spacings[len(spacings)-1]
}

// pictureHeight returns the least height at which every column can be read.
func pictureHeight(v engine.View) int {
	height := usualHeight
	for _, pile := range v.Columns {
		f := newFolding(pile)
		needed := columnTop + f.height(f.fit(height-columnTop-bottomMargin)) + bottomMargin
		for height < needed {
			height += growth
		}
	}
	return height
}

// noSpare lets every column reach the bottom.
var noSpare [engine.Columns]int

// layOut places every card in a picture of at least pictureHeight. Each column
// leaves its spare pixels free below it, as far as it can be packed to.
func layOut(v engine.View, height int, spare [engine.Columns]int) [engine.Columns]column {
	var columns [engine.Columns]column
	cards, hidden := v.Count()
	slots := make([]slot, 0, cards-hidden)
	room := height - columnTop - bottomMargin
	for c, pile := range v.Columns {
		f := newFolding(pile)
		s := f.fit(room - spare[c])
		start, y := len(slots), columnTop+s.backs(pile.Hidden)
		next := 0
		add := func(count, shown int, cut cut) {
			slots = append(slots, slot{first: next, count: count, top: y, bottom: y + shown, cut: cut})
			next, y = next+count, y+shown
		}
		for _, run := range f.runs[:f.count] {
			for i := range run.length - run.folded {
				if run.folded > 0 && i == (run.length-run.folded)/2 {
					add(int(run.folded), foldHeight, s.covered)
				}
				if next == len(pile.Cards)-1 {
					add(1, printings[s.exposed].height, s.exposed)
				} else {
					add(1, s.strip, s.covered)
				}
			}
		}
		columns[c] = column{spacing: s, left: columnLeft(engine.Column(c)), slots: slots[start:]}
	}
	return columns
}

// Folds reports whether a table's picture has the middle of a run folded away.
func Folds(v engine.View) bool {
	if check(v) != nil {
		return false
	}
	for _, c := range layOut(v, pictureHeight(v), noSpare) {
		if slices.ContainsFunc(c.slots, slot.folded) {
			return true
		}
	}
	return false
}
