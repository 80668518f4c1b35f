package chat

import (
	"bytes"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver"
	"spiderbot/storage"
)

var oneTapLabel = say.In().Say(say.OneTap)

func TestAWholeGameByButtonsWithOneCurrentPicture(t *testing.T) {
	p := newRig(t).player("one")
	deal, line := easy(t, 12)
	p.winning(12).reads("Score 500", "Moves 0", "Beginner ⭐ #12")
	board := p.sees.ID
	size, err := png.DecodeConfig(bytes.NewReader(p.sees.Attachments[0].Data))
	must(t, err)
	equal(p, "size", [2]int{size.Width, size.Height}, [2]int{1100, 700})

	game := engine.NewGame(deal.Position())
	for i, a := range line {
		if i%10 == 0 { // These change the buttons and nothing else.
			equal(p, "table under More", p.press("More").table(), say.In().TableWords().Alt(game.View()))
			p.press("Back")
		}
		_, err := game.Apply(a, engine.Rules{})
		must(t, err)
		equal(p, "table", p.tap(a).table(), say.In().TableWords().Alt(game.View()))
		equal(p, "message", p.sees.ID, board)
		equal(p, "score", p.figure("Score"), game.Score())
	}
	equal(p, "score", p.reads("You won", "exactly par").figure("Score"), 1300-p.figure("Moves"))
	equal(p, "results", p.count("results WHERE won = 1"), 1)
	p.press("Play again").reads("Moves 0", "Beginner ⭐")
	equal(p, "message", p.sees.ID, board)
}

func TestTheBoardsLayout(t *testing.T) {
	p := newRig(t).player("one").winning(12)
	labels := p.labels()
	for c, label := range labels[:10] {
		if !strings.HasPrefix(label, engine.Column(c).String()) || p.sees.Buttons()[c].Disabled == strings.Contains(label, "→") {
			t.Errorf("button %d is %q", c, label)
		}
	}
	equal(p, "controls", labels[10+len(p.game().More):], []string{"Undo", "Pick", "Hint", "Play", "Scores⭐", "More", "Deal (5)"})
	equal(p, "explanations of a move", strings.Count(p.sees.Content, "a→b"), 1)
	equal(p, "Undo at the start", p.offers("Undo"), false)
	equal(p, "star on a Random Shuffle", p.shuffle(12).readsNo("⭐").offers("⭐"), false)
}

func TestTheThirdRowHoldsOnlyLiveMoves(t *testing.T) {
	p := newRig(t).player("one").shuffle(12)
	third := p.sees.Rows[2].Buttons
	equal(p, "buttons", len(third), len(p.game().More))
	for _, b := range third {
		equal(p, b.Label+" is a live move", !b.Disabled && strings.Contains(b.Label, "→"), true)
	}
	p.plant(7, hopeless(), nil)
	equal(p, "what follows the columns when nothing moves", p.shuffle(7).sees.Rows[2].Buttons[0].Label, "Undo")
}

func TestAJoinIsBlueAndABreakIsRed(t *testing.T) {
	t.Parallel()
	board := play.Board{View: enginetest.View(t, "a: 9♥ 8♠ 7♠", "b: 8♥", "c: 9♠", "d: 9♦", "rest: K♦")}
	for move, want := range map[string]discord.Style{"ac": discord.Primary, "ad": 0, "ab": discord.Danger} {
		if got := (pad{board: board}).moveButton(move, enginetest.Line(t, move)[0]).Style; got != want {
			t.Errorf("%s has style %d, want %d", move, got, want)
		}
	}
}

func TestPickReachesEveryLegalMove(t *testing.T) {
	p := newRig(t).player("one")
	number, opening, _ := reach(t, func(v engine.View) bool {
		return slices.ContainsFunc(v.Moves(), func(a engine.Action) bool { return a.Count > 1 })
	})
	start := p.shuffle(number).types(opening.String()).table()
	for _, move := range p.game().View.Moves() {
		p.tap(move)
		equal(p, "move played", p.game().Last.Action, move)
		if !p.offers("Undo") { // It finished a run.
			p.shuffle(number).press("Yes").types(opening.String())
			continue
		}
		equal(p, "table after Undo", p.press("Undo").table(), start)
	}
}

func TestTwoTapSetting(t *testing.T) {
	p := newRig(t).player("one").shuffle(12)
	move := p.game().View.Moves()[0]
	p.press("More", "Settings").selects("Two-tap moves: off").press("Back")
	equal(p, "columns", strings.Join(p.labels()[:10], ""), "abcdefghij")
	p.press(move.From.String(), move.From.String()+"→"+move.To.String()).reads("Moves 1")
	equal(p, "columns", strings.Join(p.labels()[:10], ""), "abcdefghij")
}

func TestDealOntoAGapNamesTheColumn(t *testing.T) {
	p := newRig(t).player("one")
	number, opening, _ := reach(t, func(v engine.View) bool { return v.DealsLeft > 0 && v.EmptyColumns().Len() == 1 })
	before := p.shuffle(number).types(opening.String()).table()
	gap := p.game().View.EmptyColumns().List()[0]
	p.press("Deal").reads("cannot deal while a column is empty", "column "+gap.String())
	equal(p, "table", p.table(), before)

	p.press("More", "Settings").selects("Unrestricted Deal: off").press("Back").readsNo("relaxed").tap(dealAction).reads("Dealt", "relaxed")
}

func TestNineCardsOfferUnrestrictedDeal(t *testing.T) {
	p := newRig(t).player("one")
	deal, line := staged(t, 2, 5)
	p.plant(7, deal, nil)
	p.shuffle(7).types(line.String()).reads("Ten columns cannot be filled with 9 cards")
	p.types("deal").reads("cannot be filled").readsNo("Put a card")
	p.press("Deal").reads("Deal although").press("Yes").reads("Dealt a row", "relaxed")
	equal(p, "deals left", p.game().View.DealsLeft, 2)
}

func TestDealAsksWhileAGoodMoveIsLeft(t *testing.T) {
	p := newRig(t).player("one")
	number, opening, _ := reach(t, func(v engine.View) bool {
		_, pressing := solver.Pressing(v)
		return pressing && v.DealsLeft == 5
	})
	p.shuffle(number).rush(opening).run("spider resume").press("Deal").reads("Deal now?")
	equal(p, "deals left after the question", p.game().View.DealsLeft, 5)
	p.press("Deal anyway").reads("Dealt a row")

	other := p.player("two").run("spider settings").selects("Ask before dealing: on")
	other.shuffle(number).rush(opening).run("spider resume").press("Deal").reads("Dealt a row")
	p.player("three").shuffle(number).rush(opening).types("deal").reads("Dealt a row")
}

func TestUndoStopsAtARunUnlessUnrestricted(t *testing.T) {
	p := newRig(t).player("one")
	deal, line := staged(t, 0, 1)
	p.plant(7, deal, nil)
	before := p.shuffle(7).types(line[:11].String()).table()
	p.tap(line[11]).reads("Score 588", "Finished 1 run")
	equal(p, "Undo is offered", p.offers("Undo"), false)
	p.run("spider undo").reads("A finished run cannot be undone")
	p.press("More", "Settings").selects("Unrestricted Undo: off").press("Back", "Undo").reads("Score 487", "Moves 13", "relaxed")
	equal(p, "table", p.table(), before)
}

func TestAStuckBoardSaysSo(t *testing.T) {
	p := newRig(t).player("one")
	p.plant(7, hopeless(), nil)
	p.shuffle(7).press("Hint").reads("Deal now:").press("Deal").types("deal deal deal deal").reads("No move or deal is left")
	equal(p, "Give up, and Hint", []bool{p.offers("Give up"), p.offers("Hint")}, []bool{true, false})
	p.press("More", "Can I still win?", "Yes, check").reads("**No.**").press("Back", "Play", "Replay", "Yes").reads("Moves 0")
}

func TestFinishRecordsOneWin(t *testing.T) {
	p := newRig(t).player("one")
	number, opening, _ := reach(t, func(v engine.View) bool { line, _ := solver.Finish(v); return len(line) > 1 })
	p.shuffle(number).types(opening[:len(opening)-1].String())
	equal(p, "Finish one move early", p.offers("Finish"), false)
	before := p.tap(opening[len(opening)-1]).sees
	var cost int
	_, err := fmt.Sscanf(p.button("Finish").Label, "Finish (%d)", &cost)
	must(t, err)
	p.press("Finish").reads("You won").readsNo("assisted")
	equal(p, "moves", p.figure("Moves"), opening.CardMoves()+cost)
	p.looking(before).press("Finish").reads("You won")
	p.run("spider undo").reads("has ended")
	equal(p, "statistics", p.stats().Won, 1)
	equal(p, "results", p.count("results"), 1)
}

func TestNoSingleTapEndsAGameOrAssistsIt(t *testing.T) {
	if testing.Short() {
		t.Skip("presses many buttons, one at a time")
	}
	r := newRig(t)
	// Every button of the board, and of each menu that it opens.
	for i, path := range [][]string{nil, {"Play"}, {"More"}, {"⭐"}} {
		p := r.player(fmt.Sprint("player", i)).winning(12).types("deal")
		game := p.game().ID
		for slot := range p.press(path...).sees.Buttons() {
			if b := p.run("spider resume").press(path...).sees.Buttons()[slot]; !b.Disabled && b.Label != "Daily" && b.Label != "Puzzle" {
				p.got(p.user.Press(p.sees, b.ID))
			}
			if g := p.game(); g.ID != game || g.Status != play.Playing || g.Assisted {
				t.Fatalf("%v and button %d left %+v", path, slot, g.Summary)
			}
		}
	}
}

func TestDoubledAndStalePressesChangeNothing(t *testing.T) {
	p := newRig(t).player("one").shuffle(12)
	first, moves := p.sees, p.game().View.Moves()
	id := p.sees.Buttons()[moves[0].From].ID
	one, two := p.user.StartPress(first, id), p.user.StartPress(first, id)
	p.got(one.Wait()).reads("Moves 1").got(two.Wait()).reads("Moves 1")
	for _, label := range []string{"Deal", "Hint", "Pick"} {
		p.looking(first).press(label).reads("out of date", "Moves 1")
	}
	equal(p, "revision", p.game().Revision, 1)

	question := p.press("Play", "Random Shuffle").reads("Give up this game").sees
	started := p.press("Yes").game().ID
	p.looking(question).press("Yes").reads("Moves 0")
	p.looking(first).press("Deal").reads("Game over")
	equal(p, "game", p.run("spider resume").game().ID, started)
	equal(p, "statistics", p.stats(), storage.Stats{Lost: 1, Streak: -1, LongestLosing: 1})
}

func TestAnOldBoardWorksAfterARestart(t *testing.T) {
	p := newRig(t).player("one").shuffle(12)
	p.restart()
	p.advance(time.Hour)
	p.tap(p.game().View.Moves()[0]).reads("Moves 1")
	equal(p, "edited in place", p.updated, true)
}

func TestAStrangersPressIsPrivateAndChangesNothing(t *testing.T) {
	owner := newRig(t).player("owner").shuffle(12, discordtest.Bool("public", true))
	stranger := owner.player("stranger")
	for _, path := range [][]string{nil, {"Play"}, {"More"}, {"More", "Settings"}, {"More", "Give up"}} {
		shown := owner.run("spider resume").press(path...).sees
		equal(owner, "private", shown.Ephemeral, false)
		for _, b := range shown.Buttons() {
			if b.Disabled {
				continue
			}
			stranger.got(stranger.user.Press(shown, b.ID))
			equal(stranger, b.Label+" is private", stranger.sees.Ephemeral && !stranger.updated, true)
		}
		now, _ := owner.discord.Message(shown.ID)
		equal(owner, "edits", now.Edits, shown.Edits)
	}
	equal(owner, "game", owner.game().Revision, 0)
	equal(owner, "status", owner.game().Status, play.Playing)
	stranger.looking(owner.run("spider resume").sees).press("Deal").reads("another player's game").press("Play my own game").reads("Moves 0")
}

func TestNothingIsPublicUnlessAskedFor(t *testing.T) {
	r := newRig(t)
	for i := range 3 {
		p := r.player(fmt.Sprint("player", i)).run("spider new").types("deal").types("zz")
		for _, command := range []string{"resume", "hint", "undo", "replay", "solution", "daily", "leaderboard", "stats", "settings", "help", "privacy"} {
			p.run("spider " + command)
		}
	}
	if public := r.channel.Messages(nil); len(public) > 0 {
		t.Errorf("public: %v", public[0].Content)
	}
}

func TestAPublicGameIsPublicOnlyWhereItWasAskedFor(t *testing.T) {
	p := newRig(t).player("one").shuffle(12).types("deal")
	equal(p, "the question is private", p.shuffle(13, discordtest.Bool("public", true)).sees.Ephemeral, true)
	equal(p, "the board is private", p.press("Yes").reads("#13").sees.Ephemeral, false)
	equal(p, "a typed move is private", p.types("deal").sees.Ephemeral, false)
	board := p.sees.ID
	equal(p, "the next game's message", p.press("Play", "Random Shuffle", "Yes").readsNo("#13\n").sees.ID, board)
	equal(p, "the daily is private", p.looking(p.sees).press("Play", "Daily").sees.Ephemeral, true)
	equal(p, "the solver is private", p.looking(p.sees).press("More", "Show Me").sees.Ephemeral, true)
	equal(p, "a refusal is private", p.run("spider undo").sees.Ephemeral, true)
	equal(p, "another channel is private", p.at(p.guild.AddChannel("other")).run("spider resume").sees.Ephemeral, true)
}

func TestTheTextBoard(t *testing.T) {
	p := newRig(t).player("one").shuffle(12)
	table := say.In().TableWords().Text(p.game().View)
	cure := p.discord.Inject(discordtest.Fault{UploadsOnly: true, Status: 413, Code: 40005})
	equal(p, "pictures when refused", len(p.press("Pick").reads(table, "Score 500").sees.Attachments), 0)
	cure()
	p.press(oneTapLabel).table()
	equal(p, "pictures when set", len(p.press("More", "Settings").selects("Text board: off").press("Back").reads(table).sees.Attachments), 0)
}

func TestDeckAndTableChangeThePicture(t *testing.T) {
	p := newRig(t).player("one").run("spider new", discordtest.Int("difficulty", 4), discordtest.Int("number", 1), discordtest.String("deal", "random"))
	seen := map[string]bool{string(p.press("More", "Settings").sees.Attachments[0].Data): true}
	for _, look := range []string{"Deck: classic", "Table: Dark"} {
		seen[string(p.selects(look).sees.Attachments[0].Data)] = true
	}
	equal(p, "different pictures", len(seen), 3)
	equal(p, "settings", p.game().Settings, play.Settings{Deck: "classic", Felt: "dark"})
	p.selects("Green felt")
	equal(p, "settings", p.game().Settings, play.Settings{Deck: "classic"})
}

func TestHintsAreDrawnCountedAndPlayable(t *testing.T) {
	p := newRig(t).player("one").shuffle(12)
	plain, want := p.sees, solver.Plans(p.game().View, engine.Rules{}, nil)
	p.press("Hint").reads("Score 500", "💡 ").run("spider hint")
	if bytes.Equal(p.sees.Attachments[0].Data, plain.Attachments[0].Data) {
		t.Error("the hints are not drawn")
	}
	equal(p, "hints counted in one position", p.game().Hints, 1)
	equal(p, "move", p.got(p.user.Press(p.sees, p.sees.Rows[2].Buttons[0].ID)).game().Last.Action, want[0].Action)
	equal(p, "hints", p.press("Hint").game().Hints, 2)
}
