package solver

import (
	"math/bits"

	"spiderbot/engine"
)

// Except for openTidying, these numbers were fitted by self-play on numbered
// deals. They work as a set: one term often makes up for another, so a single
// number means little. A term that is left out is zero.

// fewSuits guides the solver with one or two suits.
var fewSuits = profile{
	onOtherSuit:  {142, 137, 147},
	onBreak:      {126, 140, 132},
	onLower:      {28, 16, 23},
	onAce:        {0, -14, -13},
	breakRank:    {-2, 4, -2},
	kingOnCard:   {24, 42, 40},
	onHidden:     {103, 136, 99},
	onTable:      {158, 161, 153},
	tableRank:    {-8, -2, 0},
	kingOnTable:  {-4, -20, 2},
	longPiece:    {-16, -25, -26},
	hiddenCard:   {141, 147, 153},
	anyHidden:    {11, -9, 35},
	hiddenSquare: {10, 10, -1},
	onePiece:     {5, -5, 7},
	twoPieces:    {-5, -11, 7},
	depthSquare:  {35, 39, 24},
	finishedRun:  {-35, -25, -99},
	firstGap:     {-72, -77, -83},
	secondGap:    {26, -24, 11},
	laterGap:     {-19, 12, -21},
	openJoin:     {-47, -40, -28},
	openFit:      {-11, -9, -18},
	openRank:     {0, -9, -12},
	nextJoins:    {-64, -52, 0},
	nextFits:     {-19, -11, 0},
	dealJoins:    {-171, -157, 0},
	dealFits:     {-20, -24, 0},
	moveCost:     {97, 104, 0},
}

// fourSuits guides the solver with four.
var fourSuits = profile{
	onOtherSuit:  {142, 132, 148},
	onBreak:      {133, 125, 112},
	onLower:      {21, 17, 25},
	onAce:        {-9, -15, -1},
	breakRank:    {-1, 5, 0},
	kingOnCard:   {18, 38, 40},
	onHidden:     {116, 143, 102},
	onTable:      {159, 160, 160},
	tableRank:    {-4, 2, 2},
	kingOnTable:  {17, 1, 1},
	longPiece:    {-19, -25, -28},
	hiddenCard:   {156, 161, 158},
	anyHidden:    {12, 14, 41},
	hiddenSquare: {10, 5, -8},
	onePiece:     {-18, -16, -3},
	twoPieces:    {-2, -5, 2},
	depthSquare:  {27, 33, 22},
	finishedRun:  {-39, -67, -104},
	firstGap:     {-88, -106, -98},
	secondGap:    {5, -39, 6},
	laterGap:     {-54, -11, -61},
	openJoin:     {-53, -44, -38},
	openFit:      {-13, -12, -10},
	openRank:     {-1, -15, -7},
	nextJoins:    {-45, -35, 0},
	nextFits:     {-20, -9, 0},
	dealJoins:    {-140, -143, 0},
	dealFits:     {-25, -29, 0},
	moveCost:     {73, 78, 0},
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
