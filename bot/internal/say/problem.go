package say

import "spiderbot/bot/internal/outbox"

var problems = map[outbox.Problem]Phrase{
	outbox.Unreachable:    {"problem.unreachable", "Discord could not be reached, or was failing. I keep trying."},
	outbox.Refused:        {"problem.refused", "Discord refused me, for a reason that I do not know. Check my permissions there."},
	outbox.NotInvited:     {"problem.notInvited", "The bot is not in this server. Invite it."},
	outbox.ChannelGone:    {"problem.channelGone", "The channel has been deleted. Pick another."},
	outbox.NoAccess:       {"problem.noAccess", "I lack the View Channel permission there."},
	outbox.CannotSend:     {"problem.cannotSend", "I lack the Send Messages permission there (in a thread: Send Messages in Threads)."},
	outbox.ChannelClosed:  {"problem.channelClosed", "That channel or thread takes no posts. Unlock it, or pick another."},
	outbox.ThreadArchived: {"problem.threadArchived", "The thread was archived, so I could not update a post. The next message there reopens it."},
	outbox.AutoMod:        {"problem.autoMod", "This server's AutoMod blocked the post."},

	outbox.RoleGone:       {"problem.roleGone", "The champion's role has been deleted. Pick another."},
	outbox.RoleEveryone:   {"problem.roleEveryone", "Everyone has that role. Make a new one for champions."},
	outbox.RoleManaged:    {"problem.roleManaged", "That role belongs to a bot or an integration, and cannot be given. Make a new one for champions."},
	outbox.RolePowerful:   {"problem.rolePowerful", "The champion's role carries permissions, and anyone can win it. Clear them in Server Settings, under Roles, or pick a role with none."},
	outbox.RoleTooHigh:    {"problem.roleTooHigh", "I can give only roles below my own. In Server Settings, under Roles, drag mine above the champion's."},
	outbox.NoManageRoles:  {"problem.noManageRoles", "I lack the Manage Roles permission. Give it to my role in Server Settings, under Roles."},
	outbox.RoleForbidden:  {"problem.roleForbidden", "I may not give or take the champion's role. I need Manage Roles, and my role must be above that one."},
	outbox.TwoFactor:      {"problem.twoFactor", "This server requires two-factor sign-in of moderators, so whoever hosts me must turn it on before I can give roles."},
	outbox.AdminTooLow:    {"problem.adminTooLow", "That role is not below your own highest role, so you may not give it. Move it lower, or ask someone who ranks higher."},
	outbox.AdminCannotSet: {"problem.adminCannotSet", "Choosing it takes the Manage Roles permission, which you lack. Ask someone who has it."},
}

// Problem says what went wrong with a post or a role, and how to mend it.
func (p Printer) Problem(code outbox.Problem) string {
	phrase, known := problems[code]
	if !known {
		phrase = problems[outbox.Refused]
	}
	return p.Say(phrase)
}
