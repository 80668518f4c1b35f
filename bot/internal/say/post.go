package say

import (
	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/storage"
)

// Post is the daily post, within room. Where long names leave too little of that,
// yesterday's rows and solvers go first, then the length of names other than today's,
// and only then the length of those. It never tells of what nobody did.
func (p Printer) Post(post daily.Post, room int) (text string) {
	for _, most := range []struct{ rows, solvers, others, today int }{
		{5, daily.NamedSolvers, longestName, longestName}, {3, 4, longestName, longestName}, {3, 2, longestName, longestName},
		{0, 1, longestName, longestName}, {0, 1, 12, longestName}, {0, 0, 12, longestName}, {0, 0, 12, 20}, {0, 0, 6, 12}, {0, 0, 4, 6},
	} {
		others := p.roster(post.Names, most.others)
		today := Lines(p.today(post, p.roster(post.Names, most.today)), p.puzzleSolvers(post))
		yesterday := Lines(p.yesterday(post, most.rows, others), p.solverGroups(post.Solved, most.solvers, others), p.placeStreak(post.Day.Streak))
		text = Lines(p.postHead(post), p.crowns(post.Crowned, others), when(today != "", "\n"+today), when(yesterday != "", "\n"+yesterday))
		if Length(text) <= room {
			break
		}
	}
	return text
}

func (p Printer) postHead(post daily.Post) string {
	return Lines("## ⭐ "+p.text("post.title", "Daily Spider {{.Number}}", "Number", p.number(post.Day.Number)),
		dotted(p.Level(post.Deal.Difficulty), p.graded(post.Deal.Grade), p.par(post.Deal.Par), when(post.Day.Terms.Scoring != storage.ByRuns, p.hints(post.Day.Terms.Hints)), p.closes(post.Closed, p.moment(post.Day.ClosesAt))),
		sentences(when(post.Record.Role != "", RoleMention(post.Day.Place, post.Record.Role)),
			when(!post.Closed && post.Day.Restored, p.restored()),
			when(!post.Closed && !post.Day.Restored, p.text("post.invitation", "The same cards for everyone here, and they can be won. Your first attempt ranks."))))
}

func (p Printer) today(post daily.Post, names roster) string {
	if post.Standings.Players == 0 {
		return ""
	}
	heading := bold(p.Period(calendar.Today))
	if post.Closed {
		heading = p.text("post.final", "**Final standings**")
	}
	return Lines(heading, rows(post.Standings, names, p.entries(post.Day.Terms, false)), p.others(post.Standings))
}

func (p Printer) others(b contest.Standings) string {
	more := b.Players - len(b.Rows)
	return when(more > 0, small(p.plural("post.more", more, "and {{.Count}} more", "and {{.Count}} more")))
}

func (p Printer) yesterday(post daily.Post, most int, names roster) string {
	var winners []string
	final := post.Final
	for _, r := range final.Rows {
		if r.Rank == 1 && r.Row.Won {
			winners = append(winners, names.name(r.Row.Player))
		}
	}
	verdict := when(most > 0 && final.Players > 0, bold(p.Period(calendar.Yesterday)))
	switch {
	case len(winners) > 1 && len(winners) == len(final.Rows) && final.Players > len(winners):
		verdict = p.text("post.bigTie", "**Yesterday**: 🏆 a tie for first place!") // It may go on past the rows at hand.
	case len(winners) > 1:
		verdict = p.text("post.winners", "**Yesterday**: 🏆 {{.Players}} share the win!", "Players", p.list(winners))
	case len(winners) == 1:
		verdict = p.text("post.winner", "**Yesterday**: 🏆 {{.Player}} is the winner!", "Player", winners[0])
	}
	final.Rows = final.Rows[:min(len(final.Rows), most)]
	return Lines(verdict, rows(final, names, p.entries(post.Yesterday.Terms, false)), when(most > 0, p.others(final)))
}

// solverGroups lists yesterday's solvers by their tries, and names that many of each group. With no names, it counts them.
func (p Printer) solverGroups(groups []storage.SolverGroup, most int, names roster) string {
	var lines, counts []string
	for _, g := range groups {
		var named []string
		for _, player := range g.Players[:min(len(g.Players), most)] {
			named = append(named, names.name(player))
		}
		more := g.Size - len(named)
		lines = append(lines, sentences(p.atTry(g.Tries), p.list(named), when(more > 0, "+"+p.number(more))))
		counts = append(counts, p.atTry(g.Tries)+" ×"+p.number(g.Size))
	}
	if most == 0 {
		lines = []string{dotted(counts...)}
	}
	return when(len(groups) > 0, Lines("🧩 "+p.text("post.yesterdaysPuzzle", "**Yesterday's puzzle**, by tries"), Lines(lines...)))
}

func (p Printer) placeStreak(days int) string {
	return when(days > 0, "🔥 "+p.plural("post.streak", days, "Server streak: {{.Count}} day in a row.", "Server streak: {{.Count}} days in a row."))
}

// PlayDaily labels the button of a daily post, which always opens the open day.
func (p Printer) PlayDaily(post daily.Post) string {
	if post.Closed {
		return p.text("label.playTodays", "Play today's")
	}
	return p.Say(Play)
}

// Announcement tells of a day's first win, or its new leader.
func (p Printer) Announcement(a daily.Announcement) string {
	n := a.Record
	number, name, score := p.number(a.Number), Name(n.Player, a.Names.Known[n.Player]), p.number(n.Score)
	switch {
	case n.Withdrawn:
		return p.text("notice.withdrawn", "An admin has removed the result of Daily {{.Number}} that was announced here.", "Number", number)
	case n.Player == "":
		return "🎉 " + p.text("notice.nameless", "Someone won Daily {{.Number}}.", "Number", number)
	case n.FirstWin:
		return "🎉 " + p.text("notice.firstWin", "{{.Player}} has the first win of Daily {{.Number}}, with **{{.Score}}**.",
			"Player", name, "Number", number, "Score", score)
	}
	return "🥇 " + p.text("notice.leader", "{{.Player}} takes the lead in Daily {{.Number}}, with **{{.Score}}**.",
		"Player", name, "Number", number, "Score", score)
}
