package discordtest

import "slices"

// Discord's numbers for the ways of installing an app.
const (
	guildInstall = 0
	userInstall  = 1
)

// userInstallFollowUps is the limit where only a user has installed the app.
const userInstallFollowUps = 5

// installation is how much of the app a guild has.
type installation int

const (
	notInstalled installation = iota
	commandsOnly
	withBot
)

// authorization is the installs through which an interaction reaches the app.
// The zero value is none.
type authorization struct {
	guild bool  // the guild's, or in the bot's DM any guild's
	user  *User // whose own install
}

// InstallApp adds the app to the user's own account, so that its commands that
// allow it follow them into any chat. It does nothing for them unless
// Options.UserInstalls is set.
func (u *User) InstallApp() {
	u.server.change(func() { u.installedApp = u.server.opts.UserInstalls })
}

// InstallWithoutBot adds the app as Discord's own Add App link does: its
// commands work, but no bot joins and no guild event is sent. It does nothing
// to a guild that has the bot.
func (g *Guild) InstallWithoutBot() {
	g.server.change(func() { g.install = max(g.install, commandsOnly) })
}

// AddGroupChat makes a chat between people, which the app reaches only through
// their own installs.
func (s *Server) AddGroupChat(name string, people ...*User) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := &Channel{ID: s.entityID(), Name: name, Type: GroupChatChannel, server: s, recipients: slices.Clone(people), botPermissions: dmPermissions}
	s.channels[c.ID] = c
	return c
}

// hasApp reports whether the app is here without any user's own install.
func (c *Channel) hasApp() bool {
	return c.Type == DMChannel || c.Guild != nil && c.Guild.install != notInstalled
}

func (u *User) authorizationFor(command Command, c *Channel) authorization {
	allows := func(install int) bool {
		return len(command.IntegrationTypes) == 0 || slices.Contains(command.IntegrationTypes, install)
	}
	by := authorization{guild: c.hasApp() && allows(guildInstall)}
	if u.installedApp && allows(userInstall) {
		by.user = u
	}
	return by
}

// forcedPrivate reports whether Discord hides the replies from all but the user.
func (in *interaction) forcedPrivate() bool {
	g := in.channel.Guild
	return in.channel.hidesReplies ||
		g != nil && !in.by.guild && (!g.permissionsOf(in.user).has(UseExternalApps) || !in.user.maySendIn(in.channel))
}
