package beam

// The factors of a table as a whole: what could move now, and what soon could.
// Digging supposes that every piece with a place to go has left its column, and
// then supposes so once more. Each counts different cards or ranks.
const (
	firstGap     = iota // one empty column
	secondGap           // a second one
	laterGap            // each further one
	openJoin            // a head whose parent is exposed
	openFit             // a rank that a loose piece could move to
	openRank            // an exposed rank
	joinSecond          // the head of a second piece, whose parent is exposed
	joinThird           // of a third piece
	joinOnSecond        // a head whose parent is the top of a second piece
	joinOnThird         // of a third piece
	fitOnSecond         // a rank that a loose piece needs, and that only a second piece ends in
	gapJoin             // joinSecond and joinOnSecond again, given an empty column
	dugGap              // a column that the first digging empties
	dugJoin             // a join that it opens
	dugAgainJoin        // a join that either digging opens
	dugAgainRank        // a rank that the second exposes
	anyRoom             // some column is empty after both
	mobilityFactors
)

var mobilityNames = [mobilityFactors]string{
	"firstGap", "secondGap", "laterGap", "openJoin", "openFit", "openRank",
	"joinSecond", "joinThird", "joinOnSecond", "joinOnThird", "fitOnSecond", "gapJoin",
	"dugGap", "dugJoin", "dugAgainJoin", "dugAgainRank", "anyRoom",
}

// mobility holds a number for each of those factors.
type mobility [mobilityFactors]int32

// survey is what one look over a table finds.
type survey struct {
	layout        int32  // the cost of the columns and the finished runs
	pieces        int    // finished runs included
	ranks, breaks uint64 // tables that share one of these crowd each other
	amounts       mobility
}

// survey fills s, and returns the table's cost.
func (f *forest) survey(n *node, s *survey) int32 {
	var at [columns]*piece
	var layout int32
	var depth uint8
	var ranks, breaks uint64
	for c, column := range &n.columns {
		p := &f.pieces[column]
		at[c] = p
		layout += p.cost
		depth += p.depth
		ranks += 1 << (p.tops[0] & 15 * 4)
		breaks = breaks<<6 | uint64(p.breaks)
	}
	s.layout, s.pieces = layout+f.finishedRun*int32(n.finished), int(depth)+int(n.finished)
	s.ranks, s.breaks = ranks, breaks
	s.amounts.count(&at, int32(ranks&15))
	cost := s.layout
	for i, amount := range &s.amounts {
		cost += amount * f.mobility[i]
	}
	return cost
}

func (m *mobility) count(at *[columns]*piece, gaps int32) {
	var tops, seconds, thirds, wants, secondWants, thirdWants, looseWants cardSet
	for _, p := range at {
		tops |= only(p.tops[0])
		seconds |= cardSet(p.loose) << (p.tops[1] & 63)
		thirds |= only(p.tops[2])
		wants |= only(p.wants[0])
		secondWants |= only(p.wants[1])
		thirdWants |= only(p.wants[2])
		looseWants |= cardSet(p.loose) << (p.wants[0] & 63)
	}
	tops, wants = tops&^noCard, wants&^noCard
	open := tops.anySuit()
	m[firstGap], m[secondGap], m[laterGap] = min(gaps, 1), int32(one(gaps > 1)), max(gaps-2, 0)
	m[openJoin], m[openFit], m[openRank] = (tops & wants).size(), (open & looseWants).ranks(), tops.ranks()
	m[joinSecond], m[joinThird] = (tops & secondWants).size(), (tops & thirdWants).size()
	m[joinOnSecond], m[joinOnThird] = (seconds & wants).size(), (thirds & wants).size()
	m[fitOnSecond] = (seconds.anySuit() &^ open & looseWants).ranks()
	m[gapJoin] = m[firstGap] * (m[joinSecond] + m[joinOnSecond])

	var dug [columns]uint8
	var emptied uint8
	for c, p := range at {
		dug[c] = uint8(open >> (p.wants[0] & 63) & 1)
		tops |= only(p.tops[dug[c]&1])
		wants |= only(p.wants[dug[c]&1])
		emptied += one(p.depth == dug[c])
	}
	m[dugGap], m[dugJoin] = int32(emptied)-gaps, (tops&wants&^noCard).size()-m[openJoin]
	open = (tops &^ noCard).anySuit()
	for c, p := range at {
		first := dug[c] & 1
		level := uint64(first) + uint64(open>>(p.wants[first]&63)&1)
		tops |= only(p.tops[level])
		wants |= only(p.wants[level])
	}
	m[anyRoom], tops = int32(tops&noCard), tops&^noCard
	m[dugAgainJoin], m[dugAgainRank] = (tops&wants).size()-m[openJoin], (tops &^ open).ranks()
}
