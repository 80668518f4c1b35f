package discord

import (
	"context"
	"net/http"
	"net/url"

	"spiderbot/bot/internal/visible"
)

// Guild is what the bot needs to know of a server to give a role there.
type Guild struct {
	OwnerID string `json:"owner_id"`
	// Roles include @everyone, whose id is the guild's.
	Roles []Role `json:"roles"`
}

// Role is a role of a guild, or the value of a role option.
type Role struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Mentionable bool   `json:"mentionable"`
	// Position is greater for a higher role, and 0 for @everyone.
	Position int `json:"position"`
	// Managed roles belong to a bot or an integration, and cannot be given.
	Managed     bool        `json:"managed"`
	Permissions Permissions `json:"permissions"`
}

// Member is a user in a guild. Name and Roles mean what they do in [Interaction].
type Member struct {
	Name  string
	Roles []string
}

// account is Discord's user object.
type account struct {
	ID          string `json:"id"`
	Username    string `json:"username"`
	DisplayName string `json:"global_name"`
	Bot         bool   `json:"bot"`
}

// membership is Discord's member object.
type membership struct {
	User        account     `json:"user"`
	Nick        string      `json:"nick"`
	Roles       []string    `json:"roles"`
	Permissions Permissions `json:"permissions"`
}

// Guild reads a guild that the bot is in. It is paced and retried like Post,
// as are Member, GiveRole and TakeRole.
func (c *Client) Guild(ctx context.Context, guildID string) (Guild, error) {
	var guild Guild
	err := c.retry(ctx, request{
		doing: "read a server", method: http.MethodGet, path: guildPath(guildID),
		into: &guild, limits: limits{bucket: "guild " + guildID, oneAtATime: true},
	}, postTries)
	return guild, err
}

// Member reads a member. One who has left gives [CodeUnknownMember].
func (c *Client) Member(ctx context.Context, guildID, userID string) (Member, error) {
	var member membership
	err := c.retry(ctx, request{
		doing: "read a member", method: http.MethodGet, path: memberPath(guildID, userID),
		into: &member, limits: limits{bucket: "members " + guildID, oneAtATime: true},
	}, postTries)
	return Member{Name: member.User.shownAs(member.Nick), Roles: member.Roles}, err
}

// GiveRole gives a member a role, which they may have already. The reason goes
// in the guild's audit log.
func (c *Client) GiveRole(ctx context.Context, guildID, userID, roleID, reason string) error {
	return c.changeRole(ctx, request{doing: "give a role", method: http.MethodPut, reason: reason}, guildID, userID, roleID)
}

// TakeRole is the reverse of GiveRole.
func (c *Client) TakeRole(ctx context.Context, guildID, userID, roleID, reason string) error {
	return c.changeRole(ctx, request{doing: "take a role", method: http.MethodDelete, reason: reason}, guildID, userID, roleID)
}

func (c *Client) changeRole(ctx context.Context, req request, guildID, userID, roleID string) error {
	req.path = memberPath(guildID, userID) + "/roles/" + url.PathEscape(roleID)
	req.limits = limits{bucket: "roles " + guildID, oneAtATime: true}
	return c.retry(ctx, req, postTries)
}

func guildPath(guildID string) string { return "/guilds/" + url.PathEscape(guildID) }

func memberPath(guildID, userID string) string {
	return guildPath(guildID) + "/members/" + url.PathEscape(userID)
}

// shownAs returns the first of a user's nickname, display name and username that can be seen.
func (a account) shownAs(nickname string) string {
	for _, name := range []string{nickname, a.DisplayName} {
		if visible.Name(name) {
			return name
		}
	}
	return a.Username
}
