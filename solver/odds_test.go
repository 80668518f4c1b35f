package solver

import (
	"math"
	"testing"
)

func TestFittingFindsTheLineBehindTheResults(t *testing.T) {
	t.Parallel()
	var list []forecast
	for worth := int32(-2000); worth <= 2000; worth += 1000 {
		for i := range 1000 {
			list = append(list, forecast{worth: worth, actions: 3, won: float64(i) < 1000*chanceOf(worth*3/2+500)})
		}
	}
	if factor, amount := fitLine(list); math.Abs(factor-1.5) > 0.02 || math.Abs(amount-0.5) > 0.02 {
		t.Errorf("got %g and %g, want 1.5 and 0.5", factor, amount)
	}
}
