package discord

import "fmt"

const authorizeURL = "https://discord.com/oauth2/authorize?client_id="

// postingPermissions are what the bot needs to post in a channel or a thread,
// and to find a post that a crash has left in doubt.
const postingPermissions = ViewChannel | SendMessages | AttachFiles | ReadMessageHistory | SendMessagesInThreads

// InviteURL is the link that adds the bot to a server.
func (c *Client) InviteURL() string { return c.inviteURL(postingPermissions) }

// InviteWithRolesURL is InviteURL for a server that wants the bot to give roles.
func (c *Client) InviteWithRolesURL() string { return c.inviteURL(postingPermissions | ManageRoles) }

func (c *Client) inviteURL(wanted Permissions) string {
	return fmt.Sprintf("%s%s&scope=bot+applications.commands&permissions=%d", authorizeURL, c.applicationID, wanted)
}

// AllowsUserInstall reports whether the app's settings, when Connect read them,
// let users add it to their own accounts. If they do not, Discord refuses a
// command that names [UserInstall].
func (c *Client) AllowsUserInstall() bool { return c.userInstall }

// UserInstallURL is the link that adds the app to a user's own account.
func (c *Client) UserInstallURL() string {
	return fmt.Sprintf("%s%s&scope=applications.commands&integration_type=%d", authorizeURL, c.applicationID, UserInstall)
}
