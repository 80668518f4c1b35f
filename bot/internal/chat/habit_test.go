package chat

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/say"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/storage"
)

// stockDayPuzzles fills the pool for days with one puzzle, which spares a test the search.
func (r *rig) stockDayPuzzles(n int) {
	p := storage.Puzzle{
		Difficulty: engine.Beginner, Level: int(puzzle.Medium), Daily: true, Spare: true, Cards: enginetest.Numbered(r.t, engine.Beginner, 1002).String(),
		Lead: "fc hj fh hf fd fj dh hj ec df gd ig ed hi dh deal", Solution: "ag ga gj jc",
	}
	r.write(func(tx *storage.Tx) (err error) {
		for i := 0; i < n && err == nil; i++ {
			err = tx.AddPuzzle(p)
		}
		return err
	})
}

func (p *player) opensDayPuzzle() *player {
	p.t.Helper()
	return p.run("spider puzzle", discordtest.String("level", "daily"))
}

// solvesAt solves the day's puzzle at that try, without Discord. The tries before it end after one move.
func (p *player) solvesAt(try int) *player {
	p.t.Helper()
	ctx, puzzles := p.t.Context(), p.bot.modes.Puzzles
	z, err := puzzles.OfTheDay(ctx, p.actor())
	must(p.t, err)
	line := p.puzzleSolution()
	for range try - 1 {
		z, err = puzzles.Play(ctx, p.actor(), z.Ref, line[0])
		must(p.t, err)
		z, err = puzzles.Retry(ctx, p.actor(), z.Ref)
		must(p.t, err)
	}
	_, err = puzzles.Play(ctx, p.actor(), z.Ref, line...)
	must(p.t, err)
	return p
}

// winsDay wins a daily on stocked cards, without Discord.
func (p *player) winsDay(number int) *player {
	p.t.Helper()
	_, line := easy(p.t, 1)
	g, err := p.bot.modes.Dailies.PlayDay(p.t.Context(), p.actor(), number)
	must(p.t, err)
	_, err = p.bot.modes.Games.Change(p.t.Context(), p.actor(), g.Ref, func(g *play.Session) error { return g.Play(line) })
	must(p.t, err)
	return p
}

// habitIn has one player solve the puzzle on each day that the bot runs, and another win
// every daily of January, the first 20 of February and the first 10 of each later month.
func habitIn(o *outpost, days int) subplot {
	puzzler, keen := o.rig.player("puzzler").at(o.in), o.rig.player("keen").at(o.in)
	first, err := time.Parse(time.DateOnly, o.date)
	must(o.t, err)
	var latest string
	var points, solved, caughtUp int
	wins := map[string]int{}
	return subplot{step: func() {
		if o.date == latest {
			return
		}
		latest = o.date
		o.stockDayPuzzles(1)
		try := 1 + solved%puzzle.DayTries
		puzzler.solvesAt(try)
		points, solved = points+35-5*try, solved+1
		for ; first.AddDate(0, 0, caughtUp).Format(time.DateOnly) <= latest; caughtUp++ {
			date := first.AddDate(0, 0, caughtUp)
			if month := date.Month(); date.Day() <= 10 || month == time.January || month == time.February && date.Day() <= 20 {
				keen.winsDay(caughtUp + 1)
				if wins[date.Format("2006-01")]++; !o.running[date.Format(time.DateOnly)] {
					o.dealtLate++
				}
			}
		}
	}, end: func() {
		puzzler.leaderboard("all").reads(fmt.Sprintf("%s · **%d points** · %d days", puzzler.name(), points, solved))
		stats, err := o.bot.modes.Stats(o.t.Context(), keen.user.ID)
		must(o.t, err)
		for _, trophy := range stats.Trophies {
			medals := map[int]storage.Medal{10: storage.Bronze, 20: storage.Silver, 31: storage.Gold}
			equal(keen, "the medal of "+trophy.Month, trophy.Medal, medals[wins[trophy.Month]])
		}
		equal(keen, "at least a trophy for each whole month", len(stats.Trophies) >= days/31, true)
		equal(keen, "the first trophy", stats.Trophies[len(stats.Trophies)-1].Medal, storage.Gold)
	}}
}

// pastDay sets a server up, and has a day go by on which a player wins and solves the puzzle.
func (r *rig) pastDay() (winner *player) {
	r.stock(3)
	r.stockDayPuzzles(2)
	r.admin().setUp()
	winner = r.player("winner").winsDay(1).solvesAt(2)
	r.tick(day)
	return winner
}

func init() {
	after := func(name string, arrive func(*player) *player) startingPoint {
		return startingPoint{name, func(r *rig) func(*player) *player { r.pastDay(); return arrive }}
	}
	startingPoints = append(startingPoints,
		after("the day's puzzle", func(p *player) *player { return p.opensDayPuzzle().picks(p.puzzleSolution()[:1]) }),
		after("the day's puzzle, solved", func(p *player) *player { return p.solvesAt(3).opensDayPuzzle() }),
		after("the day's puzzle, with no try left", func(p *player) *player { return p.solvesAt(7).opensDayPuzzle() }),
		after("a closed day's leaderboard", func(p *player) *player { return p.leaderboard("yesterday") }),
		after("an earlier daily, won", func(p *player) *player { return p.winsDay(1).run("spider resume") }),
		startingPoint{"a whole month's calendar", func(r *rig) func(*player) *player {
			r.pastDay()
			r.stock(40)
			r.tick(31 * day)
			return func(p *player) *player { return p.run("spider stats").press("Calendar", "Previous") }
		}},
	)
}

func TestTheDaysPuzzleIsPlayedSharedAndRanked(t *testing.T) {
	r := newRig(t)
	winner := r.pastDay()
	p := r.player("ann").post().reads("Yesterday's puzzle", "**2/6** "+winner.name(), "Server streak: 1 day").readsNo("obody")
	p = p.winning(12).press("Play", "Puzzle").reads("Daily puzzle 2", "Try 1 of 6, for 30 points")
	equal(p, "Undo, and Try again", []bool{p.offers("Undo"), p.offers("Try again")}, []bool{false, false})
	line := p.puzzleSolution()
	p.picks(line[:1]).run("spider undo").reads("no Undo")
	solved := p.opensDayPuzzle().press("Try again").reads("Try 2 of 6, for 25 points").picks(line).reads("You earn **25** points").sees
	p.looking(solved).press("Share").reads("\n🟩" + strings.Repeat("➖", len(line)-1) + "\n" + strings.Repeat("🟩", len(line)) + "\n**2/6** · 25 points").readsNo("→")
	p.looking(solved).press("Leaderboard").reads("Daily puzzle 2", p.name()+" · **2/6** · 25 points")
	p.leaderboard("yesterday").selects("Daily puzzle 1").reads(winner.name()).readsNo(p.name())
	p.at(p.user.DM()).opensDayPuzzle().reads("Daily puzzle 1", "30 points")
}

func TestACrowdOfSolversFitsThePost(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	r.stockDayPuzzles(1)
	admin := r.admin().setUp()
	for i := range 60 {
		r.player(longName(i, "_")).solvesAt(1 + i%puzzle.DayTries)
	}
	r.tick(day)
	post := admin.post().reads("**1/6** ", "**6/6** ", " +")
	equal(post, "the length is within Discord's", say.Length(post.sees.Content) <= say.LongestMessage, true)
}

func TestTheWinThatEarnsATrophySaysSo(t *testing.T) {
	r := newRig(t)
	r.stock(10)
	r.admin().setUp()
	r.tick(11 * day)
	p := r.player("ann")
	wins := func(number int64) *player {
		r.advance(time.Minute) // No limit on a player's pace is reached.
		_, line := p.run("spider daily", discordtest.Int("day", number)).secret()
		return p.finishes(line)
	}
	for number := int64(1); number < 10; number++ {
		wins(number).reads("square in your calendar").readsNo("Bronze")
	}
	wins(10).reads("🥉 **Bronze** for January 2027!")
}

func TestAnEarlierDailyOpensFromEachPlace(t *testing.T) {
	r := newRig(t)
	r.pastDay()
	p := r.player("ann").run("spider daily", discordtest.Int("day", 1)).reads("Daily 1", "earns no points")
	first := p.game().ID
	p.looking(r.channel.Messages(nil)[0]).press("Play this deal").reads("Daily 1")
	p.leaderboard("yesterday").press("Play this deal").reads("Daily 1")
	p.run("spider stats").press("Calendar").selects("Daily 1").reads("Daily 1")
	equal(p, "the game", p.game().ID, first)
	_, line := easy(t, 1)
	p.finishes(line).reads("square in your calendar is filled", "would have come **1st** of 2", "level with the winner")
	p.press("Share").reads("after it had closed")
	p.run("spider daily", discordtest.Int("day", 3)).reads("No daily here has had that number")

	p.run("spider stats").press("Calendar").reads("January 2027", "9 more wins").inPicture().reads("Won later: 1\n", "Still open: 2")
	r.tick(40 * day)
	p.sets(func(s *play.Settings) { s.TextBoard = true }).run("spider stats").press("Calendar", "Previous").reads("**Won later**: 1\n", "30 and 31")
	var offered int
	for _, menu := range p.sees.Menus() {
		offered += len(menu.Options)
	}
	equal(p, "days on offer", offered, 31)
	p.run("spider stats").reads("wins without hints 1", "average score").press("Recent games").selects("Daily 1").reads("Your choices")
}

func TestTheWinnerCanBeWatchedFromEachPlace(t *testing.T) {
	r := newRig(t)
	winner := r.pastDay()
	p := r.player("ann").post().press("Watch the winner").reads("fills no square").press("Back")
	equal(p, "marks before agreeing", r.count("marks WHERE assisted = 1"), 0)
	p.leaderboard("yesterday").press("Watch the winner", "Yes", "Next").reads("How "+winner.name()+" won", "step 1 of").press("End").reads("winning move")
	p.run("spider daily", discordtest.Int("day", 1)).reads("fills no square").press("Scores", "Watch the winner", "Back").reads("Daily 1")

	winner.leaderboard("yesterday").press("Watch the winner").reads("step 0 of")

	race := winner.startsRace(discordtest.Int("difficulty", 1))
	winner.looking(race).press("Join").firstRun()
	r.tick(day)
	p.latest(race).press("Watch the winner").readsNo("square").press("Yes", "End").reads(winner.name()).inPicture().reads("Runs: 1 of 8")

	winner.run("spider privacy").reads("watch your moves").press("Delete", "Yes")
	r.tick(time.Minute)
	equal(p, "a post still offers it", slices.ContainsFunc(r.channel.Messages(nil), func(m discordtest.Message) bool { return has(m, doWatchWinner) }), false)
}

func TestASharedDailyShowsTheCardsTurnedUp(t *testing.T) {
	r := newRig(t)
	r.stock(1)
	r.admin().setUp()
	_, line := easy(t, 1)
	r.player("ann").run("spider daily").rush(line[:12]).run("spider resume").press("More", "Give up", "Yes", "Share").reads("\n🟦", "/44 cards up", "points")
}

func TestARestoredDayHasANewPuzzleAndNoSecondGoAtItsPoints(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	r.stockDayPuzzles(1)
	r.admin().setUp()
	early := r.player("early").solvesAt(2)
	restore := r.backUp()
	late := r.player("late").opensDayPuzzle()
	seen := late.table()
	late.press("Show me", "Yes")
	restore()
	equal(late, "the same cards", late.opensDayPuzzle().reads("for 30 points").table() == seen, false)
	early.opensDayPuzzle().reads("for no points").solvesAt(1).leaderboard("all").reads("**25 points** · 1 day")
}

func TestReviewingAnUnwonDailyWarnsOfItsSquare(t *testing.T) {
	r := newRig(t)
	r.pastDay()
	r.player("ann").run("spider daily", discordtest.Int("day", 1)).types("deal").press("More", "Give up", "Yes", "Review", "Last win found").reads("fills no square")
	r.player("bob").loses(12).press("Review", "Last win found").reads("assisted").readsNo("square")
}

func TestARacersScoreIsComparedAtTheGoal(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	winner, second := r.player("winner"), r.player("second")
	race := winner.startsRace()
	best := winner.looking(race).press("Join").firstRun().game().Score
	_, line := easy(t, 1)
	own := second.looking(race).press("Join").rush(engine.Line{line[0], {Kind: engine.Undo}}).firstRun().game().Score
	r.tick(time.Hour)
	comparison := fmt.Sprintf("The winner scored **%d**, and you %d.", best, own)
	second.run("spider resume").reads("race has closed", comparison)
	second.types("deal").press("More", "Give up", "Yes").reads(comparison)
	equal(second, "comparisons", strings.Count(second.sees.Content, comparison), 1)
	second.press("More", "Replay").types("deal").press("More", "Give up", "Yes").reads("Game over").readsNo("The winner scored")
}

func TestTheDaysPuzzleGivesItsClose(t *testing.T) {
	r := newRig(t)
	r.pastDay()
	p := r.player("ann").opensDayPuzzle().reads("closing time <t:")
	r.tick(day)
	p.picks(p.puzzleSolution()[:1]).reads("closed <t:", "for no points")
}

func TestAWinOnTheDayIsSharedAsOneAfterTheClose(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	r.admin().setUp()
	p := r.player("ann").winsDaily(0)
	r.tick(day)
	p.press("Share").reads(" won ").readsNo("closed")
}

func TestATriedDayTellsOfItsSquareUntilThatCannotBeFilled(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	r.admin().setUp()
	p, first := r.player("ann").run("spider daily").types("deal"), discordtest.Int("day", 1)
	r.tick(day)
	p.run("spider daily", first).reads("has closed", "still fills its square")
	p.post().press("Yesterday's solution", "Yes").run("spider daily", first).reads("has closed").readsNo("fills")
}

func TestAPlayerOfPuzzlesAloneHasSomethingToShow(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	r.stockDayPuzzles(1)
	r.admin().setUp()
	p := r.player("ann").solvesAt(1).leaderboard("today").reads("1 player has solved").readsNo("Nobody")
	equal(p, "the option after Today", p.sees.Menus()[0].Options[1].Label, "Daily puzzle 1")
	r.tick(day)
	p.leaderboard("yesterday").reads("1 player has solved").readsNo("Nobody", "yet")
	p.run("spider stats").press("Calendar").reads("1 puzzle").inPicture().reads("Puzzle solved: 1").readsNo("Missed", "0 wins")
}

func TestScreensWithPuzzlesFitAPhone(t *testing.T) {
	enginetest.SkipUnlessLong(t)
	r := newRig(t)
	r.stock(3)
	r.stockDayPuzzles(1)
	r.admin().setUp()
	for i := range 3 {
		r.player(longName(i, "_")).winsDay(1)
	}
	p := r.player("ann").solvesAt(1).run("spider daily").types("deal")
	r.tick(day)
	var samples []sample
	for _, language := range []string{"en", "de", "es", "fr", "pt", "ru"} {
		p.chooses(language)
		keep := func(name string, p *player) { samples = append(samples, sample{name, language, p.sees}) }
		keep("the statistics", p.run("spider stats"))
		keep("a closed day's leaderboard", p.leaderboard("yesterday"))
		keep("a tried day", p.run("spider daily", discordtest.Int("day", 1)))
	}
	checkOnPhone(t, samples)
}
