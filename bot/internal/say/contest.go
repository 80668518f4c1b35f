package say

import (
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/race"
	"spiderbot/engine"
	"spiderbot/storage"
)

// gameName is [Printer.Deal], with whom a race is against.
func (p Printer) gameName(g play.Game) string {
	d := race.Of(g)
	if d.Record.Contest == 0 {
		return p.Deal(g.Deal)
	}
	return p.raceName(g.Difficulty, d.Record, p.roster(d.Names, listedName).name(d.Rival))
}

func (p Printer) raceName(d engine.Difficulty, record storage.Race, rival string) string {
	if record.Weekly {
		return p.Level(d) + " ⭐ " + p.weeklyRace()
	}
	if record.Duel {
		return p.Level(d) + " ⭐ " + p.text("deal.duelWith", "Duel with {{.Player}}", "Player", rival)
	}
	return p.Level(d) + " ⭐ " + p.text("deal.raceBy", "Race by {{.Player}}", "Player", rival)
}

// GameCaption is [Printer.Caption] for a game, which tells a duel from a race.
func (p Printer) GameCaption(g play.Game) string {
	if race.Of(g).Record.Duel {
		return dotted(p.text("deal.duel", "Duel"), p.Level(g.Difficulty))
	}
	return p.Caption(g.Deal)
}

// Terms gives a contest's close, and a race's goal. It is empty for any other game.
func (p Printer) Terms(g play.Game) string {
	d := contest.Of(g)
	return when(d.Contest.ID != 0, dotted(when(g.Kind == race.Kind, p.goal(d.Contest.Terms)), p.closes(d.Closed, soon(d.Contest.ClosesAt))))
}

// SmallPrint ends a board's text with its terms, and whom a race is against. A phone shows only the text's end.
func (p Printer) SmallPrint(g play.Game) string {
	return small(dotted(when(g.Kind == race.Kind, p.gameName(g)), p.Terms(g)))
}

// standing tells an entrant that their contest has closed or, in a race, how they stand once they are done.
func (p Printer) standing(g play.Game) string {
	d := contest.Of(g)
	switch {
	case d.Entry.Game == 0 || d.Entry.Removed:
		return ""
	case d.Closed: // A finished game's ending has the comparison.
		return sentences(p.finalPlace(g), when(g.Status == play.Playing, p.compared(g)))
	case g.Kind != race.Kind:
		return ""
	}
	return sentences(p.reached(g), p.lead(race.Of(g).Lead, p.roster(race.Of(g).Names, listedName)))
}

// finalPlace says that a game's contest has closed, and where its entry came.
func (p Printer) finalPlace(g play.Game) string {
	d, closed := contest.Of(g), p.text("contest.raceClosed", "**The race has closed.**")
	switch {
	case g.Kind == daily.Kind:
		closed = p.text("contest.dailyClosed", "**This daily has closed.**")
	case race.Of(g).Record.Duel:
		closed = p.text("contest.duelClosed", "**The duel is over.**")
	}
	return sentences(closed, when(d.Rank > 0 && d.Players > 1,
		p.text("contest.came", "You came **{{.Rank}}** of {{.Players}}.", "Rank", p.ordinal(d.Rank), "Players", p.number(d.Players))))
}

// reached tells a racer that they have reached the goal, if they have.
func (p Printer) reached(g play.Game) string {
	d := contest.Of(g)
	if !d.Entry.Won {
		return ""
	}
	reached := p.text("race.reachedScore", "**You reached the goal** with a score of {{.Score}}, and stand **{{.Rank}}** of {{.Players}}.",
		"Score", p.number(d.Entry.Score), "Rank", p.ordinal(d.Rank), "Players", p.number(d.Players))
	if d.Contest.Terms.ByTime {
		reached = p.text("race.reached", "**You reached the goal** in {{.Time}}, and stand **{{.Rank}}** of {{.Players}}.",
			"Time", clock(d.Entry.PlayedFor), "Rank", p.ordinal(d.Rank), "Players", p.number(d.Players))
	}
	return sentences(reached, when(g.Status == play.Playing, p.text("race.playOn", "Play on if you like.")))
}

// lead says who is ahead in a race of which every entrant is done.
func (p Printer) lead(l race.Lead, names roster) string {
	switch {
	case !l.AllDone:
		return ""
	case l.Player == "":
		return p.text("race.allDoneTie", "Everyone who has joined is done, and the lead is shared.")
	}
	return p.text("race.allDone", "Everyone who has joined is done, and **{{.Player}}** leads.", "Player", names.name(l.Player))
}

// ModeBanner is what the player of a contest or a shared table must see just now, for
// the foot of the picture. It holds no name, since the picture cannot draw every script.
func (p Printer) ModeBanner(g play.Game) string {
	switch d := contest.Of(g); {
	case d.Entry.Game == 0 || d.Entry.Removed:
		return p.motionBanner(g)
	case d.Closed:
		return p.finalPlace(g)
	case g.Kind != race.Kind:
	case g.Ranked && g.Revision == 0:
		return p.raceGoal(d.Contest.Terms)
	case d.Entry.Moves == g.Moves && g.Last.Completed != 0:
		return p.reached(g)
	}
	return ""
}
