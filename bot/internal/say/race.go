package say

import (
	"time"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/race"
)

// The labels and notes of a race.
var (
	Join          = Phrase{"label.join", "Join"}
	Rematch       = Phrase{"label.rematch", "Rematch"}
	Decline       = Phrase{"label.decline", "Decline"}
	Refresh       = Phrase{"label.refresh", "Refresh"}
	CloseRace     = Phrase{"label.closeRace", "Close"}
	ReallyClose   = Phrase{"label.reallyClose", "Yes, close it"}
	Solution      = Phrase{"label.solution", "Solution"}
	AllStandings  = Phrase{"label.standings", "Standings"}
	ChallengeMenu = Phrase{"label.challengeMenu", "Challenge to Spider"}

	RaceKeptOpen = Phrase{"race.keptOpen", "It stays open."}
	RematchIsOn  = Phrase{"race.rematchIsOn", "The rematch is on already."}
	BotOpponent  = Phrase{"race.botOpponent", "A bot cannot play. Challenge a person."}

	GoalRun        = Phrase{"choice.goalRun", "The first run: a few minutes' play"}
	GoalWin        = Phrase{"choice.goalWin", "The whole game"}
	ByScore        = Phrase{"choice.byScore", "Score"}
	ByTime         = Phrase{"choice.byTime", "Time"}
	FifteenMinutes = Phrase{"choice.quarter", "15 minutes"}
	AnHour         = Phrase{"choice.hour", "An hour"}
	ADay           = Phrase{"choice.day", "A day"}
	ThreeDays      = Phrase{"choice.threeDays", "Three days"}
)

// The descriptions of the race command.
var (
	AboutRace          = Phrase{"about.race", "Race the channel, or one opponent, on the same secret deal"}
	AboutTogetherLevel = Phrase{"about.togetherLevel", "How many suits (default: Beginner)"}
	AboutMinutes       = Phrase{"about.minutes", "How long it is open (default: 15 minutes, or a day for a duel)"}
	AboutGoal          = Phrase{"about.goal", "How far to play (default: the first run)"}
	AboutBy            = Phrase{"about.by", "How those who get there rank (default: by score)"}
	AboutRaceHints     = Phrase{"about.raceHints", "How many hints each player may use (default: 3)"}
	AboutOpponent      = Phrase{"about.opponent", "Challenge one person to a duel"}
)

// Race is a race's message. It shows no card.
func (p Printer) Race(r race.Race) string {
	return p.fit(r.Names, LongestMessage, func(names roster) string {
		return Lines(p.raceHead(r, names), p.raceState(r, names), p.racers(r, names), p.others(r.Standings), p.rivalry(r, names),
			when(!r.Record.Live && !r.Closed, small(p.text("race.notLive", "I cannot always update this by myself here. Refresh shows the latest."))))
	})
}

func (p Printer) raceTitle(r race.Race) string {
	if r.Record.Duel {
		return "⚔️ " + p.text("race.duelTitle", "Spider duel")
	}
	if r.Record.Weekly {
		return "🏁 " + p.weeklyRace()
	}
	return "🏁 " + p.text("race.title", "Spider race")
}

func (p Printer) raceHead(r race.Race, names roster) string {
	return Lines("## "+p.raceTitle(r), dotted(p.Level(r.Deal.Difficulty), p.goal(r.Contest.Terms), p.hints(r.Contest.Terms.Hints), p.closes(r.Closed, soon(r.Contest.ClosesAt))),
		when(!r.Record.Duel && r.Record.Starter != "", small(p.text("race.startedBy", "Started by {{.Player}}", "Player", names.name(r.Record.Starter)))),
		when(r.Post.Role != "" && !r.Closed, RoleMention(r.Contest.Place, r.Post.Role)))
}

func (p Printer) goal(terms contest.Terms) string {
	switch {
	case terms.FirstRun && terms.ByTime:
		return p.text("goal.fastestRun", "fastest to a first run")
	case terms.FirstRun:
		return p.text("goal.bestRun", "best score at the first run")
	case terms.ByTime:
		return p.text("goal.fastestWin", "fastest to win")
	}
	return p.text("goal.bestWin", "best winning score")
}

func (p Printer) fewerMoves() string { return p.text("race.byScore", "Fewer moves rank higher.") }

func (p Printer) raceState(r race.Race, names roster) string {
	starter, opponent, rows := names.name(r.Record.Starter), names.name(r.Record.Opponent), r.Standings.Rows
	ranking := p.fewerMoves()
	if r.Contest.Terms.ByTime {
		ranking = p.text("race.clock", "Your clock starts when you join.")
	}
	switch {
	case r.Awaited():
		return sentences(p.text("race.challenge", "{{.Player}} challenges {{.Opponent}}! Each of you gets the same cards.",
			"Player", starter, "Opponent", Mention(r.Record.Opponent)), ranking)
	case !r.Closed && r.Record.Duel:
		return p.text("race.versus", "{{.Player}} against {{.Opponent}}. It ends when both are done.", "Player", starter, "Opponent", opponent)
	case r.Lead.AllDone && r.Record.Weekly:
		return sentences(p.lead(r.Lead, names), p.text("weekly.mayJoin", "Others can still join."))
	case r.Lead.AllDone:
		return sentences(p.lead(r.Lead, names), p.text("race.mayClose", "Others can still join, until {{.Player}} closes it or time is up.", "Player", starter))
	case !r.Closed:
		return sentences(p.text("race.invitation", "Everyone gets the same cards, and they can be won. You have one attempt."), ranking)
	case !r.Record.Decided || len(rows) == 0:
		return p.noWinner(r)
	case len(rows) > 1 && rows[1].Rank == 1:
		return "🏆 " + p.text("race.tie", "**A tie for first place!**")
	}
	return "🏆 " + p.text("race.winner", "**{{.Player}} wins!**", "Player", names.name(rows[0].Row.Player))
}

// noWinner says why a race that has closed crowns nobody.
func (p Printer) noWinner(r race.Race) string {
	rows := r.Standings.Rows
	switch {
	case r.Record.End == race.Declined:
		return p.text("race.declined", "The challenge was declined.")
	case r.Record.End == race.CutShort:
		return p.text("race.cutShort", "My data was restored from a backup, which ended this with no winner.")
	case r.Record.Duel && r.Record.End == race.CalledOff:
		return p.text("race.calledOff", "The duel was called off.")
	case r.Entrants == 0 && r.Record.Weekly: // Nobody asked for it, so it does not tell of an empty channel.
		return p.text("weekly.over", "This week's race is over.")
	case r.Entrants == 0:
		return p.text("race.nobody", "Nobody joined.")
	case r.Entrants == 1 && len(rows) == 1:
		return p.text("race.alone", "Nobody else joined, so there is no winner.")
	case r.Entrants != r.Standings.Players: // An entry has been removed.
	case r.Record.End == race.CalledOff && !rows[0].Row.Won:
		return p.text("race.closedEarly", "It was closed before anyone reached the goal, so there is no winner.")
	case rows[0].Row.Merit == 0:
		return p.text("race.noProgress", "Nobody turned up a card, so there is no winner.")
	}
	return p.text("race.noWinner", "There is no winner.")
}

// racers lists everyone's progress, and at the close the podium.
func (p Printer) racers(r race.Race, names roster) string {
	var lines []string
	for _, ranked := range r.Standings.Rows {
		who, figures := p.entries(r.Contest.Terms, true)(ranked.Row)
		if r.Record.Decided && ranked.Rank <= len(medals) && ranked.Row.Merit > 0 && (r.Record.End == "" || ranked.Row.Won) {
			lines = append(lines, medals[ranked.Rank-1]+" "+dotted(names.name(who), figures))
		} else {
			lines = append(lines, row(ranked.Rank, names.name(who), figures))
		}
	}
	return when(len(lines) > 0, "\n"+Lines(lines...))
}

// racer gives the figures of a race's entry.
func (p Printer) racer(terms contest.Terms, e contest.Entry) string {
	switch {
	case e.Won && terms.ByTime:
		return dotted("🏁 "+bold(clock(e.PlayedFor)), p.moves(e.Moves), p.hints(e.Hints))
	case e.Won:
		return dotted("🏁 "+bold(p.score(e.Score)), p.hints(e.Hints), clock(e.PlayedFor))
	}
	return dotted(when(!terms.FirstRun, p.runsOf(e)), p.turned(e), when(e.Done, p.text("race.stopped", "stopped")))
}

func (p Printer) rivalry(r race.Race, names roster) string {
	record := r.Rivalry
	if !r.Record.Duel || r.Record.Starter == "" || r.Record.Opponent == "" || record.Won+record.Lost+record.Drawn == 0 {
		return ""
	}
	return "\n" + dotted(p.text("race.record", "Their record: {{.Player}} **{{.Won}}–{{.Lost}}** {{.Opponent}}",
		"Player", names.name(r.Record.Starter), "Won", p.number(record.Won), "Lost", p.number(record.Lost), "Opponent", names.name(r.Record.Opponent)),
		when(record.Drawn > 0, p.plural("count.draws", record.Drawn, "{{.Count}} draw", "{{.Count}} draws")))
}

// AskCloseRace asks before a race is closed early.
func (p Printer) AskCloseRace(r race.Race, who play.Actor) string {
	if r.Record.Duel && (who.Player == r.Record.Starter || who.Player == r.Record.Opponent) {
		return p.text("ask.closeDuel", "**Close this duel now?** If the other player is done and ahead, they win; otherwise nobody does.")
	}
	return p.text("ask.closeRace", "**Close this now?** Every entry freezes as it stands, and only someone who has reached the goal can win.")
}

// RacesInTheWay numbers the open races for which a new one was refused.
func (p Printer) RacesInTheWay(races []race.Race) string {
	lines := make([]string, len(races))
	for i, r := range races {
		lines[i] = row(i+1, p.raceTitle(r), dotted(when(r.Record.Opponent != "", p.roster(r.Names, longestName).name(r.Record.Opponent)), p.Level(r.Deal.Difficulty), p.goal(r.Contest.Terms), channel(r.Post.Channel), p.closes(false, soon(r.Contest.ClosesAt))))
	}
	return Lines(lines...)
}

// RaceInMenu names a player's race among their open games, and describes it.
func (p Printer) RaceInMenu(r race.Race, player string, now time.Time) (label, description string) {
	label = p.raceName(r.Deal.Difficulty, r.Record, p.roster(r.Names, longestName).bare(race.Rival(r.Record, player)))
	// A menu cannot hold one of Discord's times.
	left := r.Contest.ClosesAt.Sub(now)
	closes := p.text("contest.minutesLeft", "{{.Minutes}} min left", "Minutes", p.number(int(left.Minutes())))
	if left >= 2*time.Hour {
		closes = p.text("contest.hoursLeft", "{{.Hours}} h left", "Hours", p.number(int(left.Hours())))
	}
	return label, dotted(p.goal(r.Contest.Terms), closes)
}

// CloseNumbered labels the button that closes one of the [Printer.RacesInTheWay].
func (p Printer) CloseNumbered(number int) string {
	return p.text("label.closeNumbered", "Close {{.Number}}", "Number", p.number(number))
}

// RaceStandings is a page of a race's standings, for one reader.
func (p Printer) RaceStandings(r race.Race) string {
	return Lines(dotted(bold("🏁 "+p.Say(AllStandings)), p.goal(r.Contest.Terms), p.page(r.Standings.Page, r.Standings.Pages)),
		standings(p, r.Standings, Member, p.roster(r.Names, listedName), p.entries(r.Contest.Terms, true)))
}

func (p Printer) raceGoal(terms contest.Terms) string {
	goal := p.text("race.goalWin", "**Win the game.**")
	if terms.FirstRun {
		goal = p.text("race.goalRun", "**Finish one run**, from King to Ace in one suit.")
	}
	ranking := p.fewerMoves()
	if terms.ByTime {
		ranking = p.text("race.byTime", "Your clock is running!")
	}
	return sentences(goal, ranking)
}
