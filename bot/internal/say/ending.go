package say

import (
	"cmp"
	"strings"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/engine"
)

// Ending tells how a finished game ended.
func (p Printer) Ending(g play.Game) string {
	switch g.Status {
	case play.Won:
		e, standing := g.Ending, contest.Of(g)
		filled := standing.Closed && g.Kind == daily.Kind && !standing.Entry.Won && !g.Assisted && !e.Repeat
		return Lines("## 🎉 "+p.text("ending.won", "You won!"), p.figures(g), sentences(
			p.placeToday(g),
			cmp.Or(p.trophyEarned(e.Trophy), when(filled, p.text("ending.square", "Its square in your calendar is filled."))),
			p.compared(g),
			when(e.HighScore, p.text("ending.highScore", "That is your new high score!")),
			when(e.Streak > 1, p.plural("ending.streak", e.Streak, "{{.Count}} win in a row.", "{{.Count}} wins in a row.")),
			when(e.Repeat, p.text("ending.repeat", "You had won this deal before, so your counts stay as they are.")),
			when(g.Assisted || g.Relaxed, p.text("ending.noRecord", "A relaxed or assisted game sets no record."))))
	case play.Lost:
		return sentences(p.text("ending.lost", "**Game over**, with {{.Runs}} of 8 runs.", "Runs", p.number(g.Runs)), p.placeToday(g), p.compared(g))
	default:
		return p.text("ending.dropped", "This game was put away before anything was played, so it is no loss.")
	}
}

// placeToday is where a finished attempt stands in a daily that is still open.
func (p Printer) placeToday(g play.Game) string {
	d := contest.Of(g)
	return when(g.Kind == daily.Kind && !d.Closed && d.Rank > 0,
		p.text("ending.placeToday", "You are **{{.Rank}}** of {{.Players}} today.", "Rank", p.ordinal(d.Rank), "Players", p.number(d.Players)))
}

// figures are those of a finished game that its board's first line leaves out.
func (p Printer) figures(g play.Game) string {
	return dotted(when(g.Par > 0 && g.Status == play.Won, p.againstPar(g.Moves, g.Par)), p.hints(g.Hints), p.plural("count.undos", g.Undos, "{{.Count}} undo", "{{.Count}} undos"), clock(g.PlayedFor))
}

func (p Printer) againstPar(moves, par int) string {
	switch {
	case moves < par:
		return p.text("par.under", "{{.Moves}} under par {{.Par}}", "Moves", p.number(par-moves), "Par", p.number(par))
	case moves > par:
		return p.text("par.over", "{{.Moves}} over par {{.Par}}", "Moves", p.number(moves-par), "Par", p.number(par))
	}
	return p.text("par.exactly", "exactly par {{.Par}}", "Par", p.number(par))
}

// Shared is a finished game's public result. It shows no card and no move.
func (p Printer) Shared(who play.Actor, g play.Game) string {
	name := Name(who.Player, who.Name)
	head := p.text("shared.played", "{{.Player}} played **{{.Deal}}**", "Player", name, "Deal", p.Deal(g.Deal))
	switch {
	case g.Status != play.Won:
	case g.Kind == daily.Kind && contest.Of(g).Late:
		head = p.text("shared.wonLater", "{{.Player}} won **{{.Deal}}** after it had closed", "Player", name, "Deal", p.Deal(g.Deal))
	default:
		head = p.text("shared.won", "{{.Player}} won **{{.Deal}}**", "Player", name, "Deal", p.Deal(g.Deal))
	}
	return Lines("🃏 "+head, when(g.Kind == daily.Kind, p.cardBar(g)),
		runBar(g.Runs)+" "+dotted(bold(p.score(g.Score)), when(g.Par > 0 && g.Status != play.Won, p.par(g.Par)), p.marks(g)),
		dotted(p.moves(g.Moves), p.figures(g)))
}

// cardBar shows the cards that a game has turned up, in as many squares as runBar has.
// The first card fills a square, and only the last card fills them all.
func (p Printer) cardBar(g play.Game) string {
	_, hidden := g.View.Count()
	turned, filled := contest.HiddenCards-hidden, 0
	if turned > 0 {
		filled = 1 + (engine.RunsToWin-1)*turned/contest.HiddenCards
	}
	e := contest.Of(g).Entry
	return strings.Repeat("🟦", filled) + strings.Repeat("⬜", engine.RunsToWin-filled) + " " +
		dotted(p.turned(contest.Entry{Turned: turned}), when(e.Listed, p.points(int64(e.Points))))
}

func runBar(runs int) string {
	return strings.Repeat("🟩", runs) + strings.Repeat("⬜", engine.RunsToWin-runs)
}

// SharedIn tells where a result has been posted.
func (p Printer) SharedIn(channelID string) string {
	return p.text("shared.in", "Your result is posted in {{.Channel}}.", "Channel", channel(channelID))
}

// Film heads an animation.
func (p Printer) Film(f play.Film) string {
	return p.text("film.heading", "**{{.Deal}}**, move by move. If it stands still, tap it.", "Deal", p.Deal(f.Deal))
}

// FilmAlt is an animation's alt text. first describes its first table.
func (p Printer) FilmAlt(f play.Film, first string) string {
	return p.plural("film.alt", len(f.Frames)-1, "An animation of {{.Count}} step. It starts from: {{.Table}}",
		"An animation of {{.Count}} steps. It starts from: {{.Table}}", "Table", first)
}

// FilmRefused stands in for an animation that Discord would not take.
var FilmRefused = Phrase{"film.refused", "Discord would not take the animation here. I may lack the Attach Files permission."}
