package render

import (
	"bytes"
	"image/png"
	"strconv"
	"testing"
)

func TestActivityBarsShowBothCounts(t *testing.T) {
	for _, most := range []int{2, 60, 100_000} {
		a := Activity{Days: []ActivityDay{{Players: most, Returned: most / 2, Label: "4 Dec"}, {}}, Words: ActivityWords{Number: strconv.Itoa}}
		data, err := ActivityPNG(a, Style{})
		if err != nil {
			t.Fatal(err)
		}
		img, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		const x, high, low = panelGap + barsLeft + 50, panelTop + barsTop + 10, panelTop + barsBottom - 10
		fresh, back, empty := img.At(x, high), img.At(x, low), img.At(x+(barsRight-barsLeft)/2, low)
		if fresh == back || fresh == empty || back == empty {
			t.Errorf("with %d players, new ones are %v, those who came back %v, and an empty day %v", most, fresh, back, empty)
		}
	}
	if _, err := ActivityPNG(Activity{Words: ActivityWords{Number: strconv.Itoa}}, Style{}); err == nil {
		t.Error("a chart of no days was drawn")
	}
}
