package discord

import "time"

// Observation is one thing worth counting: an interaction, or a reconnect.
type Observation struct {
	Outcome Outcome
	// Kind and Took describe an interaction, from its arrival to its last
	// request. They are zero for a reconnect.
	Kind Kind
	Took time.Duration
}

// Outcome is fit to be a metric's label.
type Outcome string

// The outcomes.
const (
	Answered     Outcome = "answered"  // directly
	Deferred     Outcome = "deferred"  // after a deferral
	Failed       Outcome = "failed"    // the user got the handler's Failure
	Busy         Outcome = "busy"      // the user got the handler's Busy
	Lost         Outcome = "lost"      // nothing is known to have reached the user
	Repeated     Outcome = "repeated"  // it had been delivered before, and was left alone
	Reconnecting Outcome = "reconnect" // a gateway connection ended or failed to open
)
