package discordtest

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"unicode/utf8"
)

// Role is a role of a guild.
type Role struct {
	ID, Name    string
	Mentionable bool

	guild       *Guild
	permissions Permissions
	managed     bool
}

// AddRole makes a role with no permissions. As on Discord it starts at the
// bottom, just above @everyone, and so below the bot's.
func (g *Guild) AddRole(name string, mentionable bool) *Role {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	r := &Role{ID: g.server.entityID(), Name: name, Mentionable: mentionable, guild: g}
	g.roles = slices.Insert(g.roles, 1, r)
	return r
}

// Everyone is the @everyone role, whose ID is the guild's.
func (g *Guild) Everyone() *Role {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return g.roles[0]
}

// BotRole is the managed role that came with the bot.
func (g *Guild) BotRole() *Role { return g.botRole }

// SetPermissions replaces what the role allows its holders.
func (r *Role) SetPermissions(p Permissions) { r.guild.server.change(func() { r.permissions = p }) }

// SetManaged makes the role an integration's, so that nobody can give it.
func (r *Role) SetManaged(managed bool) { r.guild.server.change(func() { r.managed = managed }) }

// MoveAbove puts the role just above another. @everyone stays where it is.
func (r *Role) MoveAbove(other *Role) {
	g := r.guild
	g.server.change(func() {
		if at := r.position(); at > 0 && other != r && other.guild == g && other.position() >= 0 {
			g.roles = slices.Delete(g.roles, at, at+1)
			g.roles = slices.Insert(g.roles, other.position()+1, r)
		}
	})
}

// Delete removes the role from the guild and from its holders.
func (r *Role) Delete() {
	g := r.guild
	g.server.change(func() {
		if at := r.position(); at > 0 {
			g.roles = slices.Delete(g.roles, at, at+1)
		}
		for _, m := range g.members {
			m.setRole(r, false)
		}
	})
}

// position is -1 for a deleted role.
func (r *Role) position() int { return slices.Index(r.guild.roles, r) }

// Holders lists the members who have the role, in the order that their
// accounts were made.
func (r *Role) Holders() []*User {
	r.guild.server.mu.Lock()
	defer r.guild.server.mu.Unlock()
	return r.holders()
}

func (r *Role) holders() []*User {
	var holders []*User
	for u, m := range r.guild.members {
		if slices.Contains(m.roles, r) {
			holders = append(holders, u)
		}
	}
	slices.SortFunc(holders, func(a, b *User) int { return cmp.Compare(a.ID, b.ID) })
	return holders
}

// RolesOf lists a member's roles, without @everyone.
func (g *Guild) RolesOf(u *User) []*Role {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return slices.Clone(g.member(u).roles)
}

// GiveRole gives a member a role, as an admin does.
func (g *Guild) GiveRole(u *User, r *Role) { g.server.change(func() { g.member(u).setRole(r, true) }) }

func (m *member) setRole(r *Role, held bool) {
	m.roles = slices.DeleteFunc(m.roles, func(other *Role) bool { return other == r })
	if held {
		m.roles = append(m.roles, r)
	}
}

// RequireTwoFactor has the guild ask its moderators for two-factor sign-in,
// which the bot's owner lacks. The bot can then change no roles.
func (g *Guild) RequireTwoFactor(required bool) { g.server.change(func() { g.twoFactor = required }) }

// AuditLog lists the reason given for each role that the bot gave or took.
func (g *Guild) AuditLog() []string {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return slices.Clone(g.auditLog)
}

func (s *Server) changeRole(req *request) ([]byte, *rejection) {
	g, r := s.guildWithBot(req)
	if r != nil {
		return nil, r
	}
	reason, err := url.PathUnescape(req.Header.Get("X-Audit-Log-Reason"))
	if err != nil || utf8.RuneCountInString(reason) > 512 {
		return nil, invalid("X-Audit-Log-Reason", "Must be URL-encoded, and at most 512 in length")
	}
	role, r := g.roleForBotToGive(req.PathValue("role"))
	if r != nil {
		return nil, r
	}
	u, r := g.memberNamed(req)
	if r != nil {
		return nil, r
	}
	g.member(u).setRole(role, req.Method == http.MethodPut)
	g.auditLog = append(g.auditLog, reason)
	return nil, nil
}

func (g *Guild) roleForBotToGive(id string) (*Role, *rejection) {
	bot := g.server.bot
	at := slices.IndexFunc(g.roles, func(r *Role) bool { return r.ID == id })
	outranks := func(held *Role) bool { return held.position() > at }
	switch {
	case !isSnowflake(id):
		return nil, invalid("role_id", "Value is not snowflake")
	case at < 0:
		return nil, reject(http.StatusNotFound, 10011, "Unknown Role")
	case at == 0:
		return nil, blame(http.StatusBadRequest, 50028, "Invalid Role")
	case !g.permissionsOf(bot).has(ManageRoles), g.roles[at].managed, !slices.ContainsFunc(g.member(bot).roles, outranks):
		return nil, missingPermissions()
	case g.twoFactor:
		return nil, reject(http.StatusForbidden, 60003, "Two factor is required for this operation")
	}
	return g.roles[at], nil
}
