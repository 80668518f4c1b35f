package say

import (
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/race"
	"spiderbot/engine"
)

// Notes for the line under a board's score.
var (
	PickSource   = Phrase{"board.pickSource", "Pick the column to move from."}
	AskDealAgain = Phrase{"ask.dealAgain", "**Deal again?** You have just dealt, and have moved no card since."}
	TookOver     = Phrase{"board.tookOver", "Over to you."}
	NoOtherGames = Phrase{"board.noOtherGames", "You have no other game open."}
	YourGames    = Phrase{"board.yourGames", "**Your open games**"}
)

// Status heads every board: its figures, and what it is.
func (p Printer) Status(g play.Game) string {
	figures := dotted(bold(p.score(g.Score)), p.text("figure.moves", "Moves {{.Moves}}", "Moves", p.number(g.Moves)))
	return Lines(dotted(figures, when(g.Kind != race.Kind, p.Deal(g.Deal)), p.graded(g.Grade), p.marks(g)), p.sharedLine(g), p.standing(g), p.whyUnranked(g))
}

// whyUnranked tells of a cause that was not the player's own choice.
func (p Printer) whyUnranked(g play.Game) string {
	switch d := contest.Of(g); {
	case d.Entry.Removed:
		return p.text("board.removed", "An admin has removed your entry, so this game does not rank.")
	case d.Contest.Restored && g.Kind == daily.Kind && g.Locked() && d.Unranked:
		return p.restored()
	}
	return ""
}

func (p Printer) restored() string {
	return p.text("board.restored", "My data was restored from a backup, so no more moves rank in this daily. They still keep your streak.")
}

var (
	markUnranked = Phrase{"mark.unranked", "unranked"}
	markAssisted = Phrase{"mark.assisted", "assisted"}
)

func (p Printer) marks(g play.Game) string {
	return dotted(when(contest.Of(g).Unranked, p.Say(markUnranked)),
		when(g.Relaxed, p.text("mark.relaxed", "relaxed")), when(g.Assisted, p.Say(markAssisted)))
}

// Turn tells what has just happened in an open game.
func (p Printer) Turn(g play.Game) string {
	if g.Revision > 0 {
		return sentences(p.step(g.Last, g.View),
			when(len(g.View.Moves()) == 0 && g.View.CanDeal(g.Rules), p.text("board.onlyDeal", "No card can move: deal.")))
	}
	how := p.text("board.first", "Tap a move: **a→b** goes from column a to b. Blue ones join a suit.")
	switch {
	case g.Settings.TwoTap:
		how = p.text("board.firstTwoTap", "Tap a column, then where its cards should go.")
	case g.Settings.CardLabels:
		how = p.text("board.firstByCard", "Tap a move: `9♠f` takes that card to column f.")
	}
	return Lines(p.firstAttempt(g), how)
}

func (p Printer) firstAttempt(g play.Game) string {
	return when(g.Ranked && g.Kind == daily.Kind, p.text("board.firstAttempt", "Your first attempt ranks."))
}

// step tells what an action did. v is the table after it.
func (p Printer) step(s engine.Step, v engine.View) string {
	var did string
	s.Action.Count, s.Undid.Count = 0, 0 // The cards say how many.
	switch {
	case s.Action.Kind == engine.DealRow:
		did = p.text("step.dealt", "Dealt a row.")
	case s.Undid.Kind == engine.DealRow:
		did = p.text("step.undidDeal", "Took back the deal.")
	case s.Action.Kind == engine.Undo:
		did = p.text("step.undid", "Took back {{.Move}}.", "Move", p.Action(s.Undid))
	case s.Count > 0:
		ends := []engine.Card{s.Card, s.Card - engine.Card(s.Count-1)}
		did = p.text("step.moved", "{{.Move}}: {{.Cards}}.", "Move", p.Action(s.Action), "Cards", cards(ends[:min(s.Count, 2)]...))
	}
	var turned []string
	for _, c := range s.Turned.List() {
		turned = append(turned, cards(v.Columns[c].Top()))
	}
	runs := s.Completed.Len()
	return sentences(did,
		when(runs > 0, p.plural("step.finished", runs, "**Finished {{.Count}} run: +{{.Points}}!**", "**Finished {{.Count}} runs: +{{.Points}}!**",
			"Points", p.number(100*runs))),
		when(len(turned) > 0, p.text("step.turned", "Turned up {{.Cards}}.", "Cards", p.list(turned))))
}

// PlayedAll tells that a list or a plan of n actions was played, unless that won the game.
func (p Printer) PlayedAll(n int, g play.Game) string {
	if g.Status != play.Playing {
		return ""
	}
	return sentences(when(n > 1, p.text("board.playedAll", "Played all {{.Number}}.", "Number", p.number(n))), p.Turn(g))
}

// Impasse tells of a position that ordinary play cannot leave, if this is one.
func (p Printer) Impasse(g play.Game) string {
	switch {
	case g.Unfillable():
		onTable, _ := g.View.Count()
		return p.plural("board.unfillable", onTable,
			"**Ten columns cannot be filled with {{.Count}} card**, so the next deal must be an Unrestricted Deal.",
			"**Ten columns cannot be filled with {{.Count}} cards**, so the next deal must be an Unrestricted Deal.")
	case !g.DeadEnd():
		return ""
	case g.BackAndForth:
		return sentences(p.text("board.backAndForth", "**Only going back and forth is left**: no move leads anywhere."), p.mayUndo(g))
	}
	return sentences(p.text("board.stuck", "**No move or deal is left.**"), p.mayUndo(g))
}

func (p Printer) mayUndo(g play.Game) string {
	return when(g.CanUndo, p.text("board.mayUndo", "You could undo and try another way."))
}

// AskUnrestricted asks before the one Unrestricted Deal that a board offers.
func (p Printer) AskUnrestricted(g play.Game) string {
	cost := p.text("cost.relaxed", "That makes the game relaxed, so it sets no record.")
	if g.Ranked {
		cost = p.text("cost.relaxedRanked", "That makes the game relaxed, and your entry stays as it is now.")
	}
	return sentences(p.text("ask.unrestricted", "**Deal although columns are empty?**"), cost)
}

// PickTarget asks where a column's cards should go.
func (p Printer) PickTarget(v engine.View, from engine.Column) string {
	return p.text("board.pickTarget", "From column {{.Column}}, {{.Cards}}: where to?", "Column", from.String(), "Cards", cards(v.Columns[from].Run()...))
}

// PickCount asks how much of a run should go into an empty column.
func (p Printer) PickCount(g play.Board, whole engine.Action) string {
	run := g.View.Columns[whole.From].Run()
	whole.Count = uint8(len(run))
	return p.plural("board.pickCount", len(run), "How many cards? `{{.Label}}` moves {{.Count}} card, the {{.Card}}.",
		"How many cards? `{{.Label}}` moves all {{.Count}}, from the {{.Card}} down.", "Label", p.Split(g, whole), "Card", cards(run[0]))
}

// askEnding is question, unless the game that would be ended is as good as won.
func (p Printer) askEnding(question string, g play.Game) string {
	if len(g.Finish) > 0 {
		question = p.text("ask.giveUpWon", "**Give up a game that is as good as won?**")
	}
	return sentences(question, p.cost(g))
}

// AskGiveUp asks before a game is ended.
func (p Printer) AskGiveUp(g play.Game) string {
	return p.askEnding(p.text("ask.giveUp", "**Give up this game?**"), g)
}

// cost says whether ending a game counts as a loss.
func (p Printer) cost(g play.Game) string {
	switch {
	case g.Ranked && g.Kind == race.Kind:
		return p.text("cost.entry", "Your entry stays as it is, and a replay does not rank.")
	case g.Ranked:
		return p.text("cost.rankedLoss", "It counts as a loss, your entry stays as it is, and a replay does not rank.")
	case g.Kind == race.Kind:
		return p.text("cost.race", "A race is no loss in your statistics.")
	case g.Untouched:
		return p.text("cost.untouched", "You have played nothing, so it is no loss.")
	case g.WonBefore:
		return p.text("cost.wonBefore", "You have won this deal before, so it is no loss.")
	}
	return p.text("cost.loss", "It counts as a loss.")
}

// AskReplace asks before a game is replaced.
func (p Printer) AskReplace(g play.Game) string {
	return p.askEnding(p.text("ask.replace", "**Give up this game and start anew?**"), g)
}

// SolverLock says why the solver is not on offer, if it is not.
func (p Printer) SolverLock(g play.Game) string {
	return when(g.Locked(), p.text("board.solverLocked", "The solver is locked until this deal closes."))
}

// PlayMenu explains the two kinds of new deal.
func (p Printer) PlayMenu(d engine.Difficulty) string {
	return Lines(
		p.plural("play.heading", int(d), "**New game at {{.Level}} ({{.Count}} suit)**", "**New game at {{.Level}} ({{.Count}} suits)**", "Level", p.Level(d)),
		p.text("play.kinds", "A Winning Deal can certainly be won. A Random Shuffle may not be."),
		p.text("play.grades", "Easy, Medium and Hard start a Winning Deal of that grade."))
}

// Uncertified says that a numbered deal gets no star.
func (p Printer) Uncertified(number int) string {
	return p.text("play.uncertified", "I found no way to win deal {{.Number}}, so I cannot offer it as a Winning Deal. "+
		"It may still be winnable: you can play it as a Random Shuffle.", "Number", dealNumber(number))
}

// Progress describes an open game in a list.
func (p Printer) Progress(g play.Summary, place string) string {
	return dotted(p.score(g.Score), p.moves(g.Moves), p.plural("count.runs", g.Runs, "{{.Count}} run", "{{.Count}} runs"),
		when(g.Number == 0 && g.Place != place, p.text("board.fromElsewhere", "from elsewhere")))
}
