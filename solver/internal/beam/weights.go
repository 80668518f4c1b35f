package beam

import "spiderbot/engine"

// Knots is how many numbers a factor has: its weight with five deals left, with
// two, with one and with none. Four and three are interpolated.
const Knots = 4

// Weights holds the knots of each factor.
type Weights [][Knots]int32

// knotShares gives each knot's part in a stage's weight, in thirds, by the
// number of deals left.
var knotShares = [engine.Deals + 1][Knots]int32{
	{0, 0, 0, 3}, {0, 0, 3, 0}, {0, 3, 0, 0}, {1, 2, 0, 0}, {2, 1, 0, 0}, {3, 0, 0, 0},
}

func (w Weights) at(f factor, deals int) (weight int32) {
	for knot, share := range knotShares[deals] {
		weight += w[f][knot] * share
	}
	return weight / 3
}

// whole is an amount of one. Amounts, and so costs, are in sixteenths.
const whole = 16

// tally adds up factors. The same code thus works out a price for the search
// and, when amounts is set, tells the tuner what the price is made of.
type tally struct {
	weight  []int32
	sum     int32
	amounts []int32
}

func (t *tally) add(f factor, amount int) {
	t.sum += t.weight[f] * int32(amount)
	if t.amounts != nil {
		t.amounts[f] += int32(amount)
	}
}

func (t *tally) when(f factor, applies bool) {
	if applies {
		t.add(f, whole)
	}
}

// take returns the price so far, and starts again.
func (t *tally) take() int32 {
	price := t.sum
	t.sum = 0
	return price
}
