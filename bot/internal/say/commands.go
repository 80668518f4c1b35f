package say

// The descriptions of commands and their options, at most 100 characters each.
var (
	AboutSpider      = Phrase{"about.spider", "Play Spider Solitaire"}
	AboutNew         = Phrase{"about.new", "Start a game"}
	AboutDifficulty  = Phrase{"about.difficulty", "How many suits (default: the same as your last game)"}
	AboutDeal        = Phrase{"about.deal", "A deal that is sure to be winnable (default), or any shuffle"}
	AboutNumber      = Phrase{"about.number", "Play the deal with this number (each difficulty has its own)"}
	AboutPublic      = Phrase{"about.public", "Let everyone in this channel watch (default: only you see the board)"}
	AboutResume      = Phrase{"about.resume", "Bring your board back"}
	AboutMove        = Phrase{"about.move", "Play typed moves"}
	AboutMoves       = Phrase{"about.moves", "One or many, such as: cf  a>b  dh3  deal  undo"}
	AboutHint        = Phrase{"about.hint", "Show the moves that are likely to help"}
	AboutUndo        = Phrase{"about.undo", "Take back your last move"}
	AboutReplay      = Phrase{"about.replay", "Start the same deal again"}
	AboutSolution    = Phrase{"about.solution", "Show Me How To Win (makes the game assisted)"}
	AboutDaily       = Phrase{"about.daily", "Play today's deal, the same for everyone here"}
	AboutLeaderboard = Phrase{"about.leaderboard", "Show the daily standings"}
	AboutPeriod      = Phrase{"about.period", "Which days (default: today)"}
	AboutDayNumber   = Phrase{"about.dayNumber", "An earlier daily, by its number"}
	AboutStats       = Phrase{"about.stats", "Show statistics"}
	AboutPlayer      = Phrase{"about.player", "Whose (default: yours)"}
	AboutSettings    = Phrase{"about.settings", "Change the rules, the controls and the look"}
	AboutHelp        = Phrase{"about.help", "Learn the rules and the controls"}
	AboutPrivacy     = Phrase{"about.privacy", "See, export or delete what is stored about you"}

	AboutAdmin           = Phrase{"about.admin", "Manage Spider in this server"}
	AboutAdminDaily      = Phrase{"about.adminDaily", "Set up or change the daily post. Options that you leave out stay as they are"}
	AboutChannel         = Phrase{"about.channel", "Where to post (needed the first time)"}
	AboutTime            = Phrase{"about.time", "When each day starts, such as 9:00, 9am or 21.30 (at first 00:00)"}
	AboutZone            = Phrase{"about.zone", "The time zone, such as Europe/Berlin (at first UTC)"}
	AboutDailyDifficulty = Phrase{"about.dailyDifficulty", "How many suits, from the next deal on (at first Intermediate)"}
	AboutRole            = Phrase{"about.role", "A role to ping with each post (at first none)"}
	AboutNoPing          = Phrase{"about.noPing", "Stop pinging a role"}
	AboutHints           = Phrase{"about.hints", "How many hints a ranked attempt may use (at first 3)"}
	AboutChampion        = Phrase{"about.champion", "A role with no permissions, for each week's winners to hold (at first none)"}
	AboutNoChampion      = Phrase{"about.noChampion", "Stop giving a champion's role, and take it back"}
	AboutAnnounce        = Phrase{"about.announce", "Announce each day's first win and new leaders (at first off)"}
	AboutLanguage        = Phrase{"about.language", "The language of the post and its announcements (at first English)"}
	AboutOff             = Phrase{"about.off", "Stop the daily post"}
	AboutStatus          = Phrase{"about.status", "Show the settings, the last error and how many play"}
	AboutRemove          = Phrase{"about.remove", "Take a player off a day's board, or off all of this server's"}
	AboutRemovePlace     = Phrase{"about.removePlace", "For a deleted player, who cannot be named: their place on that day's board"}
	AboutRemovePlayer    = Phrase{"about.removePlayer", "Whose entry"}
	EveryBoard           = Phrase{"choice.everyBoard", "All: every board, for good"}
	AboutRemoveDay       = Phrase{"about.removeDay", "Which day (default: today)"}
)
