package chat

import (
	"fmt"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play/race"
	"spiderbot/engine/enginetest"
)

func init() {
	startingPoints = append(startingPoints, startingPoint{"a weekly race's podium", func(r *rig) func(*player) *player {
		r.stock(1)
		admin := r.admin().setsWeekly(friday)
		r.tick(untilWeekly)
		r.player("racer").looking(admin.lastPost().sees).press("Join").types("deal")
		r.tick(day)
		podium := admin.lastPost().sees
		return func(p *player) *player { return p.looking(podium) }
	}})
}

var friday = discordtest.String("weekday", "friday")

// untilWeekly is the time from a rig's start to a race on Friday at the usual hour.
const untilWeekly = 6 * time.Hour

func (p *player) setsWeekly(args ...discordtest.Arg) *player {
	p.t.Helper()
	return p.run("spider-admin race", args...)
}

// lastPost is the latest public message of the player's channel.
func (p *player) lastPost() *player {
	p.t.Helper()
	all := p.in.Messages(nil)
	if len(all) == 0 {
		p.t.Fatal("nothing has been posted")
	}
	return p.looking(all[len(all)-1])
}

// weeklyToCome has set a race that is due in six hours.
func weeklyToCome(t *testing.T, args ...discordtest.Arg) (*rig, *player) {
	r := newRig(t)
	r.stock(4)
	r.channel.SetBotPermissions(withHistory)
	return r, r.admin().setsWeekly(append(args, friday)...)
}

// weeklyRaceIn holds a race each Sunday, at a time that the clocks skip in spring, and has a player make a move in each.
func weeklyRaceIn(o *outpost, days int) subplot {
	place, channel := o.in.Guild.ID, o.in.Guild.AddChannel("races")
	channel.SetBotPermissions(withHistory)
	o.setsWeekly(discordtest.String("weekday", "sunday"), discordtest.String("time", "2:30"), discordtest.ChannelArg("channel", channel))
	racer, races := o.rig.player("racer").at(channel), 0
	var awaited outbox.Key // the podium of the latest race, until it has come
	return subplot{due: func() []outbox.Key {
		if awaited.Item == 0 {
			return []outbox.Key{race.WeeklyKey(place)}
		}
		must(o.t, o.bot.modes.Races.SettleDue(o.t.Context()))
		return []outbox.Key{race.WeeklyKey(place), awaited}
	}, step: func() {
		switch sent := channel.Messages(nil); {
		case len(sent) == 2*races:
			awaited = outbox.Key{}
		case len(sent) > 2*races:
			races++
			racer.lastPost().press("Join").types("deal")
			weekly, err := o.bot.modes.Races.Weekly(o.t.Context(), place)
			must(o.t, err)
			awaited = outbox.Key{Kind: race.PodiumJob, Place: place, Item: weekly.Latest.ID}
		}
	}, end: func() {
		sent, weeks := channel.Messages(nil), (days+5)/7 // The first Sunday is the third day.
		equal(racer, "races, and their messages", []int{o.count("races"), len(sent)}, []int{weeks, 2 * weeks})
		for i, m := range sent {
			sunday := time.Date(2027, 1, 3+i/2*7, 0, 0, 0, 0, o.location)
			if m.Created.Before(sunday) || m.Created.After(sunday.AddDate(0, 0, 6)) || has(m, doPodiumPage) != (i%2 == 1) {
				o.t.Errorf("message %d of the weekly race came at %v: %s", i+1, m.Created, m.Content)
			}
		}
	}}
}

func TestTheWeeklyRaceKeepsWhatIsLeftOut(t *testing.T) {
	r := newRig(t)
	p, role, games := r.admin(), r.guild.AddRole("racers", false), r.guild.AddChannel("games")
	p.run("spider-admin status").reads("no weekly race", "in any channel", "Nobody has played")
	p.setsWeekly(discordtest.String("timezone", "Tokyo")).reads("Pick a day").run("spider-admin status").reads("`UTC`")
	p.setsWeekly(discordtest.Bool("off", true)).reads("no weekly race")
	p.setsWeekly(friday, discordtest.String("time", "25:00")).reads("` 25:00 `", "nothing changed")
	p.setsWeekly(friday, discordtest.String("timezone", "Europe/Ber")).reads("`Europe/Berlin`", "nothing changed")

	p.run("spider-admin channel", discordtest.ChannelArg("channel", games))
	p.setsWeekly(friday, discordtest.String("timezone", "Berlin"), discordtest.RoleArg("role", role), discordtest.String("by", "time")).
		reads("Friday · 18:00 `Europe/Berlin`", games.ID, "cannot ping", "fastest to a first run", "open for a day", fmt.Sprint(newYear.Add(5*time.Hour).Unix()))
	p.setsWeekly(discordtest.Int("minutes", 60), discordtest.Int("hints", 0)).reads("Friday", role.ID, "fastest", "0 hints", "open for an hour")
	p.setsWeekly(discordtest.Bool("off", true)).reads("is off").readsNo("Next race")
	p.setsWeekly(discordtest.Bool("no-ping", true)).reads("is on", "open for an hour").readsNo(role.ID)
	p.run("spider-admin status").reads("daily post is not set up", "00:00 `Europe/Berlin`", "weekly race is on")
	p.setsWeekly(discordtest.ChannelArg("channel", r.channel))
	r.channel.SetBotPermissions(discordtest.ViewChannel)
	p.run("spider-admin status").reads("**Send Messages**", "Read Message History").readsNo("Attach Files")
}

func TestContradictoryOptionsChangeNothing(t *testing.T) {
	r, admin := weeklyToCome(t)
	role, noPing := r.guild.AddRole("racers", true), discordtest.Bool("no-ping", true)
	ping := discordtest.RoleArg("role", role)
	admin.setsWeekly(ping).setsWeekly(ping, noPing).reads("`role` or `no-ping:True`")
	admin.setsWeekly(discordtest.Bool("off", true), discordtest.Int("hints", 0)).reads("no other option")
	admin.run("spider-admin daily", ping, noPing).reads("`role` or `no-ping:True`")
	admin.run("spider-admin daily", discordtest.RoleArg("champion", role), discordtest.Bool("no-champion", true)).reads("`champion` or `no-champion:True`")
	admin.run("spider-admin status").reads("weekly race is on", role.ID, "3 hints", "daily post is not set up")
	admin.setsWeekly(ping, discordtest.Bool("no-ping", false), discordtest.Bool("off", false)).reads("is on", role.ID)
}

func TestAWeeklyRaceThatNobodyJoinedEndsQuietly(t *testing.T) {
	r, admin := weeklyToCome(t)
	role := r.guild.AddRole("racers", true)
	admin.setsWeekly(discordtest.RoleArg("role", role))
	r.tick(untilWeekly)
	r.tick(day)
	r.tick(time.Minute)
	admin.lastPost().reads("race is over").readsNo("obody", role.ID)
}

func TestAWeeklyRaceFromItsPingToItsPodium(t *testing.T) {
	r, admin := weeklyToCome(t)
	role := r.guild.AddRole("racers", true)
	admin.setsWeekly(discordtest.RoleArg("role", role))
	r.tick(untilWeekly)
	race := admin.lastPost().reads("Weekly race", "best score", "Fewer moves").readsNo("Started by", "clock").sees
	equal(admin, "pings", race.Pinged, []string{role.ID})
	one, two := r.player("one"), r.player("two")
	one.looking(race).press("Join").reads("Weekly race").readsNo("Deleted")
	one.firstRun().reads("with a score of")
	two.looking(race).press("Join").types("deal")
	two.looking(race).press("Close").reads("or an admin")
	admin.looking(race).press("Close", "Yes")
	r.tick(time.Minute)
	podium := admin.lastPost().reads("weekly race has closed", "🥇 "+one.name(), two.name()).sees
	equal(admin, "the podium's pings", len(podium.Pinged), 0)
	two.looking(podium).press("Standings").reads(one.name())

	two.run("spider privacy").press("Delete", "Yes")
	r.tick(time.Minute)
	admin.latest(podium).reads("Deleted player").readsNo(two.name())
	admin.run("spider-admin remove", discordtest.UserArg("player", one.user), discordtest.String("day", "all"))
	r.tick(time.Minute)
	admin.latest(podium).readsNo(one.name())

	r.tick(7 * day) // Nobody makes a move in the next one, so it has no podium.
	r.player("idle").looking(admin.lastPost().sees).press("Join")
	r.tick(2 * day)
	equal(admin, "posts", posts(r.channel), 3)
}

func TestAWeeklyRaceAndItsPodiumArriveOnceThroughCrashes(t *testing.T) {
	r, admin := weeklyToCome(t, discordtest.Int("minutes", 15))
	r.unheard(untilWeekly)
	r.tick(3 * time.Hour)
	r.tick(time.Minute)
	admin.lastPost().reads(fmt.Sprint(r.now().Add(14 * time.Minute).Unix())).press("Join").types("deal")
	r.unheard(time.Hour)
	r.tick(time.Hour)
	admin.run("spider privacy").press("Delete", "Yes")
	r.tick(time.Minute)
	admin.lastPost().reads("weekly race has closed", "Deleted player")
	equal(admin, "posts and races", []int{posts(r.channel), r.count("races")}, []int{2, 1})
}

func TestAWeeklyRaceThatCannotBePostedWaits(t *testing.T) {
	r, admin := weeklyToCome(t, discordtest.Int("minutes", 15))
	r.channel.SetBotPermissions(discordtest.ViewChannel)
	r.tick(untilWeekly)
	r.tick(2 * day)
	admin.run("spider-admin status").reads("still to be posted", "I lack the Send Messages")
	r.channel.SetBotPermissions(withHistory)
	admin.setsWeekly().reads("Next race")
	admin.lastPost().reads(fmt.Sprint(r.now().Add(15 * time.Minute).Unix())).press("Join").reads("Moves 0")

	r.channel.Delete()
	r.tick(5 * day)
	moved := admin.at(r.guild.AddChannel("races"))
	moved.run("spider-admin status").reads("channel has been deleted")
	moved.setsWeekly(discordtest.ChannelArg("channel", moved.in)).lastPost().press("Join").reads("Moves 0")
}

func TestARestoreDoesNotRepeatTheWeeklyRace(t *testing.T) {
	for name, test := range map[string]struct {
		backUpOpen bool
		lost       time.Duration
		posts      int
		joinable   bool
	}{
		"from before it, while it is open":    {false, time.Hour, 1, true},
		"from before it, once it has closed":  {false, 2 * day, 2, false},
		"from during it, once it has closed ": {true, 2 * day, 2, false},
	} {
		t.Run(name, func(t *testing.T) {
			r, admin := weeklyToCome(t)
			restore := r.backUp()
			r.tick(untilWeekly)
			race := admin.lastPost().sees
			seen := admin.looking(race).press("Join").table()
			if admin.types("deal"); test.backUpOpen {
				restore = r.backUp()
			}
			r.tick(test.lost)
			restore()
			r.tick(time.Minute)
			equal(admin, "posts", posts(r.channel), test.posts)
			if equal(admin, "Join", admin.latest(race).offers("Join"), test.joinable); test.joinable {
				equal(admin, "the same cards", admin.latest(race).press("Join").table() == seen, false)
			}
		})
	}
}

func TestPublicGamesAreKeptToOneChannel(t *testing.T) {
	r := newRig(t)
	r.stock(6)
	admin, p, rival, games := r.admin(), r.player("one"), r.player("two"), r.guild.AddChannel("games")
	race, table := p.startsRace(), p.laysTable()
	here := discordtest.ChannelArg("channel", games)
	admin.run("spider-admin channel").reads("either", "in any channel")
	admin.run("spider-admin channel", here, discordtest.Bool("anywhere", true)).reads("Nothing changed", "in any channel")
	admin.run("spider-admin channel", here).reads("only in <#" + games.ID)

	rival.looking(race).press("Join").reads("Moves 0")
	equal(p, "the table is posted anew", rival.looking(table).press("Bump").sees.Ephemeral, false)
	r.tick(time.Hour)
	elsewhere := p.at(r.guild.AddChannel("other").AddThread("aside"))
	sentThere := func(p *player) { equal(p, "private", p.reads("<#"+games.ID).sees.Ephemeral, true) }
	sentThere(p.run("spider race"))
	sentThere(p.got(p.user.RunOn(p.in, "Challenge to Spider", rival.user)))
	sentThere(p.latest(race).press("Rematch"))
	sentThere(elsewhere.run("spider together"))
	sentThere(p.winning(12, discordtest.Bool("public", true)))
	equal(p, "the board stays private", p.types("deal").readsNo(games.ID).sees.Ephemeral, true)
	p.at(games).startsRace()
	p.at(games.AddThread("match")).startsRace()

	admin.run("spider-admin channel", discordtest.Bool("anywhere", true)).reads("any channel")
	rival.startsRace()
	admin.run("spider-admin channel", here)
	games.Delete()
	rival.startsRace()
	admin.run("spider-admin status").reads("in any channel")
}

func TestStatusCountsPlayersAndThoseWhoCameBack(t *testing.T) {
	r := newRig(t)
	r.stock(4)
	admin, keen, once := r.admin().setUp(), r.player("keen"), r.player("once")
	keen.run("spider daily").types("deal")
	once.run("spider daily").types("deal")
	r.player("looker").run("spider daily")
	r.tick(2 * day)
	keen.run("spider daily").types("deal")
	for _, p := range []*player{keen, r.player("solver")} {
		puzzle := p.post().press("Puzzle")
		puzzle.picks(puzzle.puzzleSolution())
	}
	const figures = "0 (0) · 2 (0) · 0 (0) · 2 (1)"
	admin.run("spider-admin status").reads("four weeks: **3**. Came back: **1**").readsNo(figures).inPicture().reads("From 28 Dec 2026", figures)
	admin.run("spider settings").selects("Text board").run("spider-admin status").reads(figures)
	equal(admin, "pictures", len(admin.sees.Attachments), 0)
}

func TestTheRemindersButtonKeepsTheStreak(t *testing.T) {
	r, players := dueForReminders(t, 2)
	r.tick(time.Minute)
	member, leaver := players[0].at(players[0].user.DM()), players[1].at(players[1].user.DM())
	r.guild.Leave(leaver.user)
	member.lastPost().press("Play").reads("Daily 4").readsNo("cannot find").types("deal").reads("Daily 4")
	leaver.lastPost().press("Play").reads("cannot find you").types("deal")
	players[0].leaderboard("today").reads(member.name()).readsNo(leaver.name())
	r.tick(5 * time.Hour)
	for _, p := range players {
		stats, err := r.bot.modes.Stats(t.Context(), p.user.ID)
		must(t, err)
		equal(p, "the streak", stats.Streak.Days, 4)
	}
}

func TestTheRemindersPuzzleKeepsTheStreak(t *testing.T) {
	r, players := dueForReminders(t, 2)
	r.stockDayPuzzles(2)
	r.tick(time.Minute)
	member, leaver := players[0].at(players[0].user.DM()), players[1].at(players[1].user.DM())
	r.guild.Leave(leaver.user)
	member.lastPost().reads("or its puzzle").press("Puzzle").reads("Daily puzzle 4").readsNo("cannot find").picks(member.puzzleSolution()).reads("You earn **30**")
	equal(member, "a way to another place's leaderboard", member.offers("Leaderboard"), false)
	leaver.lastPost().press("Puzzle").reads("cannot find you", "Daily puzzle 1")
	players[0].leaderboard("today").selects("Daily puzzle 4").reads(member.name())
	stats, err := r.bot.modes.Stats(t.Context(), member.user.ID)
	must(t, err)
	equal(member, "the streak", stats.Streak.Days, 4)
}

func TestAnAdminsScreensFitAPhone(t *testing.T) {
	enginetest.SkipUnlessLong(t)
	r, admin := weeklyToCome(t)
	role := discordtest.RoleArg("role", r.guild.AddRole("players", true))
	admin.setUp(role).run("spider daily").types("deal")
	var samples []sample
	for _, language := range []string{"en", "de", "es", "fr", "pt", "ru"} {
		admin.chooses(language)
		keep := func(name string, p *player) { samples = append(samples, sample{name, language, p.sees}) }
		keep("the weekly race", admin.setsWeekly(role))
		keep("one channel", admin.run("spider-admin channel", discordtest.ChannelArg("channel", r.channel)))
		keep("the status", admin.run("spider-admin status"))
	}
	checkOnPhone(t, samples)
}
