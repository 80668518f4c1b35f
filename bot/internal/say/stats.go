package say

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/play"
)

// Texts around the statistics.
var (
	StatsTitle = Phrase{"stats.title", "Spider statistics"}
	StatsAlt   = Phrase{"stats.alt", "A card with the statistics in this message, and a chart of recent scores at each difficulty."}
	AskReset   = Phrase{"ask.reset", "**Reset your statistics?** Your counts, records and streaks, the daily streak too, go back to zero for good. " +
		"Your games and your places on leaderboards stay."}
	WasReset = Phrase{"stats.wasReset", "Your statistics have been reset."}
)

// Stats gives a player's figures as text.
func (p Printer) Stats(player discord.User, s play.Stats) string {
	lines := []string{p.text("stats.heading", "**📊 Statistics** of {{.Player}}", "Player", Name(player.ID, player.Name))}
	for _, l := range s.Levels {
		lines = append(lines, bold(p.Level(l.Difficulty))+": "+p.levelStats(l))
	}
	lines = append(lines, when(s.Races.Entered+s.Races.Won > 0, p.text("stats.races", "**Races**: entered {{.Entered}} · won {{.Won}}",
		"Entered", p.number(s.Races.Entered), "Won", p.number(s.Races.Won))))
	return Lines(append(lines, p.puzzleStats(s.Puzzles), p.plural("stats.dailyStreak", s.Streak,
		"**Daily streak**: {{.Count}} day (best {{.Best}})", "**Daily streak**: {{.Count}} days (best {{.Best}})", "Best", p.number(s.BestStreak)))...)
}

func (p Printer) levelStats(l play.Level) string {
	if l.Played() == 0 && l.FewestMoves == 0 {
		return p.text("stats.noGames", "no games yet")
	}
	rate, streak := p.text("stats.noRate", "win rate none"), p.text("stats.noStreak", "current streak none")
	if decided := l.Won + l.Lost + l.Unfinished; decided > 0 {
		rate = p.text("stats.rate", "win rate {{.Percent}}%", "Percent", p.number((100*l.Won+decided/2)/decided))
	}
	switch {
	case l.Streak > 0:
		streak = p.text("stats.winningStreak", "current streak {{.Number}} won", "Number", p.number(l.Streak))
	case l.Streak < 0:
		streak = p.text("stats.losingStreak", "current streak {{.Number}} lost", "Number", p.number(-l.Streak))
	}
	return Lines(
		dotted(p.text("stats.counts", "played {{.Played}} · won {{.Won}} · lost {{.Lost}}",
			"Played", p.number(l.Played()), "Won", p.number(l.Won), "Lost", p.number(l.Lost)),
			when(l.Unfinished > 0, p.text("stats.unfinished", "unfinished {{.Number}}", "Number", p.number(l.Unfinished))), rate,
			p.text("stats.assisted", "assisted wins {{.Number}}", "Number", p.number(l.AssistedWins))),
		when(l.FewestMoves > 0, p.text("stats.records", "high score {{.Score}} · fewest moves {{.Moves}}", "Score", p.number(l.HighScore), "Moves", p.number(l.FewestMoves))),
		dotted(streak, p.text("stats.longest", "longest winning {{.Winning}} · longest losing {{.Losing}}",
			"Winning", p.number(l.LongestWinning), "Losing", p.number(l.LongestLosing))))
}
