package chat

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
)

// languageOption names each language in that language, whoever reads it.
func languageOption(words say.Printer) discord.Option {
	option := discord.Option{Type: discord.StringOption, Name: optionLanguage, Description: words.Say(say.AboutLanguage)}
	for _, language := range say.Languages() {
		option.Choices = append(option.Choices, discord.Choice{Name: language.LanguageName(), Value: language.Language()})
	}
	return option
}

// Commands returns the commands in English, with their descriptions and choices
// in each locale that has a translation.
func Commands(userInstall bool) []discord.Command {
	commands := commandsIn(say.In(), userInstall)
	for _, locale := range discord.Locales() {
		for i, translated := range commandsIn(say.In(locale), userInstall) {
			c := &commands[i]
			translate(&c.Names, locale, c.Name, translated.Name) // Only a menu entry's differs.
			translate(&c.Descriptions, locale, c.Description, translated.Description)
			translateOptions(c.Options, locale, translated.Options)
		}
	}
	return commands
}

func translateOptions(options []discord.Option, locale string, translated []discord.Option) {
	for i := range options {
		o := &options[i]
		translate(&o.Descriptions, locale, o.Description, translated[i].Description)
		translateOptions(o.Options, locale, translated[i].Options)
		for j := range o.Choices {
			translate(&o.Choices[j].Names, locale, o.Choices[j].Name, translated[i].Choices[j].Name)
		}
	}
}

func translate(translations *map[string]string, locale, english, translated string) {
	if translated == english {
		return
	}
	if *translations == nil {
		*translations = map[string]string{}
	}
	(*translations)[locale] = translated
}
