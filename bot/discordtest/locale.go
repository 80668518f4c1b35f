package discordtest

import (
	"cmp"
	"strings"
)

const defaultLocale = "en-US"

// locales are those that Discord's documentation lists.
var locales = strings.Fields(`bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl
	pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)

var nearestLocale = map[string]string{"en-US": "en-GB", "en-GB": "en-US", "es-419": "es-ES"}

// Translations are the forms of one text, by locale.
type Translations map[string]string

// In returns what a client in this locale shows in place of the original.
func (t Translations) In(locale, original string) string {
	return cmp.Or(t[locale], t[nearestLocale[locale]], original)
}

// SetLocale sets the language of the user's client, which starts as en-US. Any
// value is taken, since Discord adds languages.
func (u *User) SetLocale(locale string) {
	u.server.change(func() { u.locale = locale })
}

// Locale is the language of the user's client.
func (u *User) Locale() string {
	u.server.mu.Lock()
	defer u.server.mu.Unlock()
	return u.locale
}
