package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/prometheus/procfs"
)

// gauge reads what the bot and the generator use, from the kernel's accounts.
type gauge struct {
	machine   procfs.FS
	bot, self procfs.Proc
}

// reading is the use so far.
type reading struct {
	at              time.Time
	resident, peak  megabytes // the bot's
	botCPU, selfCPU time.Duration
	idle            time.Duration // of all the cores together
}

// megabytes are millions of bytes.
type megabytes float64

func newGauge(botPID int) (gauge, error) {
	bot, botErr := procfs.NewProc(botPID)
	self, selfErr := procfs.Self()
	machine, machineErr := procfs.NewDefaultFS()
	if err := errors.Join(botErr, selfErr, machineErr); err != nil {
		return gauge{}, fmt.Errorf("measuring needs Linux's /proc: %w", err)
	}
	return gauge{machine, bot, self}, nil
}

func (g gauge) read() (reading, error) {
	memory, memoryErr := g.bot.NewStatus()
	bot, botErr := g.bot.Stat()
	self, selfErr := g.self.Stat()
	machine, machineErr := g.machine.Stat()
	return reading{
		at: time.Now(), resident: megabytes(memory.VmRSS) / 1e6, peak: megabytes(memory.VmHWM) / 1e6,
		botCPU: seconds(bot.CPUTime()), selfCPU: seconds(self.CPUTime()), idle: seconds(machine.CPUTotal.Idle + machine.CPUTotal.Iowait),
	}, errors.Join(memoryErr, botErr, selfErr, machineErr)
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
