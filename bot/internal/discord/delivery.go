package discord

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"time"
)

const (
	replyTries = 4
	// followUpPatience outlasts the limit on a channel's follow-ups, which is counted by the minute.
	followUpPatience = 70 * time.Second
)

var (
	errAnsweredElsewhere = errors.New("something else has answered this interaction; is a second copy of the bot running?")
	errRepeated          = errors.New("this request has been delivered and answered before")
	errMayHaveArrived    = errors.New("not repeated, since it may have arrived")
)

// target is where a reply is meant to appear.
type target int

const (
	nowhere target = iota
	clickedMessage
	publicMessage
	privateMessage
)

// responder holds what Discord has been told about one interaction.
type responder struct {
	client  *Client
	handler Handler
	in      *Interaction
	ticket  ticket
	arrived time.Time
	// answered releases the endpoint's 202. It is nil if the interaction came by the gateway.
	answered func()

	deferred bool
	// original is what the token's @original is, once deferred.
	original target
	// foreign is set when the first answer was not the one that this responder
	// meant to send, so that original is only a guess.
	foreign bool
	// unsure is the target of a failed first answer that may have landed.
	unsure target
	// lost is why the interaction can no longer be answered.
	lost error
	// interim is the interim message that is showing, and replaced is set once
	// original has been edited into a whole message.
	interim  string
	replaced bool
	// tracking is set when the handler wants to know the message that its reply
	// became. shown is that message, once Discord has named it.
	tracking bool
	shown    shownMessage
}

const (
	callbackMessage         = 4
	callbackDeferredMessage = 5
	callbackDeferredUpdate  = 6
	callbackUpdate          = 7
	callbackSuggestions     = 8
)

type callback struct {
	Type int           `json:"type"`
	Data *callbackData `json:"data,omitempty"`
}

// callbackData is a message, a deferral's flags, or suggestions.
type callbackData struct {
	*messagePayload
	Flags   int             `json:"flags,omitempty"`
	Choices []choicePayload `json:"choices,omitzero"`
}

func (r *responder) deliver(ctx context.Context, reply Reply) error {
	if reply.Ignore {
		return r.ignore(ctx)
	}
	r.tracking = reply.After != nil
	to := publicMessage
	switch {
	case reply.Update && r.in.Kind == KindComponent:
		to = clickedMessage
	case reply.Message.Ephemeral:
		to = privateMessage
	}
	return reply.Message.deliver(func(m Message) error {
		if !r.deferred {
			if err := r.answerDirectly(ctx, to, m); err != nil || !r.deferred {
				return err
			}
		}
		return r.finish(ctx, to, m)
	})
}

// ignore answers a click with a deferred update, which needs nothing to follow it.
// A deferral that has already promised a new message is taken back.
func (r *responder) ignore(ctx context.Context) error {
	switch {
	case !r.deferred:
		return r.acknowledge(ctx, clickedMessage)
	case r.original == clickedMessage || r.foreign:
		return nil
	}
	return r.client.retry(ctx, r.originalRequest("delete a placeholder", http.MethodDelete), replyTries)
}

// answerDirectly puts the message in the first answer. If that is slow or
// fails in passing it defers instead, which takes only a small request, and
// leaves the message to be sent by an edit.
func (r *responder) answerDirectly(ctx context.Context, to target, m Message) error {
	kind, payload := callbackMessage, m.replyPayload()
	if to == clickedMessage {
		kind, payload = callbackUpdate, m.payload()
	}
	req := r.callbackRequest(callback{kind, &callbackData{messagePayload: &payload, Flags: payload.Flags}})
	req.file = m.File
	var receipt callbackReceipt
	if r.tracking {
		req.path += "?with_response=true"
		req.into, req.mayBeEmpty = &receipt, true
	}
	attempt, cancel := context.WithCancel(ctx)
	defer cancel()
	sent := make(chan error, 1)
	go func() { sent <- r.client.send(attempt, req) }()

	var err error
	select {
	case err = <-sent:
	case <-r.after(r.client.timings.Upload):
		// Discord takes whichever of the two arrives first.
		late := r.client.send(ctx, r.callbackRequest(deferral(to)))
		if late == nil {
			r.deferred, r.original = true, to
			return nil
		}
		r.noteUnsure(late, to)
		err = <-sent
	}
	switch {
	case err == nil:
		r.shown = receipt.message()
		return nil
	case HasCode(err, CodeAlreadyAcknowledged):
		r.deferred, r.original, r.foreign = true, to, r.unsure != to
		return nil
	case !worthRepeating(err):
		return err
	}
	r.noteUnsure(err, to)
	if r.waitToRepeat(ctx, err, 0) {
		err = r.acknowledge(ctx, to)
	} else if r.unsure == to {
		r.deferred, r.original, err = true, to, nil
	}
	r.lost = err
	return err
}

// noteUnsure remembers the first attempt that may have landed.
func (r *responder) noteUnsure(err error, to target) {
	if r.unsure == nowhere && mayHaveLanded(err) {
		r.unsure = to
	}
}

func deferral(to target) callback {
	switch to {
	case clickedMessage:
		return callback{Type: callbackDeferredUpdate}
	case privateMessage:
		return callback{callbackDeferredMessage, &callbackData{Flags: flagEphemeral}}
	default:
		return callback{Type: callbackDeferredMessage}
	}
}

// acknowledge defers. An attempt that may have landed counts as a success: if
// it did not, the edit that follows finds out.
func (r *responder) acknowledge(ctx context.Context, to target) error {
	err := r.sendFirstAnswer(ctx, deferral(to), func(err error) { r.noteUnsure(err, to) })
	switch {
	case HasCode(err, CodeAlreadyAcknowledged):
		r.foreign = r.unsure != to
	case err != nil && (r.unsure != to || !worthRepeating(err)):
		return err
	}
	r.deferred, r.original = true, to
	return nil
}

// sendFirstAnswer repeats a callback while there is time, and tells failed of
// each passing failure. Discord takes only one, so a repeat cannot double anything.
func (r *responder) sendFirstAnswer(ctx context.Context, body callback, failed func(error)) error {
	for try := 0; ; try++ {
		err := r.client.send(ctx, r.callbackRequest(body))
		if !worthRepeating(err) {
			return err
		}
		failed(err)
		if try == replyTries-1 || !r.waitToRepeat(ctx, err, try) {
			return err
		}
	}
}

// waitToRepeat pauses before another first answer, unless that would be late.
func (r *responder) waitToRepeat(ctx context.Context, err error, try int) bool {
	t := r.client.timings
	pause := max(RetryAfter(err), t.Retry<<try/2)
	return time.Since(r.arrived)+pause < t.Answer && sleep(ctx, pause) == nil
}

// finish sends the message of a deferred interaction.
func (r *responder) finish(ctx context.Context, to target, m Message) error {
	if r.foreign {
		if r.answered != nil && r.unsure == nowhere {
			return errRepeated // What a replay would show may be out of date.
		}
		if err := r.confirmOriginal(ctx, to); err != nil {
			return err
		}
	}
	switch {
	case to == publicMessage && r.original == publicMessage && m.PingUser != "" && !r.foreign && r.unsure == nowhere:
		// Filling in the deferral is an edit, which would not notify the user.
		// If the first answer may have landed, it is edited instead: it has pinged them.
		return r.replaceOriginal(ctx, m)
	case to == r.original:
		return r.editOriginal(ctx, m)
	case to == clickedMessage:
		// The deferral was for a new message, so the clicked one is out of
		// reach. Its audience can still be kept.
		m.Ephemeral = r.in.Ephemeral
		if m.Ephemeral {
			return r.finish(ctx, privateMessage, m)
		}
		return r.finish(ctx, publicMessage, m)
	case r.original == clickedMessage || r.original == nowhere:
		return r.followUp(ctx, m)
	default:
		return r.replaceOriginal(ctx, m)
	}
}

// confirmOriginal checks that someone else's answer is the message that this
// reply would have been, before it is overwritten.
func (r *responder) confirmOriginal(ctx context.Context, to target) error {
	r.log(slog.LevelWarn, "An interaction was answered twice", errAnsweredElsewhere)
	var original shownMessage
	if err := r.readOriginal(ctx, &original); err != nil {
		return errors.Join(errAnsweredElsewhere, err)
	}
	switch {
	case original.ID == r.in.MessageID:
		r.original = clickedMessage
	case original.Flags&flagEphemeral != 0:
		r.original = privateMessage
	default:
		r.original = publicMessage
	}
	if r.original != to {
		return errAnsweredElsewhere
	}
	r.foreign = false
	return nil
}

// replaceOriginal is for a deferral with the wrong audience, which cannot be
// changed. A follow-up sent while it is still loading would fill it in and
// take its audience, so the loading is ended first.
func (r *responder) replaceOriginal(ctx context.Context, m Message) error {
	if err := r.editOriginal(ctx, Message{Content: "…"}); err != nil {
		return err
	}
	r.original = nowhere
	err := r.followUp(ctx, m)
	if err := r.client.retry(ctx, r.originalRequest("delete a placeholder", http.MethodDelete), replyTries); err != nil {
		r.log(slog.LevelWarn, "A placeholder was left behind", err)
	}
	return err
}

func (r *responder) readOriginal(ctx context.Context, into *shownMessage) error {
	req := r.originalRequest("read a reply", http.MethodGet)
	req.into = into
	return r.client.retry(ctx, req, replyTries)
}

func (r *responder) editOriginal(ctx context.Context, m Message) error {
	req := r.originalRequest("edit a reply", http.MethodPatch)
	req.body, req.file = m.payload(), m.File
	if r.tracking {
		req.into = &r.shown
	}
	err := r.client.retry(ctx, req, replyTries)
	r.replaced = r.replaced || err == nil || mayHaveLanded(err)
	return err
}

// followUp delivers the reply as a further message. That is needed only after
// a deferral of the wrong kind. The user is waiting for it, so it waits out the
// limit on the channel's follow-ups.
func (r *responder) followUp(ctx context.Context, m Message) error {
	req := r.followUpRequest(m)
	req.patience = followUpPatience
	if r.tracking {
		r.shown = shownMessage{followUp: true}
		req.into = &r.shown
	}
	return r.sendOnce(ctx, req)
}

func (r *responder) followUpRequest(m Message) request {
	return request{
		doing: "send a follow-up", method: http.MethodPost, path: r.webhookPath(), secret: r.ticket.Token,
		body: m.replyPayload(), file: m.File, limits: limits{bucket: "follow up " + r.in.ChannelID, byToken: true},
	}
}

// sendOnce is for a request with no nonce to protect it, which is repeated
// only when it certainly did not arrive.
func (r *responder) sendOnce(ctx context.Context, req request) error {
	req.once = true
	err := r.client.retry(ctx, req, replyTries)
	if mayHaveLanded(err) {
		return fmt.Errorf("%w: %w", err, errMayHaveArrived)
	}
	return err
}

func (r *responder) callbackRequest(body callback) request {
	return request{
		doing: "answer an interaction", method: http.MethodPost, secret: r.ticket.Token, body: body, landed: r.answered,
		path: "/interactions/" + url.PathEscape(r.ticket.ID) + "/" + url.PathEscape(r.ticket.Token) + "/callback",
	}
}

func (r *responder) originalRequest(doing, method string) request {
	return request{doing: doing, method: method, path: r.webhookPath() + "/messages/@original", secret: r.ticket.Token}
}

func (r *responder) webhookPath() string {
	return "/webhooks/" + r.client.applicationID + "/" + url.PathEscape(r.ticket.Token)
}
