package discord

import (
	"strings"
	"unicode"
)

// shownAs returns the first of a user's nickname, display name and username that can be seen.
func (a account) shownAs(nickname string) string {
	for _, name := range []string{nickname, a.DisplayName} {
		if !IsBlank(name) {
			return name
		}
	}
	return a.Username
}

// IsBlank reports whether a name draws nothing. Discord allows names made only of
// fillers, such as U+3164.
func IsBlank(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		const brailleBlank, nullNotehead = '\u2800', '\U0001D159'
		return r != brailleBlank && r != nullNotehead && !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.M, unicode.Z, unicode.Other_Default_Ignorable_Code_Point)
	})
}
