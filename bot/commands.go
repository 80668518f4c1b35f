package bot

import (
	"strconv"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

// The names of the commands and their options.
const (
	playerCommand = "spider"
	adminCommand  = "spider-admin"

	optionDifficulty = "difficulty"
	optionDeal       = "deal"
	optionNumber     = "number"
	optionPublic     = "public"
	optionMoves      = "moves"
	optionPeriod     = "period"
	optionPlayer     = "player"
	optionChannel    = "channel"
	optionTime       = "time"
	optionZone       = "timezone"
	optionRole       = "role"
	optionNoPing     = "no-ping"
	optionDay        = "day"

	dealWinning = "winning"
	dealRandom  = "random"
)

type subcommand struct {
	name, about string
	run         handler
	options     []discord.Option
}

var playerCommands = []subcommand{
	{"new", say.AboutNew, (*request).newGame, []discord.Option{
		difficultyOption(say.AboutDifficulty),
		{Type: discord.StringOption, Name: optionDeal, Description: say.AboutDeal, Choices: []discord.Choice{
			{Name: say.WinningDeal, Value: dealWinning}, {Name: say.RandomShuffle, Value: dealRandom},
		}},
		{Type: discord.IntegerOption, Name: optionNumber, Description: say.AboutNumber,
			Min: new(int64(1)), Max: new(int64(engine.MaxDealNumber))},
		{Type: discord.BooleanOption, Name: optionPublic, Description: say.AboutPublic},
	}},
	{"resume", say.AboutResume, (*request).resume, nil},
	{"move", say.AboutMove, (*request).typedMoves, []discord.Option{
		{Type: discord.StringOption, Name: optionMoves, Description: say.AboutMoves, Required: true, MaxLength: say.MaxTyped},
	}},
	{"hint", say.AboutHint, current((*request).hint), nil},
	{"undo", say.AboutUndo, (*request).typedUndo, nil},
	{"replay", say.AboutReplay, current((*request).replay), nil},
	{"solution", say.AboutSolution, current((*request).askShow), nil},
	{"daily", say.AboutDaily, (*request).daily, nil},
	{"leaderboard", say.AboutLeaderboard, (*request).typedLeaderboard, []discord.Option{
		periodOption(optionPeriod, say.AboutPeriod, periods),
	}},
	{"stats", say.AboutStats, (*request).stats, []discord.Option{
		{Type: discord.UserOption, Name: optionPlayer, Description: say.AboutPlayer},
	}},
	{"settings", say.AboutSettings, (*request).settings, nil},
	{"help", say.AboutHelp, (*request).help, nil},
	{"privacy", say.AboutPrivacy, (*request).privacy, nil},
}

var adminCommands = []subcommand{
	{"daily", say.AboutAdminDaily, managersOnly((*request).setUpDaily), []discord.Option{
		{Type: discord.ChannelOption, Name: optionChannel, Description: say.AboutChannel, ChannelTypes: []discord.ChannelType{
			discord.TextChannel, discord.AnnouncementChannel, discord.AnnouncementThread, discord.PublicThread, discord.PrivateThread,
		}},
		{Type: discord.StringOption, Name: optionTime, Description: say.AboutTime, MaxLength: 40},
		{Type: discord.StringOption, Name: optionZone, Description: say.AboutZone, MaxLength: 100, Autocomplete: true},
		difficultyOption(say.AboutDailyDifficulty),
		{Type: discord.RoleOption, Name: optionRole, Description: say.AboutRole},
		{Type: discord.BooleanOption, Name: optionNoPing, Description: say.AboutNoPing},
	}},
	{"off", say.AboutOff, managersOnly((*request).stopDaily), nil},
	{"status", say.AboutStatus, managersOnly((*request).dailyStatus), nil},
	{"remove", say.AboutRemove, managersOnly((*request).removeEntry), []discord.Option{
		{Type: discord.UserOption, Name: optionPlayer, Description: say.AboutRemovePlayer, Required: true},
		periodOption(optionDay, say.AboutRemoveDay, []play.Period{play.Today, play.Yesterday}),
	}},
}

func difficultyOption(about string) discord.Option {
	option := discord.Option{Type: discord.IntegerOption, Name: optionDifficulty, Description: about}
	for _, d := range engine.Difficulties() {
		option.Choices = append(option.Choices, discord.Choice{Name: d.String(), Value: strconv.Itoa(int(d))})
	}
	return option
}

func periodOption(name, about string, offered []play.Period) discord.Option {
	option := discord.Option{Type: discord.StringOption, Name: name, Description: about}
	for _, p := range offered {
		option.Choices = append(option.Choices, discord.Choice{Name: say.Period(p), Value: string(p)})
	}
	return option
}

// registration leaves out the user install, which Discord refuses until it has
// been switched on in the developer portal.
func registration() []discord.Command {
	declare := func(subcommands []subcommand) (options []discord.Option) {
		for _, s := range subcommands {
			options = append(options, discord.Option{Type: discord.SubcommandOption, Name: s.name, Description: s.about, Options: s.options})
		}
		return options
	}
	install := []discord.IntegrationType{discord.GuildInstall}
	return []discord.Command{{
		Name: playerCommand, Description: say.AboutSpider, Options: declare(playerCommands),
		Contexts: []discord.Context{discord.InGuild, discord.InBotDM}, IntegrationTypes: install,
	}, {
		Name: adminCommand, Description: say.AboutAdmin, Options: declare(adminCommands),
		Contexts: []discord.Context{discord.InGuild}, IntegrationTypes: install, DefaultMemberPermissions: discord.ManageServer,
	}}
}

// commandHandler returns the handler of a command such as "spider new", or nil.
func commandHandler(command string) handler {
	for _, group := range []struct {
		name        string
		subcommands []subcommand
	}{{playerCommand, playerCommands}, {adminCommand, adminCommands}} {
		for _, s := range group.subcommands {
			if command == group.name+" "+s.name {
				return s.run
			}
		}
	}
	return nil
}
