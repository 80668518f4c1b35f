package discord

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"strings"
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
	// Choices answers an autocomplete. Only the first 25 are sent.
	Choices []Choice
	// After is called once Message has been delivered, and not if it was lost
	// or refused. Like Handle it may take its time, and a shutdown waits for it.
	After func(ctx context.Context, sent Sent)
}

// protect runs a piece of the handler, and logs a panic in place of dying of it.
func (c *Client) protect(method string, call func()) {
	defer func() {
		if v := recover(); v != nil {
			c.log.Error("The handler panicked", "in", method, "panic", v, "stack", string(debug.Stack()))
		}
	}()
	call()
}

// respond runs the handler and sees to it that the user hears something. The
// handler works under work; requests go under sending, which lasts longer.
func (c *Client) respond(work, sending context.Context, h Handler, raw []byte, arrived time.Time) {
	in, t, err := decodeInteraction(raw)
	if err != nil {
		c.log.Error("An interaction could not be read", "error", err)
		return
	}
	r := &responder{client: c, handler: h, in: in, ticket: t, arrived: arrived}
	handling, cancel := context.WithTimeout(work, c.timings.Handle)
	defer cancel()
	// A nil reply is a panic.
	replies := make(chan *Reply, 1)
	go func() {
		var reply *Reply
		defer func() { replies <- reply }()
		c.protect("Handle", func() { reply = new(h.Handle(handling, in)) })
	}()

	var outcome Outcome
	var reply *Reply
	if in.Kind == KindAutocomplete {
		outcome = r.suggest(sending, replies)
	} else {
		reply = r.await(handling, sending, replies)
		outcome = r.answer(sending, reply)
	}
	c.observe(Observation{Outcome: outcome, Kind: in.Kind, Took: time.Since(arrived)})
	if reply != nil && reply.After != nil && (outcome == Answered || outcome == Deferred) {
		following, cancel := context.WithTimeout(work, c.timings.Handle)
		defer cancel()
		sent := r.sent(following, *reply)
		c.protect("After", func() { reply.After(following, sent) })
	}
}

// await waits for the handler, deferring if it is slow. It waits even when the
// deferral fails, so that a shutdown knows of the work.
func (r *responder) await(work, sending context.Context, replies <-chan *Reply) *Reply {
	slow := r.after(r.client.timings.Defer)
	for {
		select {
		case reply := <-replies:
			return reply
		case <-slow:
			r.lost = r.acknowledge(sending, r.guess())
		case <-work.Done():
			r.log(slog.LevelError, "The handler did not finish", work.Err())
			return nil
		}
	}
}

// guess picks a deferral before the reply is known. For a click it is the kind
// that shows nothing, which leaves every kind of reply possible.
func (r *responder) guess() target {
	if r.in.Kind == KindComponent {
		return clickedMessage
	}
	public := false
	r.client.protect("Public", func() { public = r.handler.Public(r.in) })
	if public {
		return publicMessage
	}
	return privateMessage
}

// answer delivers the reply, or failing that the handler's Failure.
func (r *responder) answer(ctx context.Context, reply *Reply) Outcome {
	err := r.lost
	if reply != nil && err == nil {
		if err = r.deliver(ctx, *reply); err == nil {
			if r.deferred {
				return Deferred
			}
			return Answered
		}
	}
	if r.lost != nil || hopeless(err) {
		r.log(slog.LevelWarn, "A reply was lost", err)
		return Lost
	}
	if err != nil {
		r.log(slog.LevelError, "Discord refused a reply", err)
	}
	failure := Reply{Message: Message{Content: "Something went wrong.", Ephemeral: true}}
	r.client.protect("Failure", func() { failure = r.handler.Failure(r.in) })
	if err := r.deliver(ctx, failure); err != nil {
		r.log(slog.LevelWarn, "The notice of a failure was lost", err)
		return Lost
	}
	return Failed
}

// hopeless reports whether a further message is pointless or wrong. Discord
// punishes repeated calls on a dead token, and calls during a rate limit.
func hopeless(err error) bool {
	return HasCode(err, CodeUnknownInteraction, CodeUnknownWebhook, CodeInvalidWebhookToken) ||
		RetryAfter(err) > 0 || errors.Is(err, errAnsweredElsewhere) || errors.Is(err, errMayHaveArrived)
}

// suggest answers an autocomplete, which cannot be deferred: a slow handler
// gets an empty list.
func (r *responder) suggest(ctx context.Context, replies <-chan *Reply) Outcome {
	const mostChoices = 25
	var choices []Choice
	outcome := Failed
	select {
	case reply := <-replies:
		if reply != nil {
			choices, outcome = reply.Choices[:min(len(reply.Choices), mostChoices)], Answered
		}
	case <-r.after(r.client.timings.Defer):
	}
	send := func(choices []Choice) error {
		data := &callbackData{Choices: choicePayloads(choices, r.in.focused().Type)}
		err := r.callBack(ctx, callback{callbackSuggestions, data}, func(error) {})
		if HasCode(err, CodeAlreadyAcknowledged) {
			return nil
		}
		return err
	}
	err := send(choices)
	if err != nil && !worthRepeating(err) && !hopeless(err) {
		r.log(slog.LevelError, "Discord refused the suggestions", err)
		outcome, err = Failed, send(nil)
	}
	if err != nil {
		r.log(slog.LevelWarn, "The suggestions were lost", err)
		return Lost
	}
	return outcome
}

// after fires when d has passed since the interaction arrived.
func (r *responder) after(d time.Duration) <-chan time.Time {
	return time.After(time.Until(r.arrived.Add(d)))
}

func (r *responder) log(level slog.Level, message string, err error) {
	r.client.log.Log(context.Background(), level, message, "error", err, "interaction", r.ticket.ID,
		"command", strings.Join(r.in.Command, " "), "component", r.in.CustomID, "age", time.Since(r.arrived))
}
