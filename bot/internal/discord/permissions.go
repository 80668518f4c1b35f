package discord

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
)

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that matter to this bot.
const (
	Administrator         Permissions = 1 << 3
	ManageServer          Permissions = 1 << 5
	ViewChannel           Permissions = 1 << 10
	SendMessages          Permissions = 1 << 11
	ManageMessages        Permissions = 1 << 13
	AttachFiles           Permissions = 1 << 15
	ReadMessageHistory    Permissions = 1 << 16
	MentionEveryone       Permissions = 1 << 17
	ManageRoles           Permissions = 1 << 28
	SendMessagesInThreads Permissions = 1 << 38
)

// Has reports whether p holds all of wanted, as an administrator always does.
func (p Permissions) Has(wanted Permissions) bool {
	return p&Administrator != 0 || p&wanted == wanted
}

// UnmarshalJSON keeps the low 64 bits. Discord's sets have no fixed width, and
// a 65th permission must not make every interaction unreadable.
func (p *Permissions) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	bits, ok := new(big.Int).SetString(string(bytes.Trim(data, `"`)), 10)
	if !ok {
		return fmt.Errorf("%s is not a set of permissions", data)
	}
	*p = Permissions(bits.And(bits, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
	return nil
}
