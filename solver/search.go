package solver

import (
	"math"

	"spiderbot/engine"
	"spiderbot/solver/internal/beam"
)

// limits bounds a search, beside its budget.
type limits struct {
	enough  int64 // no pass is begun once the passes have spent this much
	widest  int   // the beam takes about 4 KB for each unit of width
	proof   int   // the proof takes about 150 bytes for each table
	digFrom int64 // once the passes have spent this much, the further ones dig
}

var bestLimits = limits{enough: math.MaxInt64, widest: 40_000, proof: 1_500_000, digFrom: 2 * FastNodes}

// fastLimits lets a search give up early late in a game. Few choices are left
// there, so a win that narrow passes miss is rare, while lost positions, on which
// all the work is wasted, are common.
func fastLimits(nodes int64, deals uint8) limits {
	parts := [engine.Deals + 1]int64{16, 16, 8, 4, 1, 1}
	return limits{
		enough: nodes / parts[deals], widest: 2400, proof: int(min(max(nodes/32, 10_000), 120_000)), digFrom: math.MaxInt64,
	}
}

// search decides which passes of the beam to run, and when to try a proof.
type search struct {
	limits
	start   table
	rows    stock
	weights beam.Weights
	budget  *budget
	beam    beam.Beam
	tries   int // passes made for the first win
}

func newSearch(p *engine.Position, rules engine.Rules, b *budget) *search {
	s := &search{weights: fewSuits(), budget: b, beam: beam.Beam{Start: p.Layout(), Rules: rules, Spend: b.spend}}
	if s.start, s.rows = openTable(p); suitLevel(&s.start, &engine.View{}) == moreSuits {
		s.weights = fourSuits()
	}
	s.limits = fastLimits(b.limit, s.start.deals)
	return s
}

// firstPasses win all but about one four-suit deal in a hundred. Each is more
// cautious than the last, which wins more often than more width would, but with a
// longer line. They were chosen to keep the mean under 130 moves.
var firstPasses = [...]struct {
	width, patience int
	caution         int32 // a percentage
}{{60, 4, 10}, {60, 5, 35}, {100, 6, 60}, {150, 6, 100}}

// laterCautions are the percentages that the passes after those take in turn.
var laterCautions = [...]int32{60, 100, 130}

const (
	mostPatience       = 14
	widestTry          = 4000
	usualNodesPerWidth = 550 // what a pass from the start of a game spends
)

// pass returns the settings for a try at a first win, counted from zero.
func (s *search) pass(try int) beam.Pass {
	planned := min(try, len(firstPasses)-1)
	first := firstPasses[planned]
	p := beam.Pass{Weights: blend(s.weights, caution(), first.caution), Width: first.width, Patience: first.patience}
	if try == planned {
		return p
	}
	// Which pass wins a hard deal is much a matter of luck, so many that differ do
	// better than a few very wide ones.
	for range try - planned {
		p.Width, p.Patience = min(p.Width*3/2, s.widest, widestTry), min(p.Patience+1, mostPatience)
	}
	p.Weights, p.Spread = blend(s.weights, caution(), laterCautions[try%len(laterCautions)]), true
	vary(p.Weights, uint64(try))
	return p
}

// diggingPasses are taken in turn, as no one setting suits every hard deal.
var diggingPasses = [...]struct {
	width   int
	scatter int32
}{{700, 500}, {2500, 200}, {700, 500}, {2500, 500}}

// diggingPass returns the settings for a try that digs. Such passes win the hardest
// deals far more often than the others, but their lines are longer, so they come last.
func (s *search) diggingPass(try int) beam.Pass {
	p, turn := s.pass(try), diggingPasses[try%len(diggingPasses)]
	p.Dig, p.Spread, p.Width, p.Scatter, p.Patience = true, true, turn.width, turn.scatter, mostPatience
	return p
}

// firstWin widens the beam until it wins. After each failure the proof gets a
// share of the work, so a dead position is recognised in about the time that
// its tables take to visit.
func (s *search) firstWin() (Verdict, engine.Line) {
	var exhaustive *proof
	var searched int64
	for !s.budget.over() {
		p, before := s.pass(s.tries), s.budget.spent
		if searched >= s.digFrom {
			p = s.diggingPass(s.tries)
		}
		s.tries++
		if line := s.beam.Search(p); line != nil {
			return Won, line
		}
		if exhaustive == nil {
			exhaustive = newProof(&s.start, &s.rows, s.beam.Rules, s.budget, s.proof)
		}
		searched += s.budget.spent - before
		// Each deal to come multiplies the tables, and makes a proof less likely.
		share := (s.budget.spent - before) >> s.start.deals
		if !s.beam.Narrowed || searched >= s.enough {
			share = math.MaxInt32 // No wider pass would see more, or none is to come.
		}
		if verdict, line := exhaustive.advance(share + 1); verdict != Unknown {
			return verdict, line
		}
		if searched >= s.enough || !s.beam.Narrowed && p.Patience == mostPatience {
			break
		}
	}
	return Unknown, nil
}

// shorten spends the rest of the budget on a shorter win than line. How much
// caution a deal needs differs: too much and the line dawdles, too little and the
// beam deals before it is ready and loses. So a narrow pass tries none, further
// ones on a hard deal try more and more, and one wide pass takes the first that
// did well.
func (s *search) shorten(line engine.Line) engine.Line {
	b := s.budget
	nodesPerWidth := int64(usualNodesPerWidth)
	improves := func(percent int32, nodes int64) bool {
		width, before := min(nodes/nodesPerWidth, int64(s.widest)), b.spent
		if width < int64(firstPasses[0].width) {
			return false
		}
		shorter := s.beam.Search(beam.Pass{
			Weights: blend(s.weights, caution(), percent), Width: int(width), Patience: firstPasses[0].patience,
			Under: line.CardMoves(), Hurry: nodes * 9 / 10,
		})
		if shorter == nil {
			return false
		}
		line, nodesPerWidth = shorter, (b.spent-before)/width*11/10+1
		return true
	}
	chosen, trial := int32(0), (b.limit-b.spent)/20
	if !improves(chosen, trial) && s.tries > 1 {
		for chosen = 25; !improves(chosen, trial) && chosen < 75; {
			chosen += 25
		}
	}
	improves(chosen, b.limit-b.spent)
	return line
}
