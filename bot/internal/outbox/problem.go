package outbox

// Problem says why a message or a role was refused. The values are stored, so they
// never change, and package say has their words.
type Problem string

// The problems of a post.
const (
	Unreachable    Problem = "unreachable"
	Refused        Problem = "refused" // for a reason that the bot does not know
	NotInvited     Problem = "not-invited"
	ChannelGone    Problem = "channel-gone"
	NoAccess       Problem = "no-access"
	CannotSend     Problem = "cannot-send"
	ChannelClosed  Problem = "channel-closed"
	ThreadArchived Problem = "thread-archived"
	AutoMod        Problem = "automod"
)

// The problems of a champion's role.
const (
	RoleGone       Problem = "role-gone"
	RoleEveryone   Problem = "role-everyone"
	RoleManaged    Problem = "role-managed"
	RolePowerful   Problem = "role-powerful" // it carries permissions
	RoleTooHigh    Problem = "role-too-high"
	NoManageRoles  Problem = "no-manage-roles"
	RoleForbidden  Problem = "role-forbidden" // one of the last two
	TwoFactor      Problem = "two-factor"
	AdminTooLow    Problem = "admin-too-low"
	AdminCannotSet Problem = "admin-no-manage-roles"
)

// Lasting reports whether only an admin can cure the problem.
func (p Problem) Lasting() bool { return p != "" && p != Unreachable }
