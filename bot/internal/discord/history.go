package discord

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	historyPage = 100
	// historyPages bounds the search of a busy channel.
	historyPages = 10
	// historyMargin allows for a clock that is ahead of Discord's.
	historyMargin = 5 * time.Minute
)

// listedMessage is as much of a message as it takes to know the bot's own.
type listedMessage struct {
	ID     uint64 `json:"id,string"`
	Flags  int    `json:"flags"`
	Author struct {
		ID string `json:"id"`
	} `json:"author"`
	Interaction *struct{} `json:"interaction_metadata"` // set in a reply to one
	Content     string    `json:"content"`
	Rows        []struct {
		Buttons []listedButton `json:"components"`
	} `json:"components"`
}

type listedButton struct {
	ID string `json:"custom_id"`
}

// is reports whether one of the bot's posts is m. See [Message.KnownBy].
func (l listedMessage) is(m Message) bool {
	if m.KnownBy == "" {
		return l.Content == m.Content
	}
	known := func(b listedButton) bool {
		return strings.HasPrefix(b.ID, m.KnownBy) || m.OrKnownBy != "" && strings.HasPrefix(b.ID, m.OrKnownBy)
	}
	for _, row := range l.Rows {
		if slices.ContainsFunc(row.Buttons, known) {
			return true
		}
	}
	return false
}

// findPost returns the id of m, if the bot has posted it since m.InDoubtSince.
// Where the bot lacks Read Message History, Discord lists nothing and so nothing
// is found. A lasting refusal is taken in the same way.
func (c *Client) findPost(ctx context.Context, channelID string, m Message) (messageID string, err error) {
	after := firstIDAt(m.InDoubtSince.Add(-historyMargin))
	for range historyPages {
		page, err := c.listMessages(ctx, channelID, fmt.Sprintf("after=%d&limit=%d", after, historyPage))
		if Transient(err) {
			return "", err
		}
		for _, listed := range page {
			if listed.Author.ID == c.botID && listed.Interaction == nil && listed.is(m) {
				return fmt.Sprint(listed.ID), nil
			}
			after = max(after, listed.ID)
		}
		if len(page) < historyPage {
			break
		}
	}
	return "", nil
}

// MayReadHistory asks Discord whether the bot can read a channel's history.
// Without the permission Discord lists nothing, as it does for an empty channel,
// so knownMessageID, which the bot has posted there, tells the two apart.
func (c *Client) MayReadHistory(ctx context.Context, channelID, knownMessageID string) (bool, error) {
	page, err := c.listMessages(ctx, channelID, "limit=1")
	if err == nil && len(page) == 0 {
		if err = c.readMessage(ctx, channelID, knownMessageID); HasCode(err, CodeUnknownMessage) {
			return true, nil
		}
	}
	if forbidden(err) {
		return false, nil
	}
	return len(page) > 0, err
}

// MessageIsGone reports whether Discord says that a message or its channel no
// longer exists. Ask only about a channel that the bot is in. A missing
// permission gives false, since the players may still see the message.
func (c *Client) MessageIsGone(ctx context.Context, channelID, messageID string) (bool, error) {
	err := c.readMessage(ctx, channelID, messageID)
	if Gone(err) || forbidden(err) {
		return Gone(err), nil
	}
	return false, err
}

func (c *Client) listMessages(ctx context.Context, channelID, query string) (page []listedMessage, err error) {
	err = c.retry(ctx, request{
		doing: "list a channel's messages", method: http.MethodGet, path: messagesPath(channelID) + "?" + query,
		into: &page, limits: limits{bucket: "history " + channelID},
	}, postTries)
	return page, err
}

func (c *Client) readMessage(ctx context.Context, channelID, messageID string) error {
	return c.retry(ctx, request{
		doing: "read a message", method: http.MethodGet, path: messagesPath(channelID) + "/" + url.PathEscape(messageID),
		limits: limits{bucket: "read " + channelID},
	}, postTries)
}
