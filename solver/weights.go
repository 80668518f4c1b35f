package solver

var fourSuits = profile{
	onOtherSuit: {70, 70, 70}, onBreak: {100, 100, 100}, onLower: {5, 5, 5}, kingOnCard: {20, 20, 20},
	onHidden: {100, 100, 100}, onTable: {90, 90, 90}, kingOnTable: {-20, -20, -20},
	hiddenCard: {115, 115, 115}, finishedRun: {-30, -30, -30},
	firstGap: {-30, -30, -30}, secondGap: {-20, -20, -20}, laterGap: {-10, -10, -10},
	openJoin: {-20, -20, -20}, openFit: {-5, -5, -5},
	nextJoins: {-40, -40}, nextFits: {-10, -10}, dealJoins: {-100, -100}, dealFits: {-30, -30}, moveCost: {35, 35},
}

var hintWeights = profile{
	onOtherSuit: {50, 50, 50}, onBreak: {100, 100, 100}, kingOnCard: {20, 20, 20},
	onHidden: {100, 100, 100}, onTable: {60, 60, 60}, kingOnTable: {-30, -30, -30},
	hiddenCard: {130, 130, 130}, anyHidden: {30, 30, 30}, finishedRun: {-100, -100, -100},
	firstGap: {-80, -80, -80}, secondGap: {-60, -60, -60}, laterGap: {-40, -40, -40},
	openRank: {-5, -5, -5}, moveCost: {2, 2, 2},
}
