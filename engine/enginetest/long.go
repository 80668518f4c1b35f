package enginetest

import (
	"os"
	"testing"
)

// Long reports whether the long sweeps are wanted: SPIDER_TEST_LONG is set, and -short is not.
func Long() bool { return os.Getenv("SPIDER_TEST_LONG") != "" && !testing.Short() }

// SkipUnlessLong skips a test that is only run among the long sweeps.
func SkipUnlessLong(t testing.TB) {
	t.Helper()
	if !Long() {
		t.Skip("a long sweep: set SPIDER_TEST_LONG to run it")
	}
}

// Sweep returns the size of a sweep: usual, or long if [Long] says so.
func Sweep(usual, long int) int {
	if Long() {
		return long
	}
	return usual
}
