package main

import (
	"context"
	"fmt"
	"io"
)

// compare runs the scenario on both binaries, in the order A B B A, so that a
// machine that speeds up or slows down favours neither.
func (s scenario) compare(ctx context.Context, out io.Writer) error {
	s.PlayIn = true
	names, binaries := [2]string{"--against", "measured"}, [2]string{s.Against, s.Binary}
	var totals [2]summary
	for _, i := range []int{0, 1, 1, 0} {
		fmt.Fprintf(out, "\n== The %s binary\n", names[i])
		s.Binary = binaries[i]
		r, err := s.once(ctx, out)
		if err != nil {
			return err
		}
		totals[i].add(r)
	}
	fmt.Fprintf(out, "\n%-10s %9s %14s %20s %12s\n", "", "taps/s", "bot ms a tap", "generator ms a tap", "picture kB")
	for i, t := range totals {
		fmt.Fprintf(out, "%-10s %9.0f %14.2f %20.2f %12.1f\n", names[i], t.rate(), t.botMS/t.taps, t.generatorMS/t.taps, t.pictureKB/t.runs)
	}
	fmt.Fprintf(out, "The measured binary answers %.2f times as many taps a second.\n", totals[1].rate()/totals[0].rate())
	return nil
}

// summary adds up one binary's runs.
type summary struct{ runs, taps, seconds, botMS, generatorMS, pictureKB float64 }

func (s *summary) add(r *report) {
	s.runs++
	s.taps += float64(len(r.taps.answered))
	s.seconds += r.last.at.Sub(r.first.at).Seconds()
	s.botMS += milliseconds(r.last.botCPU - r.first.botCPU)
	s.generatorMS += milliseconds(r.last.selfCPU - r.first.selfCPU)
	s.pictureKB += r.pictures.meanKB()
}

func (s summary) rate() float64 { return s.taps / s.seconds }
