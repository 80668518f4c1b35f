package chat

import (
	"path/filepath"
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/storage/storagetest"
)

func TestEachTipShowsOnce(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a whole game")
	}
	p := newRig(t).player("one")
	// A tip is drawn in the picture, and so it can be read only where pictures are refused.
	cure := p.discord.Inject(discordtest.Fault{UploadsOnly: true, Status: 413, Code: 40005})
	var tips []string
	note := func(p *player) {
		if _, tip, ok := strings.Cut(p.sees.Content, "**Tip:** "); ok {
			tips = append(tips, tip)
		}
	}
	_, line := easy(t, 12)
	note(p.winning(12))
	for _, a := range line {
		note(p.types(a.String()))
	}
	p.restart()
	note(p.winning(13))
	note(p.types("deal"))
	for _, words := range []string{"King down to Ace", "empty column", "A deal covers", "Three dots", "earns 100", "A red move"} {
		equal(p, "tips with "+words, strings.Count(strings.Join(tips, "\n"), words), 1)
	}
	equal(p, "tips", len(tips), 6)
	cure()
	p.player("two").winning(12).readsNo("Tip")
	if data := p.run("spider privacy").reads("tips").press("Export").sees.Attachments[0].Data; !strings.Contains(string(data), `"tips_shown":63`) {
		t.Errorf("the export lacks the tips: %.400s", data)
	}
}

func TestPlayersFromTheFirstReleaseGetNoTips(t *testing.T) {
	storagetest.SQLiteOnly(t)
	t.Parallel()
	r := rigOn(t, discordtest.Options{})
	r.path = filepath.Join(t.TempDir(), "old.db")
	storagetest.Restore(t, r.path, "../../../storage/testdata/format-1.sql")
	r.start()
	if all := r.count("players"); all == 0 || r.count("players WHERE tips_shown = 31") != all {
		t.Errorf("not all of %d players count as having had the tips", all)
	}
}
