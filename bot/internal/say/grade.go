package say

import "spiderbot/engine"

// The descriptions and choices of the options for a grade.
var (
	AboutGrade      = Phrase{"about.grade", "How hard a Winning Deal, among those with as many suits (default: any)"}
	AboutDailyGrade = Phrase{"about.dailyGrade", "How hard a deal for its suits, from the next deal on (at first rising)"}
	Rising          = Phrase{"choice.rising", "Rising: easy on Monday, hard at the weekend"}
)

// GradeLabel names a grade where one is chosen.
func (p Printer) GradeLabel(g engine.Grade) string {
	return p.Say([...]Phrase{{"label.easy", "Easy"}, {"label.medium", "Medium"}, {"label.hard", "Hard"}}[g-engine.Easy])
}

// graded names a deal's grade, if it has one. It says "deal", so that it is not taken for the difficulty beside it.
func (p Printer) graded(g engine.Grade) string {
	if !g.Valid() {
		return ""
	}
	return p.Say([...]Phrase{{"grade.easy", "easy deal"}, {"grade.medium", "medium deal"}, {"grade.hard", "hard deal"}}[g-engine.Easy])
}

// gradeSetting names the grade that is set for a place's dailies.
func (p Printer) gradeSetting(g engine.Grade) string {
	if g == engine.Ungraded {
		return p.text("status.gradeRising", "Grade: rising")
	}
	return p.text("status.grade", "Grade: {{.Grade}}", "Grade", p.graded(g))
}
