package chat

import (
	"slices"
	"testing"

	"spiderbot/bot/internal/widget"
)

func TestTheIconsThatTheDoctorTriesCoverTheSettingsAndThePost(t *testing.T) {
	r := newRig(t)
	r.stock(1)
	for _, p := range []*player{r.player("one").run("spider settings"), r.admin().setUp().post()} {
		for _, b := range p.sees.Buttons() {
			equal(p, "the icon of "+b.Label+" is listed", b.Emoji == "" || slices.Contains(widget.Icons, b.Emoji), true)
		}
	}
}
