package chat

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/discord"
)

// dueForReminders returns players whose reminders the next tick sends.
func dueForReminders(t *testing.T, n int) (*rig, []*player) {
	r := newRig(t)
	r.stock(5)
	r.admin().setUp()
	players := make([]*player, n)
	for i := range players {
		players[i] = r.player(fmt.Sprint("player", i)).run("spider settings").selects("Streak reminder: off")
	}
	for range 3 {
		for _, p := range players {
			p.run("spider daily").types("deal")
		}
		r.tick(day)
	}
	r.advance(10 * time.Hour)
	return r, players
}

func TestOnlyARefusalThatConcernsThePlayerTurnsRemindersOff(t *testing.T) {
	r, players := dueForReminders(t, 6)
	refusals := []struct {
		status, code int
		setting      string
	}{
		{http.StatusForbidden, discord.CodeCannotMessageUser, "off"}, {http.StatusForbidden, discord.CodeNoMutualGuilds, "off"},
		{http.StatusNotFound, discord.CodeUnknownUser, "off"},
		{http.StatusForbidden, 20026, "on"}, {http.StatusForbidden, 40004, "on"}, {http.StatusUnauthorized, 0, "on"},
	}
	for i, refusal := range refusals {
		r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, ChannelID: players[i].user.DM().ID, Status: refusal.status, Code: refusal.code})
	}
	for range 3 {
		r.tick(time.Minute)
	}
	for i, refusal := range refusals {
		players[i].run("spider settings").option("Streak reminder: " + refusal.setting)
	}
	equal(players[0], "tries", r.discord.Requests(discordtest.OpenDM), len(refusals))
	for _, cause := range []string{"20026", "40004", "HTTP 401"} {
		equal(players[0], cause+" is logged", strings.Contains(r.logged(), cause), true)
	}
}

func TestRemindersWaitWhenDiscordFindsThemTooFast(t *testing.T) {
	r, players := dueForReminders(t, 1)
	p := players[0]
	r.discord.Inject(discordtest.Fault{Route: discordtest.OpenDM, Times: 1, Status: http.StatusBadRequest, Code: discord.CodeOpeningDMsTooFast})
	for range 5 {
		r.tick(time.Minute)
	}
	equal(p, "tries in five minutes", r.discord.Requests(discordtest.OpenDM), 1)
	r.tick(10 * time.Minute)
	equal(p, "reminders", posts(p.user.DM()), 1)
}
