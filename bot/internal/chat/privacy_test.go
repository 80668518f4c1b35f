package chat

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// traces counts the values anywhere in the database that equal id.
func (r *rig) traces(id string) (n int) {
	r.t.Helper()
	columns := `SELECT t.name, c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table'`
	if storagetest.OnPostgres() {
		columns = `SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public' AND data_type = 'text'`
	}
	rows, err := r.sql().Query(columns)
	must(r.t, err)
	defer rows.Close()
	for rows.Next() {
		var table, column string
		must(r.t, rows.Scan(&table, &column))
		n += r.count(table+" WHERE "+column+" = ?", id)
	}
	must(r.t, rows.Err())
	return n
}

// doesEverything leaves a row in every table that holds a player.
func (p *player) doesEverything() *player {
	p.t.Helper()
	return p.winsDaily(0).wins(1, 0).shuffle(2, discordtest.Bool("public", true)).run("spider solution").press("Yes")
}

func TestExportAndDelete(t *testing.T) {
	r := newRig(t)
	admin := r.admin().setUp()
	p, other := r.player("one").doesEverything(), r.player("two").doesEverything()
	r.tick(day)
	admin.post().reads(p.name())

	file := p.run("spider privacy").reads("What I store").press("Export").sees
	var all struct {
		Player                storage.Player
		Games, Results, Deals []json.RawMessage
		Marks                 []json.RawMessage `json:"deal_marks"`
		Stats                 []json.RawMessage `json:"statistics"`
		Bests                 []json.RawMessage `json:"best_scores"`
		Entries               []json.RawMessage `json:"daily_entries"`
		Totals                []json.RawMessage `json:"daily_totals"`
		Solutions             []json.RawMessage `json:"solutions_shown"`
	}
	must(t, json.Unmarshal(file.Attachments[0].Data, &all))
	equal(p, "private and whose", file.Ephemeral && all.Player.ID == p.user.ID, true)
	equal(p, "records", [...]int{len(all.Games), len(all.Results), len(all.Deals), len(all.Marks), len(all.Stats),
		len(all.Bests), len(all.Entries), len(all.Totals), len(all.Solutions)}, [...]int{3, 2, 3, 3, 1, 1, 1, 3, 1})

	board, theirs := p.run("spider resume").sees, r.traces(other.user.ID)
	p.run("spider privacy").press("Delete", "Back").press("Delete", "Yes").reads("deleted").readsNo("unranked")
	equal(p, "traces", r.traces(p.user.ID), 0)
	equal(p, "the other player's", r.traces(other.user.ID), theirs)
	p.looking(board).press("Deal").reads("no game")
	r.tick(time.Minute)
	admin.post().reads(other.name()).readsNo(p.name())
	if storagetest.OnPostgres() {
		return
	}
	for _, suffix := range []string{"", "-wal"} {
		file, err := os.ReadFile(r.path + suffix)
		must(t, err)
		equal(p, "the id is in spider.db"+suffix, bytes.Contains(file, []byte(p.user.ID)), false)
	}
}

func TestAServersDataGoesThirtyDaysAfterARemoval(t *testing.T) {
	r := newRig(t)
	r.admin().setUp()
	p := r.player("one").doesEverything()
	removed := func() bool { return r.count("places WHERE removed_at > 0") == 1 }

	r.guild.SetOutage(true)
	r.restart()
	r.guild.SetOutage(false)
	r.age(40 * day)
	p.leaderboard("all").reads("100 points")

	r.guild.RemoveBot()
	r.eventually("the removal is noted", removed)
	r.age(29 * day)
	r.guild.InviteBot()
	r.eventually("the return is noted", func() bool { return !removed() })
	r.age(2 * day)
	p.leaderboard("all").reads("100 points")

	r.stop()
	r.guild.RemoveBot()
	r.start()
	r.eventually("the removal while offline is noted", removed)
	posts := r.discord.Requests(discordtest.ChannelPost)
	r.age(30*day - time.Minute)
	equal(p, "kept until the end", r.traces(r.guild.ID) > 0, true)
	r.tick(time.Minute)
	equal(p, "traces", r.traces(r.guild.ID)+r.traces(r.channel.ID), 0)
	equal(p, "posts since", r.discord.Requests(discordtest.ChannelPost), posts)
	p.at(p.user.DM()).run("spider resume").reads("#2").run("spider stats").inPicture().reads("won 2")
}
