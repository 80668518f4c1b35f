package discordtest

import "net/http"

// member is what a guild knows of a user. The zero value is a plain member.
type member struct {
	nickname        string
	roles           []*Role
	granted, denied Permissions
	left            bool
}

func (g *Guild) member(u *User) *member {
	if g.members[u] == nil {
		g.members[u] = &member{}
	}
	return g.members[u]
}

func (m *member) roleIDs() []string {
	ids := make([]string, len(m.roles))
	for i, r := range m.roles {
		ids[i] = r.ID
	}
	return ids
}

// SetNickname sets a member's name in this guild. An empty one removes it.
func (g *Guild) SetNickname(u *User, nickname string) {
	g.server.change(func() { g.member(u).nickname = nickname })
}

// Leave takes a member out of the guild. They lose their roles and nickname.
func (g *Guild) Leave(u *User) {
	g.server.change(func() { g.members[u] = &member{left: true} })
}

// memberNamed finds the member in a request's path.
func (g *Guild) memberNamed(req *request) (*User, *rejection) {
	u := g.server.users[req.PathValue("user")]
	switch {
	case !isSnowflake(req.PathValue("user")):
		return nil, invalid("user_id", "Value is not snowflake")
	case u == nil:
		return nil, unknownUser()
	case g.member(u).left:
		return nil, reject(http.StatusNotFound, 10007, "Unknown Member")
	}
	return u, nil
}

func unknownUser() *rejection { return reject(http.StatusNotFound, 10013, "Unknown User") }

func (s *Server) describeMember(req *request) ([]byte, *rejection) {
	g, r := s.guildWithBot(req)
	if r != nil {
		return nil, r
	}
	u, r := g.memberNamed(req)
	if r != nil {
		return nil, r
	}
	wire := g.wireMember(u)
	wire.User, wire.Permissions = new(u.wire()), "" // Only an interaction has them.
	return encode(wire), nil
}
