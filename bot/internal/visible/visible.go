// Package visible tells whether a player's name can be seen.
package visible

import (
	"strings"
	"unicode"
)

// Name reports whether a name draws anything. Discord allows names made only of
// fillers, such as U+3164.
func Name(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool {
		const brailleBlank, nullNotehead = '\u2800', '\U0001D159'
		return r != brailleBlank && r != nullNotehead && !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.M, unicode.Z, unicode.Other_Default_Ignorable_Code_Point)
	})
}
