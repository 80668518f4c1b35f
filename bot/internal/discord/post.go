package discord

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
)

const (
	postTries    = 3
	longestNonce = 25
)

// Post sends a message to a channel. It waits its turn under the global rate
// limit and makes three tries at most, all with one nonce, so that they cannot
// make two messages. A refusal is an [*Error].
func (c *Client) Post(ctx context.Context, channelID string, m Message) (messageID string, err error) {
	nonce := fitNonce(cmp.Or(m.Nonce, rand.Text()))
	var posted struct {
		ID string `json:"id"`
	}
	err = m.deliver(func(m Message) error {
		body := m.payload()
		body.Nonce, body.EnforceNonce = nonce, true
		body.AllowedMentions = m.mentions()
		return c.retry(ctx, request{
			doing: "post a message", method: http.MethodPost, path: messagesPath(channelID),
			body: body, file: m.File, into: &posted, channel: channelID,
		}, postTries)
	})
	return posted.ID, err
}

// Edit replaces the whole of a posted message, picture included. It is paced
// and retried like Post, and pings nobody.
func (c *Client) Edit(ctx context.Context, channelID, messageID string, m Message) error {
	return m.deliver(func(m Message) error {
		return c.retry(ctx, request{
			doing: "edit a message", method: http.MethodPatch, path: messagesPath(channelID) + "/" + url.PathEscape(messageID),
			body: m.payload(), file: m.File, channel: channelID,
		}, postTries)
	})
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
