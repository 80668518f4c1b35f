package discordtest

import (
	"maps"
	"net/http"
	"time"
)

// nonceLife is the short end of Discord's "a few minutes".
const nonceLife = 2 * time.Minute

type nonceUse struct {
	message *storedMessage
	expires time.Time
}

// reachable finds a channel that the bot can see.
func (s *Server) reachable(id string) (*Channel, *rejection) {
	c := s.channels[id]
	switch {
	case !isSnowflake(id):
		return nil, invalid("channel_id", "Value is not snowflake")
	case c == nil || c.deleted:
		return nil, unknownChannel()
	case c.Type == GroupChatChannel:
		// No bot is ever in one, so it had no reason to try.
		return nil, blame(http.StatusForbidden, 50001, "Missing Access")
	case c.Guild == nil:
		return c, nil
	case c.Guild.outage:
		return nil, unavailable()
	case c.Guild.install != withBot, !c.appPermissions(nil).has(ViewChannel), c.Type == PrivateThreadChannel:
		return nil, missingAccess()
	}
	return c, nil
}

func (c *Channel) acceptsPosts() *rejection {
	switch {
	case c.Type == DMChannel:
		return c.recipients[0].acceptsDMs()
	case !c.appPermissions(nil).has(c.sendPermission()):
		return missingPermissions()
	case c.locked:
		return reject(http.StatusForbidden, 160005, "Thread is locked")
	}
	return nil
}

func (s *Server) post(req *request) ([]byte, *rejection) {
	c, r := s.reachable(req.PathValue("channel"))
	if r != nil {
		return nil, r
	}
	if r := c.acceptsPosts(); r != nil {
		return nil, r
	}
	if req.message.Flags&flagEphemeral != 0 {
		return nil, invalid("flags", "Only an interaction's reply can be ephemeral")
	}
	// A nonce belongs to its author, not to a channel.
	now, nonce := s.opts.Now(), string(req.message.Nonce)
	if use, ok := s.nonces[nonce]; ok && req.message.EnforceNonce && now.Before(use.expires) {
		if !s.exists(use.message) {
			return nil, unknownMessage()
		}
		return encode(use.message.wire()), nil
	}
	m := s.draft(c)
	if r := s.create(m, req); r != nil {
		return nil, r
	}
	c.archived = false
	if nonce != "" {
		if len(s.nonces)%256 == 255 {
			maps.DeleteFunc(s.nonces, func(_ string, use nonceUse) bool { return !now.Before(use.expires) })
		}
		s.nonces[nonce] = nonceUse{m, now.Add(nonceLife)}
	}
	return encode(m.wire()), nil
}

func (s *Server) editPost(req *request) ([]byte, *rejection) {
	c, r := s.reachable(req.PathValue("channel"))
	if r != nil {
		return nil, r
	}
	m := s.messages[req.PathValue("message")]
	switch {
	case m == nil, m.UserID != "" && s.opts.NoChannelEditsOfReplies:
		return nil, unknownMessage()
	case m.channel != c || m.Ephemeral:
		return nil, blame(http.StatusNotFound, 10008, "Unknown Message")
	case c.archived:
		return nil, reject(http.StatusBadRequest, 50083, "Thread is archived")
	}
	if r := s.admitPostEdit(m, req); r != nil {
		return nil, r
	}
	if r := s.edit(m, req); r != nil {
		return nil, r
	}
	return encode(m.wire()), nil
}

func (s *Server) deletePost(req *request) ([]byte, *rejection) {
	c, r := s.reachable(req.PathValue("channel"))
	if r != nil {
		return nil, r
	}
	m := s.messages[req.PathValue("message")]
	if m == nil || m.channel != c || m.Ephemeral {
		return nil, unknownMessage()
	}
	s.remove(m)
	return nil, nil
}

// Publish sends a message of an announcement channel to the channel's
// followers, as a moderator can. It then takes three edits an hour.
func (s *Server) Publish(messageID string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	m := s.messages[messageID]
	if m == nil || m.Ephemeral || m.channel.Type != AnnouncementChannel {
		return refused("only a public message of an announcement channel can be published")
	}
	m.published = true
	return nil
}
