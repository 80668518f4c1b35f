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
	PickSource      = Phrase{"board.pickSource", "Pick the column to move from."}
	AskDealAgain    = Phrase{"ask.dealAgain", "**Deal again?** You have just dealt, and have moved no card since."}
	AskDealFirst    = Phrase{"ask.dealFirst", "**Deal now?** That puts a new card on every column."}
	AskUnrestricted = Phrase{"ask.unrestricted", "**Deal although columns are empty?**"}
	AskShare        = Phrase{"ask.share", "**Post this result** for everyone here to see?"}
	LabelsByCard    = Phrase{"board.labelsByCard", "Each move now names its card and the column that it goes to. The settings can change that."}
	LabelsByColumn  = Phrase{"board.labelsByColumn", "Each move now names its two columns. The settings can change that."}
	TookOver        = Phrase{"board.tookOver", "Over to you."}
	NoOtherGames    = Phrase{"board.noOtherGames", "You have no other game open."}
	YourGames       = Phrase{"board.yourGames", "**Your open games**"}
)

// Status is the first line of every board.
func (p Printer) Status(g play.Game) string {
	return Lines(dotted(bold(p.score(g.Score)), p.text("figure.moves", "Moves {{.Moves}}", "Moves", p.number(g.Moves)), p.Deal(g.Deal), p.marks(g)),
		p.sharedLine(g), p.raceNote(g), p.whyUnranked(g))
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

func (p Printer) marks(g play.Game) string {
	return dotted(when(contest.Of(g).Unranked, p.text("mark.unranked", "unranked")),
		when(g.Relaxed, p.text("mark.relaxed", "relaxed")), when(g.Assisted, p.text("mark.assisted", "assisted")))
}

// Turn tells what has just happened in an open game.
func (p Printer) Turn(g play.Game) string {
	switch {
	case g.Revision > 0:
		return sentences(p.step(g.Last, g.View),
			when(len(g.View.Moves()) == 0 && g.View.CanDeal(g.Rules), p.text("board.onlyDeal", "No card can move: deal.")))
	case g.Ranked && g.Kind == daily.Kind:
		return p.text("board.firstAttempt", "Your first attempt ranks. It closes {{.When}}.", "When", soon(g.LockedUntil))
	case g.Settings.TwoTap:
		return p.text("board.firstTwoTap", "Tap a column, then where its cards should go.")
	case g.Settings.CardLabels:
		return p.text("board.firstByCard", "Tap a move: `9♠→f` takes that card to column f. Help is under More.")
	}
	return p.text("board.first", "Tap a move: **a→b** goes from column a to b. Blue ones match the suit. Help is under More.")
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
	case s.Count > 1:
		did = p.Action(s.Action) + ": " + cards(s.Card, s.Card-engine.Card(s.Count-1)) + "."
	case s.Count == 1:
		did = p.Action(s.Action) + ": " + cards(s.Card) + "."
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
	return sentences(when(n > 1, p.text("board.playedAll", "Played all {{.Number}}, ending with:", "Number", p.number(n))), p.Turn(g))
}

// Impasse tells of a position that ordinary play cannot leave, if this is one.
func (p Printer) Impasse(g play.Game) string {
	switch {
	case g.Unfillable():
		onTable, _ := g.View.Count()
		return sentences(
			p.plural("board.unfillable", onTable,
				"**Ten columns cannot be filled with {{.Count}} card**, so the standard rules allow no deal.",
				"**Ten columns cannot be filled with {{.Count}} cards**, so the standard rules allow no deal."),
			p.text("board.unrestrictedOffer", "Unrestricted Deal deals anyway and makes the game relaxed."),
			when(g.Ranked, p.text("board.entryFreezes", "Your entry then freezes as it stands.")))
	case !g.DeadEnd():
		return ""
	}
	ways := p.text("board.waysOut", "You can replay this deal, or start a new game.")
	if g.Ranked {
		ways = p.text("board.waysOutRanked", "You can give up and then replay this deal, or start a new game.")
	}
	state := p.text("board.stuck", "**No move or deal is left.**")
	if g.BackAndForth {
		state = p.text("board.backAndForth", "**Only going back and forth is left**: no move leads anywhere.")
	}
	return sentences(state, when(g.CanUndo, p.mayUndo()), ways)
}

func (p Printer) mayUndo() string {
	return p.text("board.mayUndo", "You could undo and try another way.")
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
		"How many cards? `{{.Label}}` moves all {{.Count}}, from the {{.Card}} down.", "Label", p.Split(g, whole, run[0]), "Card", cards(run[0]))
}

// CanFinish reminds a player who is about to end a game that it is as good as won.
func (p Printer) CanFinish(g play.Game) string {
	return when(len(g.Finish) > 0, p.text("ask.canFinish", "**This game is as good as won**: Finish plays the rest."))
}

// AskGiveUp asks before a game is ended.
func (p Printer) AskGiveUp(g play.Game) string {
	return sentences(p.text("ask.giveUp", "**Give up this game?**"), p.cost(g.Summary),
		when(g.Ranked, p.text("ask.giveUpRanked", "Your entry stays as it is, and a replay does not rank.")))
}

// cost says whether ending a game counts as a loss.
func (p Printer) cost(g play.Summary) string {
	switch {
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
func (p Printer) AskReplace(g play.Summary) string {
	return sentences(p.text("ask.replace", "**Give up this game and start anew?** {{.Deal}} is in progress.", "Deal", p.Deal(g.Deal)), p.cost(g))
}

// MoreMenu heads the More menu.
func (p Printer) MoreMenu(g play.Game) string {
	return dotted(bold(p.Say(More)),
		when(g.Locked(), p.text("board.solverLocked", "The solver is locked until this deal closes, {{.When}}.", "When", soon(g.LockedUntil))))
}

// PlayMenu explains the three kinds of new game.
func (p Printer) PlayMenu(d engine.Difficulty) string {
	return Lines(
		p.plural("play.heading", int(d), "**New game at {{.Level}} ({{.Count}} suit)**", "**New game at {{.Level}} ({{.Count}} suits)**", "Level", p.Level(d)),
		p.text("play.kinds", "A Winning Deal can certainly be won. A Random Shuffle may not be. Replay starts these cards again."))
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
