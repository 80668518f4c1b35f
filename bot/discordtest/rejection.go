package discordtest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// Violation is a rejection that a correct bot would not have earned. Injected
// faults, missing permissions and things that someone deleted do not count.
type Violation struct {
	// Request is the method and route, with no token in it, or "gateway".
	Request string
	// Status is the HTTP status. Code is Discord's error or close code.
	Status, Code int
	Reason       string
}

func (v Violation) String() string {
	return fmt.Sprintf("%s: %d, code %d: %s", v.Request, v.Status, v.Code, v.Reason)
}

// Violations lists the bot's violations so far, up to the first thousand.
func (s *Server) Violations() []Violation {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.violations)
}

func (s *Server) record(v Violation) {
	if len(s.violations) < 1000 {
		s.violations = append(s.violations, v)
	}
}

// rejection is an error response.
type rejection struct {
	status, code   int
	message        string
	field, problem string // of an invalid form body
	botsFault      bool
	retryAfter     time.Duration
	global         bool
	// waitInBodyOnly has the headers of a 429 name a short wait, not the true one.
	waitInBodyOnly bool
	notJSON        bool
	addressBan     bool
}

func reject(status, code int, message string) *rejection {
	return &rejection{status: status, code: code, message: message}
}

func blame(status, code int, message string) *rejection {
	return &rejection{status: status, code: code, message: message, botsFault: true}
}

func invalid(field, problem string) *rejection {
	r := blame(http.StatusBadRequest, 50035, "Invalid Form Body")
	r.field, r.problem = field, problem
	return r
}

func unknownChannel() *rejection { return reject(http.StatusNotFound, 10003, "Unknown Channel") }
func unknownMessage() *rejection { return reject(http.StatusNotFound, 10008, "Unknown Message") }

func missingAccess() *rejection { return reject(http.StatusForbidden, 50001, "Missing Access") }
func unavailable() *rejection   { return reject(http.StatusServiceUnavailable, 0, "Service Unavailable") }

func missingPermissions() *rejection {
	return reject(http.StatusForbidden, 50013, "Missing Permissions")
}

func (r *rejection) reason() string {
	if r.problem == "" {
		return r.message
	}
	return r.message + ": " + r.field + ": " + r.problem
}

func (r *rejection) write(w http.ResponseWriter) {
	limited := r.status == http.StatusTooManyRequests
	if limited {
		r.writeLimitHeaders(w.Header())
	}
	switch {
	case r.notJSON:
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(r.status)
		fmt.Fprintf(w, "<html><body>%s</body></html>", http.StatusText(r.status))
	case r.addressBan:
		writeJSON(w, r.status, []byte(`{"message":"You are being blocked from accessing our API temporarily.","code":0}`))
	case limited:
		writeJSON(w, r.status, fmt.Appendf(nil, `{"message":%s,"retry_after":%.3f,"global":%t,"code":%d}`,
			encode(r.message), r.retryAfter.Seconds(), r.global, r.code))
	case r.problem != "":
		tree := fmt.Sprintf(`{"_errors":[{"code":"INVALID","message":%s}]}`, encode(r.problem))
		for _, key := range slices.Backward(strings.Split(r.field, ".")) {
			tree = fmt.Sprintf(`{%s:%s}`, encode(key), tree)
		}
		writeJSON(w, r.status, fmt.Appendf(nil, `{"message":%s,"code":%d,"errors":%s}`, encode(r.message), r.code, tree))
	default:
		writeJSON(w, r.status, fmt.Appendf(nil, `{"message":%s,"code":%d}`, encode(r.message), r.code))
	}
}

// form keeps the first thing found wrong with a body.
type form struct{ wrong *rejection }

func (f *form) require(ok bool, field, problem string) {
	if !ok && f.wrong == nil {
		f.wrong = invalid(field, problem)
	}
}

func (f *form) count(field string, n, least, most int) {
	if n < least || n > most {
		f.require(false, field, fmt.Sprintf("Must be between %d and %d in length, not %d", least, most, n))
	}
}

func (f *form) text(field, text string, least, most int) {
	f.count(field, utf8.RuneCountInString(text), least, most)
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
