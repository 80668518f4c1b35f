package tuning

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"spiderbot/engine"
)

// bowl is a subject whose loss is least at 30 and -20, and a little different
// on each deal.
var bowl = Subject{
	Name: "bowl", Suits: []engine.Difficulty{engine.Advanced},
	Shipped: MustParse("# by guess\nfree 0 0\nheld 7\n"),
	Step: func(row string) float64 {
		if row == "held" {
			return 0
		}
		return 4
	},
	Player: func(w Weights) Player {
		return func(_ context.Context, p engine.Position) (Outcome, error) {
			free, luck := w.Row("free"), float64(p.View().Columns[0].Cards[0].Rank())
			x, y := free[0]-30, free[1]+20
			return Outcome{Loss: x*x + y*y + w.Row("held")[0] + luck*free[0]/10}, nil
		}
	},
}

var plan = Plan{Seed: 1, Rounds: 60, Batch: 4, Rate: 0.5}

// train plays up to that many rounds.
func train(t *testing.T, p Plan, state string, rounds, jobs int) Weights {
	t.Helper()
	training, err := Begin(bowl, bowl.Shipped, p, state)
	for ; err == nil && rounds > 0 && !training.Done(); rounds-- {
		_, err = training.Advance(t.Context(), jobs)
	}
	if err != nil {
		t.Fatal(err)
	}
	return training.Weights()
}

func TestTrainingFindsTheLeastLoss(t *testing.T) {
	w := train(t, plan, filepath.Join(t.TempDir(), "state"), plan.Rounds, 1)
	if free := w.Row("free"); math.Abs(free[0]-30) > 2 || math.Abs(free[1]+20) > 2 || w.Row("held")[0] != 7 {
		t.Errorf("got\n%s", w)
	}
	if want := "# by guess\n# spidertune train bowl --seed 1 --rounds 60 --batch 4 --rate 0.5\n"; !strings.HasPrefix(w.String(), want) {
		t.Errorf("the notes are %q", w.Notes)
	}
	if read := MustParse(w.String()); !reflect.DeepEqual(read, w) {
		t.Errorf("wrote %v and read %v", w, read)
	}
}

func TestTrainingResumesAsIfNeverStopped(t *testing.T) {
	whole, parts := filepath.Join(t.TempDir(), "state"), filepath.Join(t.TempDir(), "state")
	train(t, plan, whole, 9, 1)
	train(t, plan, parts, 4, 3)
	train(t, plan, parts, 5, 2)
	want, _ := os.ReadFile(whole)
	if got, _ := os.ReadFile(parts); string(got) != string(want) || !strings.Contains(string(got), `"Round":9`) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	other := plan
	other.Seed++
	if _, err := Begin(bowl, bowl.Shipped, other, parts); err == nil || !strings.Contains(err.Error(), "--seed 1") {
		t.Errorf("with another seed: %v", err)
	}
	if _, err := Begin(bowl, MustParse("free 1 0\nheld 7"), plan, parts); err == nil {
		t.Error("other starting weights were accepted")
	}
}

func TestLoadNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"free 1 x":                 `line 1: "x" is not a number`,
		"free 1 NaN":               "not a number",
		"free 1\nheld 2":           "row 1 must be free with 2 numbers",
		"":                         "row 1 must be free",
		"free 1 2\nheld 2\nmore 3": `no row called "more"`,
	} {
		path := filepath.Join(t.TempDir(), "weights")
		if err := Replace(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
		if _, err := bowl.Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestReportPairsTheDeals(t *testing.T) {
	// The differences are -1, -2, -3, -1, -2, -3, however much the deals differ.
	pairs := []Pair{{{Won: true, Moves: 500}, {}}}
	for i := range 6 {
		pairs = append(pairs, Pair{{Won: true, Moves: 100 * (i + 1)}, {Won: true, Moves: 100*(i+1) - 1 - i%3}})
	}
	got := strings.Join(strings.Fields(Report(pairs, Moves)), " ")
	if want := "6 350.00 348.00 -2.00 -2.94 to -1.06"; !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestComparisonsKeepOffTheTrainingDeals(t *testing.T) {
	versions := [2]Weights{bowl.Shipped, bowl.Shipped}
	if _, err := PlayPairs(t.Context(), bowl, versions, firstTrainingDeal-2, 2, 1, func() {}); err != nil {
		t.Error(err)
	}
	if _, err := PlayPairs(t.Context(), bowl, versions, firstTrainingDeal-2, 3, 1, func() {}); err == nil {
		t.Error("a training deal was compared on")
	}
}
