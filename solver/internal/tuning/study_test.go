package tuning

import (
	"context"
	"math"
	"path/filepath"
	"testing"

	"spiderbot/engine"
)

// counter learns how many actions its games have, which is three.
var counter = Subject{
	Name: "counter", Suits: []engine.Difficulty{engine.Beginner}, Decimals: 2,
	Fresh: func() Weights { return MustParse("actions 0") },
	Step:  func(string) float64 { return 1 },
	Player: func(Weights) Player {
		return func(context.Context, engine.Position) (Outcome, error) { return Outcome{Line: "deal deal deal"}, nil }
	},
	Study: func(w Weights, games []Game) ([]float64, error) {
		var slope float64
		for _, g := range games {
			slope += w.Row("actions")[0] - float64(len(g.Line))
		}
		return []float64{slope}, nil
	},
}

func TestStudyLearnsFromRememberedGamesAndResumes(t *testing.T) {
	fresh, err := counter.Load("fresh")
	if err != nil {
		t.Fatal(err)
	}
	plan := Plan{Seed: 1, Rounds: 80, Batch: 10, Rate: 0.3}
	runTo := func(round int, state string) float64 {
		training, err := Begin(counter, fresh, plan, state)
		for err == nil && training.Round < round {
			_, err = training.Advance(t.Context(), 2)
		}
		if err != nil {
			t.Fatal(err)
		}
		return training.Weights().Row("actions")[0]
	}
	whole, parts := runTo(plan.Rounds, filepath.Join(t.TempDir(), "state")), filepath.Join(t.TempDir(), "state")
	if early := runTo(firstStudy/plan.Batch-1, parts); early != 0 {
		t.Errorf("it learnt %g from too few games", early)
	}
	if resumed := runTo(plan.Rounds, parts); math.Abs(whole-3) > 0.1 || resumed != whole {
		t.Errorf("it learnt %g, and %g when resumed", whole, resumed)
	}
}

func TestTrainingCanStopEarly(t *testing.T) {
	state := filepath.Join(t.TempDir(), "state")
	if _, err := Begin(counter, counter.Fresh(), Plan{Rounds: 5, Batch: 1, Rate: 1, Until: 6}, state); err == nil {
		t.Error("a stop after the last round was accepted")
	}
	training, err := Begin(counter, counter.Fresh(), Plan{Rounds: 5, Batch: 1, Rate: 1, Until: 2}, state)
	for err == nil && !training.Done() {
		_, err = training.Advance(t.Context(), 1)
	}
	if err != nil {
		t.Fatal(err)
	}
	if notes := training.Weights().Notes; training.Round != 2 || notes[0] != training.Command+" --until 2" {
		t.Errorf("it stopped after round %d with the notes %q", training.Round, notes)
	}
}
