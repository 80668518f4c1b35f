package say

import (
	"time"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
)

// The labels and notes of a shared table.
var (
	Bump       = Phrase{"label.bump", "Bump"} // brings a table to the foot of its channel
	ShowShared = Phrase{"label.showTable", "Show the table"}
	Agree      = Phrase{"label.agree", "Agree"}
	NewShared  = Phrase{"label.newTable", "New table"}

	SharedMoved   = Phrase{"table.moved", "This table has moved further down the channel."}
	SharedElse    = Phrase{"table.elsewhere", "The channel's table is up to date."}
	PressedTwice  = Phrase{"table.pressedTwice", "You had already moved, so that press did nothing."}
	BeatenToIt    = Phrase{"table.beatenToIt", "Someone else moved first, so your press did nothing."}
	SolverOpened  = Phrase{"table.solverOpened", "Agreed: anyone may now ask the solver, under More."}
	AskEndShared  = Phrase{"ask.endTable", "**Give up this table?** It ends the game for everyone."}
	SharedMenu    = Phrase{"table.menu", "A deal, giving up and the solver need the starter, a moderator or a second player's agreement."}
	AboutTogether = Phrase{"about.together", "Post one board that anyone in this channel can play, or bring it back"}
	AboutTurns    = Phrase{"about.turns", "Nobody moves twice running, until three minutes have passed"}
)

// sharedLine says what kind of table it is, who moved last and what is proposed.
func (p Printer) sharedLine(g play.Game) string {
	d := shared.Of(g)
	table := d.Record
	if g.Kind != shared.Kind || g.Status != play.Playing {
		return ""
	}
	names := p.roster(d.Names, longestName)
	kind := p.text("table.open", "Anyone can play")
	if table.Turns {
		kind = p.text("table.turns", "Anyone can play, in turns")
	}
	line := "👥 " + dotted(kind, when(table.LastPlayer != "", p.text("table.lastMove", "last move by {{.Player}}", "Player", names.name(table.LastPlayer))))
	switch proposer := names.name(table.Proposer); d.Motion() {
	case shared.ToDeal:
		return Lines(line, "✋ "+p.text("table.wantsDeal", "**{{.Player}} wants to deal.** It takes a second player to agree.", "Player", proposer))
	case shared.ToGiveUp:
		return Lines(line, "✋ "+p.text("table.wantsEnd", "**{{.Player}} wants to give up.** It takes a second player to agree.", "Player", proposer))
	case shared.ToSolve:
		return Lines(line, "✋ "+p.text("table.wantsSolver", "**{{.Player}} wants to ask the solver.** It takes a second player to agree.", "Player", proposer))
	}
	return line
}

// SharedEnding tells how a shared table ended, and credits its players.
func (p Printer) SharedEnding(g play.Game) string {
	head := p.text("table.lost", "**The table was given up**, with {{.Runs}} of 8 runs.", "Runs", p.number(g.Runs))
	if g.Status == play.Won {
		head = Lines("## 🎉 "+p.text("table.won", "You won together!"), p.figures(g))
	}
	seats := shared.Of(g).Seats
	return p.fit(shared.Of(g).Names, noteRoom, func(names roster) string {
		var credits []string
		for _, seat := range seats[:min(len(seats), shared.MostCredited)] {
			credits = append(credits, p.text("table.credit", "{{.Player}} ({{.Moves}})", "Player", names.name(seat.Player), "Moves", p.moves(seat.Actions)))
		}
		more := len(seats) - len(credits)
		return Lines(head, when(len(credits) > 0, p.text("table.credits", "Played by {{.Players}}.", "Players", p.list(credits))),
			when(more > 0, small(p.plural("table.more", more, "And by {{.Count}} more.", "And by {{.Count}} more."))))
	})
}

// SharedInUse refuses a new table in a channel that has one in play.
func (p Printer) SharedInUse(g play.Game) string {
	return p.text("table.inUse", "This channel has a table in play: {{.Deal}}. A new one can start when that has been won or given up.", "Deal", p.Deal(g.Deal))
}

// NoSharedFor refuses a shared table on a deal that the solver has not won.
func (p Printer) NoSharedFor(number int) string {
	return p.text("table.uncertified", "I found no way to win deal {{.Number}}, and a shared table takes a Winning Deal. Try another number.", "Number", dealNumber(number))
}

// motionBanner says what has been proposed at a shared table, if anything has.
func (p Printer) motionBanner(g play.Game) string {
	switch shared.Of(g).Motion() {
	case shared.ToDeal:
		return p.text("table.bannerDeal", "A player wants to deal. Anyone else can press Agree.")
	case shared.ToGiveUp:
		return p.text("table.bannerEnd", "A player wants to give up. Anyone else can press Agree.")
	case shared.ToSolve:
		return p.text("table.bannerSolver", "A player wants to ask the solver. Anyone else can press Agree.")
	}
	return ""
}

// SharedTurn tells a player who is away from a shared table's message what stands there now.
func (p Printer) SharedTurn(g play.Game) string {
	if g.Status != play.Playing || g.Revision == 0 && shared.Of(g).Motion() == "" {
		return ""
	}
	if shared.Of(g).Motion() != "" {
		return p.text("table.asked", "It takes a second player to agree.")
	}
	return p.Turn(g)
}

func (p Printer) notYourTurn(until time.Time) string {
	return p.text("table.notYourTurn", "You made the last move, so it is someone else's turn. If nobody moves, you can again {{.When}}.", "When", soon(until))
}
