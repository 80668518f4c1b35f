package say

import (
	"spiderbot/bot/play"
	"spiderbot/engine"
)

// The labels and notes of a race.
var (
	Join          = Phrase{"label.join", "Join"}
	Rematch       = Phrase{"label.rematch", "Rematch"}
	Decline       = Phrase{"label.decline", "Decline"}
	Refresh       = Phrase{"label.refresh", "Refresh"}
	CloseRace     = Phrase{"label.closeRace", "Close"}
	ReallyClose   = Phrase{"label.reallyClose", "Yes, close it"}
	KeepOpen      = Phrase{"label.keepOpen", "Keep it open"}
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
	AboutBy            = Phrase{"about.by", "How those who get there rank (default: by time)"}
	AboutRaceHints     = Phrase{"about.raceHints", "How many hints each player may use (default: 3)"}
	AboutOpponent      = Phrase{"about.opponent", "Challenge one person to a duel"}
)

// Race is a race's message. It shows no card.
func (p Printer) Race(r play.Race) string {
	return p.fit(r.Names, LongestMessage, func(names roster) string {
		return Lines(p.raceHead(r, names), p.raceState(r, names), p.racers(r, names), p.others(r.Standings), p.rivalry(r, names),
			when(!r.Live && !r.Closed, small(p.text("race.notLive", "I cannot always update this by myself here. Refresh shows the latest."))))
	})
}

func (p Printer) raceTitle(r play.Race) string {
	if r.Duel {
		return "⚔️ " + p.text("race.duelTitle", "Spider duel")
	}
	return "🏁 " + p.text("race.title", "Spider race")
}

func (p Printer) raceHead(r play.Race, names roster) string {
	return Lines("## "+p.raceTitle(r), dotted(p.Level(r.Difficulty), p.goal(r.Terms), p.hints(r.Terms.Hints), p.closes(r.Closed, soon(r.Closes))),
		when(!r.Duel && r.Starter != "", small(p.text("race.startedBy", "Started by {{.Player}}", "Player", names.name(r.Starter)))))
}

func (p Printer) goal(terms play.Terms) string {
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

// Awaited reports whether a duel is still waiting for its opponent.
func Awaited(r play.Race) bool {
	for _, row := range r.Standings.Rows {
		if row.Row.Player == r.Opponent {
			return false
		}
	}
	return r.Opponent != "" && !r.Closed
}

func (p Printer) raceState(r play.Race, names roster) string {
	starter, opponent, rows := names.name(r.Starter), names.name(r.Opponent), r.Standings.Rows
	switch {
	case Awaited(r):
		return p.text("race.challenge", "{{.Player}} challenges {{.Opponent}}! Each of you gets the same cards, and your clock starts when you join.",
			"Player", starter, "Opponent", Mention(r.Opponent))
	case !r.Closed && r.Duel:
		return p.text("race.versus", "{{.Player}} against {{.Opponent}}. It ends when both are done.", "Player", starter, "Opponent", opponent)
	case !r.Closed:
		return p.text("race.invitation", "Everyone gets the same cards, and they can be won. You have one attempt, and your clock starts when you join.")
	case !r.Decided || len(rows) == 0:
		return p.noWinner(r)
	case len(rows) > 1 && rows[1].Place == 1:
		return "🏆 " + p.text("race.tie", "**A tie for first place!**")
	}
	return "🏆 " + p.text("race.winner", "**{{.Player}} wins!**", "Player", names.name(rows[0].Row.Player))
}

// noWinner says why a race that has closed crowns nobody.
func (p Printer) noWinner(r play.Race) string {
	rows := r.Standings.Rows
	switch {
	case r.End == play.Declined:
		return p.text("race.declined", "The challenge was declined.")
	case r.End == play.CutShort:
		return p.text("race.cutShort", "My data was restored from a backup, which ended this with no winner.")
	case r.Duel && r.End == play.CalledOff:
		return p.text("race.calledOff", "The duel was called off.")
	case r.Entrants == 0:
		return p.text("race.nobody", "Nobody joined.")
	case r.Entrants == 1 && len(rows) == 1:
		return p.text("race.alone", "Nobody else joined, so there is no winner.")
	case r.Entrants != r.Standings.Players: // An entry has been removed.
	case r.End == play.CalledOff && !rows[0].Row.Won:
		return p.text("race.closedEarly", "It was closed before anyone reached the goal, so there is no winner.")
	case rows[0].Row.Merit == 0:
		return p.text("race.noProgress", "Nobody turned up a card, so there is no winner.")
	}
	return p.text("race.noWinner", "There is no winner.")
}

// racers lists everyone's progress, and at the close the podium.
func (p Printer) racers(r play.Race, names roster) string {
	var lines []string
	for _, placed := range r.Standings.Rows {
		who, figures := p.entries(r.Terms, true)(placed.Row)
		if r.Decided && placed.Place <= len(medals) && placed.Row.Merit > 0 && (r.End == "" || placed.Row.Won) {
			lines = append(lines, medals[placed.Place-1]+" "+dotted(names.name(who), figures))
		} else {
			lines = append(lines, row(placed.Place, names.name(who), figures))
		}
	}
	return when(len(lines) > 0, "\n"+Lines(lines...))
}

// racer gives the figures of a race's entry.
func (p Printer) racer(terms play.Terms, e play.Entry) string {
	switch {
	case e.Won && terms.ByTime:
		return dotted("🏁 "+bold(clock(e.PlayedFor)), p.moves(e.Moves), p.hints(e.Hints))
	case e.Won:
		return dotted("🏁 "+bold(p.score(e.Score)), p.hints(e.Hints), clock(e.PlayedFor))
	}
	return dotted(when(!terms.FirstRun, p.runsOf(e)), p.turned(e), when(e.Done, p.text("race.stopped", "stopped")))
}

func (p Printer) rivalry(r play.Race, names roster) string {
	record := r.Rivalry
	if !r.Duel || r.Starter == "" || r.Opponent == "" || record.Won+record.Lost+record.Drawn == 0 {
		return ""
	}
	return "\n" + dotted(p.text("race.record", "Their record: {{.Player}} **{{.Won}}–{{.Lost}}** {{.Opponent}}",
		"Player", names.name(r.Starter), "Won", p.number(record.Won), "Lost", p.number(record.Lost), "Opponent", names.name(r.Opponent)),
		when(record.Drawn > 0, p.plural("count.draws", record.Drawn, "{{.Count}} draw", "{{.Count}} draws")))
}

// AskCloseRace asks before a race is closed early.
func (p Printer) AskCloseRace(r play.Race, who play.Actor) string {
	if r.Duel && (who.Player == r.Starter || who.Player == r.Opponent) {
		return p.text("ask.closeDuel", "**Close this duel now?** If the other player is done and ahead, they win. Otherwise nobody does.")
	}
	return p.text("ask.closeRace", "**Close this now?** Every entry freezes as it stands, and only someone who has reached the goal can win.")
}

// RacesInTheWay numbers the open races for which a new one was refused.
func (p Printer) RacesInTheWay(races []play.Race) string {
	lines := make([]string, len(races))
	for i, r := range races {
		lines[i] = row(i+1, p.raceTitle(r), dotted(when(r.Opponent != "", p.roster(r.Names, longestName).name(r.Opponent)), p.Level(r.Difficulty), channel(r.Channel), p.closes(false, soon(r.Closes))))
	}
	return Lines(lines...)
}

// CloseNumbered labels the button that closes one of the [Printer.RacesInTheWay].
func (p Printer) CloseNumbered(number int) string {
	return p.text("label.closeNumbered", "Close {{.Number}}", "Number", p.number(number))
}

// RaceStandings is a page of a race's standings, for one reader.
func (p Printer) RaceStandings(r play.Race) string {
	return p.fit(r.Names, LongestMessage, func(names roster) string {
		return Lines(dotted(bold("🏁 "+p.Say(AllStandings)), p.goal(r.Terms), p.page(r.Standings.Page, r.Standings.Pages)),
			standings(p, r.Standings, Member, names, p.entries(r.Terms, true)))
	})
}

// raceNote tells a racer their goal before their first move, and that they have
// reached it afterwards.
func (p Printer) raceNote(g play.Game) string {
	switch {
	case !g.Race || g.Entry.Removed:
		return ""
	case g.Entry.Won:
		reached := p.text("race.reached", "**You reached the goal** in {{.Time}}, and stand **{{.Place}}** of {{.Players}}.",
			"Time", clock(g.Entry.PlayedFor), "Place", p.ordinal(g.Ending.Place), "Players", p.number(g.Ending.Players))
		return sentences(reached, when(g.Runs < engine.RunsToWin && g.Status == play.Playing, p.text("race.playOn", "Play on if you like.")))
	case g.Revision > 0 || !g.Ranked:
		return ""
	}
	return sentences(p.raceGoal(g.Terms), p.text("race.closes", "The race closes {{.When}}.", "When", soon(g.Closes)))
}

func (p Printer) raceGoal(terms play.Terms) string {
	goal := p.text("race.goalWin", "**Win the game.**")
	if terms.FirstRun {
		goal = p.text("race.goalRun", "**Finish one run**, from King to Ace in one suit.")
	}
	ranking := p.text("race.byScore", "Fewer moves rank higher.")
	if terms.ByTime {
		ranking = p.text("race.byTime", "Your clock is running!")
	}
	return sentences(goal, ranking)
}
