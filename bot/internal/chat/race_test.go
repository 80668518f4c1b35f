package chat

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/engine"
)

// installableRig is a rig whose app allows user installs.
func installableRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	return patientRig(t, discordtest.Options{UserInstalls: true})
}

// latest is a message as it stands now.
func (p *player) latest(m discordtest.Message) *player {
	p.t.Helper()
	m, ok := p.discord.Message(m.ID)
	if !ok {
		p.t.Fatal("the message is gone")
	}
	return p.looking(m)
}

// followUp waits for the private message that comes after the one in front of the player.
func (p *player) followUp(before int) *player {
	p.t.Helper()
	p.eventually("a follow-up", func() bool { return len(p.in.Messages(p.user)) > before })
	return p.looking(p.in.Messages(p.user)[before])
}

// startsRace waits until the bot knows the race's message.
func (p *player) startsRace(args ...discordtest.Arg) discordtest.Message {
	p.t.Helper()
	m := p.run("spider race", args...).sees
	p.eventually("the race's message is recorded", func() bool { return p.count("posts WHERE message_id = ?", m.ID) == 1 })
	return m
}

// firstRun plays the stocked deal up to its first finished run.
func (p *player) firstRun() *player {
	p.t.Helper()
	deal, line := easy(p.t, 1)
	game := engine.NewGame(deal.Position())
	last := slices.IndexFunc(line, func(a engine.Action) bool {
		step, _ := game.Apply(a, engine.Rules{})
		return step.Completed != 0
	})
	return p.finishes(line[:last+1])
}

// awaitsPodium ticks until a race that was closed early shows its end. The edit runs
// beside the reply to Close, and one tick may pass over it while it is claimed.
func (p *player) awaitsPodium(race discordtest.Message) *player {
	p.t.Helper()
	p.eventually("the race's podium", func() bool { p.tick(time.Second); return p.latest(race).offers("Rematch") })
	return p.latest(race)
}

func TestARaceFromStartToPodium(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	one, two, three := r.player("one"), r.player("two"), r.player("three")
	race := one.startsRace(discordtest.String("by", "time"))
	one.reads("Spider race", "fastest to a first run", "clock starts", "3 hints")
	equal(one, "private", race.Ephemeral, false)
	equal(one, "pictures", len(race.Attachments), 0)
	equal(one, "Refresh", one.offers("Refresh"), false)
	for _, p := range []*player{one, two, three} {
		board := p.looking(race).press("Join").reads("Race by "+one.name(), "fastest to a first run", "closing time <t:")
		equal(p, "a private board of the same deal", board.sees.Ephemeral && board.table() == one.looking(race).press("Join").table(), true)
	}
	r.advance(90 * time.Second)
	two.firstRun().reads("reached the goal", "1:30", "**1st** of 3").readsNo("unranked")
	two.run("spider solution").reads("locked")
	r.tick(5 * time.Second)
	equal(one, "edits", one.latest(race).reads("**1.** "+two.name()+" · 🏁 **1:30**", three.name()).readsNo("♠").sees.Edits, 1)

	r.stop()
	r.advance(time.Hour)
	r.start()
	r.tick(time.Second)
	closed := three.latest(race).reads(two.name()+" wins", "🥇 "+two.name()).sees
	three.looking(race).press("Join").reads("unranked")
	two.run("spider resume").reads("The race has closed", "You came **1st** of 3", "closed <t:")
	two.looking(closed).press("Solution").readsNo("streak").press("Yes").reads("step 0")
	two.run("spider stats").reads("entered 1 · won 1")
	rematch := three.looking(closed).press("Rematch").reads("Started by "+three.name(), "fastest").sees
	one.looking(closed).press("Rematch").reads("on already").press("Join").reads("Moves 0")

	one.looking(rematch).press("Close").reads("Only whoever started")
	r.admin().looking(rematch).press("Close").readsNo("duel").press("Back").reads("stays")
	three.looking(rematch).press("Close", "Yes").reads("closed <t:")
	one.awaitsPodium(rematch)
}

func TestARaceWhoseEntrantsAreDoneSaysWhoLeadsAndOffersClose(t *testing.T) {
	r := newRig(t)
	r.stock(1)
	starter, other := r.player("one"), r.player("two")
	race := starter.startsRace(discordtest.String("by", "time"))
	starter.looking(race).press("Join")
	other.looking(race).press("Join")
	equal(starter, "Close while someone races", starter.firstRun().readsNo("leads").offers("Close"), false)
	r.advance(time.Minute)
	equal(other, "Close for the other", other.firstRun().reads(starter.name()+"** leads").offers("Close"), false)
	r.tick(5 * time.Second)
	other.latest(race).reads(starter.name()+"** leads", "until "+starter.name()+" closes it")
	starter.run("spider resume").press("Close", "Yes").reads(starter.name() + " wins")
	other.run("spider resume").reads("You came **2nd** of 2").readsNo("leads")
}

func TestTheMenuOfOpenGamesTellsRacesApart(t *testing.T) {
	r := newRig(t)
	r.stock(4)
	p, two, three := r.player("one"), r.player("two"), r.player("three")
	abroad := r.discord.AddGuild("Other").AddChannel("general")
	p.at(abroad).looking(r.player("four").at(abroad).startsRace(discordtest.Int("minutes", 60))).press("Join").types("deal")
	for _, race := range []discordtest.Message{
		two.startsRace(), three.startsRace(discordtest.Int("minutes", 1440), discordtest.String("goal", "win")),
		two.startsRace(discordtest.Int("minutes", 60), discordtest.UserArg("opponent", p.user)),
	} {
		p.looking(race).press("Join").types("deal")
	}
	describes := func(words, description string) {
		t.Helper()
		_, o := p.option(words)
		p.looking(discordtest.Message{Content: o.Description}).reads(description)
	}
	p.shuffle(12).press("More", "Games")
	describes("Race by "+two.name(), "first run · 15 min left")
	describes("Race by "+three.name(), "24 h left")
	describes("Duel with "+two.name(), "60 min left")
	describes("Race by «four»", "60 min left")
	p.selects("Duel with").reads("Duel with "+two.name(), "Dealt")

	r.advance(2 * time.Hour)
	equal(p, "games once the short races have closed", len(p.shuffle(12).press("More", "Games").sees.Menus()[0].Options), 1)
	describes("Race by "+three.name(), "22 h left")
}

func TestADuelFromTheMembersMenu(t *testing.T) {
	r := newRig(t)
	r.stock(3)
	one, two := r.player("one"), r.player("two")
	one.got(one.user.RunOn(one.in, "Challenge to Spider", r.discord.AddBotUser("robot"))).reads("A bot cannot")
	duel := one.got(one.user.RunOn(one.in, "Challenge to Spider", two.user)).reads(one.name() + " challenges <@" + two.user.ID).sees
	r.player("three").looking(duel).press("Join").reads("two other players")
	one.looking(duel).press("Decline").reads("Only the player who was challenged")
	one.looking(duel).press("Join").reads("Duel with ", "best score at the first run", "closing time <t:").firstRun()
	r.tick(5 * time.Second)
	two.latest(duel).press("Join").reads("Duel with " + one.name())
	_, line := easy(t, 1)
	two.rush(engine.Line{line[0], {Kind: engine.Undo}}).firstRun()
	one.run("spider resume").reads("Duel with "+two.name(), "The duel is over", "You came **1st** of 2")
	r.tick(time.Second)
	over := two.latest(duel).reads(one.name()+" wins", one.name()+" **1–0** "+two.name())
	equal(two, "pings", over.sees.Pinged, []string{two.user.ID})

	rematch := over.press("Rematch").reads(two.name()+" challenges <@"+one.user.ID, "**0–1**").sees
	one.looking(rematch).press("Decline").reads("declined")
	one.run("spider settings").selects("Challenges: on")
	two.run("spider race", discordtest.UserArg("opponent", one.user)).reads("does not take challenges")

	one.run("spider privacy").press("Delete", "Yes")
	r.tick(time.Second)
	two.latest(duel).readsNo(one.name())
	equal(two, "traces", r.traces(one.user.ID), 0)
}

func TestAGroupChatHasItsOwnDailyAndRacesThatPressesRefresh(t *testing.T) {
	r := installableRig(t)
	r.stock(1)
	one, two := r.player("one"), r.player("two")
	one.user.InstallApp()
	chat, other := r.discord.AddGroupChat("Friends", one.user, two.user), r.discord.AddGroupChat("Family", one.user)
	one, two = one.at(chat), two.at(chat)
	here := one.run("spider daily").table()
	one.types("deal").leaderboard("today").reads(one.name())
	equal(one, "another chat's deal", one.at(other).run("spider daily").table() == here, false)
	one.at(other).leaderboard("today").reads("Nobody")

	race := one.startsRace(discordtest.String("by", "time"))
	two.looking(race).press("Join").reads("Moves 0").press("Deal") // Two has not installed the app.
	one.looking(race).press("Join")
	r.advance(time.Minute)
	one.firstRun()
	r.eventually("an edit by the token of the command", func() bool {
		r.tick(3 * time.Second)
		return strings.Contains(one.latest(race).sees.Content, "🏁 **1:00**")
	})

	r.restart()
	r.tick(time.Hour)
	two.latest(race).readsNo("wins").press("Refresh").reads(one.name() + " wins").button("Rematch")
}

func TestAServerWithoutTheBotSaysWhyAReplyIsPrivate(t *testing.T) {
	r := installableRig(t)
	r.stock(1)
	guild := r.discord.AddGuildWithoutBot("Elsewhere")
	p := r.player("one").at(guild.AddChannel("general"))
	p.user.InstallApp()
	guild.Deny(p.user, discordtest.UseExternalApps)
	p.run("spider race").followUp(1).reads("others cannot see", "Use External Apps")
	guild.Grant(p.user, discordtest.ManageServer)
	p.run("spider-admin status").reads("Posts need the bot")
}

// BenchmarkTwoHundredJoinARace has 200 players press Join within a second, under
// Discord's own deadline and rate limits, with cron running.
func BenchmarkTwoHundredJoinARace(b *testing.B) {
	r := rigOn(b, discordtest.Options{EditLimit: 5, DropAttachmentData: true})
	r.start()
	r.stock(b.N)
	var slowest time.Duration
	for range b.N {
		host := r.player("host").at(r.guild.AddChannel("race"))
		race := host.startsRace()
		var joins []*discordtest.Pending
		var ticks sync.WaitGroup
		for i := range 200 {
			joins = append(joins, r.player(fmt.Sprint("player", i)).user.StartPress(race, host.button("Join").ID))
			if time.Sleep(4 * time.Millisecond); i%20 == 0 {
				ticks.Go(func() { r.advance(500 * time.Millisecond); r.bot.courier.Tick(b.Context()) })
			}
		}
		for _, join := range joins {
			result, err := join.Wait()
			must(b, err)
			equal(host, "boards", len(result.Message.Attachments), 1)
			slowest = max(slowest, result.Took)
		}
		ticks.Wait()
		r.tick(5 * time.Second)
		host.latest(race).reads("and 193 more").press("Standings", "Next").reads("page 2 of 29")
		// An edit that met a 429 would have been sent twice.
		b.ReportMetric(float64(r.discord.Requests(discordtest.ChannelEdit)-host.latest(race).sees.Edits), "refused-edits")
	}
	b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ms")
}

func init() {
	// inOwnChannel keeps each of the walk's many players under the limit on a channel's races.
	inOwnChannel := func(p *player) *player {
		p.stock(3)
		return p.at(p.guild.AddChannel("races"))
	}
	startingPoints = append(startingPoints,
		simply("a race", func(p *player) *player { p = inOwnChannel(p); return p.looking(p.startsRace()) }),
		simply("a challenge", func(p *player) *player {
			p = inOwnChannel(p)
			return p.looking(p.player("rival").at(p.in).startsRace(discordtest.UserArg("opponent", p.user)))
		}),
		simply("a shared table", func(p *player) *player { p = inOwnChannel(p); return p.looking(p.laysTable()) }))
}
