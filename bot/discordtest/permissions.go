package discordtest

import "strconv"

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the server acts on.
const (
	Administrator         Permissions = 1 << 3
	ManageServer          Permissions = 1 << 5
	ViewChannel           Permissions = 1 << 10
	SendMessages          Permissions = 1 << 11
	ManageMessages        Permissions = 1 << 13
	EmbedLinks            Permissions = 1 << 14
	AttachFiles           Permissions = 1 << 15
	ReadMessageHistory    Permissions = 1 << 16
	MentionEveryone       Permissions = 1 << 17
	ManageRoles           Permissions = 1 << 28
	SendMessagesInThreads Permissions = 1 << 38
	UseExternalApps       Permissions = 1 << 50

	// DefaultPermissions is what every member starts with, beside UseExternalApps.
	DefaultPermissions = ViewChannel | SendMessages | EmbedLinks | AttachFiles | SendMessagesInThreads
	// InvitedPermissions is what the bot starts with in a server's channel.
	InvitedPermissions = DefaultPermissions | ReadMessageHistory
)

const (
	allPermissions    Permissions = 1<<53 - 1
	useExternalEmojis Permissions = 1 << 18
	// What app_permissions holds in a DM: notably not ViewChannel or SendMessages.
	dmPermissions = AttachFiles | EmbedLinks | MentionEveryone | useExternalEmojis
)

func (p Permissions) effective() Permissions {
	if p&Administrator != 0 {
		return allPermissions
	}
	return p
}

func (p Permissions) has(wanted Permissions) bool { return p.effective()&wanted == wanted }

func (p Permissions) wire() string { return strconv.FormatUint(uint64(p.effective()), 10) }

// Grant gives a member these permissions beside the default ones and those of
// their roles, in place of any earlier grant. For [Server.Bot] it sets those
// of the bot's own role.
func (g *Guild) Grant(u *User, p Permissions) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	if u == g.server.bot {
		g.botRole.permissions = p
	} else {
		g.member(u).granted = p
	}
}

// Deny takes these permissions from a member in every channel, in place of any
// earlier denial. It has no effect on an administrator.
func (g *Guild) Deny(u *User, p Permissions) {
	g.server.change(func() { g.member(u).denied = p })
}

func (g *Guild) permissionsOf(u *User) Permissions {
	if u == g.owner {
		return allPermissions
	}
	m := g.member(u)
	held := g.roles[0].permissions | m.granted
	for _, r := range m.roles {
		held |= r.permissions
	}
	return (held &^ m.denied).effective()
}

// appPermissions is what the app may do in the channel, in answer to u or, if
// u is nil, by the bot's token.
func (c *Channel) appPermissions(u *User) Permissions {
	switch g := c.Guild; {
	case g == nil:
		return c.botPermissions
	case g.install == withBot:
		// The channel's own set decides all that a channel can override.
		bot := g.permissionsOf(c.server.bot)
		return c.botPermissions | bot&(Administrator|ManageServer|ManageRoles|ManageMessages)
	case g.install == notInstalled && u != nil:
		return g.permissionsOf(u) & (DefaultPermissions | MentionEveryone)
	case g.install == commandsOnly:
		return g.roles[0].permissions | AttachFiles | EmbedLinks
	default:
		return dmPermissions
	}
}

// sendPermission is what it takes to write in the channel.
func (c *Channel) sendPermission() Permissions {
	if c.Type == ThreadChannel || c.Type == PrivateThreadChannel {
		return SendMessagesInThreads
	}
	return SendMessages
}

func (u *User) maySendIn(c *Channel) bool {
	return c.Guild == nil || c.Guild.permissionsOf(u).has(c.sendPermission())
}
