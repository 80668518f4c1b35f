package tuning

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"spiderbot/engine"
)

// Plan is all that decides the result of a training, beside where it starts.
type Plan struct {
	Seed   uint64
	Rounds int
	Batch  int     // deals in a round
	Rate   float64 // the most that a weight moves in a round, in steps; it falls to nothing by the end
	Until  int     // the round to stop after, or 0 for the last
}

// Training is a descent by Adam (Kingma and Ba, 2015) on one subject. All of its
// state is in the exported fields, which are saved as it goes.
type Training struct {
	Command string // makes the same weights again
	Start   []float64
	Round   int
	Values  []float64
	Mean    []float64 // of each weight's recent slopes
	Square  []float64 // of their squares
	Played  []record  // the latest games, for a subject that studies them

	subject Subject
	plan    Plan
	from    Weights
	steps   []float64
	state   string
}

// Begin starts a training, or takes up the one saved in the file state.
func Begin(s Subject, from Weights, p Plan, state string) (*Training, error) {
	if p.Rounds < 1 || p.Batch < 1 || p.Batch > 100_000 || !(p.Rate > 0 && p.Rate <= 100) {
		return nil, errors.New("--rounds must be at least 1, --batch from 1 to 100000, and --rate above 0 and at most 100")
	}
	start := from.Flat()
	command := fmt.Sprintf("spidertune train %s --seed %d --rounds %d --batch %d --rate %g", s.Name, p.Seed, p.Rounds, p.Batch, p.Rate)
	if p.Until < 0 || p.Until > p.Rounds {
		return nil, errors.New("--until must be from 1 to --rounds")
	}
	t := &Training{
		Command: command, Start: start, Values: from.Flat(), Mean: make([]float64, len(start)), Square: make([]float64, len(start)),
		subject: s, plan: p, from: from, state: state,
	}
	for _, row := range from.Rows {
		t.steps = append(t.steps, slices.Repeat([]float64{s.Step(row.Name)}, len(row.Values))...)
	}
	saved, err := os.ReadFile(state)
	if errors.Is(err, fs.ErrNotExist) {
		return t, t.save()
	} else if err != nil {
		return nil, err
	}
	n := len(start)
	if json.Unmarshal(saved, t) != nil || len(t.Values) != n || len(t.Mean) != n || len(t.Square) != n || t.Round < 0 {
		return nil, fmt.Errorf("%s is not a saved training of %s: delete it to start afresh", state, s.Name)
	}
	if t.Command != command || !slices.Equal(t.Start, from.Flat()) {
		return nil, fmt.Errorf("%s belongs to a training with other settings or starting weights (%s): delete it to start afresh", state, t.Command)
	}
	return t, nil
}

// Done reports whether every round has been played.
func (t *Training) Done() bool { return t.Round >= cmp.Or(t.plan.Until, t.plan.Rounds) }

// Weights returns the weights so far. Their notes list each training that led
// to them, this one last.
func (t *Training) Weights() Weights {
	w := t.from.with(t.Values, t.subject.Decimals)
	w.Notes = append(slices.Clone(w.Notes), t.Command)
	if t.plan.Until > 0 {
		w.Notes[len(w.Notes)-1] += fmt.Sprint(" --until ", t.Round)
	}
	return w
}

// Advance plays a round, moves the weights and saves the training. The result
// does not depend on jobs.
func (t *Training) Advance(ctx context.Context, jobs int) ([]Outcome, error) {
	slopes, outcomes := make([][]float64, t.plan.Batch), make([]Outcome, t.plan.Batch)
	weights, numbers := t.Weights(), make([]int, t.plan.Batch)
	play := t.subject.Player(weights)
	err := each(ctx, t.plan.Batch, jobs, func(ctx context.Context, i int) error {
		random := rand.New(rand.NewPCG(t.plan.Seed, uint64(t.Round*t.plan.Batch+i)))
		numbers[i] = firstTrainingDeal + random.IntN(engine.MaxDealNumber-firstTrainingDeal)
		p, err := t.subject.deal(numbers[i])
		switch {
		case err != nil:
		case t.subject.Slope != nil:
			slopes[i], outcomes[i], err = t.subject.Slope(ctx, weights, p)
		case t.subject.Study != nil:
			outcomes[i], err = play(ctx, p)
		default:
			slopes[i], outcomes[i], err = t.perturb(ctx, p, random)
		}
		return err
	})
	if err == nil && t.subject.Study != nil {
		t.remember(numbers, outcomes)
		slopes, err = t.study(weights)
	}
	if err != nil {
		return nil, err
	}
	t.descend(slopes)
	// Saving thousands of weights takes longer than a round, so it is done less often.
	if t.Round%(1+len(t.Values)/1000*5) != 0 {
		return outcomes, nil
	}
	return outcomes, t.save()
}

// perturb estimates the slope by playing a deal twice, with every weight a step
// up in one game and a step down in the other.
func (t *Training) perturb(ctx context.Context, p engine.Position, random *rand.Rand) ([]float64, Outcome, error) {
	up, down, slope := slices.Clone(t.Values), slices.Clone(t.Values), make([]float64, len(t.Values))
	for i, step := range t.steps {
		slope[i] = float64(2*random.IntN(2) - 1)
		up[i] += slope[i] * step
		down[i] -= slope[i] * step
	}
	above, err := t.subject.Player(t.from.with(up, t.subject.Decimals))(ctx, p)
	if err != nil {
		return nil, above, err
	}
	below, err := t.subject.Player(t.from.with(down, t.subject.Decimals))(ctx, p)
	for i := range slope {
		slope[i] *= above.Loss - below.Loss
	}
	return slope, above, err
}

func (t *Training) descend(slopes [][]float64) {
	const meanMemory, squareMemory = 0.8, 0.99
	rate := t.plan.Rate * (1 - float64(t.Round)/float64(t.plan.Rounds))
	t.Round++
	meanShare, squareShare := 1-math.Pow(meanMemory, float64(t.Round)), 1-math.Pow(squareMemory, float64(t.Round))
	for i := range t.Values {
		var slope float64
		for _, s := range slopes {
			slope += s[i]
		}
		t.Mean[i] = meanMemory*t.Mean[i] + (1-meanMemory)*slope
		t.Square[i] = squareMemory*t.Square[i] + (1-squareMemory)*slope*slope
		if t.Square[i] > 0 {
			mean, square := t.Mean[i]/meanShare, t.Square[i]/squareShare
			t.Values[i] -= rate * t.steps[i] * mean / math.Sqrt(square)
		}
	}
}

func (t *Training) save() error {
	data, err := json.Marshal(t)
	if err != nil {
		return err
	}
	return Replace(t.state, data)
}

// Replace writes a file so that a crash leaves either the old content or the new.
func Replace(path string, data []byte) error {
	if err := os.WriteFile(path+".new", data, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
