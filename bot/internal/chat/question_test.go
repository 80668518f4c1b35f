package chat

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/queue"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
	"spiderbot/solver"
)

func TestAYesIsClearOfEveryButtonOfABoardOrMenu(t *testing.T) {
	for _, labels := range [][][]string{
		{{"Only"}},
		{{"Play", "Leaderboard", "Yesterday's solution"}},
		{{"Back"}, {"Statistics", "Leaderboard"}, {"Settings", "Help", "Give up"}, {"Can I still win?"}, {"Show Me How To Win"}},
	} {
		var rows []widget.Row
		for _, texts := range labels {
			var buttons []widget.Button
			for _, text := range texts {
				buttons = append(buttons, widget.Plain(text, doHelp))
			}
			rows = append(rows, widget.RowOf(buttons...))
		}
		for y, line := range widget.Layout(rows...) {
			for x, b := range line.Buttons {
				r := &request{in: &discord.Interaction{Kind: discord.KindComponent, CustomID: b.ID, Ephemeral: true}}
				answers := r.answers(question{yes: []widget.Button{widget.Plain("Yes", doDelete)}, back: widget.Plain("No", doHelp)})
				under := underFinger(asSeen(widget.Layout(rows...)), y, x, asSeen(widget.Layout(answers...)), true)
				if slices.ContainsFunc(under, func(b discordtest.Button) bool { return b.Label == "Yes" }) {
					t.Errorf("Yes can be where %s was", b.Label)
				}
			}
		}
	}
}

func asSeen(rows []discord.Row) (m discordtest.Message) {
	for _, r := range rows {
		var seen discordtest.Row
		for _, b := range r.Buttons {
			seen.Buttons = append(seen.Buttons, discordtest.Button{Label: b.Label})
		}
		m.Rows = append(m.Rows, seen)
	}
	return m
}

func TestADealStraightAfterADealAsks(t *testing.T) {
	p := newRig(t).player("one").run("spider settings").press("Ask before dealing: on")
	p.deals(engine.Advanced, 22).press("More", "Back", "Deal").reads("Dealt a row").press("Deal").reads("Deal again?").press("Cancel")
	equal(p, "deals left", p.game().View.DealsLeft, 4)
	p.press("Deal", "Deal anyway").reads("Dealt a row")
	equal(p, "deals left", p.game().View.DealsLeft, 3)
}

func TestEndingAGameThatIsAsGoodAsWonOffersFinish(t *testing.T) {
	r := newRig(t)
	number, opening, _ := reach(t, func(v engine.View) bool { line, _ := solver.Finish(v); return len(line) > 1 })
	for i, ask := range []func(*player) *player{
		func(p *player) *player { return p.shuffle(number + 1) },
		func(p *player) *player { return p.press("More", "Give up") },
	} {
		p := ask(r.player(fmt.Sprint("player", i)).shuffle(number).types(opening.String()))
		p.reads("as good as won").press("Finish").reads("You won")
		equal(p, "losses", p.stats().Lost, 0)
	}
}

func TestTakeOverNamesItsCostAndTheViewerShowsIt(t *testing.T) {
	p := newRig(t).player("one")
	_, line := easy(t, 12)
	opening := detour(line[:6], 6)
	before := p.winning(12).types(opening.String()).figure("Score")
	l, err := p.bot.modes.Games.Search(t.Context(), p.actor(), p.game().Ref, false)
	must(t, err)
	here, err := p.bot.modes.Games.Lesson(t.Context(), p.actor(), l.Solution, 0)
	must(t, err)
	equal(p, "the viewer's score", here.Score, before)

	p.press("More", "Show Me", "Show from the start", "Take over").reads("undoes your last 6 steps", fmt.Sprintf("from %d to **%d**", before, before-6))
	p.press("Cancel").reads("step 0")
	equal(p, "score after Cancel", p.game().Score, before)
	equal(p, "score", p.press("Take over", "Yes").figure("Score"), before-6)
}

func TestTakeOverWarnsThatItRelaxes(t *testing.T) {
	p := newRig(t).player("one").run("spider settings").press("Unrestricted Deal: off")
	number, opening, _ := reach(t, func(v engine.View) bool { return v.DealsLeft > 0 && v.EmptyColumns() != 0 })
	viewer := p.shuffle(number).types(opening.String()+" deal").press("More", "Show Me", "Show from here").sees
	p.run("spider replay").press("Yes").looking(viewer).press("Next", "Take over").reads("makes the game **relaxed**")
	equal(p, "relaxed before the answer", p.game().Relaxed, false)
}

func TestAnOldCheckAnswersNothingForAGameThatWasGivenUp(t *testing.T) {
	p := newRig(t).player("one").shuffle(12).types("deal")
	asked := p.press("More", "Can I still win?").sees
	p.run("spider resume").press("More", "Give up", "Yes")
	p.looking(asked).press("Yes, check").reads("has ended").readsNo("still win", "assisted")
}

func TestAPublicGameStaysPublicAfterAMistake(t *testing.T) {
	p := newRig(t).player("one").shuffle(12, discordtest.Bool("public", true))
	equal(p, "the refusal is private", p.types("aa").sees.Ephemeral, true)
	equal(p, "the next move is private", p.tap(p.game().View.Moves()[0]).sees.Ephemeral, false)
	equal(p, "the replay is private", p.types("aa").press("Play", "Replay", "Yes").reads("Moves 0").sees.Ephemeral, false)
}

func TestAPrivateQuestionGoesOnceAPublicBoardAnswersIt(t *testing.T) {
	p := newRig(t).player("one").shuffle(12).types("deal").shuffle(13, discordtest.Bool("public", true))
	asked := p.sees
	equal(p, "the board is private", p.press("Yes").reads("#13").sees.Ephemeral, false)
	p.eventually("the question goes", func() bool { _, there := p.discord.Message(asked.ID); return !there })
}

func TestACheckAnswersNothingIfTheGameMovesOnMeanwhile(t *testing.T) {
	p := newRig(t).player("one").shuffle(607).types("deal deal deal deal")
	ref := p.game().Ref
	deal := sync.OnceFunc(func() { p.rush(engine.Line{dealAction}) })
	_, err := p.bot.modes.Games.Search(queue.WhenWaiting(t.Context(), func(queue.Work) { deal() }), p.actor(), ref, false)
	equal(p, "answer", err, error(play.ErrStale))
	equal(p, "assisted", p.game().Assisted, false)
}

func TestHelpLeadsBackToTheSameGame(t *testing.T) {
	p := newRig(t).player("one").shuffle(12)
	game := p.game().ID
	p.press("More", "Help", "Controls").reads("Three dots").press("Next", "Next").reads("Typing").press("Back").reads("#12")
	equal(p, "game", p.game().ID, game)
}
