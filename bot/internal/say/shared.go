package say

import (
	"fmt"
	"time"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/play/shared"
)

// The labels and notes of a shared table.
var (
	Bump       = Phrase{"label.bump", "Bump"} // brings a table to the foot of its channel
	ShowShared = Phrase{"label.showTable", "Show the table"}
	Agree      = Phrase{"label.agree", "Agree"}
	NewShared  = Phrase{"label.newTable", "New table"}

	SharedMoved   = Phrase{"table.moved", "This table has moved further down the channel."}
	SharedElse    = Phrase{"table.elsewhere", "This table is played on its message in the channel."}
	PressedTwice  = Phrase{"table.pressedTwice", "You had already moved, so that press did nothing."}
	BeatenToIt    = Phrase{"table.beatenToIt", "Someone else moved first, so your press did nothing."}
	SolverOpened  = Phrase{"table.solverOpened", "Agreed: anyone may now ask the solver, under More."}
	AskEndShared  = Phrase{"ask.endTable", "**Give up this table?** It ends the game for everyone."}
	SharedMenu    = Phrase{"table.menu", "**More** · A deal, giving up and the solver need the starter, a moderator or a second player's agreement."}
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
			credits = append(credits, fmt.Sprintf("%s (%s)", names.name(seat.Player), p.number(seat.Actions)))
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

// ModeBanner is what a racer or a shared table must see just now, for the
// foot of the picture. It holds no name, since the picture cannot draw every script.
func (p Printer) ModeBanner(g play.Game) string {
	d, motion := contest.Of(g), shared.Of(g).Motion()
	switch {
	case g.Status != play.Playing:
	case g.Kind == race.Kind && g.Ranked && g.Revision == 0:
		return p.raceGoal(d.Contest.Terms)
	case g.Kind == race.Kind && d.Entry.Won && !d.Entry.Removed && d.Entry.Moves == g.Moves && g.Last.Completed != 0:
		return p.raceNote(g)
	case motion == shared.ToDeal:
		return p.text("table.bannerDeal", "A player wants to deal. Anyone else can press Agree.")
	case motion == shared.ToGiveUp:
		return p.text("table.bannerEnd", "A player wants to give up. Anyone else can press Agree.")
	case motion == shared.ToSolve:
		return p.text("table.bannerSolver", "A player wants to ask the solver. Anyone else can press Agree.")
	}
	return ""
}

func (p Printer) notYourTurn(until time.Time) string {
	return p.text("table.notYourTurn", "You made the last move, so it is someone else's turn. If nobody moves, you can again {{.When}}.", "When", soon(until))
}
