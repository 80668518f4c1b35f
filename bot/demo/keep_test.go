package demo

import (
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestAKeptChatComesBackAsItWas(t *testing.T) {
	dir := t.TempDir()
	keep := func(c *Chat) { must(t, c.KeepIn(dir)) }
	first := startVisitWithin(t, time.Minute, keep)
	first.bot.upload(first.daily, "stale.txt", []byte("yesterday's tea"))
	must(t, first.Save())
	first.config.Discord.DeleteMessage(first.daily.Messages(nil)[0].ID)
	first.bot.upload(first.daily, "menu.txt", []byte("tea"))
	first.bot.giveRole(first.guild, first.players[1], first.roles[first.guild][1])
	m := first.reply("group", `{`+controls+`}`)
	decode[view](t, post(first, "/api/1/language", language{Locale: "de"}), http.StatusOK)
	before := decode[view](t, post(first, "/api/1/skip", clockSkip{15}), http.StatusOK)

	second := startVisitWithin(t, time.Minute, keep)
	after := second.watch("1")()
	if after.Serial = before.Serial; !reflect.DeepEqual(after, before) {
		t.Errorf("the view was\n%+v\nand is\n%+v", before, after)
	}
	if got := second.get(after.in("daily")[0].Attachments[0].URL); string(got.body) != "tea" {
		t.Errorf("the attachment is %q", got.body)
	}
	if files, err := os.ReadDir(filepath.Join(dir, attachmentsDir)); len(files) != 1 {
		t.Errorf("the attachments on disk are %v (%v)", files, err)
	}
	done := post(second, "/api/2/press", messageUse{Message: m.ID, Component: "pour"})
	second.bot.answer(second.bot.hear(), `{"type": 7, "data": {"content": "Poured"}}`)
	decode[view](t, done, http.StatusOK)
}

func TestADamagedChatIsNamedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, messagesFile)
	must(t, os.WriteFile(path, []byte("{"), 0o600))
	v := startVisitWithin(t, time.Minute, func(c *Chat) {
		if err := c.KeepIn(dir); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want an error that names the file", err)
		}
	})
	must(t, v.Save())
	if data, _ := os.ReadFile(path); string(data) != "{" {
		t.Errorf("the file now holds %q", data)
	}
}

// Databases hold these, those of the first release's demo too.
func TestIDsStayTheSame(t *testing.T) {
	v := startVisit(t)
	got := []string{v.guild.ID, v.daily.ID, v.players[2].user.ID, v.roles[v.guild][1].ID, v.general.ID, v.group.ID}
	if want := "1258291200012582912 1258291200020971520 1258291200046137344 1258291200054525952 1258291200067108864 1258291200079691776"; strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
