package discordtest

// Guild is a Discord server. Every user is a member of every guild.
type Guild struct {
	ID, Name string

	server    *Server
	channels  []*Channel
	roles     []*Role
	granted   map[*User]Permissions
	overrides map[commandOverride]bool
	removed   bool
	outage    bool
}

type commandOverride struct {
	command string
	user    *User
}

// Role is a role of a guild.
type Role struct {
	ID, Name    string
	Mentionable bool

	guild *Guild
}

// AddGuild makes a guild with the bot in it.
func (s *Server) AddGuild(name string) *Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := &Guild{
		ID: s.entityID(), Name: name, server: s,
		granted: map[*User]Permissions{}, overrides: map[commandOverride]bool{},
	}
	g.roles = []*Role{{ID: g.ID, Name: "@everyone", guild: g}}
	s.guilds = append(s.guilds, g)
	s.dispatch(g, "GUILD_CREATE", encode(g.wire()))
	return g
}

// AddRole makes a role.
func (g *Guild) AddRole(name string, mentionable bool) *Role {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	r := &Role{ID: g.server.entityID(), Name: name, Mentionable: mentionable, guild: g}
	g.roles = append(g.roles, r)
	return r
}

// Everyone is the @everyone role, whose ID is the guild's.
func (g *Guild) Everyone() *Role {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return g.roles[0]
}

// Grant gives a member these permissions beside the default ones, in place of
// any earlier grant.
func (g *Guild) Grant(u *User, p Permissions) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.granted[u] = p
}

func (g *Guild) permissionsOf(u *User) Permissions { return DefaultPermissions | g.granted[u] }

// OverrideCommand allows or denies a top-level command to a member whatever
// its default_member_permissions, as an admin can under Integrations.
func (g *Guild) OverrideCommand(command string, u *User, allowed bool) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.overrides[commandOverride{command, u}] = allowed
}

// RemoveBot kicks the bot. A bot that is offline learns of it only from the
// guild's absence in its next READY.
func (g *Guild) RemoveBot() {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.removed = true
	g.server.dispatch(g, "GUILD_DELETE", encode(wireGuildStub{ID: g.ID}))
}

// InviteBot brings a removed bot back.
func (g *Guild) InviteBot() {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.removed = false
	g.server.dispatch(g, "GUILD_CREATE", encode(g.wire()))
}

// SetOutage makes the guild unavailable, or available again.
func (g *Guild) SetOutage(down bool) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.outage = down
	switch {
	case g.removed:
	case down:
		g.server.dispatch(g, "GUILD_DELETE", encode(wireGuildStub{ID: g.ID, Unavailable: true}))
	default:
		g.server.dispatch(g, "GUILD_CREATE", encode(g.wire()))
	}
}
