package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/prometheus/procfs"
)

// gauge reads what the bot and the generator use, from the kernel's accounts.
type gauge struct{ bot, self procfs.Proc }

// reading is the use so far.
type reading struct {
	at              time.Time
	resident, peak  megabytes // the bot's
	botCPU, selfCPU time.Duration
}

// megabytes are millions of bytes.
type megabytes float64

func newGauge(botPID int) (gauge, error) {
	bot, botErr := procfs.NewProc(botPID)
	self, selfErr := procfs.Self()
	if err := errors.Join(botErr, selfErr); err != nil {
		return gauge{}, fmt.Errorf("measuring needs Linux's /proc: %w", err)
	}
	return gauge{bot, self}, nil
}

func (g gauge) read() (reading, error) {
	memory, memoryErr := g.bot.NewStatus()
	bot, botErr := g.bot.Stat()
	self, selfErr := g.self.Stat()
	return reading{
		at: time.Now(), resident: megabytes(memory.VmRSS) / 1e6, peak: megabytes(memory.VmHWM) / 1e6,
		botCPU: processorTime(bot), selfCPU: processorTime(self),
	}, errors.Join(memoryErr, botErr, selfErr)
}

func processorTime(s procfs.ProcStat) time.Duration {
	return time.Duration(s.CPUTime() * float64(time.Second))
}
