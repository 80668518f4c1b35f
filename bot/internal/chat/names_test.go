package chat

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

func TestListsShowTheNameThatAPlayerLastPlayedUnder(t *testing.T) {
	r := newRig(t)
	p := r.player("one").run("spider daily").types("deal")
	r.guild.SetNickname(p.user, "@everyone *Jo*")
	p.leaderboard("today").reads(p.name())
	p.types("deal").leaderboard("today").reads("@\u200beveryone \\*Jo\\* ·").readsNo(p.name(), "<@")
}

func TestAnUnknownNameIsAskedForOnce(t *testing.T) {
	r := newRig(t)
	admin := r.admin().setUp()
	stays, leaves := r.player("stays").run("spider daily").types("deal"), r.player("leaves").run("spider daily").types("deal")
	r.guild.Leave(leaves.user)
	_, err := r.sql().Exec("DELETE FROM names") // As for players from the first release.
	must(t, err)
	cure := r.discord.Inject(discordtest.Fault{Route: discordtest.GuildLookup, Status: 503})
	admin.leaderboard("today").reads("<@"+stays.user.ID+">", "<@"+leaves.user.ID+">")
	cure()
	before := r.discord.Requests(discordtest.GuildLookup)
	r.tick(time.Minute)
	admin.post().reads(stays.name(), "<@"+leaves.user.ID+">")
	admin.leaderboard("all").reads(stays.name())
	equal(admin, "look-ups", r.discord.Requests(discordtest.GuildLookup)-before, 2)
}

func TestTenOfTheLongestNamesFitThePost(t *testing.T) {
	for _, letter := range []string{"*", "😀"} {
		t.Run(letter, func(t *testing.T) {
			r := newRig(t)
			r.stock(2)
			r.clock.Store(time.Date(2027, 1, 31, 1, 0, 0, 0, time.UTC).UnixMilli()) // The next post crowns a week and a month.
			admin := r.admin().setUp(discordtest.RoleArg("role", r.guild.AddRole("players", true)))
			_, line := admin.secret()
			var players []*player
			for i := range 11 {
				p := r.player(fmt.Sprint("player", i))
				r.guild.SetNickname(p.user, strings.Repeat(letter, 32))
				players = append(players, p)
			}
			for range 2 {
				for _, p := range players {
					p.run("spider daily").rush(line[:2]).run("spider daily")
				}
				r.tick(23 * time.Hour)
			}
			shown := strings.Repeat(strings.ReplaceAll(letter, "*", `\*`), 32)
			post := admin.post().reads("Daily Spider 2", "Champions", "January 2027")
			equal(admin, "whole names", strings.Count(post.sees.Content, "**1.** "+shown+" ·") >= 10, true)
			admin.leaderboard("all").reads("… · ").readsNo(shown) // A page keeps each row to a phone's line.
		})
	}
}

func TestANicknameThatDrawsNothingGivesWayToTheNextName(t *testing.T) {
	r := newRig(t)
	p := r.player("one").run("spider daily")
	r.guild.SetNickname(p.user, "\u3164")
	p.types("deal").leaderboard("today").reads(p.name())
	p.user.SetDisplayName("\u2800\uffa0")
	p.types("deal").leaderboard("today").reads("** one ·")
}
