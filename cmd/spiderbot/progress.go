package main

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar on a terminal, and nothing anywhere else. Failures to draw
// it are ignored: they must not stop the work.
type progress struct {
	mu  sync.Mutex
	bar *progressbar.ProgressBar
}

func newProgress(screen *os.File, deals int) *progress {
	return &progress{bar: progressbar.NewOptions(deals,
		progressbar.OptionSetWriter(screen),
		progressbar.OptionSetVisibility(term.IsTerminal(int(screen.Fd()))),
		progressbar.OptionSetDescription("deals"),
		progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionClearOnFinish(),
	)}
}

func (p *progress) advance() {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = p.bar.Add(1)
}

// printAbove keeps a line of output from running into the bar when both go to
// one terminal.
func (p *progress) printAbove(w io.Writer, line string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.bar.IsFinished() {
		_ = p.bar.Clear()
		defer func() { _ = p.bar.RenderBlank() }()
	}
	_, err := fmt.Fprintln(w, line)
	return err
}

func (p *progress) close() {
	if !p.bar.IsFinished() {
		_ = p.bar.Clear()
	}
}
