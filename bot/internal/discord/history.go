package discord

import (
	"context"
	"fmt"
	"net/http"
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
	for _, row := range l.Rows {
		if slices.ContainsFunc(row.Buttons, func(b listedButton) bool { return strings.HasPrefix(b.ID, m.KnownBy) }) {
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
		var page []listedMessage
		err := c.retry(ctx, request{
			doing: "look for a post", method: http.MethodGet, into: &page, limits: limits{bucket: "history " + channelID},
			path: fmt.Sprintf("%s?after=%d&limit=%d", messagesPath(channelID), after, historyPage),
		}, postTries)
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

// firstIDAt returns the lowest id that Discord could give at a time.
func firstIDAt(t time.Time) uint64 {
	const epochMillis, timeShift = 1420070400000, 22
	return uint64(max(t.UnixMilli()-epochMillis, 0)) << timeShift
}
