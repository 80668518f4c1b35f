package chat

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/say"
	"spiderbot/engine"
)

// The names of the commands and their options.
const (
	playerCommand = "spider"
	adminCommand  = "spider-admin"

	optionDifficulty = "difficulty"
	optionGrade      = "grade"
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
	gradeRising = "rising"
)

type subcommand struct {
	name    string
	about   say.Phrase
	run     handler
	options []discord.Option
	public  bool // everyone sees its reply
	// harmless is set if it only shows something, or stores its id along with its moves.
	harmless bool
}

func playerCommands(words say.Printer) []subcommand {
	return []subcommand{
		{name: "new", about: say.AboutNew, run: newGame, options: []discord.Option{
			difficultyOption(words, say.AboutDifficulty),
			{Type: discord.StringOption, Name: optionDeal, Description: words.Say(say.AboutDeal), Choices: []discord.Choice{
				{Name: words.Say(say.WinningDeal), Value: dealWinning}, {Name: words.Say(say.RandomShuffle), Value: dealRandom},
			}},
			numberOption(words),
			{Type: discord.BooleanOption, Name: optionPublic, Description: words.Say(say.AboutPublic)},
			gradeOption(words, say.AboutGrade),
		}},
		{name: "resume", about: say.AboutResume, run: resumeGame, harmless: true},
		{name: "move", about: say.AboutMove, run: typedMoves, harmless: true, options: []discord.Option{
			{Type: discord.StringOption, Name: optionMoves, Description: words.Say(say.AboutMoves), Required: true, MaxLength: say.MaxTyped},
		}},
		{name: "hint", about: say.AboutHint, run: orInPuzzle(ofCurrentGame(showHint), noPuzzleHint)},
		{name: "undo", about: say.AboutUndo, run: typedUndo, harmless: true},
		{name: "replay", about: say.AboutReplay, run: orInPuzzle(ofCurrentGame(replayGame), retryPuzzle)},
		{name: "solution", about: say.AboutSolution, run: orInPuzzle(ofCurrentGame(withSolver(askShow)), askSolvePuzzle)},
		{name: "review", about: say.AboutReview, run: reviewLast},
		{name: "puzzle", about: say.AboutPuzzle, run: nextPuzzle, options: puzzleOptions(words)},
		{name: "daily", about: say.AboutDaily, run: typedDaily, options: []discord.Option{dayOption(words)}},
		raceCommand(words),
		togetherCommand(words),
		{name: "leaderboard", about: say.AboutLeaderboard, run: typedLeaderboard, harmless: true, options: []discord.Option{
			periodOption(words),
			dayOption(words),
		}},
		{name: "stats", about: say.AboutStats, run: pressStats, harmless: true, options: []discord.Option{
			{Type: discord.UserOption, Name: optionPlayer, Description: words.Say(say.AboutPlayer)},
		}},
		{name: "settings", about: say.AboutSettings, run: showSettings, harmless: true},
		{name: "help", about: say.AboutHelp, run: showHelp, harmless: true},
		{name: "privacy", about: say.AboutPrivacy, run: showPrivacy, harmless: true},
	}
}

func difficultyOption(words say.Printer, about say.Phrase) discord.Option {
	option := discord.Option{Type: discord.IntegerOption, Name: optionDifficulty, Description: words.Say(about)}
	for _, d := range engine.Difficulties() {
		option.Choices = append(option.Choices, discord.Choice{Name: words.Level(d), Value: strconv.Itoa(int(d))})
	}
	return option
}

// gradeOption offers the three grades, after any other choices.
func gradeOption(words say.Printer, about say.Phrase, choices ...discord.Choice) discord.Option {
	for _, g := range engine.Grades() {
		choices = append(choices, discord.Choice{Name: words.GradeLabel(g), Value: g.String()})
	}
	return discord.Option{Type: discord.StringOption, Name: optionGrade, Description: words.Say(about), Choices: choices}
}

func numberOption(words say.Printer) discord.Option {
	return discord.Option{
		Type: discord.IntegerOption, Name: optionNumber, Description: words.Say(say.AboutNumber), Min: new(int64(1)), Max: new(int64(engine.MaxDealNumber)),
	}
}

func dayOption(words say.Printer) discord.Option {
	return discord.Option{Type: discord.IntegerOption, Name: optionDay, Description: words.Say(say.AboutDayNumber), Min: new(int64(1)), Max: new(int64(mostDays))}
}

func hintsOption(words say.Printer, about say.Phrase) discord.Option {
	return discord.Option{
		Type: discord.IntegerOption, Name: optionHints, Description: words.Say(about), Min: new(int64(0)), Max: new(int64(contest.MostHints)),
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
	declare := func(list []subcommand) (options []discord.Option) {
		for _, s := range list {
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

// subcommands holds each command by its name, such as "spider new".
var subcommands = sync.OnceValue(func() map[string]subcommand {
	english := say.In()
	byName := map[string]subcommand{english.Say(say.ChallengeMenu): {run: challenge, public: true}}
	for _, s := range playerCommands(english) {
		byName[playerCommand+" "+s.name] = s
	}
	for _, s := range adminCommands(english) {
		byName[adminCommand+" "+s.name] = s
	}
	return byName
})

// commandOf returns one with no run for a command that the bot does not know.
func commandOf(in *discord.Interaction) subcommand {
	return subcommands()[strings.Join(in.Command, " ")]
}
