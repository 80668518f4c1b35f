package widget

import (
	"testing"
	"time"

	"spiderbot/bot/internal/discord"
)

var noon = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)

const (
	ms   = time.Millisecond
	took = 50 * ms
)

var (
	move = Plain("a→b", "move").In(Moves)
	deal = Plain("Deal", "deal")
)

// answer lays out the reply to ann's press of a button.
func answer(id string, at time.Time, rows ...Row) []discord.Row {
	laid := Layout(rows...)
	Guard(laid, Press{ID: id, Player: "ann", At: at}, took)
	return laid
}

func TestOnlyTheSamePlayersEarlyPressIsASecondTap(t *testing.T) {
	// The time in an id starts again from zero just after the second of these.
	for _, first := range []time.Time{noon, time.UnixMilli(900*clockCycle - 1)} {
		id := answer("", first, RowOf(deal))[0].Buttons[0].ID
		if read, err := Parse(id); err != nil || read != deal.ID {
			t.Errorf("%s reads as %+v, %v", id, read, err)
		}
		for gap, want := range map[time.Duration]bool{
			100 * ms: true, 600 * ms: true, took + DoubleTap: true, took + DoubleTap + ms: false, time.Hour: false, -time.Second: false,
		} {
			if got := (Press{id, "ann", first.Add(gap)}).IsSecondTap(); got != want {
				t.Errorf("after %v: got %t", gap, got)
			}
			if (Press{id, "bob", first.Add(gap)}).IsSecondTap() {
				t.Errorf("after %v: another player is held back", gap)
			}
		}
	}
}

func TestWhichButtonsAreHeldBack(t *testing.T) {
	board := []Row{RowOf(move), RowOf(deal)}
	old := Layout(board...)
	for name, c := range map[string]struct {
		pressed    string
		next       []Row
		move, deal bool
	}{
		"a move that leaves the buttons in place": {old[0].Buttons[0].ID, board, false, false},
		"a move that adds a row":                  {old[0].Buttons[0].ID, []Row{RowOf(move), RowOf(move), RowOf(deal)}, false, true},
		"a move that leads to another series":     {old[0].Buttons[0].ID, []Row{RowOf(move.In(Steps)), RowOf(deal)}, true, true},
		"a button in no series":                   {old[1].Buttons[0].ID, board, true, true},
		"a button of an earlier release":          {"1:move:1:0:ab:0~0044", board, true, true},
	} {
		next := answer(c.pressed, noon, c.next...)
		held := func(y int) bool { return Press{next[y].Buttons[0].ID, "ann", noon.Add(100 * ms)}.IsSecondTap() }
		if move, deal := held(0), held(len(next)-1); move != c.move || deal != c.deal {
			t.Errorf("%s: the move is held back: %t, and Deal: %t", name, move, deal)
		}
	}
}

func TestAGuardedButtonKeepsItsSeries(t *testing.T) {
	first := answer("", noon, RowOf(move))[0].Buttons[0].ID
	second := answer(first, noon.Add(time.Second), RowOf(move))[0].Buttons[0].ID
	if (Press{second, "ann", noon.Add(time.Second + 100*ms)}).IsSecondTap() {
		t.Error("the second move of a new game is held back")
	}
}
