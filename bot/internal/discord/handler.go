package discord

import (
	"context"
	"time"
)

// Handler is the bot. A panic in any of its methods harms only that call.
type Handler interface {
	// Handle answers an interaction. Each call has its own goroutine. Its
	// context outlives the start of a shutdown by Timings.Drain.
	Handle(ctx context.Context, in *Interaction) Reply
	// Public says whether the deferral of a slow command is visible to all. It
	// is called while Handle runs, and must be quick. A wrong guess costs two
	// more requests; it never changes who sees the reply.
	Public(in *Interaction) bool
	// Opens is Public for a click. It says whether the reply is likely to be a
	// new message, and if so whether a public one. A wrong guess never changes
	// who sees the reply either, but an update that was taken for a new message
	// comes as one, and a new message that was not expected may be a minute late.
	Opens(in *Interaction) (opens, public bool)
	// Busy is the reply when there is no room to call Handle.
	Busy(in *Interaction) Reply
	// Failure is the reply when Handle panicked or ran out of time, or Discord
	// refused what it returned.
	Failure(in *Interaction) Reply

	// Joined reports a guild that is available: a new one, one back from an
	// outage, and every guild after each Ready. Joined, Removed and Ready are
	// called one at a time, in the order of their events.
	Joined(ctx context.Context, guildID string)
	// Removed reports that the bot has left a guild. An outage is not reported.
	Removed(ctx context.Context, guildID string)
	// Ready lists all of a shard's guilds, unavailable ones too. A guild that
	// belongs to the shard (see [ShardOf]) and is not listed has removed the bot.
	Ready(ctx context.Context, shard, shards int, guildIDs []string)
}

// Reply is a handler's answer.
type Reply struct {
	Message Message
	// Update replaces the clicked message. A command has none, and ignores it.
	Update bool
	// Ignore acknowledges a click, and shows nothing.
	Ignore bool
	// Repeat says that the interaction has been taken before. Nothing is sent,
	// so that the first answer is left to whoever took it.
	Repeat bool
	// Choices answers an autocomplete. Only the first 25 are sent.
	Choices []Choice
	// After is called once Message has been delivered, and not if it was lost
	// or refused. Like Handle it may take its time, and a shutdown waits for it.
	After func(ctx context.Context, sent Sent)
}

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
