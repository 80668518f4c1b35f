package main

import (
	"log/slog"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	// memoryBudget is what the whole process aims to stay under, unless its
	// container allows less.
	memoryBudget = 200_000_000
	// goShare is the part of that for Go's own memory. SQLite's caches and the
	// program's code take the rest.
	goShare = 0.6
)

// limitMemory makes Go collect garbage harder as it nears its share. The limit
// is soft: nothing is refused for being over it. GOMEMLIMIT overrides it.
func limitMemory(container memlimit.Provider, log *slog.Logger) {
	limit, err := memlimit.Set(memlimit.WithRatio(goShare), memlimit.WithProvider(func() (uint64, error) {
		if allowed, err := container(); err == nil {
			return min(allowed, memoryBudget), nil
		}
		return memoryBudget, nil // There is no container, or it has no limit.
	}))
	if err != nil {
		log.Warn("Go's memory is not limited", "error", err)
		return
	}
	log.Debug("Go's memory is limited", "bytes", limit)
}
