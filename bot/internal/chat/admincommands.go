package chat

import (
	"slices"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
)

func adminCommands(words say.Printer) []subcommand {
	return []subcommand{
		{name: "daily", about: say.AboutAdminDaily, run: withBot(setUpDaily), options: slices.Concat([]discord.Option{
			channelOption(words, say.AboutChannel), timeOption(words, say.AboutTime), zoneOption(words), difficultyOption(words, say.AboutDailyDifficulty),
			gradeOption(words, say.AboutDailyGrade, discord.Choice{Name: words.Say(say.Rising), Value: gradeRising}),
		}, pingOptions(words), []discord.Option{
			hintsOption(words, say.AboutHints),
			{Type: discord.RoleOption, Name: optionChampion, Description: words.Say(say.AboutChampion)},
			{Type: discord.BooleanOption, Name: optionNoChampion, Description: words.Say(say.AboutNoChampion)},
			{Type: discord.BooleanOption, Name: optionAnnounce, Description: words.Say(say.AboutAnnounce)},
			languageOption(words),
		})},
		{name: "off", about: say.AboutOff, run: withBot(stopDaily)},
		weeklyCommand(words),
		channelCommand(words),
		{name: "status", about: say.AboutStatus, run: withBot(showStatus), harmless: true},
		{name: "remove", about: say.AboutRemove, run: managersOnly(removeEntry), options: []discord.Option{
			{Type: discord.UserOption, Name: optionPlayer, Description: words.Say(say.AboutRemovePlayer)},
			{Type: discord.StringOption, Name: optionDay, Description: words.Say(say.AboutRemoveDay), Choices: []discord.Choice{
				{Name: words.Period(calendar.Today), Value: string(calendar.Today)}, {Name: words.Period(calendar.Yesterday), Value: string(calendar.Yesterday)},
				{Name: words.Say(say.EveryBoard), Value: string(calendar.AllTime)},
			}},
			{Type: discord.IntegerOption, Name: optionPlace, Description: words.Say(say.AboutRemovePlace), Min: new(int64(1)), Max: new(int64(lastPlace))},
		}},
	}
}

func channelOption(words say.Printer, about say.Phrase) discord.Option {
	return discord.Option{Type: discord.ChannelOption, Name: optionChannel, Description: words.Say(about), ChannelTypes: []discord.ChannelType{
		discord.TextChannel, discord.AnnouncementChannel, discord.AnnouncementThread, discord.PublicThread, discord.PrivateThread,
	}}
}

func timeOption(words say.Printer, about say.Phrase) discord.Option {
	return discord.Option{Type: discord.StringOption, Name: optionTime, Description: words.Say(about), MaxLength: 40}
}

func zoneOption(words say.Printer) discord.Option {
	return discord.Option{Type: discord.StringOption, Name: optionZone, Description: words.Say(say.AboutZone), MaxLength: 100, Autocomplete: true}
}

func pingOptions(words say.Printer) []discord.Option {
	return []discord.Option{
		{Type: discord.RoleOption, Name: optionRole, Description: words.Say(say.AboutRole)},
		{Type: discord.BooleanOption, Name: optionNoPing, Description: words.Say(say.AboutNoPing)},
	}
}

// lastPlace is the lowest place on a board that an admin can give.
const lastPlace = 10_000
