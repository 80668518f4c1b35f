package say

import (
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/modes"
)

// Texts around the statistics.
var (
	StatsTitle = Phrase{"stats.title", "Spider statistics"}
	AskReset   = Phrase{"ask.reset", "**Reset your statistics?** Your counts, records and streaks, the daily streak too, go back to zero for good; " +
		"your games and your places on leaderboards stay."}
	WasReset = Phrase{"stats.wasReset", "Your statistics have been reset."}

	RecentGames = Phrase{"label.recentGames", "Recent games"}
	PickReview  = Phrase{"label.pickReview", "Review a game"}
)

// StatsHead heads a player's statistics, with the figures that their picture leaves out.
func (p Printer) StatsHead(player, name string, s modes.Stats) string {
	return Lines(p.text("stats.heading", "**📊 Statistics** of {{.Player}}", "Player", Name(player, name)),
		when(s.Races.Entered+s.Races.Won > 0, p.text("stats.races", "**Races**: entered {{.Entered}} · won {{.Won}}",
			"Entered", p.number(s.Races.Entered), "Won", p.number(s.Races.Won))), p.trophies(s.Trophies))
}

// StatsFigures gives the figures of that picture as text.
func (p Printer) StatsFigures(s modes.Stats) string {
	lines := []string{p.puzzleStats(s.Puzzles)}
	for _, l := range s.Levels {
		lines = append(lines, p.text("stats.level", "**{{.Level}}**: {{.Figures}}", "Level", p.Level(l.Totals.Difficulty), "Figures", p.levelStats(l)))
	}
	return Lines(append(lines, p.plural("stats.dailyStreak", s.Streak.Days,
		"**Daily streak**: {{.Count}} day (best {{.Best}})", "**Daily streak**: {{.Count}} days (best {{.Best}})", "Best", p.number(s.Streak.Best)))...)
}

func (p Printer) levelStats(l play.Level) string {
	if l.Played() == 0 && l.Totals.FewestMoves == 0 {
		return p.text("stats.noGames", "no games yet")
	}
	rate, streak := p.text("stats.noRate", "win rate none"), p.text("stats.noStreak", "current streak none")
	if decided := l.Totals.Won + l.Totals.Lost + l.Unfinished; decided > 0 {
		rate = p.text("stats.rate", "win rate {{.Percent}}%", "Percent", p.number((100*l.Totals.Won+decided/2)/decided))
	}
	switch {
	case l.Totals.Streak > 0:
		streak = p.text("stats.winningStreak", "current streak {{.Number}} won", "Number", p.number(l.Totals.Streak))
	case l.Totals.Streak < 0:
		streak = p.text("stats.losingStreak", "current streak {{.Number}} lost", "Number", p.number(-l.Totals.Streak))
	}
	average, scored := l.AverageScore()
	return Lines(
		dotted(p.text("stats.counts", "played {{.Played}} · won {{.Won}} · lost {{.Lost}}",
			"Played", p.number(l.Played()), "Won", p.number(l.Totals.Won), "Lost", p.number(l.Totals.Lost)),
			when(l.Unfinished > 0, p.text("stats.unfinished", "unfinished {{.Number}}", "Number", p.number(l.Unfinished))), rate,
			p.text("stats.assisted", "assisted wins {{.Number}}", "Number", p.number(l.Totals.AssistedWins))),
		when(l.Totals.FewestMoves > 0, p.text("stats.records", "high score {{.Score}} · fewest moves {{.Moves}}", "Score", p.number(l.Totals.HighScore), "Moves", p.number(l.Totals.FewestMoves))),
		dotted(when(scored, p.text("stats.average", "average score {{.Score}}", "Score", p.number(average))),
			when(l.Totals.BestTime > 0, p.text("stats.bestTime", "best time {{.Time}}", "Time", clock(l.Totals.BestTime))),
			when(l.Totals.Won > 0, p.text("stats.hintless", "wins without hints {{.Number}}", "Number", p.number(l.Totals.HintlessWins)))),
		dotted(streak, p.text("stats.longest", "longest winning {{.Winning}} · longest losing {{.Losing}}",
			"Winning", p.number(l.Totals.LongestWinning), "Losing", p.number(l.Totals.LongestLosing))),
		p.accuracies(l.Accuracies))
}

// accuracies gives the last few of a trend.
func (p Printer) accuracies(all []int) string {
	var each []string
	for _, percent := range all[max(len(all)-5, 0):] {
		each = append(each, p.percent(percent))
	}
	return when(len(each) > 0, p.text("stats.accuracy", "accuracy {{.Trend}}", "Trend", join(" → ", each)))
}

// Recent lists a player's latest finished games.
func (p Printer) Recent(games []play.Summary) string {
	lines := []string{bold("📊 " + p.Say(RecentGames)), when(len(games) == 0, p.text("recent.none", "You have finished no game yet."))}
	for i, g := range games {
		outcome := p.wonWith(contest.Entry{Score: g.Score})
		if g.Status != play.Won {
			outcome = p.runsOf(contest.Entry{Runs: g.Runs})
		}
		lines = append(lines, row(i+1, p.Deal(g.Deal), outcome))
	}
	return Lines(lines...)
}

// RecentOption names, in a menu, the game at that index of the list.
func (p Printer) RecentOption(index int, g play.Summary) (label, description string) {
	return dotted(p.number(index+1), p.Deal(g.Deal)), dotted(p.moves(g.Moves), p.hints(g.Hints), clock(g.PlayedFor))
}
