package discord

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that matter to this bot.
const (
	Administrator         Permissions = 1 << 3
	ManageServer          Permissions = 1 << 5
	ViewChannel           Permissions = 1 << 10
	SendMessages          Permissions = 1 << 11
	EmbedLinks            Permissions = 1 << 14
	AttachFiles           Permissions = 1 << 15
	MentionEveryone       Permissions = 1 << 17
	SendMessagesInThreads Permissions = 1 << 38
)

// Has reports whether p holds all of wanted, as an administrator always does.
func (p Permissions) Has(wanted Permissions) bool {
	return p&Administrator != 0 || p&wanted == wanted
}
