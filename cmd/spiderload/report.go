package main

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"

	"spiderbot/bot/discordtest"
)

// stretches is how many rows a run's table has.
const stretches = 10

// report gathers a run's figures, and prints a row for each stretch as it ends.
type report struct {
	out   io.Writer
	gauge gauge

	mu          sync.Mutex
	taps        tally
	stretch     int // taps in each
	printed     int // answered taps in the rows so far
	first, last reading
	unread      error // why the gauge failed, if it did

	thoughts   thoughts
	wins       int
	pictures   *sizes
	stored     stock
	violations []discordtest.Violation
}

func newReport(taps int, g gauge, out io.Writer) *report {
	r := &report{out: out, gauge: g, stretch: max(taps/stretches, 1)}
	r.first = r.read()
	r.last = r.first
	fmt.Fprintf(out, "\n%9s %9s %9s %9s %9s %12s\n", "seconds", "taps", "taps/s", "p50 ms", "p99 ms", "resident MB")
	return r
}

func (r *report) read() reading {
	now, err := r.gauge.read()
	if err != nil {
		r.unread = err
	}
	return now
}

func (r *report) add(took time.Duration, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.taps.add(took, err)
	if (len(r.taps.answered)+r.taps.failed)%r.stretch != 0 {
		return
	}
	now, waits := r.read(), r.taps.answered[r.printed:]
	l := latencyOf(waits)
	fmt.Fprintf(r.out, "%9.1f %9d %9.0f %9.1f %9.1f %12.0f\n", now.at.Sub(r.first.at).Seconds(), len(r.taps.answered),
		float64(len(waits))/now.at.Sub(r.last.at).Seconds(), l.p50, l.p99, now.resident)
	r.printed, r.last = len(r.taps.answered), now
}

// finish takes the last reading, once the last tap has been answered.
func (r *report) finish(people *crowd) error {
	r.last, r.wins, r.pictures = r.read(), int(people.wins.Load()), &people.pictures
	return r.unread
}

func (r *report) elapsed() time.Duration { return r.last.at.Sub(r.first.at) }

// rate is in answered taps a second.
func (r *report) rate() float64 { return float64(len(r.taps.answered)) / r.elapsed().Seconds() }

func (r *report) print(w io.Writer) {
	fmt.Fprintf(w, "\nTaps       %d answered and %d failed in %.1f s: %.1f a second\n",
		len(r.taps.answered), r.taps.failed, r.elapsed().Seconds(), r.rate())
	r.printLatency(w)
	fmt.Fprintf(w, "Games      %d in progress at the end, %d won during the run; the database is %.0f MB\n",
		r.stored.open, r.wins, r.stored.size)
	fmt.Fprintf(w, "Pictures   %.1f kB on average\n", r.pictures.meanKB())
	r.printUse(w)
	r.thoughts.print(w)
}

func (r *report) printLatency(w io.Writer) {
	l := latencyOf(r.taps.answered)
	fmt.Fprintf(w, "Latency    p50 %.1f ms, p99 %.1f ms, longest %.0f ms\n", l.p50, l.p99, l.longest)
}

// printUse gives the memory and the processor time.
func (r *report) printUse(w io.Writer) {
	answered, elapsed := len(r.taps.answered), r.elapsed()
	cpu := func(used time.Duration) string {
		return fmt.Sprintf("%.2f ms a tap (%.2f cores)", milliseconds(used)/float64(max(answered, 1)), used.Seconds()/elapsed.Seconds())
	}
	fmt.Fprintf(w, "Memory     %.0f MB resident at the start, %.0f MB at the end, %.0f MB at the peak\n",
		r.first.resident, r.last.resident, r.last.peak)
	bot, self, idle := r.last.botCPU-r.first.botCPU, r.last.selfCPU-r.first.selfCPU, r.last.idle-r.first.idle
	fmt.Fprintf(w, "Processor  bot %s, generator %s\n", cpu(bot), cpu(self))
	// Figures from a machine that was busy with something else mean little.
	fmt.Fprintf(w, "           of %d cores, %.2f were idle and %.2f did other work\n", runtime.NumCPU(),
		idle.Seconds()/elapsed.Seconds(), max(float64(runtime.NumCPU())-(bot+self+idle).Seconds()/elapsed.Seconds(), 0))
}

// verdict says what went wrong. Being slow is for the reader to judge.
func (r *report) verdict() error {
	var rejected error
	if len(r.violations) > 0 {
		rejected = fmt.Errorf("the local Discord rejected %d requests, first: %s", len(r.violations), r.violations[0])
	}
	return errors.Join(r.taps.verdict("taps"), r.thoughts.verdict(), rejected)
}
