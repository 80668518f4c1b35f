package discordtest

import "slices"

// ChannelType is Discord's number for a kind of channel.
type ChannelType int

// The kinds of channel.
const (
	TextChannel          ChannelType = 0
	DMChannel            ChannelType = 1
	VoiceChannel         ChannelType = 2
	GroupChatChannel     ChannelType = 3
	AnnouncementChannel  ChannelType = 5
	ThreadChannel        ChannelType = 11
	PrivateThreadChannel ChannelType = 12 // to which nobody has added the bot
)

// Channel is a channel of a guild, a user's DM with the bot, or a group chat.
type Channel struct {
	ID, Name string
	Type     ChannelType
	Guild    *Guild // nil for a DM or a group chat

	server           *Server
	parentID         string  // of a thread
	recipients       []*User // of a DM or a group chat
	botPermissions   Permissions
	deleted          bool
	archived, locked bool
	messages         []*storedMessage
	chat             []wireMessage // what people have written, as the bot is shown it
	hidesReplies     bool
	edits, oldEdits  allowance
	followUps        allowance
}

// AddChannel makes a text channel.
func (g *Guild) AddChannel(name string) *Channel { return g.AddChannelOfType(name, TextChannel) }

// AddChannelOfType makes a channel of any kind.
func (g *Guild) AddChannelOfType(name string, kind ChannelType) *Channel {
	s := g.server
	s.mu.Lock()
	defer s.mu.Unlock()
	c := &Channel{ID: s.entityID(), Name: name, Type: kind, Guild: g, server: s, botPermissions: InvitedPermissions}
	g.channels = append(g.channels, c)
	s.channels[c.ID] = c
	return c
}

// AddThread makes a public thread in a guild's channel.
func (c *Channel) AddThread(name string) *Channel {
	thread := c.Guild.AddChannelOfType(name, ThreadChannel)
	c.server.change(func() { thread.parentID = c.ID })
	return thread
}

// SetBotPermissions replaces what the bot may do here.
func (c *Channel) SetBotPermissions(p Permissions) {
	c.server.change(func() { c.botPermissions = p })
}

// ForcePrivateReplies has Discord make every reply here private, or stop doing
// so. Slow mode and AutoMod can do that, even where the app is installed.
func (c *Channel) ForcePrivateReplies(force bool) {
	c.server.change(func() { c.hidesReplies = force })
}

// Archive archives a thread. A post reopens it unless it is also locked.
func (c *Channel) Archive(locked bool) {
	c.server.change(func() { c.archived, c.locked = true, locked })
}

// Delete removes the channel and its messages.
func (c *Channel) Delete() {
	s := c.server
	s.mu.Lock()
	defer s.mu.Unlock()
	c.deleted = true
	for _, m := range c.messages {
		delete(s.messages, m.ID)
	}
	c.messages = nil
	if g := c.Guild; g != nil {
		g.channels = slices.DeleteFunc(g.channels, func(other *Channel) bool { return other == c })
		s.dispatch(g, "CHANNEL_DELETE", encode(c.wire()))
	}
	s.notify()
}

// Messages lists the channel as viewer sees it, oldest first. A nil viewer
// sees what is public.
func (c *Channel) Messages(viewer *User) []Message {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	var seen []Message
	for _, m := range c.messages {
		if m.visibleTo(viewer) {
			seen = append(seen, m.Message)
		}
	}
	return seen
}

func (c *Channel) guildID() string {
	if c.Guild == nil {
		return ""
	}
	return c.Guild.ID
}
