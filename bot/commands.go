package bot

import (
	"slices"
	"strconv"
	"sync"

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
	optionPlace      = "place"
	optionDay        = "day"
	optionHints      = "hints"
	optionChampion   = "champion"
	optionNoChampion = "no-champion"
	optionAnnounce   = "announce"
	optionLanguage   = "language"

	dealWinning = "winning"
	dealRandom  = "random"
)

type subcommand struct {
	name    string
	about   say.Phrase
	run     handler
	options []discord.Option
}

func playerCommands(words say.Printer) []subcommand {
	return []subcommand{
		{"new", say.AboutNew, (*request).newGame, []discord.Option{
			difficultyOption(words, say.AboutDifficulty),
			{Type: discord.StringOption, Name: optionDeal, Description: words.Say(say.AboutDeal), Choices: []discord.Choice{
				{Name: words.Say(say.WinningDeal), Value: dealWinning}, {Name: words.Say(say.RandomShuffle), Value: dealRandom},
			}},
			numberOption(words),
			{Type: discord.BooleanOption, Name: optionPublic, Description: words.Say(say.AboutPublic)},
		}},
		{"resume", say.AboutResume, (*request).resume, nil},
		{"move", say.AboutMove, (*request).typedMoves, []discord.Option{
			{Type: discord.StringOption, Name: optionMoves, Description: words.Say(say.AboutMoves), Required: true, MaxLength: say.MaxTyped},
		}},
		{"hint", say.AboutHint, ofCurrentGame((*request).hint), nil},
		{"undo", say.AboutUndo, (*request).typedUndo, nil},
		{"replay", say.AboutReplay, ofCurrentGame((*request).replay), nil},
		{"solution", say.AboutSolution, ofCurrentGame((*request).askShow), nil},
		{"review", say.AboutReview, (*request).reviewLast, nil},
		{"puzzle", say.AboutPuzzle, (*request).nextPuzzle, puzzleOptions(words)},
		{"daily", say.AboutDaily, (*request).daily, nil},
		raceCommand(words),
		togetherCommand(words),
		{"leaderboard", say.AboutLeaderboard, (*request).typedLeaderboard, []discord.Option{
			periodOption(words),
			{Type: discord.IntegerOption, Name: optionDay, Description: words.Say(say.AboutDayNumber), Min: new(int64(1)), Max: new(int64(mostDays))},
		}},
		{"stats", say.AboutStats, (*request).stats, []discord.Option{
			{Type: discord.UserOption, Name: optionPlayer, Description: words.Say(say.AboutPlayer)},
		}},
		{"settings", say.AboutSettings, (*request).settings, nil},
		{"help", say.AboutHelp, (*request).help, nil},
		{"privacy", say.AboutPrivacy, (*request).privacy, nil},
	}
}

func adminCommands(words say.Printer) []subcommand {
	return []subcommand{
		{"daily", say.AboutAdminDaily, withBot((*request).setUpDaily), []discord.Option{
			{Type: discord.ChannelOption, Name: optionChannel, Description: words.Say(say.AboutChannel), ChannelTypes: []discord.ChannelType{
				discord.TextChannel, discord.AnnouncementChannel, discord.AnnouncementThread, discord.PublicThread, discord.PrivateThread,
			}},
			{Type: discord.StringOption, Name: optionTime, Description: words.Say(say.AboutTime), MaxLength: 40},
			{Type: discord.StringOption, Name: optionZone, Description: words.Say(say.AboutZone), MaxLength: 100, Autocomplete: true},
			difficultyOption(words, say.AboutDailyDifficulty),
			{Type: discord.RoleOption, Name: optionRole, Description: words.Say(say.AboutRole)},
			{Type: discord.BooleanOption, Name: optionNoPing, Description: words.Say(say.AboutNoPing)},
			hintsOption(words, say.AboutHints),
			{Type: discord.RoleOption, Name: optionChampion, Description: words.Say(say.AboutChampion)},
			{Type: discord.BooleanOption, Name: optionNoChampion, Description: words.Say(say.AboutNoChampion)},
			{Type: discord.BooleanOption, Name: optionAnnounce, Description: words.Say(say.AboutAnnounce)},
			languageOption(words),
		}},
		{"off", say.AboutOff, withBot((*request).stopDaily), nil},
		{"status", say.AboutStatus, withBot((*request).dailyStatus), nil},
		{"remove", say.AboutRemove, managersOnly((*request).removeEntry), []discord.Option{
			{Type: discord.UserOption, Name: optionPlayer, Description: words.Say(say.AboutRemovePlayer)},
			{Type: discord.StringOption, Name: optionDay, Description: words.Say(say.AboutRemoveDay), Choices: []discord.Choice{
				{Name: words.Period(play.Today), Value: string(play.Today)}, {Name: words.Period(play.Yesterday), Value: string(play.Yesterday)},
				{Name: words.Say(say.EveryBoard), Value: string(play.AllTime)},
			}},
			{Type: discord.IntegerOption, Name: optionPlace, Description: words.Say(say.AboutRemovePlace), Min: new(int64(1)), Max: new(int64(lastPlace))},
		}},
	}
}

// lastPlace is the lowest place on a board that an admin can give.
const lastPlace = 10_000

func difficultyOption(words say.Printer, about say.Phrase) discord.Option {
	option := discord.Option{Type: discord.IntegerOption, Name: optionDifficulty, Description: words.Say(about)}
	for _, d := range engine.Difficulties() {
		option.Choices = append(option.Choices, discord.Choice{Name: words.Level(d), Value: strconv.Itoa(int(d))})
	}
	return option
}

func numberOption(words say.Printer) discord.Option {
	return discord.Option{
		Type: discord.IntegerOption, Name: optionNumber, Description: words.Say(say.AboutNumber), Min: new(int64(1)), Max: new(int64(engine.MaxDealNumber)),
	}
}

func hintsOption(words say.Printer, about say.Phrase) discord.Option {
	return discord.Option{
		Type: discord.IntegerOption, Name: optionHints, Description: words.Say(about), Min: new(int64(0)), Max: new(int64(play.MostHints)),
	}
}

func periodOption(words say.Printer) discord.Option {
	option := discord.Option{Type: discord.StringOption, Name: optionPeriod, Description: words.Say(say.AboutPeriod)}
	for _, p := range periods {
		option.Choices = append(option.Choices, discord.Choice{Name: periodLabel(words, p), Value: string(p)})
	}
	return option
}

// commandsIn offers the commands to a user's own install only if the app
// allows that, since Discord refuses them otherwise.
func commandsIn(words say.Printer, userInstall bool) []discord.Command {
	declare := func(subcommands []subcommand) (options []discord.Option) {
		for _, s := range subcommands {
			options = append(options, discord.Option{Type: discord.SubcommandOption, Name: s.name, Description: words.Say(s.about), Options: s.options})
		}
		return options
	}
	install := []discord.IntegrationType{discord.GuildInstall}
	withOthers := []discord.Context{discord.InGuild}
	if userInstall {
		install, withOthers = append(install, discord.UserInstall), append(withOthers, discord.InPrivateChannel)
	}
	return []discord.Command{{
		Name: playerCommand, Description: words.Say(say.AboutSpider), Options: declare(playerCommands(words)),
		Contexts: slices.Insert(slices.Clone(withOthers), 1, discord.InBotDM), IntegrationTypes: install,
	}, {
		Name: adminCommand, Description: words.Say(say.AboutAdmin), Options: declare(adminCommands(words)),
		Contexts: []discord.Context{discord.InGuild}, IntegrationTypes: install, DefaultMemberPermissions: discord.ManageServer,
	}, {
		Type: discord.UserCommand, Name: words.Say(say.ChallengeMenu), Contexts: withOthers, IntegrationTypes: install,
	}}
}

// commandHandlers holds the handler of each command, such as "spider new".
var commandHandlers = sync.OnceValue(func() map[string]handler {
	english := say.In()
	handlers := map[string]handler{english.Say(say.ChallengeMenu): (*request).challenge}
	for _, s := range playerCommands(english) {
		handlers[playerCommand+" "+s.name] = s.run
	}
	for _, s := range adminCommands(english) {
		handlers[adminCommand+" "+s.name] = s.run
	}
	return handlers
})
