package discordtest

import (
	"net/http"
	"slices"
	"strconv"
)

// Guild is a Discord server. Every user is a member until they leave.
type Guild struct {
	ID, Name string

	server    *Server
	channels  []*Channel
	roles     []*Role // lowest first, so that a role's index is its position
	botRole   *Role
	owner     *User
	members   map[*User]*member
	overrides map[commandOverride]bool
	install   installation
	twoFactor bool
	auditLog  []string
	outage    bool
}

type commandOverride struct {
	command string
	user    *User
}

// AddGuild makes a guild with the bot in it.
func (s *Server) AddGuild(name string) *Guild { return s.addGuild(name, withBot) }

// AddGuildWithoutBot makes a guild that has not installed the app. Only a
// user's own install reaches it.
func (s *Server) AddGuildWithoutBot(name string) *Guild { return s.addGuild(name, notInstalled) }

func (s *Server) addGuild(name string, install installation) *Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := &Guild{
		ID: s.entityID(), Name: name, server: s, install: install,
		members: map[*User]*member{}, overrides: map[commandOverride]bool{},
	}
	g.owner = &User{ID: g.derivedID(1), Name: "owner", server: s}
	g.botRole = &Role{ID: g.derivedID(2), Name: s.bot.Name, guild: g, managed: true}
	g.roles = []*Role{{ID: g.ID, Name: "@everyone", guild: g, permissions: DefaultPermissions | UseExternalApps}, g.botRole}
	g.member(s.bot).roles = []*Role{g.botRole}
	s.guilds = append(s.guilds, g)
	if install == withBot {
		s.dispatch(g, "GUILD_CREATE", encode(g.wire()))
	}
	return g
}

// derivedID names a thing that comes with the guild, without moving the ids of
// what a test adds later.
func (g *Guild) derivedID(n uint64) string {
	id, _ := strconv.ParseUint(g.ID, 10, 64)
	return strconv.FormatUint(id+n, 10)
}

// SetOwner makes a member the owner, who has every permission. At first the
// owner is nobody that a test knows.
func (g *Guild) SetOwner(u *User) {
	g.server.change(func() { g.owner = u })
}

// OverrideCommand allows or denies a top-level command to a member whatever
// its default_member_permissions, as an admin can under Integrations.
func (g *Guild) OverrideCommand(command string, u *User, allowed bool) {
	g.server.change(func() { g.overrides[commandOverride{command, u}] = allowed })
}

// RemoveBot kicks the bot. A bot that is offline learns of it only from the
// guild's absence in its next READY.
func (g *Guild) RemoveBot() {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.install = notInstalled
	g.server.dispatch(g, "GUILD_DELETE", encode(wireGuildStub{ID: g.ID}))
}

// InviteBot brings the bot in, or back.
func (g *Guild) InviteBot() {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.install = withBot
	g.server.dispatch(g, "GUILD_CREATE", encode(g.wire()))
}

// SetOutage makes the guild unavailable, or available again.
func (g *Guild) SetOutage(down bool) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.outage = down
	switch {
	case g.install != withBot:
	case down:
		g.server.dispatch(g, "GUILD_DELETE", encode(wireGuildStub{ID: g.ID, Unavailable: true}))
	default:
		g.server.dispatch(g, "GUILD_CREATE", encode(g.wire()))
	}
}

// guildWithBot finds the guild of a request by the bot's token.
func (s *Server) guildWithBot(req *request) (*Guild, *rejection) {
	id := req.PathValue("guild")
	i := slices.IndexFunc(s.guilds, func(g *Guild) bool { return g.ID == id })
	switch {
	case !isSnowflake(id):
		return nil, invalid("guild_id", "Value is not snowflake")
	case i < 0 || s.guilds[i].install != withBot:
		return nil, reject(http.StatusNotFound, 10004, "Unknown Guild")
	case s.guilds[i].outage:
		return nil, unavailable()
	}
	return s.guilds[i], nil
}

func (s *Server) describeGuild(req *request) ([]byte, *rejection) {
	g, r := s.guildWithBot(req)
	if r != nil {
		return nil, r
	}
	wire := g.wire()
	wire.Channels = nil // Only the gateway lists them.
	return encode(wire), nil
}
