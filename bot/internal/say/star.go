package say

import (
	"fmt"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/race"
	"spiderbot/storage"
)

// Star is the Winning Deal display of a numbered deal, as seen from a place, or from
// direct messages if that is empty.
func (p Printer) Star(s play.Star, place string) string {
	return p.dealStar(s, place, p.roster(s.Names, listedName))
}

// ContestStar is [Printer.Star] for a game in a contest, with the top of its standings.
func (p Printer) ContestStar(g play.Game, top contest.Standings, known play.Names, place string) string {
	c, isRace, reader, title := contest.Of(g).Contest, g.Kind == race.Kind, Member, p.daily(g.Serial)
	if place == "" {
		reader = Stranger
	}
	if isRace {
		title = p.race()
	}
	board := p.text("star.elsewhere", "Its standings show only where it was dealt.")
	if g.Place == place {
		board = Lines(standings(p, top, reader, p.roster(known, listedName), p.entries(c.Terms, isRace)), p.dayScoring(c.Terms))
	}
	return Lines(dotted(bold("⭐ "+title), p.graded(g.Grade), p.par(g.Par), p.closes(!g.Locked(), soon(c.ClosesAt))), board)
}

func (p Printer) dealStar(s play.Star, place string, names roster) string {
	g := s.Game
	own := p.plural("star.noWin", s.Attempts, "Your play: {{.Count}} attempt, no win yet", "Your play: {{.Count}} attempts, no win yet")
	if len(s.Own) > 0 && s.Own[0].Won {
		own = p.plural("star.best", s.Attempts, "Your play: {{.Count}} attempt, best {{.Result}}", "Your play: {{.Count}} attempts, best {{.Result}}",
			"Result", p.result(s.Own[0]))
	}
	head := dotted(bold("⭐ "+p.Say(WinningDeal)+" "+dealNumber(g.Number)), p.Level(g.Difficulty), p.graded(g.Grade), p.par(g.Par))
	played, won := p.number(s.Played), p.number(s.Won)
	if place != "" {
		scores := Lines(p.text("star.topScores", "**Top scores here**"), standings(p, s.Scores, Member, names, p.best))
		if s.Scores.Players == 0 {
			scores = when(s.Won > 0, p.text("star.noFairWin", "Only a win that is neither relaxed nor assisted is listed here."))
		}
		return Lines(head, p.text("star.turnoutHere", "Played by {{.Played}} here, won by {{.Won}}.", "Played", played, "Won", won), own,
			scores,
			when(g.Place != place, small(p.text("star.begunElsewhere",
				"A game counts where it began, and this one began elsewhere. Replay it here to get on this board."))))
	}
	lines := []string{head, p.text("star.turnout", "Played by {{.Played}}, won by {{.Won}}.", "Played", played, "Won", won), own,
		p.text("star.ownGames", "**Your best games**"), when(len(s.Own) == 0, p.text("star.noneEnded", "None has ended yet."))}
	for i, r := range s.Own {
		lines = append(lines, fmt.Sprintf("**%d.** %s", i+1, p.result(r)))
	}
	return Lines(lines...)
}

func (p Printer) best(b storage.Best) (who, figures string) {
	return b.Player, dotted(bold(p.number(b.Score)), p.hints(b.Hints))
}

func (p Printer) result(r storage.Result) string {
	return dotted(bold(p.number(r.Score)), p.hints(r.Hints),
		when(!r.Won, p.text("mark.lost", "lost")), when(!r.Fair, p.text("mark.unfair", "relaxed or assisted")))
}
