package chat

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

// dealsFiveTimes starts a game, and plays no card in it.
func (p *player) dealsFiveTimes() *player {
	p.run("spider new", discordtest.Int("difficulty", 2), discordtest.Int("number", 305), discordtest.String("deal", "random"))
	return p.types("deal deal deal deal deal")
}

// onlyDeals loses that game.
func (p *player) onlyDeals() *player { return p.dealsFiveTimes().press("More", "Give up", "Yes") }

// winsTheLongWay wins a game, with two moves that go round in a circle wherever there are any.
func (p *player) winsTheLongWay() *player {
	p.shuffle(1)
	deal, _ := engine.Numbered(engine.Beginner, 1)
	position, line := deal.Position(), engine.Line{}
	for _, a := range solve(p.t, deal) {
		for _, there := range position.View().Moves() {
			game, circle := engine.NewGame(position), engine.Line{there, {Kind: engine.Move, From: there.To, To: there.From}}
			if _, err := game.Play(circle, engine.Rules{}); err == nil && game.Position() == position {
				line = append(line, circle...)
				break
			}
		}
		_, _ = position.Apply(a, engine.Rules{})
		line = append(line, a)
	}
	return p.finishes(line)
}

// winsClumsily wins a game with mistakes, detours and an undo, whose review has the most to say.
func (p *player) winsClumsily() *player {
	p.run("spider new", discordtest.Int("difficulty", 4), discordtest.Int("number", 5), discordtest.String("deal", "random"))
	line := enginetest.Line(p.t, `ad undo ad ha ih if aj ej fj je ej je ej dj da cd dh df cd cf ef ci ei hi he ch cf fc fc fg eh ge deal hi ae ga gf bf hb gh gf
		gc ag ia ei gi bg eb ac bc ab ca je jd dj jd dj jd dj deal ad ca ec ch hc de id ie if ch hc ch hc deal gd jg je be jf
		be hi jh ab ja bg ab ba ab ba ab ba hj he hc bi ai ia eh fc jg eb ai ia ai ia fe ij fi bi aj ja aj ja aj ja bf ef fe
		ib aj ja fi jf jb ij af fa af fa hi ah ga if ae ea ae ea ae ea ig gi deal ba ah ha gd he deal fd jb jh df df hi ih hi
		ih dc dh ha ch ai ia ai ia ai ia gc jb fb df ai ia jd db ag ac gd dg gd dg ci id ge ce ih bi db`)
	return p.finishes(line)
}

func TestAReviewBlamesChoicesAndAssistsNobody(t *testing.T) {
	r := newRig(t)
	p := r.player("ann").run("spider review").reads("no finished game")
	p = p.onlyDeals().press("Review").reads("Your choices cost", "I found 3 mistakes.")
	equal(p, "the pages", p.labels(), []string{"Mistake 1", "Mistake 2", "Mistake 3", "Last win found", "Back"})
	equal(p, "the chart lists its marks", strings.Contains(p.sees.Attachments[0].Description, "Mistake 2 · at deal 2 · chance"), true)

	p = p.press("Mistake 2").reads("at deal 2", "You: deal", "Better: ", "It turns up a card.")
	hidden := func() int { return strings.Count(p.sees.Attachments[0].Description, "4 hidden") }
	before, steps := hidden(), 0
	for ; p.offers("Next"); steps++ {
		p = p.press("Next").reads("Step ")
	}
	equal(p, "the plan has steps, and shows no hidden card", []bool{steps > 0, hidden() == before}, []bool{true, true})

	g := p.press("Try again").reads("better plan is green").game()
	equal(p, "deals left, and hints", []int{g.View.DealsLeft, g.Hints}, []int{4, 1})
	equal(p, "assisted, or counted as begun", g.Assisted || !g.Untouched, false)
	equal(p, "marks and kept reviews", []int{r.count("marks WHERE assisted = 1"), r.count("reviews")}, []int{0, 1})
}

func TestTryingAgainSetsNoRecordThatTheFirstGameCouldNot(t *testing.T) {
	p := newRig(t).player("ann").sets(func(s *play.Settings) { s.UnrestrictedUndo = true })
	p.run("spider new", discordtest.Int("difficulty", 2), discordtest.Int("number", 305), discordtest.String("deal", "random"))
	p.types("deal undo deal deal deal deal deal").press("More", "Give up", "Yes", "Review")
	for _, mistake := range []string{"Mistake 1", "Mistake 2"} {
		g := p.looking(p.sees).press(mistake, "Try again from here").game()
		equal(p, "relaxed", g.Relaxed, true)
		equal(p, "the undo's cost, and hints", []int{g.Moves, g.Hints}, []int{1, 1})
	}
}

func TestTryingAgainFromTheFirstMoveCountsThePlanAsAHint(t *testing.T) {
	p := newRig(t).player("ann").onlyDeals().press("Review", "Mistake 1", "Try again from here")
	equal(p, "actions and hints", []int{p.game().Revision, p.game().Hints}, []int{0, 1})
}

func TestTheReviewOfASecondTryStartsWhereThatDid(t *testing.T) {
	p := newRig(t).player("ann").onlyDeals().press("Review", "Mistake 3", "Try again from here")
	p.types("deal").press("More", "Give up", "Yes", "Review", "Mistake 1").reads("at deal 3")
}

func TestMovesThatWereTakenOverAreNotThePlayersMistakes(t *testing.T) {
	p := newRig(t).player("ann").run("spider new", discordtest.Int("difficulty", 2), discordtest.Int("number", 305), discordtest.String("deal", "random"))
	p = p.types("deal").press("More", "Show Me", "Yes", "+10", "+10", "+10", "+10", "Take over")
	p.press("More", "Give up", "Yes", "Review").reads("took over count as luck", "I found 2 mistakes.").press("Mistake 1").reads("at deal 1")
	v, err := p.bot.modes.Games.Review(t.Context(), p.actor(), p.game().ID)
	must(t, err)
	for _, d := range v.Findings.Decisions {
		equal(p, "whether a decision was given", d.Given, d.From > 0 && d.To > d.From)
	}
}

func TestATakeOverThatUndidADealDoesNotRelaxASecondTry(t *testing.T) {
	p := newRig(t).player("ann").winning(12).types("deal").run("spider solution").press("Yes", "Show from the start", "Take over", "Yes")
	g := p.types("deal deal").press("More", "Give up", "Yes", "Review", "Mistake 1", "Try again from here").game()
	equal(p, "has the undo, and is relaxed", []bool{g.Moves > 0, g.Relaxed}, []bool{true, false})
}

func TestTheLastWinKeepsToTheRulesOfTheGame(t *testing.T) {
	r := newRig(t)
	p := r.player("ann").shuffle(3).types("deal").press("More", "Give up", "Yes")
	p.sets(func(s *play.Settings) { s.UnrestrictedDeal = true }).press("Review", "Last win found", "Yes")
	var base, line string
	must(t, r.sql().QueryRow(`SELECT base, line FROM solutions`).Scan(&base, &line))
	game := engine.NewGame(enginetest.Numbered(t, engine.Beginner, 3).Position())
	_, err := game.Play(enginetest.Line(t, base+" "+line), engine.Rules{})
	must(t, err)
	equal(p, "won", game.Won(), true)
}

func TestOnlyTheLastWinAsksAboutBeingAssisted(t *testing.T) {
	r := newRig(t)
	p := r.player("ann").loses(12).press("Review", "Last win found").reads("assisted")
	equal(p, "marks before agreeing", r.count("marks WHERE assisted = 1"), 0)
	p = p.press("Yes").reads("can still be won", "The win: ")
	p = p.press("Hidden cards", "Back").reads("can still be won").press("Try again from here")
	equal(p, "assisted", p.game().Assisted, true)
	equal(p, "deals left", p.game().View.DealsLeft, 4)
	equal(p, "fair losses", r.count("results WHERE won = 0 AND assisted = 0"), 1)
}

func TestTheLastWinGivesNoCause(t *testing.T) {
	p := newRig(t).player("ann").run("spider new", discordtest.Int("difficulty", 2), discordtest.Int("number", 113), discordtest.String("deal", "random"))
	p.rush(enginetest.Line(t, "deal dg deal hj hc fh jh gj hg ij hi fi fd fi bj deal hd bc id bf gj deal jg hg fc deal fg eb id ia ch ia id eb ej")).types("ge")
	p = p.run("spider resume").press("More", "Give up", "Yes", "Review").reads("mistakes, and show the 3 costliest").press("Last win found", "Yes")
	p.reads("this table can be won", "though there may be").readsNo("luck", "mistake", "lost").press("Show the way").reads("step 0 of")
}

func TestAWinsReviewShowsShortcuts(t *testing.T) {
	p := newRig(t).player("ann").winsTheLongWay().press("Review").reads("Shortcuts would have saved")
	equal(p, "Last win found", p.offers("Last win found"), false)
	p = p.press("Shortcuts")
	var figures []int
	for _, found := range regexp.MustCompile(`(?:saved|saves|elsewhere:) (\d+)`).FindAllStringSubmatch(p.sees.Content, -1) {
		n, err := strconv.Atoi(found[1])
		must(t, err)
		figures = append(figures, n)
	}
	equal(p, "the total, three shortcuts and the rest", len(figures), 5)
	equal(p, "their sum", figures[1]+figures[2]+figures[3]+figures[4], figures[0])
	p.press("Shortcut 1").reads("saves", "Your ").press("Back").reads("Shortcut 3").press("Back").reads("accuracy")
}

func TestAReviewIsAllTextOnATextBoard(t *testing.T) {
	p := newRig(t).player("ann").sets(func(s *play.Settings) { s.TextBoard = true }).onlyDeals().press("Review").reads("**Mistake 1** · at deal 1")
	equal(p, "pictures", len(p.sees.Attachments)+len(p.press("Mistake 1").sees.Attachments), 0)
}

func TestAReviewWritesMovesAsThePlayersButtonsDo(t *testing.T) {
	p := newRig(t).player("ann").onlyDeals().press("Review")
	p.looking(p.sees).press("Mistake 1").reads("Better: b→d")
	p.sets(func(s *play.Settings) { s.CardLabels = true }).run("spider review").press("Mistake 1").reads("Better: `")
}

func TestReviewingAnOldGameKeepsNewerOnesAmongTheRecent(t *testing.T) {
	p := newRig(t).player("ann")
	oldest := p.loses(101).sees
	for number := range 8 {
		p.loses(102 + number)
	}
	p.looking(oldest).press("Review")
	p.run("spider stats").press("Recent games").reads("#102", "#109").readsNo("#101")
}

func TestStatisticsShowTheTrendOfAccuracy(t *testing.T) {
	r := newRig(t)
	p := r.player("ann").sets(func(s *play.Settings) { s.TextBoard = true })
	p.onlyDeals().run("spider stats").readsNo("accuracy")
	p.run("spider review").onlyDeals().press("Review")
	_, err := r.sql().Exec(`UPDATE results SET accuracy = 70 + id WHERE accuracy BETWEEN 1 AND 70`)
	must(t, err)
	p.run("spider stats").reads("accuracy 71% → 72%").press("Reset", "Yes").readsNo("accuracy")
}

func TestAGameWhoseMovesWereAllUndoneHasAReviewAndNoAccuracy(t *testing.T) {
	r := newRig(t)
	p := r.player("ann").run("spider new", discordtest.Int("difficulty", 2), discordtest.Int("number", 305), discordtest.String("deal", "random"))
	p.types("bd undo").press("More", "Give up", "Yes", "Review").reads("Stopping cost").readsNo("accuracy").press("Mistake 1").reads("You stopped here.")
	equal(p, "accuracies", r.count("results WHERE accuracy > 0"), 0)
}

func TestLuckThatSumsToNothingIsNotCalledNoLuck(t *testing.T) {
	p := newRig(t).player("ann").sets(func(s *play.Settings) { s.TextBoard = true })
	p.run("spider new", discordtest.Int("difficulty", 2), discordtest.Int("number", 24), discordtest.String("deal", "random"))
	p.types("deal deal").press("More", "Give up", "Yes", "Review").reads("no difference overall", "Good luck", "Bad luck")
}

func TestAReviewIsLockedWhileTheDailyIsOpen(t *testing.T) {
	r := newRig(t)
	p := r.player("ann").run("spider daily").types("deal")
	_, err := r.bot.modes.Games.GiveUp(t.Context(), p.actor(), p.game().Ref)
	must(t, err)
	p.run("spider review").reads("Daily 1", "closing time", "locked")
	r.tick(day)
	p.run("spider review").reads("Your choices")
}

func TestAGameReviewedInFormatTwoIsReviewedAgain(t *testing.T) {
	r := newRig(t)
	p := r.player("ann").onlyDeals()
	_, err := r.sql().Exec(`INSERT INTO reviews SELECT id, '{"par":"","turning_point":{"at":1,"win":"ab","cause":"luck"},"slips":[]}' FROM games`)
	must(t, err)
	p.press("Review").reads("Your choices cost")
	equal(p, "new reviews", r.count(`reviews WHERE findings LIKE '{"odds"%'`), 1)
}
