package discord

import (
	"errors"
	"sync"
)

// mostHeaderLines is far more than Discord and a few proxies send. net/http limits
// only a header's bytes, and thousands of short lines take twenty times those.
const mostHeaderLines = 100

var errHeaderLines = errors.New("the request's header has too many lines")

// headerLines counts the lines of a request's header as they are read.
type headerLines struct {
	mu          sync.Mutex
	lines       int
	atLineStart bool
	ended       bool
}

// tooMany takes the next bytes of the request.
func (h *headerLines) tooMany(read []byte) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	for i := 0; i < len(read) && !h.ended; i++ {
		switch read[i] {
		case '\r':
		case '\n':
			h.lines++
			h.ended, h.atLineStart = h.atLineStart, true
		default:
			h.atLineStart = false
		}
	}
	return h.lines > mostHeaderLines
}

// reset prepares for the connection's next request.
func (h *headerLines) reset() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lines, h.atLineStart, h.ended = 0, false, false
}
