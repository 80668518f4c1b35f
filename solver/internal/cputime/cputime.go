//go:build unix

// Package cputime lets benchmarks measure processor time, which other programs
// on the machine do not change.
package cputime

import (
	"slices"
	"syscall"
	"testing"
	"time"
)

// Used returns the processor time that this process has had so far.
func Used(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// Report reports the median and the longest of the times.
func Report(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds(), "median-cpu-s")
	b.ReportMetric(times[len(times)-1].Seconds(), "max-cpu-s")
}
