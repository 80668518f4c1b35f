// Package problem sorts Discord's refusals of the bot's own posts and roles into
// codes. The database stores a code, and package say has its words.
package problem

import "spiderbot/bot/internal/discord"

// Code names a problem. Its values are stored, so they never change.
type Code string

// The problems of a post.
const (
	Unreachable    Code = "unreachable"
	Refused        Code = "refused" // for a reason that the bot does not know
	NotInvited     Code = "not-invited"
	ChannelGone    Code = "channel-gone"
	NoAccess       Code = "no-access"
	CannotSend     Code = "cannot-send"
	ChannelClosed  Code = "channel-closed"
	ThreadArchived Code = "thread-archived"
	AutoMod        Code = "automod"
)

// The problems of a champion's role.
const (
	RoleGone       Code = "role-gone"
	RoleEveryone   Code = "role-everyone"
	RoleManaged    Code = "role-managed"
	RolePowerful   Code = "role-powerful" // it carries permissions
	RoleTooHigh    Code = "role-too-high"
	NoManageRoles  Code = "no-manage-roles"
	RoleForbidden  Code = "role-forbidden" // one of the last two
	TwoFactor      Code = "two-factor"
	AdminTooLow    Code = "admin-too-low"
	AdminCannotSet Code = "admin-no-manage-roles"
)

// Lasting reports whether only an admin can cure the problem.
func (c Code) Lasting() bool { return c != "" && c != Unreachable }

// OfPost says why a post or an edit failed.
func OfPost(err error) Code {
	switch {
	case discord.HasCode(err, discord.CodeUnknownChannel, discord.CodeUnknownGuild):
		return ChannelGone
	case discord.HasCode(err, discord.CodeMissingAccess):
		return NoAccess
	case discord.HasCode(err, discord.CodeMissingPermissions):
		return CannotSend
	case discord.HasCode(err, discord.CodeThreadArchived):
		return ThreadArchived
	case discord.HasCode(err, discord.CodeThreadLocked, discord.CodeNotTextChannel):
		return ChannelClosed
	case discord.HasCode(err, discord.CodeBlockedByAutoMod):
		return AutoMod
	}
	return other(err)
}

// OfRole says why a server's roles could not be read or changed.
func OfRole(err error) Code {
	switch {
	case discord.HasCode(err, discord.CodeUnknownRole, discord.CodeInvalidRole):
		return RoleGone
	case discord.HasCode(err, discord.CodeMissingPermissions):
		return RoleForbidden
	case discord.HasCode(err, discord.CodeMissingAccess, discord.CodeUnknownGuild, discord.CodeUnknownMember):
		return NotInvited
	case discord.HasCode(err, discord.CodeTwoFactorRequired):
		return TwoFactor
	}
	return other(err)
}

func other(err error) Code {
	if discord.Status(err) != 0 && !discord.Transient(err) {
		return Refused
	}
	return Unreachable
}
