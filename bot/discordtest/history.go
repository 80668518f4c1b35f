package discordtest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// messageID carries the time on [Options.Now], so that a channel can be listed
// from a moment on that clock. One bit keeps it apart from other ids.
func (s *Server) messageID() string {
	const messageBit = 1 << (timestampShift - 1)
	s.lastMessage = max(s.lastMessage+1, firstIDAt(s.opts.Now())|messageBit)
	return strconv.FormatUint(s.lastMessage, 10)
}

// Write adds a person's message to a channel. Only the bot's listing of the
// channel shows it. The bot has no Message Content intent, and so gets the text
// only in a DM or where it is mentioned.
func (u *User) Write(c *Channel, text string) {
	s := c.server
	s.mu.Lock()
	defer s.mu.Unlock()
	m := s.draft(c).wire()
	if m.Author = u.wire(); c.Guild == nil || strings.Contains(text, "<@"+s.bot.ID+">") {
		m.Content = text
	}
	c.chat = append(c.chat, *m)
}

// listedMessage is a message in a channel's history.
type listedMessage struct {
	wireMessage
	Interaction *wireOrigin `json:"interaction_metadata,omitempty"`
}

// wireOrigin marks a reply to an interaction.
type wireOrigin struct {
	User wireUser `json:"user"`
}

func (m listedMessage) number() uint64 {
	id, _ := strconv.ParseUint(m.ID, 10, 64) // The server made it.
	return id
}

// history returns all that the bot may read in a channel, oldest first. A bot
// that lacks Read Message History is not refused: it is given nothing.
func (c *Channel) history() []listedMessage {
	all := []listedMessage{}
	if !c.showsHistory() {
		return all
	}
	for _, m := range c.chat {
		all = append(all, listedMessage{wireMessage: m})
	}
	for _, m := range c.messages {
		listed := listedMessage{wireMessage: *m.wire()}
		if u := c.server.users[m.UserID]; u != nil {
			listed.Interaction = &wireOrigin{u.wire()}
		}
		if !m.Ephemeral {
			all = append(all, listed)
		}
	}
	slices.SortFunc(all, func(a, b listedMessage) int { return cmp.Compare(a.number(), b.number()) })
	return all
}

// listMessages gives a channel's latest messages, or the first ones after an id.
// Either way the newest comes first.
func (s *Server) listMessages(req *request) ([]byte, *rejection) {
	c, r := s.reachable(req.PathValue("channel"))
	if r != nil {
		return nil, r
	}
	query := req.URL.Query()
	if query.Has("before") || query.Has("around") {
		return nil, invalid("query", "The local Discord knows only after and limit")
	}
	limit, err := strconv.Atoi(cmp.Or(query.Get("limit"), "50"))
	if err != nil || limit < 1 || limit > 100 {
		return nil, invalid("limit", "Must be between 1 and 100")
	}
	page := c.history()
	if query.Has("after") {
		after, err := strconv.ParseUint(query.Get("after"), 10, 64)
		if err != nil {
			return nil, invalid("after", "Value is not snowflake")
		}
		page = slices.DeleteFunc(page, func(m listedMessage) bool { return m.number() <= after })
		page = page[:min(len(page), limit)]
	}
	slices.Reverse(page)
	return encode(page[:min(len(page), limit)]), nil
}

func (c *Channel) showsHistory() bool {
	return c.Guild == nil || c.appPermissions(nil).has(ReadMessageHistory)
}

// readMessage gives one of the bot's messages. Unlike a listing, it is refused
// without Read Message History.
func (s *Server) readMessage(req *request) ([]byte, *rejection) {
	c, r := s.reachable(req.PathValue("channel"))
	switch m := s.messages[req.PathValue("message")]; {
	case r != nil:
		return nil, r
	case !c.showsHistory():
		return nil, missingAccess()
	case m == nil || m.channel != c || m.Ephemeral:
		return nil, unknownMessage()
	default:
		return encode(m.wire()), nil
	}
}
