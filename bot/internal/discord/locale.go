package discord

import "strings"

// Locales returns the languages that a client can be set to. They are the only
// keys that a command's translations may have.
func Locales() []string {
	return strings.Fields(`bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl
		pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)
}
