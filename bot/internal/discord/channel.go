package discord

import (
	"context"
	"time"
)

// IsThread reports whether a channel of this kind lies within another.
func (t ChannelType) IsThread() bool {
	return t == AnnouncementThread || t == PublicThread || t == PrivateThread
}

// threadOf returns the channel that a thread is in. Any other channel's parent is a category.
func (c Channel) threadOf() string {
	if c.Type.IsThread() {
		return c.ParentID
	}
	return ""
}

// ChannelIsGone reports whether Discord says that a channel no longer exists. Any
// other answer, or none, gives false.
func (c *Client) ChannelIsGone(ctx context.Context, channelID string) bool {
	_, err := c.listMessages(ctx, channelID, "limit=1")
	return HasCode(err, CodeUnknownChannel)
}

// SentAt returns when a message was sent, by Discord's clock.
func SentAt(messageID string) time.Time { return timeOfID(messageID) }
