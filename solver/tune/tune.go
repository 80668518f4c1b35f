// Package tune fits and compares the solver's weights. It is the working part
// of the command spidertune.
package tune

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"spiderbot/solver"
	"spiderbot/solver/internal/tuning"
)

// Subjects lists the sets of weights that can be tuned.
func Subjects() []string { return slices.Sorted(maps.Keys(solver.TuningSubjects())) }

// Run holds what a training and a comparison share.
type Run struct {
	Subject string
	Jobs    int // deals at once; it has no bearing on the result
	// Progress is told how many of all the deals are done, and how the latest
	// went. It is called from several goroutines.
	Progress func(done, all int, latest string)
}

// Training says how to train.
type Training struct {
	From          string // a weights file, or "shipped"
	To            string
	Seed          uint64
	Rounds, Batch int
	Until         int // the round to stop after, or 0 for the last
	Rate          float64
}

// Train fits the weights on numbered deals and writes them to t.To. Until then
// it keeps its state in t.To+".state", from which the same call carries on.
func (r Run) Train(ctx context.Context, t Training) error {
	subject, err := r.subject()
	if err != nil {
		return err
	}
	from, err := subject.Load(t.From)
	if err != nil {
		return err
	}
	if _, err := os.Stat(t.To); err == nil {
		if _, err := subject.Load(t.To); err != nil {
			return fmt.Errorf("the output would replace another file: %w", err)
		}
	}
	state := t.To + ".state"
	training, err := tuning.Begin(subject, from, tuning.Plan{Seed: t.Seed, Rounds: t.Rounds, Batch: t.Batch, Rate: t.Rate, Until: t.Until}, state)
	if err != nil {
		return err
	}
	const memory = 200 // deals that the running loss covers
	var loss, seen float64
	for !training.Done() {
		outcomes, err := training.Advance(ctx, r.Jobs)
		if err != nil {
			return fmt.Errorf("stopped after %d of %d rounds; the same command carries on: %w", training.Round, t.Rounds, err)
		}
		for _, o := range outcomes {
			seen = min(seen+1, memory)
			loss += (o.Loss - loss) / seen
		}
		r.Progress(training.Round*t.Batch, cmp.Or(t.Until, t.Rounds)*t.Batch, fmt.Sprintf("loss %.2f", loss))
	}
	if err := tuning.Replace(t.To, []byte(training.Weights().String())); err != nil {
		return err
	}
	return os.Remove(state)
}

// Compare plays the same deals, numbered from first, with two weights files, and
// returns a table of the differences. Training never meets those deals.
func (r Run) Compare(ctx context.Context, a, b string, first, deals int) (string, error) {
	subject, err := r.subject()
	if err != nil {
		return "", err
	}
	var versions [2]tuning.Weights
	for i, path := range []string{a, b} {
		if versions[i], err = subject.Load(path); err != nil {
			return "", err
		}
	}
	var done atomic.Int64
	pairs, err := tuning.PlayPairs(ctx, subject, versions, first, deals, r.Jobs, func() { r.Progress(int(done.Add(1)), deals, "deals") })
	if err != nil {
		return "", err
	}
	return tuning.Report(pairs, tuning.Won, tuning.Moves,
		tuning.Measure{Name: "work", Of: work},
		tuning.Measure{Name: "loss", Of: func(o tuning.Outcome) float64 { return o.Loss }}), nil
}

// CompareRows returns the same table for two outputs of "spiderbot solve" or
// "spiderbot autoplay", so it can compare two builds.
func CompareRows(a, b string) (string, error) {
	pairs, err := tuning.ReadPairs([2]string{a, b})
	if err != nil {
		return "", err
	}
	return tuning.Report(pairs, tuning.Won, tuning.Moves, tuning.Measure{Name: "milliseconds", Of: work}), nil
}

// Odds fits the chance of winning to outputs of "spiderbot autoplay", and returns a table
// of how well such a fit foretells unseen games. Unless to is empty, it writes the fit there.
func Odds(paths []string, to string) (string, error) {
	if _, err := os.Stat(to); err == nil {
		return "", fmt.Errorf("%s exists already", to)
	}
	var games []tuning.Game
	for _, path := range paths {
		more, err := tuning.ReadGames(path)
		if err != nil {
			return "", err
		}
		games = append(games, more...)
	}
	fitted, report, err := solver.FitOdds(games)
	if err != nil || to == "" {
		return report, err
	}
	return report, tuning.Replace(to, []byte(fitted.String()))
}

func work(o tuning.Outcome) float64 { return o.Work }

func (r Run) subject() (tuning.Subject, error) {
	if r.Jobs < 1 {
		return tuning.Subject{}, fmt.Errorf("--jobs is %d, and must be at least 1", r.Jobs)
	}
	build, ok := solver.TuningSubjects()[r.Subject]
	if !ok {
		return tuning.Subject{}, fmt.Errorf("there is no subject %q: choose from %s", r.Subject, strings.Join(Subjects(), ", "))
	}
	subject := build()
	subject.Name = r.Subject
	return subject, nil
}
