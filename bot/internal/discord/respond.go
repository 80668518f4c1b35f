package discord

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"runtime/debug"
	"strings"
	"time"
)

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
func (c *Client) respond(work, sending context.Context, h Handler, a arrival) {
	growStack()
	in, t, err := decodeInteraction(a.raw)
	if err != nil {
		c.log.Error("An interaction could not be read", "error", err)
		return
	}
	r := &responder{client: c, handler: h, in: in, ticket: t, arrived: a.at, answered: a.answered}
	if in.Kind == KindComponent {
		c.latestPress.Store(in.MessageID, r)
		defer c.latestPress.CompareAndDelete(in.MessageID, r)
	}
	handling, done := context.WithTimeout(work, c.timings.Handle)
	defer done()
	patience, giveUp := context.WithTimeout(handling, c.timings.Turn)
	defer giveUp()
	results := make(chan result, 1)
	go func() { results <- r.handle(handling, patience) }()

	var outcome Outcome
	var got result
	if in.Kind == KindAutocomplete {
		outcome = r.suggest(sending, results)
	} else {
		got = r.await(handling, sending, results, giveUp)
		outcome = r.answer(sending, got.reply)
		if outcome != Lost && outcome != Repeated {
			r.removeInterim(sending)
		}
	}
	done() // That frees the room that the reply's file took.
	delivered := outcome == Answered || outcome == Deferred
	if delivered && got.turnedAway {
		outcome = Busy
	}
	c.observe(Observation{Outcome: outcome, Kind: in.Kind, Took: time.Since(a.at)})
	if delivered && got.reply != nil && got.reply.After != nil {
		following, cancel := context.WithTimeout(work, c.timings.Handle)
		defer cancel()
		sent := r.sent(following, *got.reply)
		c.protect("After", func() { got.reply.After(following, sent) })
	}
}

// result is what came of asking the handler.
type result struct {
	reply      *Reply // nil after a panic, or when time ran out
	turnedAway bool   // it is the handler's Busy
}

// handle waits for a turn while patience lasts, and calls the handler.
func (r *responder) handle(ctx, patience context.Context) (got result) {
	growStack()
	c := r.client
	leave, admitted := c.admission.enter(patience)
	if !admitted {
		c.protect("Busy", func() { got = result{new(r.handler.Busy(r.in)), true} })
		return got
	}
	defer leave()
	r.in.endTurn = leave
	c.protect("Handle", func() { got.reply = new(r.handler.Handle(ctx, r.in)) })
	if got.reply != nil {
		c.admission.reserve(ctx, got.reply.Message.File)
	}
	return got
}

// growStack gives a new goroutine the stack that it will need, while there is
// little to copy. Doubling it again and again, deep in a query, costs far more.
//
//go:noinline
func growStack() {
	var frame [20 << 10]byte
	runtime.KeepAlive(&frame)
}

// await waits for the handler, deferring if it is slow. If the deferral fails,
// a handler that has not started never does, since the user has been told that
// nothing happened. One that has is waited for, so that a shutdown knows of it.
func (r *responder) await(work, sending context.Context, results <-chan result, giveUp func()) result {
	slow := r.after(r.client.timings.Defer)
	if r.client.admission.waiting.Load() > longQueue {
		slow = r.after(0)
	}
	var interim <-chan string // nil while none may be shown
	var rested <-chan time.Time
	for {
		select {
		case got := <-results:
			return got
		case <-slow:
			if r.lost = r.acknowledge(sending, r.guess()); r.lost != nil {
				giveUp()
			}
			interim = r.in.interim
		case <-rested:
			interim = r.in.interim
		case text := <-interim:
			if len(results) == 0 {
				r.showInterim(sending, text)
			}
			interim, rested = nil, time.After(r.client.timings.Interim)
		case <-work.Done():
			r.log(slog.LevelError, "The handler did not finish", work.Err())
			return result{}
		}
	}
}

// guess picks a deferral before the reply is known. A new message after a
// deferred update has to be a follow-up, and those have a hidden limit for each
// channel, so a click that opens one defers as a command does.
func (r *responder) guess() target {
	opens, public := r.in.Kind != KindComponent, false
	if opens {
		r.client.protect("Public", func() { public = r.handler.Public(r.in) })
	} else {
		r.client.protect("Opens", func() { opens, public = r.handler.Opens(r.in) })
	}
	switch {
	case !opens:
		return clickedMessage
	case public:
		return publicMessage
	}
	return privateMessage
}

// answer delivers the reply, or failing that the handler's Failure.
func (r *responder) answer(ctx context.Context, reply *Reply) Outcome {
	if reply != nil && reply.Repeat {
		if !r.deferred || r.foreign {
			return Repeated
		}
		reply = nil // Whoever took it first cannot answer after this deferral, so the user gets Failure.
	}
	err := r.lost
	if reply != nil && err == nil {
		ignoredAtOnce := reply.Ignore && !r.deferred // That is sent as a deferral, but nothing was slow.
		if err = r.deliver(ctx, *reply); err == nil {
			if r.deferred && !ignoredAtOnce {
				return Deferred
			}
			return Answered
		}
	}
	if errors.Is(err, errRepeated) {
		return Repeated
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
func (r *responder) suggest(ctx context.Context, results <-chan result) Outcome {
	const mostChoices = 25
	var choices []Choice
	outcome := Failed
	select {
	case got := <-results:
		if reply := got.reply; reply != nil {
			choices, outcome = reply.Choices[:min(len(reply.Choices), mostChoices)], Answered
		}
	case <-r.after(r.client.timings.Defer):
	}
	send := func(choices []Choice) error {
		data := &callbackData{Choices: choicePayloads(choices, r.in.focused().Type)}
		err := r.sendFirstAnswer(ctx, callback{callbackSuggestions, data}, func(error) {})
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
