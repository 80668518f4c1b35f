package chat

import (
	"testing"
	"time"
)

func TestTypedCommandsLeaveARankedGameThatIsNotInView(t *testing.T) {
	for name, c := range map[string]struct {
		turnTo func(*player)
		answer string // to a typed deal
	}{
		"a puzzle":           {func(p *player) { p.run("spider puzzle") }, "no deal"},
		"a free game":        {func(p *player) { p.winning(12) }, "Dealt"},
		"a new shared table": {func(p *player) { p.laysTable() }, "Dealt"},
		"a menu on another's table": {func(p *player) {
			p.looking(p.player("host").laysTable()).press("More")
		}, "second player to agree"},
		"another's table after a hint": {func(p *player) {
			p.looking(p.player("host").laysTable()).press("Hint")
		}, "second player to agree"},
		"a daily from another chat": {func(p *player) {
			elsewhere := p.at(p.user.DM()).run("spider daily").game()
			p.run("spider daily").press("More", "Games").selects("Daily")
			equal(p, "the game in view", p.game().ID, elsewhere.ID)
		}, "Dealt"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.stock(1)
			r.admin().setUp()
			p := r.player("one").run("spider daily").types("deal")
			before := p.game()
			c.turnTo(p)
			p.types("deal").reads(c.answer)
			for _, command := range []string{"undo", "hint", "solution", "replay"} {
				p.run("spider " + command).readsNo("went wrong")
			}
			after := p.run("spider daily").game()
			equal(p, "the daily", after.Ref, before.Ref)
			equal(p, "its hints", after.Hints, 0)
		})
	}
}

func TestTypedCommandsUnderASolutionReachOnlyAGameOnItsDeal(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	r.admin().setUp()
	r.tick(day)
	p := r.player("one").run("spider daily").types("deal")
	before := p.game()
	p.post().press("Yesterday's solution", "Yes", "Next").reads("step 1")
	p.types("deal").reads("looked at a solution")
	for _, command := range []string{"undo", "hint", "solution", "replay"} {
		p.run("spider " + command).reads("looked at a solution")
	}
	equal(p, "the daily", p.run("spider resume").game().Summary, before.Summary)
	p.winning(12).run("spider solution").press("Yes", "Next").types("deal").reads("#12", "Dealt")
}

func TestEachPlaceHasItsOwnBoardInView(t *testing.T) {
	r := newRig(t)
	r.stock(1)
	r.admin().setUp()
	p := r.player("one").run("spider daily")
	p.at(p.user.DM()).winning(12)
	p.types("deal").reads("Daily 1", "Dealt")
	p.at(p.user.DM()).types("deal").reads("#12", "Dealt")
}

func TestARankedGameThatWasNeverSeenHereIsRefused(t *testing.T) {
	r := newRig(t)
	r.stock(1)
	r.admin().setUp()
	p := r.player("one").run("spider daily")
	_, err := r.sql().Exec(`DELETE FROM focuses; UPDATE players SET touched_in = 'nowhere'`) // as after an upgrade
	must(t, err)
	p.types("deal").reads("which board you mean")
	p.run("spider resume").types("deal").reads("Dealt")
}

func TestAPuzzleCanBeTyped(t *testing.T) {
	p := newRig(t).player("one").run("spider puzzle")
	line := p.puzzleSolution()
	p.types(line.String()).reads("one card move at a time")
	p.types("aa").reads("⚠️")
	p.run("spider hint").reads("no hints")
	p.types(line[0].String()).reads("left").run("spider undo").readsNo("left")
	for _, move := range line {
		p = p.types(move.String())
	}
	p.reads("Solved at the first try").run("spider undo").reads("is over")
}

func TestALookAtAPuzzleWritesOnlyToBringItBackIntoView(t *testing.T) {
	r := newRig(t)
	p := r.player("one").run("spider puzzle")
	board, line := p.sees, p.puzzleSolution()
	p.press("Pick").press(oneTapLabel).run("spider hint")
	equal(p, "players who changed their view once", r.count("players WHERE touches = 1"), 1)
	p.winning(12).looking(board).press("Pick")
	p.types(line[0].String()).reads("Puzzle", "left")
}

func TestATableBegunSinceHidesARankedGameFromTypedCommands(t *testing.T) {
	r := newRig(t)
	r.stock(1)
	r.admin().setUp()
	p := r.player("one").run("spider daily")
	r.advance(time.Minute)
	r.player("two").laysTable()
	p.types("deal").reads("which board you mean")
	r.advance(time.Minute)
	p.run("spider resume").reads("Daily 1", "Moves 0").types("deal").reads("Daily 1", "Dealt")
}
