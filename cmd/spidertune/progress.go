package main

import (
	"fmt"
	"os"
	"sync"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar on a terminal, and a line for each tenth of the work
// anywhere else. Failures to draw it are ignored: they must not stop the work.
type progress struct {
	screen *os.File
	mu     sync.Mutex
	bar    *progressbar.ProgressBar
	tenths int
}

func (p *progress) show(done, all int, latest string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !term.IsTerminal(int(p.screen.Fd())) {
		if tenths := 10 * done / all; tenths > p.tenths {
			p.tenths = tenths
			fmt.Fprintf(p.screen, "%d/%d %s\n", done, all, latest)
		}
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(all, progressbar.OptionSetWriter(p.screen), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
	}
	p.bar.Describe(latest)
	_ = p.bar.Set(done)
}

func (p *progress) close() {
	if p.bar != nil && !p.bar.IsFinished() {
		_ = p.bar.Clear()
	}
}
