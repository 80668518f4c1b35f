package say

import (
	"fmt"

	"spiderbot/bot/play"
	"spiderbot/engine"
)

// Ending tells how a finished game ended.
func Ending(g play.Game) string {
	replayNote := when(g.Locked, "The next daily opens "+soon(g.Closes)+". You can replay this one, unranked.")
	switch g.Status {
	case play.Won:
		e := g.Ending
		return Lines("## 🎉 You won!", figures(g), sentences(
			when(e.Place > 0, fmt.Sprintf("You are **%s** of %d today.", ordinal(e.Place), e.Players)),
			when(e.HighScore, "That is your new high score!"),
			when(e.Streak > 1, fmt.Sprintf("%d wins in a row.", e.Streak)),
			when(e.Repeat, "You had won this deal before, so your counts stay as they are."),
			when(g.Assisted || g.Relaxed, "A relaxed or assisted game sets no record.")), replayNote)
	case play.Lost:
		return Lines(fmt.Sprintf("**Game over**, with %d of %d runs.", g.Runs, engine.RunsToWin), replayNote)
	default:
		return "This game was put away before anything was played, so it is no loss."
	}
}

func figures(g play.Game) string {
	moves := count(g.Moves, "move")
	if g.Par > 0 && g.Status == play.Won {
		moves += " (" + againstPar(g.Moves, g.Par) + ")"
	}
	return dotted(moves, count(g.Hints, "hint"), count(g.Undos, "undo"), clock(g.PlayedFor))
}

func againstPar(moves, par int) string {
	switch {
	case moves < par:
		return fmt.Sprintf("%d under par %d", par-moves, par)
	case moves > par:
		return fmt.Sprintf("%d over par %d", moves-par, par)
	}
	return fmt.Sprintf("exactly par %d", par)
}

func ordinal(n int) string {
	if n%100/10 == 1 || n%10 == 0 || n%10 > 3 {
		return fmt.Sprintf("%dth", n)
	}
	return fmt.Sprintf("%d%s", n, [...]string{"st", "nd", "rd"}[n%10-1])
}

// Shared is a finished game's public result. It shows no card and no move.
func Shared(id string, g play.Game) string {
	did := " played "
	if g.Status == play.Won {
		did = " won "
	}
	var runs string
	for i := range engine.RunsToWin {
		runs += when(i < g.Runs, "🟩") + when(i >= g.Runs, "⬜")
	}
	return Lines("🃏 "+player(id)+did+"**"+Deal(g.Deal)+"**",
		runs+" "+dotted(fmt.Sprintf("**Score %d**", g.Score), when(g.Par > 0 && g.Status != play.Won, fmt.Sprintf("par %d", g.Par)),
			when(g.Unranked, "unranked"), when(g.Relaxed, "relaxed"), when(g.Assisted, "assisted")),
		figures(g))
}

// Film heads an animation.
func Film(f play.Film) string {
	return fmt.Sprintf("**%s**, move by move. If it stands still, tap it.", Deal(f.Deal))
}

// FilmAlt is an animation's alt text. first describes its first table.
func FilmAlt(f play.Film, first string) string {
	return fmt.Sprintf("An animation of %s. It starts from: %s", count(len(f.Frames)-1, "step"), first)
}

// FilmRefused stands in for an animation that Discord would not take.
const FilmRefused = "Discord would not take the animation here. I may lack the Attach Files permission."
