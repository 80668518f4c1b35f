package discordtest

import (
	"net/http"
	"slices"
)

// RefuseDMs closes the user's direct messages to the bot, or opens them again.
// Replies to what the user does there still arrive.
func (u *User) RefuseDMs(refuse bool) {
	u.server.change(func() { u.refusesDMs = refuse })
}

// openDM succeeds even for a user who will refuse what is then posted.
func (s *Server) openDM(req *request) ([]byte, *rejection) {
	if !isSnowflake(req.recipientID) {
		return nil, invalid("recipient_id", "Value is not snowflake")
	}
	u := s.users[req.recipientID]
	if u == nil {
		return nil, unknownUser()
	}
	if r := s.admitChat(); r != nil {
		return nil, r
	}
	return encode(u.dm.wire()), nil
}

func (u *User) acceptsDMs() *rejection {
	switch {
	case u.refusesDMs || u.isBot:
		return reject(http.StatusForbidden, 50007, "Cannot send messages to this user")
	case !u.installedApp && !slices.ContainsFunc(u.server.guilds, func(g *Guild) bool { return g.install == withBot && !g.member(u).left }):
		return reject(http.StatusForbidden, 50278, "Cannot send messages to this user due to having no mutual guilds")
	}
	return nil
}
