package discord

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"net/url"
)

const (
	postTries    = 3
	longestNonce = 25
	// chatsAtOnce is how many direct messages may be opened before their pace applies.
	chatsAtOnce = 5
)

var errReplyNotEditable = errors.New("the message exists, but Discord does not let the bot's token edit a reply")

// Post sends a message to a channel. It waits its turn under the global rate
// limit and makes three tries at most, all with one nonce, so that they cannot
// make two messages. A refusal is an [*Error]. The id is empty, with no error,
// if an earlier try made the message and someone has deleted it since.
func (c *Client) Post(ctx context.Context, channelID string, m Message) (messageID string, err error) {
	if !m.InDoubtSince.IsZero() {
		if id, err := c.findPost(ctx, channelID, m); id != "" || err != nil {
			return id, err
		}
	}
	nonce := fitNonce(cmp.Or(m.Nonce, rand.Text()))
	var posted struct {
		ID string `json:"id"`
	}
	err = m.deliver(func(m Message) error {
		req := postRequest(channelID, m, nonce)
		req.into = &posted
		return c.retry(ctx, req, postTries)
	})
	if HasCode(err, CodeUnknownMessage) {
		return "", nil
	}
	return posted.ID, err
}

// Edit replaces the whole of a posted message, picture included. It is paced
// and retried like Post, and pings nobody. A limit too long to wait out, such
// as that on a published announcement, comes back at once with its
// [RetryAfter], and holds back only this message's edits.
func (c *Client) Edit(ctx context.Context, channelID, messageID string, m Message) error {
	return m.deliver(func(m Message) error { return c.retry(ctx, editRequest(channelID, messageID, m), postTries) })
}

// EditReply is Edit for a message that began as a reply to an interaction.
// Discord does not promise that the bot's token can edit one, so its word that
// the message is unknown is checked before the error counts as [Gone].
func (c *Client) EditReply(ctx context.Context, channelID, messageID string, m Message) error {
	err := c.Edit(ctx, channelID, messageID, m)
	if !HasCode(err, CodeUnknownMessage) {
		return err
	}
	switch unread := c.readMessage(ctx, channelID, messageID); {
	case unread == nil:
		return errReplyNotEditable
	case Transient(unread):
		return unread
	}
	return err
}

func postRequest(channelID string, m Message, nonce string) request {
	body := m.payload()
	body.Nonce, body.EnforceNonce = nonce, true
	return request{
		doing: "post a message", method: http.MethodPost, path: messagesPath(channelID),
		body: body, file: m.File, limits: limits{bucket: "post " + channelID},
	}
}

func editRequest(channelID, messageID string, m Message) request {
	return request{
		doing: "edit a message", method: http.MethodPatch, path: messagesPath(channelID) + "/" + url.PathEscape(messageID),
		body: m.payload(), file: m.File,
		limits: limits{bucket: "edit " + channelID, message: "message " + messageID, oneAtATime: true},
	}
}

// DirectMessage posts in the bot's chat with a user. It waits its turn, since
// Discord may block a bot that opens chats quickly. See [Unreachable].
func (c *Client) DirectMessage(ctx context.Context, userID string, m Message) (messageID string, err error) {
	type recipient struct {
		ID string `json:"recipient_id"`
	}
	if c.chats.Wait(ctx) != nil {
		// The limiter gives up early when it sees a deadline coming.
		return "", cmp.Or(ctx.Err(), context.DeadlineExceeded)
	}
	var channel Channel
	// Opening the chat again returns the same channel.
	err = c.retry(ctx, request{
		doing: "open a direct message", method: http.MethodPost, path: "/users/@me/channels",
		body: recipient{userID}, into: &channel, limits: limits{bucket: "open a chat"},
	}, postTries)
	if err != nil {
		return "", err
	}
	return c.Post(ctx, channel.ID, m)
}

func messagesPath(channelID string) string {
	return "/channels/" + url.PathEscape(channelID) + "/messages"
}

// fitNonce hashes a long nonce, since cutting it could make two the same.
func fitNonce(nonce string) string {
	if len(nonce) <= longestNonce {
		return nonce
	}
	sum := sha256.Sum256([]byte(nonce))
	return hex.EncodeToString(sum[:])[:longestNonce]
}
