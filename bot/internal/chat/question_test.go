package chat

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/queue"
	"spiderbot/engine"
	"spiderbot/solver"
)

func TestEveryQuestionHasTheSameShape(t *testing.T) {
	r := newRig(t)
	r.stock(3)
	r.admin().setUp(discordtest.Int("hints", 0))
	nine, line := staged(t, 2, 5)
	r.plant(7, nine, nil)
	dealt := func(p *player) *player { return p.shuffle(12).types("deal") }
	players := 0
	for question, ask := range map[string]func(*player) *player{
		"Deal now?":          func(p *player) *player { return p.shuffle(12).press("Deal") },
		"Deal although":      func(p *player) *player { return p.shuffle(7).types(line.String()).press("Deal") },
		"Give up this game?": func(p *player) *player { return dealt(p).press("More", "Give up") },
		"start anew?":        func(p *player) *player { return dealt(p).shuffle(13) },
		"Show how to win?":   func(p *player) *player { return dealt(p).run("spider solution") },
		"can still win?":     func(p *player) *player { return dealt(p).press("More", "Can I still win?") },
		"Take over from": func(p *player) *player {
			return p.winning(12).types("deal").run("spider solution").press("Yes", "Show from the start", "Take over")
		},
		"Look back for a way to win?": func(p *player) *player { return p.loses(12).press("Review", "Last win found") },
		"go on unranked?":             func(p *player) *player { return p.run("spider daily").run("spider hint") },
		"See the solution?":           func(p *player) *player { return p.run("spider puzzle").press("Show me") },
		"Reset your":                  func(p *player) *player { return p.run("spider stats").press("Reset") },
		"Delete all":                  func(p *player) *player { return p.run("spider privacy").press("Delete") },
		"Close this now?":             func(p *player) *player { return p.looking(p.startsRace()).press("Close") },
		"Close this duel": func(p *player) *player {
			return p.looking(p.startsRace(discordtest.UserArg("opponent", p.player("rival").user))).press("Close")
		},
		"Give up this table?": func(p *player) *player { return p.looking(p.laysTable()).press("More", "Give up") },
	} {
		players++
		p := ask(r.player(fmt.Sprint("player", players))).reads(question)
		labels := p.labels()
		_, rest, _ := strings.Cut(p.sees.Content, question)
		text := question + rest
		if len(p.sees.Rows) != 1 || len(labels) != 2 || labels[1] != "Back" || !strings.HasPrefix(labels[0], "Yes") && labels[0] != "Deal anyway" {
			t.Errorf("%q is answered by %v", question, labels)
		}
		if sentences := strings.Count(text, "?") + strings.Count(text, "."); sentences > 2 {
			t.Errorf("%d sentences: %s", sentences, text)
		}
		p.press("Back").readsNo(question)
	}
}

func TestADealStraightAfterADealAsks(t *testing.T) {
	p := newRig(t).player("one").run("spider settings").selects("Ask before dealing: on")
	p.deals(engine.Advanced, 22).press("More", "Back", "Deal").reads("Dealt a row").press("Deal").reads("Deal again?").press("Back")
	equal(p, "deals left", p.game().View.DealsLeft, 4)
	p.press("Deal", "Deal anyway").reads("Dealt a row")
	equal(p, "deals left", p.game().View.DealsLeft, 3)
}

func TestEndingAGameThatIsAsGoodAsWonSaysSo(t *testing.T) {
	r := newRig(t)
	number, opening, _ := reach(t, func(v engine.View) bool { line, _ := solver.Finish(v); return len(line) > 1 })
	for i, ask := range []func(*player) *player{
		func(p *player) *player { return p.shuffle(number + 1) },
		func(p *player) *player { return p.press("More", "Give up") },
	} {
		p := ask(r.player(fmt.Sprint("player", i)).shuffle(number).types(opening.String()))
		p.reads("as good as won").press("Back", "Finish").reads("You won")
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
	p.press("Back").reads("step 0")
	equal(p, "score after Back", p.game().Score, before)
	equal(p, "score", p.press("Take over", "Yes").figure("Score"), before-6)
}

func TestTakeOverWarnsThatItRelaxes(t *testing.T) {
	p := newRig(t).player("one").run("spider settings").selects("Unrestricted Deal: off")
	number, opening, _ := reach(t, func(v engine.View) bool { return v.DealsLeft > 0 && v.EmptyColumns() != 0 })
	viewer := p.shuffle(number).types(opening.String()+" deal").press("More", "Show Me", "Yes").sees
	p.run("spider replay").press("Yes").looking(viewer).press("Next", "Take over").reads("makes the game relaxed")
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
