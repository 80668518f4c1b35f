package discordtest

import (
	"cmp"
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"
)

// Fault is a way for REST requests to go wrong. For example:
//
//	Fault{Route: Callback, Times: 1, Status: 502, AfterEffect: true}
//	Fault{Route: ChannelPost, Status: 429, RetryAfter: time.Second}
//	Fault{UploadsOnly: true, Status: 413, Code: 40005}
//	Fault{UserID: ann.ID, Delay: 5 * time.Second}
type Fault struct {
	// Route, ChannelID, UserID and UploadsOnly narrow down the requests that
	// are hit. UserID is the user of the interaction being answered, the
	// member being read or given a role, or the user whose DM is being opened.
	Route             Route
	ChannelID, UserID string
	UploadsOnly       bool
	// Times is how many requests are hit; 0 is all until the fault is cleared.
	Times int

	// Delay holds the request up. If the bot stops waiting, the rest of the
	// request never happens.
	Delay time.Duration
	// Jitter adds a random time of up to this much to each delay.
	Jitter time.Duration
	// Status and Code, if Status is set, are the error that is answered.
	Status, Code int
	// NotJSON answers with a web page, as the proxy in front of Discord does.
	NotJSON bool
	// RetryAfter and Global describe a 429.
	RetryAfter time.Duration
	Global     bool
	// AddressBan makes a 429 the ban of the host's address: JSON that names no
	// wait and no scope. RetryAfter, if set, is in a header only.
	AddressBan bool
	// HangUp closes the connection with no answer.
	HangUp bool
	// AfterEffect lets the request take effect first; only its answer suffers.
	AfterEffect bool
}

// Inject switches a fault on, and returns the function that switches it off.
// A request suffers only the oldest fault that matches it.
func (s *Server) Inject(f Fault) (cure func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, &f)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.cure(&f)
	}
}

func (s *Server) cure(f *Fault) {
	s.faults = slices.DeleteFunc(s.faults, func(other *Fault) bool { return other == f })
}

// arrive counts a request and returns the fault that it suffers, which is the
// zero Fault for most.
func (s *Server) arrive(req *request) Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.notify()
	s.requests[AnyRoute]++
	s.requests[req.route]++
	channelID, userID := req.PathValue("channel"), cmp.Or(req.PathValue("user"), req.recipientID)
	in := s.interactions[req.PathValue("token")]
	if in != nil {
		channelID, userID = in.channel.ID, in.user.ID
	}
	for _, f := range s.faults {
		if f.Route != AnyRoute && f.Route != req.route || f.UploadsOnly && len(req.uploads) == 0 ||
			f.ChannelID != "" && f.ChannelID != channelID || f.UserID != "" && f.UserID != userID {
			continue
		}
		if in != nil {
			in.excused = true
		}
		if f.Times--; f.Times == 0 {
			s.cure(f)
		}
		return *f
	}
	return Fault{}
}

func (f Fault) delay() time.Duration { return f.Delay + rand.N(f.Jitter+1) }

func (f Fault) rejection() *rejection {
	r := reject(f.Status, f.Code, http.StatusText(f.Status))
	r.retryAfter, r.global, r.notJSON, r.addressBan = f.RetryAfter, f.Global, f.NotJSON, f.AddressBan
	return r
}

// pause reports whether anyone is still waiting at the end of the delay.
func (s *Server) pause(ctx context.Context, delay time.Duration) bool {
	if delay == 0 {
		return true
	}
	select {
	case <-time.After(delay):
		return true
	case <-ctx.Done():
	case <-s.closed:
	}
	return false
}
