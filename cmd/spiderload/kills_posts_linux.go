package main

import (
	"context"
	"time"

	"spiderbot/bot/discordtest"
)

// addChannel makes a server's channel in which it is hard to post just once.
// Discord is slow to say that a post has arrived, so leaders often die before they
// know. The bot may read every second channel. In every eighth it is never
// told, and has to find the post there.
func (t *trial) addChannel() *discordtest.Channel {
	t.mu.Lock()
	n := len(t.channels) + 1
	t.mu.Unlock()
	channel := t.discord.AddGuild("Server").AddChannel("daily")
	if n%2 == 0 {
		channel.SetBotPermissions(discordtest.DefaultPermissions | discordtest.ReadMessageHistory)
	}
	t.discord.Inject(discordtest.Fault{
		Route: discordtest.ChannelPost, ChannelID: channel.ID, AfterEffect: true, Jitter: 2 * time.Second, HangUp: n%8 == 0,
	})
	return channel
}

// auditPosts wants one message in each channel, and that one in the database.
func (t *trial) auditPosts(ctx context.Context) {
	// A post that has been failing is tried again within five minutes.
	waiting, cancel := context.WithTimeout(ctx, 6*time.Minute)
	defer cancel()
	reader := t.discord.AddUser("Reader")
	for _, channel := range t.channels {
		var recorded string
		err := insist(waiting, func() error {
			return t.db.QueryRow(ctx, `SELECT message_id FROM posts WHERE channel_id = $1`, channel.ID).Scan(&recorded)
		})
		switch posts := channel.Messages(reader); {
		case len(posts) != 1:
			t.breach("a daily was posted %d times", len(posts))
		case err != nil:
			t.breach("a daily was never recorded as posted: %w", err)
		case recorded != posts[0].ID:
			t.breach("a daily was recorded as another message")
		default:
			t.count("dailies posted once")
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts["requests to post a daily"] = t.discord.Requests(discordtest.ChannelPost)
	t.counts["searches of a channel for a daily"] = t.discord.Requests(discordtest.History)
}
