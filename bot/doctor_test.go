package bot

import (
	"testing"

	"spiderbot/engine"
)

func TestTheDoctorTriesTheIconsOfTheSettingsAndThePost(t *testing.T) {
	r := newRig(t)
	trial, err := trialTable(engine.Beginner)
	must(t, err)
	tried := map[string]bool{"": true}
	for _, line := range trial.Rows {
		for _, b := range line.Buttons {
			tried[b.Emoji] = true
		}
	}
	r.stock(1)
	for _, p := range []*player{r.player("one").run("spider settings"), r.admin().setUp().post()} {
		for _, b := range p.sees.Buttons() {
			equal(p, "the icon of "+b.Label+" is tried", tried[b.Emoji], true)
		}
	}
}
