package say

import "spiderbot/bot/internal/problem"

var problems = map[problem.Code]Phrase{
	problem.Unreachable:    {"problem.unreachable", "Discord could not be reached, or was failing. I keep trying."},
	problem.Refused:        {"problem.refused", "Discord refused me, for a reason that I do not know. Check my permissions there."},
	problem.NotInvited:     {"problem.notInvited", "The bot is not in this server. Invite it."},
	problem.ChannelGone:    {"problem.channelGone", "The channel has been deleted. Pick another."},
	problem.NoAccess:       {"problem.noAccess", "I lack the View Channel permission there."},
	problem.CannotSend:     {"problem.cannotSend", "I lack the Send Messages permission there (in a thread: Send Messages in Threads)."},
	problem.ChannelClosed:  {"problem.channelClosed", "That channel or thread takes no posts. Unlock it, or pick another."},
	problem.ThreadArchived: {"problem.threadArchived", "The thread was archived, so I could not update a post. The next message there reopens it."},
	problem.AutoMod:        {"problem.autoMod", "This server's AutoMod blocked the post."},

	problem.RoleGone:       {"problem.roleGone", "The champion's role has been deleted. Pick another."},
	problem.RoleEveryone:   {"problem.roleEveryone", "Everyone has that role. Make a new one for champions."},
	problem.RoleManaged:    {"problem.roleManaged", "That role belongs to a bot or an integration, and cannot be given. Make a new one for champions."},
	problem.RolePowerful:   {"problem.rolePowerful", "The champion's role carries permissions, and anyone can win it. Clear them in Server Settings, under Roles, or pick a role with none."},
	problem.RoleTooHigh:    {"problem.roleTooHigh", "I can give only roles below my own. In Server Settings, under Roles, drag mine above the champion's."},
	problem.NoManageRoles:  {"problem.noManageRoles", "I lack the Manage Roles permission. Give it to my role in Server Settings, under Roles."},
	problem.RoleForbidden:  {"problem.roleForbidden", "I may not give or take the champion's role. I need Manage Roles, and my role must be above that one."},
	problem.TwoFactor:      {"problem.twoFactor", "This server requires two-factor sign-in of moderators, so whoever hosts me must turn it on before I can give roles."},
	problem.AdminTooLow:    {"problem.adminTooLow", "That role is not below your own highest role, so you may not give it. Move it lower, or ask someone who ranks higher."},
	problem.AdminCannotSet: {"problem.adminCannotSet", "Choosing it takes the Manage Roles permission, which you lack. Ask someone who has it."},
}

// Problem says what went wrong with a post or a role, and how to mend it.
func (p Printer) Problem(code problem.Code) string {
	phrase, known := problems[code]
	if !known {
		phrase = problems[problem.Refused]
	}
	return p.Say(phrase)
}
