package solver

import (
	"cmp"
	"slices"
)

// rival is one of the best few plans of a search.
type rival struct {
	line  []move
	end   table // before the card is looked at, or the row is dealt
	worth int32 // by the network alone
	cost  int32 // the charge for its effort
	value int32 // after the lookahead; lower is better
}

const (
	rivalMargin = 400 // how much less worth than the best a rival may have

	// A round of draws covers every rank that one card can have, but few of the
	// rows that can be dealt. So a deal needs more rounds, and the network's own
	// opinion of it counts for some.
	turnRounds, lastRounds, dealRounds = 1, 4, 8
	dealTrust                          = 4
)

// shortlist scouts from t. It returns the plans among which the best must be, and
// all of [planner.endings], both in the network's order.
func (p *planner) shortlist(t *table, onlyBest bool) ([]rival, []ending) {
	defer func(usual care) { p.care = usual }(p.care)
	if glance, easy := *t, easyCare[p.level]; t.open() || p.ahead.quick.playOn(&glance) > easy.above {
		p.width, p.charge, p.rivals = min(p.width, easy.width), easy.charge, 0
	}
	p.scout(t)
	endings := p.endings(onlyBest)
	if len(endings) == 0 {
		return nil, nil
	}
	slices.SortFunc(endings, ending.compare)
	if best := endings[0].spot; p.rivals < 2 || !p.ahead.canTry(&p.spots[best].table) {
		return []rival{{line: p.line(best)}}, endings
	}
	return p.rivalsOf(endings), endings
}

// choose tries the rivals out on the unseen cards, and returns the line of the
// best. Each stage drops the worse half, and doubles the draws for the rest.
func (p *planner) choose(rivals []rival) []move {
	if len(rivals) == 0 {
		return nil
	}
	rounds, most, trust := 1, turnRounds, int32(0)
	if end := &rivals[0].end; !end.hasTurned() {
		rounds, most, trust = 2, dealRounds, dealTrust
	} else if end.deals == 0 {
		most = lastRounds
	}
	for ; len(rivals) > 1 && rounds <= most && !beginAlike(rivals); rounds *= 2 {
		for i := range rivals {
			r := &rivals[i]
			r.value = r.cost - appeal(p.ahead.blend(&r.end, rounds, r.worth, trust))
		}
		slices.SortStableFunc(rivals, func(a, b rival) int { return cmp.Compare(a.value, b.value) })
		rivals = rivals[:(len(rivals)+1)/2]
	}
	return rivals[0].line
}

// beginAlike reports whether all the plans have the same first move. Then the
// choice between them can wait for a later hint.
func beginAlike(rivals []rival) bool {
	return !slices.ContainsFunc(rivals, func(r rival) bool { return r.line[0] != rivals[0].line[0] })
}

// rivalsOf returns the best ending and those close to it. The best plans often
// differ in a detail only, so at most half may repeat the kind of a better one.
func (p *planner) rivalsOf(endings []ending) (rivals []rival) {
	turns, repeats := p.spots[endings[0].spot].hasTurned(), 0
	for _, e := range endings {
		s := &p.spots[e.spot]
		if len(rivals) == p.rivals || s.hasTurned() != turns {
			break
		}
		repeat := turns && slices.ContainsFunc(rivals, func(r rival) bool { return r.end.sameKind(&s.table) })
		if repeat && repeats == p.rivals/2 {
			continue
		}
		r := rival{line: p.line(e.spot), cost: p.charge * s.effort}
		r.end = p.spots[0].after(cardMoves(r.line)...)
		if slices.ContainsFunc(rivals, func(o rival) bool { return o.end.key(false) == r.end.key(false) }) {
			continue
		}
		if r.worth = p.judge.worth(&r.end, !turns); len(rivals) > 0 && r.worth < rivals[0].worth-rivalMargin {
			break
		}
		rivals, repeats = append(rivals, r), repeats+int(one(repeat))
	}
	return rivals
}

// sameKind reports whether two plans turn up the same card, and leave as many empty columns.
func (t *table) sameKind(o *table) bool { return t.hidden == o.hidden && t.gapCount() == o.gapCount() }
