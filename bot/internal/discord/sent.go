package discord

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
)

var errNothingSent = errors.New("no reply has been sent")

// Sent is a reply that has been delivered. Its methods use the interaction's
// token, so they need no bot in the chat. They may be called from any goroutine
// for 15 minutes from the interaction, and then give [CodeInvalidWebhookToken].
// Printing a Sent does not show the token.
type Sent struct {
	// MessageID is the new message, or the clicked one after an update. It is
	// empty only if Discord would not name it, even when asked again.
	MessageID string
	// Ephemeral is whether the message is private. Discord can make a reply so
	// against the handler's wish, for slow mode, AutoMod or a missing permission.
	Ephemeral bool

	responder *responder
}

// request is a call on the message.
func (s Sent) request(doing, method string) request {
	r := s.responder
	req := r.originalRequest(doing, method)
	if r.shown.followUp {
		req.path = r.webhookPath() + "/messages/" + url.PathEscape(r.shown.ID)
	}
	return req
}

// Delete removes the message.
func (s Sent) Delete(ctx context.Context) error {
	if s.responder == nil {
		return errNothingSent
	}
	return s.responder.client.retry(ctx, s.request("delete a reply", http.MethodDelete), replyTries)
}

// Edit replaces the whole of the message.
func (s Sent) Edit(ctx context.Context, m Message) error {
	r := s.responder
	if r == nil {
		return errNothingSent
	}
	req := s.request("edit a reply", http.MethodPatch)
	req.limits = limits{bucket: "reply " + r.ticket.ID, byToken: true, oneAtATime: true}
	return m.deliver(func(m Message) error {
		req.body, req.file = m.payload(), m.File
		return r.client.retry(ctx, req, replyTries)
	})
}

// FollowUp sends a further message. A channel takes only about 30 a minute, and
// this fails beyond that, so it is not for anything that the user needs. Through
// a user's own install, Discord allows five for an interaction.
func (s Sent) FollowUp(ctx context.Context, m Message) error {
	r := s.responder
	if r == nil {
		return errNothingSent
	}
	return m.deliver(func(m Message) error { return r.sendOnce(ctx, r.followUpRequest(m)) })
}

// shownMessage is the message that a reply became.
type shownMessage struct {
	ID    string `json:"id"`
	Flags int    `json:"flags"`

	followUp bool // it is not the token's @original
}

// callbackReceipt is what a first answer gets back under with_response.
type callbackReceipt struct {
	Interaction struct {
		MessageID string `json:"response_message_id"`
		Ephemeral bool   `json:"response_message_ephemeral"`
	} `json:"interaction"`
	Resource struct {
		Message shownMessage `json:"message"`
	} `json:"resource"`
}

func (c callbackReceipt) message() shownMessage {
	named := shownMessage{ID: c.Interaction.MessageID}
	if c.Interaction.Ephemeral {
		named.Flags = flagEphemeral
	}
	return cmp.Or(c.Resource.Message, named)
}

// sent describes the delivered reply. The receipt's fields are all optional,
// so the message is read if they were left out.
func (r *responder) sent(ctx context.Context, reply Reply) Sent {
	if r.shown.ID == "" {
		if err := r.readOriginal(ctx, &r.shown); err != nil {
			r.log(slog.LevelWarn, "Discord did not say which message a reply became", err)
			return Sent{Ephemeral: reply.Message.Ephemeral, responder: r}
		}
	}
	return Sent{MessageID: r.shown.ID, Ephemeral: r.shown.Flags&flagEphemeral != 0, responder: r}
}
