package chat

import (
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
)

const hiddenNotice = "others cannot see"

// notices counts the player's messages that say that a reply was made private.
func (p *player) notices() (n int) {
	for _, m := range p.in.Messages(p.user) {
		if strings.Contains(m.Content, hiddenNotice) {
			n++
		}
	}
	return n
}

func TestAPublicGameThatDiscordHidesGoesOnInPrivate(t *testing.T) {
	for name, hide := range map[string]func(*player) *player{
		"without Use External Apps": func(p *player) *player {
			guild := p.discord.AddGuildWithoutBot("Elsewhere")
			p.user.InstallApp()
			guild.Deny(p.user, discordtest.UseExternalApps)
			return p.at(guild.AddChannel("general"))
		},
		"where the app is installed": func(p *player) *player {
			p.in.ForcePrivateReplies(true)
			return p
		},
		"at the limit on follow-ups": func(p *player) *player {
			p.in.ForcePrivateReplies(true)
			p.in.UseUpFollowUps()
			return p
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := hide(installableRig(t).player("one")).shuffle(12, discordtest.Bool("public", true))
			board := p.sees.ID
			p.eventually("the notice", func() bool { return p.notices() == 1 })
			for range 3 {
				equal(p, "the board's message", p.tap(p.game().View.Moves()[0]).sees.ID, board)
			}
			p.types("deal").press("Play", "Replay", "Yes").reads("Moves 0")
			p.stop()
			equal(p, "follow-ups", p.discord.Requests(discordtest.FollowUp), 1)
		})
	}
}

func TestARaceThatDiscordHidesHasNoMessage(t *testing.T) {
	r := newRig(t)
	r.stock(1)
	r.channel.ForcePrivateReplies(true)
	p := r.player("one").run("spider race")
	r.eventually("the notice", func() bool { return p.notices() == 1 })
	equal(p, "races with no message", r.racesWithNoMessage(), 1)
	p.press("Join").reads("Moves 0")
	r.tick(day)
	equal(p, "edits", r.discord.Requests(discordtest.ChannelEdit), 0)
}

func TestAPublicBoardAnswersAPrivatePressAtTheLimitOnFollowUps(t *testing.T) {
	p := newRig(t).player("one").shuffle(12).types("deal").shuffle(13, discordtest.Bool("public", true))
	p.in.UseUpFollowUps()
	equal(p, "the board is private", p.press("Yes").reads("#13").sees.Ephemeral, false)
	equal(p, "the next is private", p.types("aa").tap(p.game().View.Moves()[0]).sees.Ephemeral, false)
	equal(p, "follow-ups", p.discord.Requests(discordtest.FollowUp), 0)
}

func TestATableThatDiscordHidesNeverTakesThePlaceOfThePublicOne(t *testing.T) {
	r := newRig(t)
	r.stock(1)
	hidden := func(name string) *player {
		r.channel.ForcePrivateReplies(true)
		defer r.channel.ForcePrivateReplies(false)
		p := r.player(name).run("spider together")
		r.eventually("the notice", func() bool { return p.notices() == 1 })
		return p
	}
	hidden("one")
	two := r.player("two").run("spider together")
	table := two.sees
	r.eventually("the table's record", func() bool { return r.count("shared_games WHERE message_id = ?", table.ID) == 1 })
	equal(two, "private", table.Ephemeral, false)
	hidden("three").press("Pick")
	two.looking(table).press("Pick").readsNo("moved")
	equal(two, "tables with the public message", r.count("shared_games WHERE message_id = ?", table.ID), 1)
}
