package solver

// feature is one fact about a table, and the number of its row of weights in the
// [network]. No fact depends on the order of the columns or on a hidden card.
//
// A piece is a face-up same-suit run, and a stack a run in any suits. The head of
// either is its highest card, and its top its lowest. A break is a stack lying on
// a face-up card, which it does not fit.
type feature uint16

// The first feature of each group. Each line adds the size of the group before it.
const (
	// Of a column (columnfacts.go).
	lyingFacts  feature = 0                  // each piece: what it lies on, by its head
	lengthFacts         = lyingFacts + 7*13  // each piece: its length, by whether it is exposed
	topFacts            = lengthFacts + 2*13 // each stack: its top, by the breaks above
	headFacts           = topFacts + 4*13    // each stack: its head, likewise
	stackFacts          = headFacts + 4*13   // each stack: its pieces, by the breaks above and the hidden cards
	kingFacts           = stackFacts + 9*5   // each King: the hidden cards and the pieces that it blocks
	baseFacts           = kingFacts + 4*4    // the head of the deepest stack, by hidden cards
	breakFacts          = baseFacts + 6*13   // breaks, by hidden cards
	pieceFacts          = breakFacts + 6*7   // pieces, by hidden cards
	turnedFacts         = pieceFacts + 6*10  // the hidden cards under one that has just been turned

	// Of how far the game has come (tablefacts.go).
	gapFacts      = turnedFacts + 6   // empty columns, by deals left
	finishedFacts = gapFacts + 6*5    // finished runs
	stageFacts    = finishedFacts + 8 // deals left, by whether one is due now
	levelFacts    = stageFacts + 2*6  // suits in the pack, by deals left
	hiddenFacts   = levelFacts + 3*6  // hidden cards, by deals left

	// Of the columns together.
	balanceFacts = hiddenFacts + 6*16  // each rank: the stacks that need it, and where it may be had
	joinFacts    = balanceFacts + 16*6 // the joins that lie at each depth
	suitFacts    = joinFacts + 8*8     // each suit: how near a run of it is
	landingFacts = suitFacts + 6*10    // before a deal, each column: how likely its neighbours in rank are

	// Of what can be done once a card has been turned (prospects.go).
	digFacts    = landingFacts + 9*16 // each column: the empty columns that it takes to dig it out
	rankFacts   = digFacts + 12*12    // each rank: exposed, wanted, likely to come
	sureFacts   = rankFacts + 12*9    // the columns that can be emptied, and the cards that can be turned
	movingFacts = sureFacts + 9*4     // the odds that the new card can move
	outFacts    = movingFacts + 6*8   // the odds that it moves, or lets a column be dug out
	features    = outFacts + 6*8      // how many there are

	// The guide knows only the facts before this one.
	guideFeatures = balanceFacts
)

// featureGroups lays each group out as a grid of the given width.
var featureGroups = [...]struct {
	name         string
	first, width feature
}{
	{"lying", lyingFacts, 13}, {"length", lengthFacts, 13}, {"top", topFacts, 13}, {"head", headFacts, 13},
	{"stack", stackFacts, 5}, {"king", kingFacts, 4}, {"base", baseFacts, 13}, {"breaks", breakFacts, 7},
	{"pieces", pieceFacts, 10}, {"turned", turnedFacts, 6},
	{"gaps", gapFacts, 5}, {"finished", finishedFacts, 8}, {"stage", stageFacts, 6}, {"level", levelFacts, 6},
	{"hidden", hiddenFacts, 16},
	{"balance", balanceFacts, 6}, {"joins", joinFacts, 8}, {"suit", suitFacts, 10}, {"landing", landingFacts, 16},
	{"dig", digFacts, 12}, {"rank", rankFacts, 9}, {"sure", sureFacts, 4}, {"moving", movingFacts, 8}, {"outs", outFacts, 8},
	{first: features},
}

func one(condition bool) feature {
	if condition {
		return 1
	}
	return 0
}
