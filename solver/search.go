package solver

import "math"

// limits bounds the memory of a search.
type limits struct {
	widest int // the beam takes about 2.8 KB for each unit of width
	proof  int // the proof takes about 150 bytes for each table
}

var (
	fastLimits = limits{widest: firstWidth * 27, proof: 120_000}
	bestLimits = limits{widest: 120_000, proof: 1_500_000}
)

const (
	firstWidth         = 150
	firstThrift        = 70
	firstPatience      = 4
	mostPatience       = 12
	usualNodesPerWidth = 190 // what a pass from the start of a game spends
)

// search decides which passes of the beam to run, and when to try a proof.
type search struct {
	limits
	start   table
	profile *profile
	beam    beam
}

// firstWin widens the beam until it wins. After each failure the proof gets a
// share of the work, so a dead position is recognised in about the time that
// its tables take to visit.
func (s *search) firstWin() (Verdict, []move) {
	b := &s.beam
	p := pass{profile: s.profile, width: firstWidth, patience: firstPatience, thrift: firstThrift, under: math.MaxInt32}
	var exhaustive *proof
	for try := uint64(1); !b.budget.over(); try++ {
		before := b.budget.spent
		if line := b.search(&s.start, p); line != nil {
			return Won, line
		}
		if exhaustive == nil {
			exhaustive = newProof(&s.start, &b.rows, b.rules, b.budget, s.proof)
		}
		share := (b.budget.spent - before) / 4
		if !b.narrowed {
			share = math.MaxInt32 // A wider beam would see nothing more.
		}
		if verdict, line := exhaustive.advance(share + 1); verdict != Unknown {
			return verdict, line
		}
		if !b.narrowed && p.patience == mostPatience {
			break
		}

		// Each retry cares less about the length of the line, and weighs things
		// a little differently so as not to walk into the same trap.
		p.width = min(p.width*3, s.widest)
		p.patience = min(p.patience+2, mostPatience)
		p.thrift = max(p.thrift*3/4, 25)
		if try >= 3 {
			p.profile = s.profile.varied(try)
		}
	}
	return Unknown, nil
}

// shorten spends the rest of the budget on a shorter win than line. How dearly
// a move should be charged differs from deal to deal: too little and the line
// dawdles, too much and the beam deals before it is ready and loses. So narrow
// passes try a few charges, and one wide pass takes the last that did well.
func (s *search) shorten(line []move) []move {
	b := &s.beam
	nodesPerWidth := int64(usualNodesPerWidth)
	improves := func(thrift int32, nodes int64) bool {
		width, before := min(nodes/nodesPerWidth, int64(s.widest)), b.budget.spent
		if width < firstWidth {
			return false
		}
		shorter := b.search(&s.start, pass{
			profile: s.profile, width: int(width), patience: firstPatience, thrift: thrift,
			under: int32(len(line)) - int32(s.start.deals),
		})
		if shorter == nil {
			return false
		}
		line, nodesPerWidth = shorter, (b.budget.spent-before)/width*11/10+1
		return true
	}
	chosen, trial := int32(115), (b.budget.limit-b.budget.spent)/20
	for _, thrift := range [...]int32{100, 120, 135} {
		if improves(thrift, trial) {
			chosen = max(chosen, thrift)
		}
	}
	improves(chosen, b.budget.limit-b.budget.spent)
	return line
}
