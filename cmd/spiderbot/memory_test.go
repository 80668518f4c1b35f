package main

import (
	"log/slog"
	"math"
	"runtime/debug"
	"testing"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

func TestTheMemoryLimitHeedsAContainer(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "")
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	none := func() (uint64, error) { return 0, memlimit.ErrNoLimit }
	for _, c := range []struct {
		container memlimit.Provider
		want      int64
	}{{none, 120e6}, {memlimit.Limit(2e9), 120e6}, {memlimit.Limit(100e6), 60e6}} {
		limitMemory(c.container, slog.New(slog.DiscardHandler))
		if got := debug.SetMemoryLimit(-1); got < c.want-1 || got > c.want {
			t.Errorf("the limit is %d, want %d", got, c.want)
		}
	}
}

func TestGOMEMLIMITInDotEnvLeavesTheLimitOn(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "")
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(math.MaxInt64))
	if _, err := loadEnvironment(writeDotEnv(t, "GOMEMLIMIT=100MiB\n")); err != nil {
		t.Fatal(err)
	}
	limitMemory(memlimit.Limit(2e9), slog.New(slog.DiscardHandler))
	if got := debug.SetMemoryLimit(-1); got > memoryBudget {
		t.Errorf("the limit is %d", got)
	}
}
