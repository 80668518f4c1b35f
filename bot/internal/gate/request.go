package gate

import (
	"errors"
	"sync"
)

// MostHeaderLines is far more than a browser or Discord and a few proxies send. net/http
// limits only a header's bytes, and thousands of short lines take twenty times those.
const MostHeaderLines = 100

var errHeaderLines = errors.New("the request's header has too many lines")

// request follows a connection's current request as it is read.
type request struct {
	mu sync.Mutex
	progress
}

type progress struct {
	lines       int
	begun       bool // net/http skips blank lines before a request
	atLineStart bool
	inBody      bool
	surplus     int64 // bytes read after the header, less the body's declared length
}

// tooManyLines takes the next bytes of the request.
func (r *request) tooManyLines(read []byte) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for ; len(read) > 0 && !r.inBody; read = read[1:] {
		switch read[0] {
		case '\r':
		case '\n':
			r.lines++
			r.inBody, r.atLineStart = r.begun && r.atLineStart, true
		default:
			r.begun, r.atLineStart = true, false
		}
	}
	r.surplus += int64(len(read))
	return r.lines > MostHeaderLines
}

// expect takes the length that the header gives for the body.
func (r *request) expect(length int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.surplus -= length
}

// next prepares for the connection's next request. It fails if the client sent a part
// of that without waiting for the answer, since those lines have not been counted.
func (r *request) next() (ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	ok = r.surplus <= 1 // net/http reads one byte ahead, to notice a client that hangs up.
	r.progress = progress{}
	return ok
}
