package botprocess

import (
	"bytes"
	"regexp"
	"sync"
)

// maxLog bounds what is kept of a long run. The start is kept, since the first
// error explains the rest.
const maxLog = 1 << 20

var listeningLine = regexp.MustCompile(`/healthz.*address\W+(127\.0\.0\.1:\d+)\D`)

var endpointLine = regexp.MustCompile(`Taking interactions.*address\W+(127\.0\.0\.1:\d+)\D`)

var webBoardLine = regexp.MustCompile(`Serving the web board.*address\W+(127\.0\.0\.1:\d+)\D`)

// capturedLog keeps the bot's output, and learns from it which port the bot was given.
type capturedLog struct {
	mu        sync.Mutex
	text      bytes.Buffer
	listening chan struct{}
	address   string // set before listening closes
}

func newCapturedLog() *capturedLog { return &capturedLog{listening: make(chan struct{})} }

func (l *capturedLog) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text.Write(data[:min(len(data), maxLog-l.text.Len())])
	if l.address == "" {
		if match := listeningLine.FindSubmatch(l.text.Bytes()); match != nil {
			l.address = string(match[1])
			close(l.listening)
		}
	}
	return len(data), nil
}

func (l *capturedLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
