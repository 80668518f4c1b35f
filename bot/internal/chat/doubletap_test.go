package chat

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/internal/play"
)

// pressAfter presses a button that long after the player's last interaction, and reports whether that was ignored.
func (p *player) pressAfter(gap time.Duration, label string) (ignored bool) {
	p.t.Helper()
	result, err := p.user.PressAfter(gap, p.sees, p.button(label).ID)
	p.got(result, err)
	return result.Ignored
}

func TestASecondTapOnANewScreenDoesNothing(t *testing.T) {
	r := newRig(t)
	for i, gap := range []time.Duration{100 * time.Millisecond, 600 * time.Millisecond} {
		p := r.player(fmt.Sprint("player", i)).loses(12).press("More", "Replay")
		board, move := p.sees, p.game().More[0]
		label := move.From.String() + "→" + move.To.String()
		equal(p, "ignored", p.pressAfter(gap, label), true)
		equal(p, "actions", p.game().Revision, 0)
		equal(p, "edits", p.latest(board).sees.Edits, board.Edits)
		equal(p, "a later press is ignored", p.pressAfter(time.Minute, label), false)
		p.reads("Moves 1")
	}
}

func TestASecondTapIsKnownToAProcessThatDidNotTakeTheFirst(t *testing.T) {
	p := newRig(t).player("one").shuffle(12).types("deal").press("More", "Give up")
	p.restart()
	equal(p, "ignored", p.pressAfter(300*time.Millisecond, "Yes"), true)
	equal(p, "losses", p.stats().Lost, 0)
}

func TestASecondTapOnTheOldScreenDoesNothing(t *testing.T) {
	p := newRig(t).player("one").shuffle(12).types("deal").press("More", "Give up", "Yes")
	ending := p.sees
	started := p.press("Play again").game().ID
	equal(p, "ignored", p.looking(ending).pressAfter(100*time.Millisecond, "Play again"), true)
	equal(p, "the game", p.game().ID, started)
	equal(p, "a later press is ignored", p.looking(ending).pressAfter(time.Minute, "Share"), false)
}

func TestMovesAndUndoInQuickSuccessionAllCount(t *testing.T) {
	p := newRig(t).player("one").shuffle(1)
	presses := 0
	quickly := func(label string) {
		t.Helper()
		equal(p, label+" is ignored", p.pressAfter(100*time.Millisecond, label), false)
		presses++
	}
	for range 6 {
		for _, b := range p.sees.Buttons() {
			if strings.Contains(b.Label, "→") {
				quickly(b.Label)
				break
			}
		}
	}
	for p.offers("Undo") {
		quickly("Undo")
	}
	equal(p, "presses and actions", []int{presses, p.game().Revision}, []int{12, 12})
}

func TestPickedMovesAndStepsInQuickSuccessionAllCount(t *testing.T) {
	p := newRig(t).player("one").run("spider settings").selects("Two-tap moves: off").winning(1)
	_, line := easy(t, 1)
	for _, a := range line[:3] {
		p.pressAfter(100*time.Millisecond, a.From.String())
		p.pressAfter(100*time.Millisecond, a.From.String()+"→"+a.To.String())
	}
	p.reads("Moves 3").run("spider solution").press("Yes", "Next")
	for range 3 {
		p.pressAfter(100*time.Millisecond, "Next")
	}
	p.reads("step 4 of")
}

func TestADoubledAgreeBumpsNoTableAndHoldsNobodyElseBack(t *testing.T) {
	r := newRig(t)
	one, two := r.player("one"), r.player("two")
	table := r.player("starter").laysTable()
	one.latest(table).tap(dealAction)
	agreed := two.awaits(table, "wants to deal").press("Agree")
	equal(two, "ignored", agreed.pressAfter(200*time.Millisecond, "Bump"), true)
	equal(two, "public messages", len(r.channel.Messages(nil)), 1)
	equal(one, "another's press is ignored", one.latest(table).pressAfter(200*time.Millisecond, "More"), false)
}

func TestUndoFollowsATwoTapMoveAtOnce(t *testing.T) {
	p := newRig(t).player("one").shuffle(1)
	_, err := p.bot.modes.Games.ChangeSettings(t.Context(), p.actor(), func(s *play.Settings) { s.TwoTap = true })
	must(t, err)
	move := p.game().More[0]
	p.run("spider resume").press(move.From.String(), move.From.String()+"→"+move.To.String())
	equal(p, "ignored", p.pressAfter(100*time.Millisecond, "Undo"), false)
	p.reads("Moves 2")
}
