package say

import (
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
)

// WatchWinner labels the way to the game that won a contest.
var WatchWinner = Phrase{"label.watchWinner", "Watch the winner"}

// AskWatchWinner asks before the game that won a contest of that kind is shown.
func (p Printer) AskWatchWinner(kind play.Kind) string {
	cost := p.text("cost.watched", "You are then **assisted** on this deal for good, and a win on it sets no record.")
	if kind == daily.Kind {
		cost = p.assistCost(kind)
	}
	return sentences(p.text("ask.watchWinner", "**Watch the winner's game?**"), cost)
}

// compared sets a result beside the others of its contest, once that has closed.
func (p Printer) compared(g play.Game) string {
	d := contest.Of(g)
	// An entry holds the score at the goal or at the close. Only a whole game that was won since has a better one to compare.
	score, firstRun := g.Score, d.Contest.Terms.FirstRun
	if d.Entry.Listed && (firstRun || g.Status != play.Won) {
		score = d.Entry.Score
	}
	var beside string
	switch {
	case !d.Best.Won || d.Rank == 1 || firstRun && !d.Entry.Listed:
	case !d.Contest.Terms.ByTime && score == d.Best.Score:
		beside = p.text("compare.level", "Your **{{.Score}}** is level with the winner.", "Score", p.number(score))
	case !d.Contest.Terms.ByTime:
		beside = p.text("compare.score", "The winner scored **{{.Best}}**, and you {{.Score}}.", "Best", p.number(d.Best.Score), "Score", p.number(score))
	case d.Entry.Won:
		beside = p.text("compare.time", "The winner took **{{.Best}}**, and you {{.Time}}.", "Best", clock(d.Best.PlayedFor), "Time", clock(d.Entry.PlayedFor))
	}
	return sentences(when(d.WouldRank > 0, p.text("compare.wouldRank", "On the day, that would have come **{{.Rank}}** of {{.Players}}.",
		"Rank", p.ordinal(d.WouldRank), "Players", p.number(d.Players+1))), beside)
}
