package chat

import (
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver/grade"
)

func gradeArg(name string) discordtest.Arg { return discordtest.String("grade", name) }

// hasGrade wants the board to name a grade, and its cards to have it.
func (p *player) hasGrade(want engine.Grade) *player {
	p.t.Helper()
	g := p.game()
	got, _ := grade.Of(enginetest.Numbered(p.t, g.Difficulty, g.Number))
	equal(p, "the cards' grade", got, want)
	return p.reads(want.String() + " deal")
}

func TestAChosenGradeIsDealtShownAndKeptForPlayAgain(t *testing.T) {
	p := newRig(t).player("one")
	p.run("spider new", gradeArg("hard")).hasGrade(engine.Hard).press("Scores").reads("hard deal").press("Back")
	p.types("deal").run("spider new", gradeArg("medium")).press("Yes").hasGrade(engine.Medium)
	p.press("Play", "Intermediate", "Easy").hasGrade(engine.Easy)
	equal(p, "the difficulty", p.game().Difficulty, engine.Intermediate)

	p.run("spider replay").types("deal").press("More", "Give up", "Yes, give up")
	order, err := parseOrder(idOf(p.button("Play again").ID))
	must(t, err)
	equal(p, "the grade of Play again", order.Grade, engine.Easy)
	p.press("Play again").hasGrade(engine.Easy)
}

func TestADealByNumberHasItsOwnGradeAndAShuffleNone(t *testing.T) {
	p := newRig(t).player("one")
	p.shuffle(1).readsNo("easy deal").winning(1).hasGrade(engine.Easy).types("deal").press("More", "Give up", "Yes, give up")
	order, err := parseOrder(idOf(p.button("Play again").ID))
	must(t, err)
	equal(p, "the grade of Play again", order.Grade, engine.Ungraded)

	p.shuffle(1).readsNo("easy deal")
	p.winning(1, gradeArg("hard")).reads("nothing was started")
	p.run("spider new", gradeArg("hard"), discordtest.String("deal", "random")).reads("nothing was started")
}

func TestADealThatOthersPlayedIsGivenOnlyForItsGrade(t *testing.T) {
	r := newRig(t)
	r.player("one").winning(1).types("deal")
	two := r.player("two").run("spider new", gradeArg("hard")).hasGrade(engine.Hard)
	equal(two, "the easy deal", two.run("spider new", gradeArg("easy")).game().Number, 1)
}

func TestAnAdminCanFixTheDailysGrade(t *testing.T) {
	r := newRig(t)
	r.stock(3)
	admin, one := r.admin(), r.player("one")
	admin.setUp().reads("Grade: rising").readsNo("from the next deal")
	one.post().reads("medium deal") // It is a Friday.
	admin.setUp(gradeArg("easy")).reads("Grade: easy deal, from the next deal on")
	one.run("spider daily").reads("medium deal").press("Scores").reads("medium deal")
	r.tick(day)
	one.post().reads("easy deal")
	admin.setUp(discordtest.Int("hints", 1)).reads("Grade: easy deal").setUp(gradeArg("rising"))
	r.tick(day)
	one.post().reads("hard deal")
}
