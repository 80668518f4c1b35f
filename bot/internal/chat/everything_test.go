package chat

import (
	"flag"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/storage/storagetest"
	"spiderbot/storage/upkeep"
)

var fixture = flag.String("fixture", "", "where TestEveryTableIsExportedDeletedAndPurged saves its database, for a new format's fixture")

// fillEveryTable plays four days in which one and two use every feature.
func (r *rig) fillEveryTable() (one, two *player) {
	r.stock(6)
	admin := r.admin()
	admin.setUp(discordtest.RoleArg("champion", admin.championRole()), discordtest.Bool("announce", true), discordtest.Int("hints", 5))
	admin.setsWeekly(discordtest.String("weekday", "thursday")).run("spider-admin channel", discordtest.ChannelArg("channel", r.channel))
	one, two = r.player("one").run("spider settings").selects("Streak reminder: off"), r.player("two")
	one.winsDaily(0).wins(1, 0)
	two.run("spider daily").press("Hint").types("deal")
	r.tick(time.Minute)
	r.tick(3 * day)

	puzzle := one.post().press("Puzzle")
	puzzle.picks(puzzle.puzzleSolution()).reads("Solved")
	one.loses(12).press("Review", "Last win found", "Yes")
	one.shuffle(2).types("deal").run("spider solution").press("Yes", "+10", "Take over")
	r.withWeb()
	one.run("spider resume").press("Full screen")
	duel := one.startsRace(discordtest.UserArg("opponent", two.user))
	one.looking(duel).press("Join").firstRun()
	r.advance(time.Minute)
	two.looking(duel).press("Join").types("deal").press("More", "Give up", "Yes")
	_, line := easy(r.t, 1)
	table := one.laysTable(discordtest.Bool("turns", true))
	one.latest(table).tap(line[0])
	two.latest(table).tap(line[1])
	two.looking(two.startsRace(discordtest.Int("minutes", 60))).press("Join").types("deal")
	r.tick(time.Minute)
	return one, two
}

// This fails for a new table until fillEveryTable fills it, and then until the
// deletion of a player and the purge of a server reach it.
func TestEveryTableIsExportedDeletedAndPurged(t *testing.T) {
	r := newRig(t)
	one, two := r.fillEveryTable()
	var tables string
	listing := `SELECT group_concat(name, ' ') FROM sqlite_schema WHERE type = 'table'`
	if storagetest.OnPostgres() {
		listing = `SELECT string_agg(tablename, ' ') FROM pg_tables WHERE schemaname = 'public'`
	}
	must(t, r.sql().QueryRow(listing).Scan(&tables))
	for table := range strings.FieldsSeq(tables) {
		if r.count(table) == 0 {
			t.Errorf("nothing fills %s", table)
		}
	}
	if *fixture != "" {
		must(t, upkeep.Backup(t.Context(), r.path, *fixture))
	}

	exported := string(one.run("spider privacy").press("Export").sees.Attachments[0].Data)
	equal(one, "empty lists in the export, where only challenges received is", strings.Count(exported, "[]"), 1)
	equal(one, "the export has the pass", strings.Contains(exported, "browser_pass"), true)
	equal(one, "the export has the moves taken over", strings.Contains(exported, "later_actions_from_solution"), true)
	equal(one, "the export names another player", strings.Contains(exported, two.user.ID), false)
	one.run("spider privacy").press("Delete", "Yes")
	r.tick(day) // Their id stays with the day's puzzle until that closes.
	r.tick(time.Minute)
	equal(one, "traces of the player", r.traces(one.user.ID)+r.traces(one.name()), 0)
	for _, m := range r.channel.Messages(nil) {
		two.looking(m).readsNo(one.name())
	}

	r.guild.RemoveBot()
	r.eventually("the removal is noted", func() bool { return r.count("places WHERE removed_at > 0") == 1 })
	r.age(30 * day)
	equal(two, "traces of the server", r.traces(r.guild.ID)+r.traces(r.channel.ID), 0)
	equal(two, "players", r.count("players"), 1)
}
