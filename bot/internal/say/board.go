package say

import (
	"fmt"
	"strings"

	"spiderbot/bot/play"
	"spiderbot/engine"
)

// Notes for the line under a board's score.
const (
	Refreshed    = "That board was out of date. This is the game as it stands."
	AlreadyOver  = "This game has ended, so nothing changed."
	PickSource   = "Pick the column to move from."
	PickCount    = "How many cards? Each button names the highest one."
	TookOver     = "Over to you."
	NoOtherGames = "You have no other game open."
	YourGames    = "**Your open games**"
)

// Status is the first line of every board.
func Status(g play.Game) string {
	return dotted(fmt.Sprintf("**Score %d**", g.Score), fmt.Sprintf("Moves %d", g.Moves), Deal(g.Deal),
		when(g.Unranked, "unranked"),
		when(g.Relaxed, "relaxed"), when(g.Assisted, "assisted"))
}

// Turn tells what has just happened in an open game.
func Turn(g play.Game) string {
	switch {
	case g.Revision > 0:
		return sentences(step(g.Last, g.View), when(len(g.View.Moves()) == 0 && g.View.CanDeal(g.Rules), "No card can move: deal."))
	case g.Ranked:
		return "Your first attempt ranks. It closes " + soon(g.Closes) + "."
	case g.Settings.TwoTap:
		return "Tap a column, then where its cards should go."
	}
	return "Tap a move: **a→b** goes from column a to b. Blue ones match the suit. Help is under More."
}

// step tells what an action did. v is the table after it.
func step(s engine.Step, v engine.View) string {
	var did string
	s.Action.Count, s.Undid.Count = 0, 0 // The cards say how many.
	switch {
	case s.Action.Kind == engine.DealRow:
		did = "Dealt a row."
	case s.Undid.Kind == engine.DealRow:
		did = "Took back the deal."
	case s.Action.Kind == engine.Undo:
		did = "Took back " + Action(s.Undid) + "."
	case s.Count > 1:
		did = Action(s.Action) + ": " + cards(s.Card, s.Card-engine.Card(s.Count-1)) + "."
	case s.Count == 1:
		did = Action(s.Action) + ": " + cards(s.Card) + "."
	}
	var turned []string
	for _, c := range s.Turned.List() {
		turned = append(turned, cards(v.Columns[c].Top()))
	}
	runs := s.Completed.Len()
	return sentences(did,
		when(runs > 0, fmt.Sprintf("**Finished %s: +%d!**", count(runs, "run"), 100*runs)),
		when(len(turned) > 0, "Turned up "+list(turned)+"."))
}

// Typed tells that a list was played.
func Typed(line engine.Line, g play.Game) string {
	return sentences(when(len(line) > 1, fmt.Sprintf("Played all %d, ending with:", len(line))), Turn(g))
}

// Impasse tells of a position that ordinary play cannot leave, if this is one.
func Impasse(g play.Game) string {
	switch {
	case g.Unfillable():
		onTable, _ := g.View.Count()
		return sentences(
			fmt.Sprintf("**Ten columns cannot be filled with %s**, so the standard rules allow no deal.", count(onTable, "card")),
			"Unrestricted Deal deals anyway and makes the game relaxed.",
			when(g.Ranked, "Your daily entry then freezes as it stands."))
	case g.Stuck():
		return "**No move or deal is left.** You can " + when(g.CanUndo, "undo, ") +
			when(g.Ranked, "give up and then ") + "replay this deal, or start a new game."
	}
	return ""
}

// PickTarget asks where a column's cards should go.
func PickTarget(v engine.View, from engine.Column) string {
	return fmt.Sprintf("From column %s, %s: where to?", from, cards(v.Columns[from].Run()...))
}

// Hints lists hints with their reasons.
func Hints(hints []play.Hint, g play.Game) string {
	if len(hints) == 0 {
		return sentences("No move looks useful from here.", when(g.CanUndo, "You could undo and try another way."))
	}
	lines := make([]string, len(hints))
	for i, h := range hints {
		part := when(h.Action.Count > 0, " ("+count(int(h.Action.Count), "card")+")")
		lines[i] = fmt.Sprintf("**%d.** %s%s: %s", i+1, Action(h.Action), part, reason(h))
	}
	return Lines(lines...)
}

func reason(h play.Hint) string {
	var verb, object string
	switch h.Goal {
	case play.FinishRun:
		verb, object = "finish", "a run of "+suitName(h.Suit)
	case play.TurnCard:
		verb, object = "turn", "up a card"
	case play.EmptyColumn:
		verb, object = "empty", "column "+h.Column.String()
	case play.JoinSuit:
		verb, object = "join", "the "+suitName(h.Suit)
	case play.BuildSequence:
		verb, object = "build", "a sequence on column "+h.Column.String()
	case play.FillGap:
		verb, object = "fill", "column "+h.Column.String()+" so that you can deal"
	default:
		return "no move helps as much as new cards"
	}
	if h.Moves > 1 {
		return fmt.Sprintf("first of %d moves that %s %s", h.Moves, verb, object)
	}
	return strings.NewReplacer("hs", "hes", "ys", "ies").Replace(verb+"s") + " " + object
}

// AskDeal points out a good move that a deal would bury.
func AskDeal(h play.Hint) string {
	return fmt.Sprintf("**Deal now?** %s still %s.", Action(h.Action), reason(h))
}

// AskGiveUp asks before a game is ended.
func AskGiveUp(g play.Game) string {
	return sentences("**Give up this game?**", cost(g.Summary),
		when(g.Ranked, "Your daily entry stays as it is, and a replay does not rank."))
}

func cost(g play.Summary) string {
	switch {
	case g.Revision == 0:
		return "You have played nothing, so it is no loss."
	case g.WonBefore:
		return "You have won this deal before, so it is no loss."
	}
	return "It counts as a loss."
}

// AskReplace asks before a game is replaced.
func AskReplace(g play.Summary) string {
	return sentences("**Give up this game and start anew?**", Deal(g.Deal), "is in progress.", cost(g))
}

// MoreMenu heads the More menu.
func MoreMenu(g play.Game) string {
	return sentences("**More**", when(g.Locked, "· The solver is locked until this daily closes, "+soon(g.Closes)+"."))
}

// PlayMenu explains the three kinds of new game.
func PlayMenu(d engine.Difficulty) string {
	return Lines("**New game at "+Difficulty(d)+"**",
		"A Winning Deal can certainly be won. A Random Shuffle may not be. Replay starts these cards again.")
}

// Uncertified says that a numbered deal gets no star.
func Uncertified(number int) string {
	return fmt.Sprintf("I found no way to win deal #%d, so I cannot offer it as a Winning Deal. "+
		"It may still be winnable: you can play it as a Random Shuffle.", number)
}

// Progress describes an open game in a list.
func Progress(g play.Summary, server string) string {
	return dotted(fmt.Sprintf("Score %d", g.Score), count(g.Moves, "move"), count(g.Runs, "run"),
		when(g.Daily != 0 && g.Server != server, "from elsewhere"))
}
