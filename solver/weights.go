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

// hintStyle prices the two kinds of plan: those that turn up a card, and the rest.
type hintStyle struct {
	turning, resting profile

	// With one suit, a split leaves the same ranks exposed as before, so it only
	// helps to complete a run. Allowing no other lets the planner see further.
	splitsForKings bool
}

// hintStyles is indexed by suitLevel.
var hintStyles = [...]hintStyle{
	oneSuit: {
		splitsForKings: true,
		turning: profile{
			onOtherSuit:     {65, 53, 63},
			onBreak:         {-9, 2, 5},
			onLower:         {59, 16, 8},
			onAce:           {11, -16, 36},
			breakRank:       {6, 6, 0},
			kingOnCard:      {34, 81, -31},
			onHidden:        {48, 83, 82},
			onTable:         {33, 121, 105},
			tableRank:       {20, 29, 22},
			kingOnTable:     {57, 99, 124},
			longPiece:       {-79, -85, -59},
			hiddenCard:      {221, 267, 227},
			anyHidden:       {-17, 14, -15},
			hiddenSquare:    {5, 8, -4},
			onePiece:        {35, 16, 64},
			twoPieces:       {26, 21, 71},
			depthSquare:     {-28, -4, -11},
			finishedRun:     {-267, -243, -196},
			firstGap:        {-195, -207, -179},
			secondGap:       {-99, -4, -21},
			laterGap:        {-154, -154, -128},
			openJoin:        {-35, -25, -17},
			openFit:         {-32, -36, -40},
			openRank:        {-36, -41, -14},
			moveCost:        {1, 2, 2},
			newCardMoves:    {-12, -11, -36},
			newCardTakes:    {2, 17, -4},
			newCardUncovers: {20, 44, -12},
			followUpShare:   {127, 109, 140},
			buriedFit:       {-51, -36, -64},
		},
		resting: profile{
			onOtherSuit:     {68, 106, 108},
			onBreak:         {17, 64, 83},
			onLower:         {83, 79, 43},
			onAce:           {-30, -54, -34},
			breakRank:       {-2, -4, 9},
			kingOnCard:      {43, 54, 0},
			onHidden:        {98, 142, 140},
			onTable:         {84, 95, 58},
			tableRank:       {-44, -38, -23},
			kingOnTable:     {-91, -92, -96},
			longPiece:       {-56, -59, -30},
			onePiece:        {-31, -73, -21},
			twoPieces:       {-6, -13, 6},
			depthSquare:     {3, 9, 16},
			finishedRun:     {100, 112, -29},
			firstGap:        {0, 0, -196},
			secondGap:       {0, 0, -127},
			laterGap:        {0, 0, -185},
			moveCost:        {5, 3, 6},
			newCardMoves:    {7, 50, 76},
			newCardTakes:    {0, -4, 17},
			newCardUncovers: {-27, -26, -40},
		},
	},
	twoSuits: {
		turning: profile{
			onOtherSuit:     {87, 87, 68},
			onBreak:         {14, 26, 19},
			onLower:         {0, -2, 9},
			onAce:           {0, -5, 4},
			breakRank:       {-2, 1, -8},
			kingOnCard:      {39, 45, 3},
			onHidden:        {99, 109, 130},
			onTable:         {69, 74, 85},
			tableRank:       {25, 15, 6},
			kingOnTable:     {83, 65, 87},
			longPiece:       {-37, -46, -31},
			hiddenCard:      {167, 172, 177},
			anyHidden:       {-19, -12, -16},
			hiddenSquare:    {-18, -36, -24},
			onePiece:        {-13, 13, -1},
			twoPieces:       {13, 8, 18},
			depthSquare:     {-6, -9, 1},
			finishedRun:     {-327, -276, -275},
			firstGap:        {-135, -160, -135},
			secondGap:       {-91, -38, -67},
			laterGap:        {-140, -125, -103},
			openJoin:        {-5, -6, 3},
			openFit:         {-21, -22, -29},
			openRank:        {-22, -23, -24},
			moveCost:        {2, 3, 2},
			newCardMoves:    {-94, -99, -77},
			newCardTakes:    {20, 23, 44},
			newCardUncovers: {-5, -22, 2},
			followUpShare:   {105, 114, 111},
		},
		resting: profile{
			onOtherSuit:     {133, 133, 121},
			onBreak:         {59, 84, 85},
			onLower:         {20, 40, 12},
			onAce:           {-21, -25, 5},
			breakRank:       {-8, -8, 0},
			kingOnCard:      {-23, -37, -38},
			onHidden:        {111, 150, 129},
			onTable:         {66, 51, 34},
			tableRank:       {-27, -25, -12},
			kingOnTable:     {-44, -47, -65},
			longPiece:       {-26, -33, -11},
			onePiece:        {-46, -46, -17},
			twoPieces:       {-8, 3, 6},
			depthSquare:     {9, -1, 8},
			finishedRun:     {-59, -81, -165},
			firstGap:        {0, 0, -157},
			secondGap:       {0, 0, -87},
			laterGap:        {0, 0, -45},
			moveCost:        {1, 1, 3},
			newCardMoves:    {24, 46, 37},
			newCardTakes:    {8, 6, -1},
			newCardUncovers: {3, -25, 3},
		},
	},
	moreSuits: {
		turning: profile{
			onOtherSuit:     {81, 76, 68},
			onBreak:         {65, 61, 51},
			onLower:         {20, 6, -3},
			onAce:           {-13, 3, 9},
			breakRank:       {6, 5, 0},
			kingOnCard:      {21, 38, -13},
			onHidden:        {121, 133, 126},
			onTable:         {87, 75, 68},
			tableRank:       {-5, -3, -12},
			kingOnTable:     {84, 60, 86},
			longPiece:       {-42, -55, -20},
			hiddenCard:      {191, 223, 183},
			anyHidden:       {-66, -19, -10},
			hiddenSquare:    {-17, -24, -22},
			onePiece:        {-20, 4, 15},
			twoPieces:       {8, -11, 4},
			depthSquare:     {-17, -25, -10},
			finishedRun:     {-342, -321, -308},
			firstGap:        {-192, -223, -244},
			secondGap:       {-81, -40, -68},
			laterGap:        {-193, -211, -122},
			openJoin:        {-10, -9, -5},
			openFit:         {-34, -35, -23},
			openRank:        {0, -8, -7},
			moveCost:        {3, 1, 2},
			newCardMoves:    {-35, -34, -29},
			newCardTakes:    {-3, -4, 4},
			newCardUncovers: {-31, -24, -15},
			followUpShare:   {106, 101, 95},
		},
		resting: profile{
			onOtherSuit:     {146, 139, 146},
			onBreak:         {82, 73, 80},
			onLower:         {32, 41, 3},
			onAce:           {-6, -36, 11},
			breakRank:       {-3, 3, -5},
			kingOnCard:      {3, -8, -18},
			onHidden:        {117, 131, 120},
			onTable:         {101, 105, 96},
			tableRank:       {-34, -26, 2},
			kingOnTable:     {12, 17, -8},
			longPiece:       {-45, -50, -1},
			onePiece:        {-54, -35, -34},
			twoPieces:       {-11, -3, -5},
			depthSquare:     {14, 14, 31},
			finishedRun:     {-60, -71, -109},
			firstGap:        {0, 0, -148},
			secondGap:       {0, 0, -77},
			laterGap:        {0, 0, -1},
			moveCost:        {1, 1, 2},
			newCardMoves:    {-42, -47, -61},
			newCardTakes:    {21, 25, 31},
			newCardUncovers: {-14, -16, 8},
		},
	},
}

// openTidying prices a resting table once no card is hidden. It has no term that
// a mere shuffle could improve.
var openTidying = profile{
	onOtherSuit: {70, 70, 70},
	onBreak:     {110, 110, 110},
	kingOnCard:  {30, 30, 30},
	onTable:     {90, 90, 80},
	kingOnTable: {-30, -30, -30},
	finishedRun: {-60, -60, -100},
	firstGap:    {0, 0, -80},
	secondGap:   {0, 0, -40},
	laterGap:    {0, 0, -20},
	moveCost:    {1, 1, 1},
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
