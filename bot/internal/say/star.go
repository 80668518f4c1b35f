package say

import (
	"fmt"

	"spiderbot/bot/play"
)

// Star is the Winning Deal display, as seen from a place, or from direct
// messages if that is empty.
func (p Printer) Star(s play.Star, server string) string {
	return p.fit(s.Names, noteRoom, func(names roster) string {
		if s.Game.Number == 0 {
			return p.contestStar(s, server, names)
		}
		return p.dealStar(s, server, names)
	})
}

func (p Printer) contestStar(s play.Star, server string, names roster) string {
	g, reader := s.Game, Member
	if server == "" {
		reader = Stranger
	}
	board := p.text("star.elsewhere", "Its standings show only where it was dealt.")
	if g.Server == server {
		board = Lines(standings(p, s.Standings, reader, names, p.entries(g.Terms, g.Race)), when(!g.Race, p.dayScoring(g.Terms)))
	}
	title := p.daily(g.Daily)
	if g.Race {
		title = p.race()
	}
	return Lines(dotted(bold("⭐ "+title), p.par(g.Par), p.closes(!g.Locked, soon(g.Closes))), board)
}

func (p Printer) dealStar(s play.Star, server string, names roster) string {
	g := s.Game
	own := p.plural("star.noWin", s.Attempts, "Your play: {{.Count}} attempt, no win yet", "Your play: {{.Count}} attempts, no win yet")
	if len(s.Own) > 0 && s.Own[0].Won {
		own = p.plural("star.best", s.Attempts, "Your play: {{.Count}} attempt, best {{.Result}}", "Your play: {{.Count}} attempts, best {{.Result}}",
			"Result", p.result(s.Own[0]))
	}
	head := dotted(bold("⭐ "+p.Say(WinningDeal)+" "+dealNumber(g.Number)), p.Level(g.Difficulty), p.par(g.Par))
	played, won := p.number(s.Played), p.number(s.Won)
	if server != "" {
		return Lines(head, p.text("star.turnoutHere", "Played by {{.Played}} here, won by {{.Won}}.", "Played", played, "Won", won), own,
			p.text("star.topScores", "**Top scores here**"), standings(p, s.Scores, Member, names, p.best),
			when(g.Server != server, small(p.text("star.begunElsewhere",
				"A game counts where it began, and this one began elsewhere. Replay it here to get on this board."))))
	}
	lines := []string{head, p.text("star.turnout", "Played by {{.Played}}, won by {{.Won}}.", "Played", played, "Won", won), own,
		p.text("star.ownGames", "**Your best games**"), when(len(s.Own) == 0, p.text("star.noneEnded", "None has ended yet."))}
	for i, r := range s.Own {
		lines = append(lines, fmt.Sprintf("**%d.** %s", i+1, p.result(r)))
	}
	return Lines(lines...)
}

func (p Printer) best(b play.Best) (who, figures string) {
	return b.Player, dotted(bold(p.number(b.Score)), p.hints(b.Hints), p.moves(b.Moves), clock(b.PlayedFor))
}

func (p Printer) result(r play.Result) string {
	return dotted(bold(p.number(r.Score)), p.hints(r.Hints), p.moves(r.Moves), clock(r.PlayedFor),
		when(!r.Won, p.text("mark.lost", "lost")), when(!r.Fair, p.text("mark.unfair", "relaxed or assisted")))
}
