package say

import (
	"testing"

	"spiderbot/engine/enginetest"
)

func TestAReviewWritesMovesAsTheButtonsDo(t *testing.T) {
	for line, want := range map[string]string{
		"cf3 ab deal":             "c→f3, a→b, deal",
		"ab bc cd de ef fg gh hi": "a→b, b→c, c→d, d→e, e→f, f→g, g→h, …",
	} {
		if got := In().actions(enginetest.Line(t, line)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
