package chat

import (
	"path/filepath"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
	"spiderbot/storage/upkeep"
)

// backUp makes a backup. The function that it returns stops the bot, puts that
// backup in place by hand, and starts the bot as serve does.
func (r *rig) backUp() (restore func()) {
	storagetest.SQLiteOnly(r.t)
	backup := filepath.Join(r.t.TempDir(), "spider.db")
	must(r.t, upkeep.Backup(r.t.Context(), r.path, backup))
	return func() {
		r.stop()
		r.path = backup
		r.start()
		r.store.SkipUsedIDs(r.now)
		r.write(func(*storage.Tx) error { return nil })
		r.tick(0)
		r.tick(time.Minute)
	}
}

func TestARestoreLeavesOnePostOnNewCards(t *testing.T) {
	const beforeSetUp, beforeThePost, afterThePost = 0, 1, 2
	for name, when := range map[string]int{"before the set-up": beforeSetUp, "before the post": beforeThePost, "after the post": afterThePost} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.stock(3)
			r.channel.SetBotPermissions(withHistory)
			admin := r.admin()
			backups := [3]func(){beforeSetUp: r.backUp()}
			if admin.setUp(); when != beforeSetUp {
				backups[beforeThePost] = r.backUp()
				r.tick(12 * time.Hour)
				backups[afterThePost] = r.backUp()
			}
			p := r.player("one").run("spider daily")
			seen, posted := p.table(), posts(r.channel)
			p.winsDaily(0)
			r.tick(time.Hour)

			if backups[when](); when == beforeSetUp {
				admin.setUp()
				r.tick(time.Minute)
			}
			fresh := p.run("spider daily").reads("Your first attempt ranks").table()
			equal(p, "the same cards", fresh == seen, false)
			equal(p, "posts", posts(r.channel), posted)
			equal(p, "the post's cards", admin.post().readsNo(p.name()).table(), fresh)
		})
	}
}

func TestWhatWasOpenInABackupRanksNothingMore(t *testing.T) {
	r := newRig(t)
	r.stock(4)
	admin := r.admin().setUp()
	early, late := r.player("early").winsDaily(2), r.player("late")
	race := late.startsRace(discordtest.Int("minutes", 60))
	early.looking(race).press("Join").types("deal")
	late.looking(race).press("Join")
	restore := r.backUp()
	late.winsDaily(4).looking(race).press("Close", "Yes")
	seen := late.looking(late.startsRace()).press("Join").table()

	restore()
	late.run("spider daily").reads("unranked", "restored from a backup")
	late.winsDaily(0).leaderboard("today").reads(early.name(), "You are not on this board")
	admin.looking(r.channel.Messages(nil)[0]).reads("restored from a backup", early.name()).readsNo("first attempt ranks")
	late.latest(race).reads("restored from a backup").readsNo("wins")
	equal(late, "the next race has cards that were seen", late.looking(late.run("spider race").sees).press("Join").table() == seen, false)
	r.tick(day)
	late.run("spider daily").reads("Your first attempt ranks")
}

func TestTheDaysPuzzleIsNewAfterARestore(t *testing.T) {
	r := newRig(t)
	r.stock(3)
	admin, p := r.admin().setUp(), r.player("one")
	seen := p.looking(admin.post().sees).press("Puzzle").table()
	r.backUp()()
	equal(p, "the same puzzle", p.looking(admin.post().sees).press("Puzzle").table() == seen, false)
}
