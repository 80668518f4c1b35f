package demo

import (
	"context"
	"slices"

	"spiderbot/bot/discordtest"
)

// language is one that a player's client can be set to.
type language struct {
	Locale string `json:"locale"`
	Name   string `json:"name"`
}

var languages = []language{
	{"en-US", "English"}, {"es-ES", "Español"}, {"pt-BR", "Português"}, {"fr", "Français"}, {"de", "Deutsch"}, {"ru", "Русский"},
}

func (c *Chat) setLanguage(_ context.Context, p player, wanted language) error {
	if !slices.ContainsFunc(languages, func(l language) bool { return l.Locale == wanted.Locale }) {
		return problemf("There is no language %q.", wanted.Locale)
	}
	p.user.SetLocale(wanted.Locale)
	return nil
}

// described copies options with their descriptions in a locale. Names stay as
// they are, so that a command line means the same in every language.
func described(options []discordtest.Option, locale string) []discordtest.Option {
	options = slices.Clone(options)
	for i, o := range options {
		options[i].Description, options[i].Options = o.Descriptions.In(locale, o.Description), described(o.Options, locale)
	}
	return options
}
