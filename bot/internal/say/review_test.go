package say

import (
	"testing"

	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/solver/review"
)

func TestASlipWritesMovesAsTheButtonsDo(t *testing.T) {
	split := engine.Action{Kind: engine.Move, From: 2, To: 5, Count: 3}
	got := In().Slip(review.Slip{Kind: review.MissedCard, Better: review.Line{split}, Column: 2}, play.Moment{Played: split})
	if want := "🔵 Playing c→f3 would have turned up a card in column c.\n🟠 You played c→f3."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
