package solver

import (
	_ "embed"
	"math/bits"

	"spiderbot/engine"
	"spiderbot/solver/internal/tuning"
)

var (
	//go:embed weights/search-few.txt
	fewSuitsFile string
	//go:embed weights/search-four.txt
	fourSuitsFile string

	fewSuits  = profileOf(tuning.MustParse(fewSuitsFile), "")  // guides the search with one or two suits
	fourSuits = profileOf(tuning.MustParse(fourSuitsFile), "") // and with four
)

// termNames are the names of the terms in a weights file.
var termNames = [terms]string{
	onOtherSuit:     "onOtherSuit",
	onBreak:         "onBreak",
	onLower:         "onLower",
	onAce:           "onAce",
	breakRank:       "breakRank",
	kingOnCard:      "kingOnCard",
	onHidden:        "onHidden",
	onTable:         "onTable",
	tableRank:       "tableRank",
	kingOnTable:     "kingOnTable",
	longPiece:       "longPiece",
	hiddenCard:      "hiddenCard",
	anyHidden:       "anyHidden",
	hiddenSquare:    "hiddenSquare",
	onePiece:        "onePiece",
	twoPieces:       "twoPieces",
	depthSquare:     "depthSquare",
	finishedRun:     "finishedRun",
	firstGap:        "firstGap",
	secondGap:       "secondGap",
	laterGap:        "laterGap",
	openJoin:        "openJoin",
	openFit:         "openFit",
	openRank:        "openRank",
	nextJoins:       "nextJoins",
	nextFits:        "nextFits",
	dealJoins:       "dealJoins",
	dealFits:        "dealFits",
	moveCost:        "moveCost",
	newCardMoves:    "newCardMoves",
	newCardTakes:    "newCardTakes",
	newCardUncovers: "newCardUncovers",
	followUpShare:   "followUpShare",
	buriedFit:       "buriedFit",
}

// profileOf reads the rows that are named by prefix and a term. A term that is
// left out is zero.
func profileOf(w tuning.Weights, prefix string) (p profile) {
	for t, name := range termNames {
		for stage, cost := range w.Row(prefix + name) {
			p[t][stage] = int16(cost)
		}
	}
	return p
}

// The results of suitLevel.
const (
	oneSuit = iota
	twoSuits
	moreSuits
)

// suitLevel tells the difficulty from the known cards and the finished runs.
func suitLevel(t *table, runs []engine.Suit) int {
	var suits uint8
	for _, card := range t.cards[:t.edge[columns]] {
		if card != faceDown {
			suits |= 1 << card.Suit()
		}
	}
	for _, suit := range runs {
		suits |= 1 << suit
	}
	return min(max(bits.OnesCount8(suits)-1, oneSuit), moreSuits)
}
