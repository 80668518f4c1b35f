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
	EmbedLinks            Permissions = 1 << 14
	AttachFiles           Permissions = 1 << 15
	MentionEveryone       Permissions = 1 << 17
	SendMessagesInThreads Permissions = 1 << 38

	// DefaultPermissions is what the bot and every member start with.
	DefaultPermissions = ViewChannel | SendMessages | EmbedLinks | AttachFiles | SendMessagesInThreads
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
