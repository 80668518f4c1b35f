package chat

import (
	"bytes"
	"fmt"
	"image/gif"
	"slices"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/say"
	"spiderbot/engine"
	"spiderbot/storage"
)

func TestTheViewerStepsAndLeavesTheGameAlone(t *testing.T) {
	p := newRig(t).player("one")
	deal, line := easy(t, 12)
	after := func(steps int) string {
		game, err := engine.Replay(deal, line[:steps])
		must(t, err)
		return say.In().TableWords().Alt(game.View())
	}
	own := p.winning(12).types("deal deal").table()
	p.run("spider solution").reads("assisted").press("Back").readsNo("assisted")
	p.run("spider solution").press("Yes", "Show from the start").reads(fmt.Sprintf("step 0 of %d", len(line)))
	equal(p, "after three", p.press("Next", "Next", "Next", "Next", "−1").table(), after(3))
	equal(p, "after a jump", p.press("+10").table(), after(13))
	p.press("End").reads("That wins").press("Start")
	equal(p, "the game", p.press("Back").reads("assisted", "Moves 0").table(), own)

	p.run("spider solution").press("Show from the start", "+10")
	viewer := p.sees
	equal(p, "taken over", p.press("Take over").reads("undoes your last").press("Yes").readsNo("relaxed").table(), after(10))
	p.tap(line[10]).looking(viewer).press("Take over").reads("out of date")
	p.types(line[11:].String()).reads("You won", "assisted")
	equal(p, "statistics", p.stats(), storage.Stats{AssistedWins: 1})
}

func TestASolutionFromPartwayCountsTheMovesBeforeIt(t *testing.T) {
	_, line := easy(t, 12)
	p := newRig(t).player("one").winning(12).types(line[:2].String()).press("More", "Show Me", "Yes", "End")
	end := p.sees
	moves := p.press("−1", "Take over", "Finish").game().Moves
	p.looking(end).reads(fmt.Sprintf("That wins, in %d moves.", moves))
}

func TestShowFromTheCurrentPositionOfAnyGame(t *testing.T) {
	p := newRig(t).player("one").shuffle(12).types("deal")
	own := p.table()
	equal(p, "first table", p.press("More", "Show Me", "Yes").table(), own)
	p.press("End", "−1", "Take over", "Finish").reads("You won", "assisted")
}

func TestAssistanceOutlivesTheGameAndChangesNoResult(t *testing.T) {
	p := newRig(t).player("one").wins(12, 0)
	won := p.stats()
	viewer := p.press("⭐", "Show Me", "Yes", "+10").sees
	p.run("spider replay").looking(viewer).press("Take over")
	p.got(p.user.Press(viewer, p.looking(viewer).button("Take over").ID)).reads("assisted")
	equal(p, "actions in the new game", p.game().Revision, 10)
	equal(p, "statistics", p.stats(), won)
	p.press("⭐").reads("You are **1st**")
	equal(p, "fair results", p.count("results WHERE fair = 1"), 1)
	p.player("two").winning(12).readsNo("assisted")
}

func TestCanIStillWin(t *testing.T) {
	p := newRig(t).player("one")
	p.shuffle(12).press("More", "Can I still win?").reads("assisted").press("Yes, check").reads("Yes, you can still win", "· assisted")
	p.press("Show the way").reads("step 0")

	// The whole stock is dealt onto the opening table, and its last row cannot move.
	deal, _ := easy(t, 13)
	slices.SortStableFunc(deal[54:], func(a, b engine.Card) int { return int(a.Rank()%2) - int(b.Rank()%2) })
	p.plant(13, deal, nil)
	p.shuffle(13).types("deal deal deal deal deal").press("More", "Can I still win?", "Yes, check").reads("**No.**", "could be won")
	p.press("Go back there").reads("assisted").readsNo("relaxed")
	if p.game().View.DealsLeft == 0 {
		t.Fatal("the game did not go back")
	}
	p.press("More", "Can I still win?").reads("Yes, you can still win")
	equal(p, "losses", p.stats().Lost, 0)
}

func TestWatchAGameAndASolution(t *testing.T) {
	if testing.Short() {
		t.Skip("draws two whole games")
	}
	p := newRig(t).player("one").wins(12, 0)
	board := p.sees
	for _, path := range [][]string{{"More", "Watch"}, {"⭐", "Show Me", "Yes", "Watch"}} {
		film := p.looking(board).press(path...).sees
		frames, err := gif.DecodeAll(bytes.NewReader(film.Attachments[0].Data))
		must(t, err)
		if !film.Ephemeral || len(frames.Image) < 50 || film.Attachments[0].Size >= 4e6 {
			t.Errorf("%v: private %t, %d frames, %d bytes", path, film.Ephemeral, len(frames.Image), film.Attachments[0].Size)
		}
	}
}

func TestAnUncertifiedNumberIsOfferedAsARandomShuffle(t *testing.T) {
	p := newRig(t).player("one")
	p.plant(7, hopeless(), nil)
	p.run("spider new", discordtest.Int("number", 7)).reads("no way to win deal #7")
	p.press("Random Shuffle").reads("Beginner #7", "Moves 0")
}
