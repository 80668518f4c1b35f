package chat

import (
	"fmt"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/play"
)

func TestTheBotChecksManageServerItself(t *testing.T) {
	r := newRig(t)
	p := r.player("one")
	r.guild.OverrideCommand("spider-admin", p.user, true)
	p.setUp().reads("Manage Server")
	for _, command := range []string{"off", "status"} {
		p.run("spider-admin " + command).reads("Manage Server")
	}
	p.run("spider-admin remove", discordtest.UserArg("player", p.user)).reads("Manage Server")
	equal(p, "places that post", r.count("places WHERE posting = 1"), 0)
}

func TestSetUpKeepsWhatIsLeftOutAndTheOpenDeal(t *testing.T) {
	r := newRig(t)
	p, role := r.admin(), r.guild.AddRole("players", true)
	p.run("spider-admin status").reads("not set up").run("spider-admin daily").reads("Pick a channel")
	p.setUp(discordtest.String("time", "25:00")).reads("` 25:00 `", "nothing changed")
	p.setUp(discordtest.String("timezone", "Europe/Ber")).reads("`Europe/Berlin`", "nothing changed")
	p.setUp(discordtest.RoleArg("role", role)).reads("00:00 `UTC`")
	deal, _ := p.secret()

	// The day opened at noon, so 21:30 is too soon for it to close.
	p.run("spider-admin daily", discordtest.String("time", "21.30"), discordtest.Int("difficulty", 2)).
		reads("21:30 `UTC`", "Intermediate, from the next deal on", role.ID, fmt.Sprint(newYear.Add(33*time.Hour+30*time.Minute).Unix()))
	// Nor does a time that has just gone by close it at a stroke.
	r.tick(20 * time.Hour)
	p.run("spider-admin daily", discordtest.String("time", "7:00")).reads(fmt.Sprint(newYear.Add(43 * time.Hour).Unix()))
	r.tick(time.Minute)
	p.post().reads("Daily Spider 1", fmt.Sprint(newYear.Add(43*time.Hour).Unix()))

	moved := p.at(r.guild.AddChannel("daily"))
	moved.run("spider-admin daily", discordtest.ChannelArg("channel", moved.in)).post().reads("Daily Spider 1", "Beginner")
	same, _ := p.secret()
	equal(p, "the deal", same.ID, deal.ID)
	equal(p, "pings in the new channel", len(moved.post().sees.Pinged), 0)
	r.tick(23 * time.Hour)
	equal(p, "pings", len(moved.post().reads("Daily Spider 2", "Intermediate").sees.Pinged), 1)
	equal(p, "posts in the old channel", len(r.channel.Messages(nil)), 1)

	p.run("spider-admin off").run("spider-admin status").reads("is off")
	r.tick(day)
	moved.post().reads("Daily Spider 2")
	p.run("spider-admin daily", discordtest.Bool("no-ping", true)).reads("07:00", "Ping: none")
	moved.post().reads("Daily Spider 3").readsNo(role.ID)
}

func TestSetUpKeepsADayThatNobodyHasOpenedYet(t *testing.T) {
	r := newRig(t)
	p := r.player("one").run("spider daily").types("deal")
	r.advance(day - 3*time.Hour - 5*time.Minute)
	// It is 08:55, and day 2 has been open since midnight.
	r.admin().setUp(discordtest.String("time", "9:00")).post().
		reads("Daily Spider 2", p.name(), fmt.Sprint(newYear.Add(45*time.Hour).Unix()))
}

func TestSetUpNamesWhatIsMissing(t *testing.T) {
	r := newRig(t)
	p := r.admin()
	for lacking, name := range map[discordtest.Permissions]string{
		discordtest.ViewChannel: "View Channel", discordtest.SendMessages: "Send Messages", discordtest.AttachFiles: "Attach Files",
	} {
		channel := r.guild.AddChannel("daily")
		channel.SetBotPermissions(discordtest.DefaultPermissions &^ lacking)
		p.run("spider-admin daily", discordtest.ChannelArg("channel", channel)).reads("**" + name + "**")
		equal(p, "posted without "+name, len(channel.Messages(nil)) == 1, lacking == discordtest.AttachFiles)
	}
	p.setUp(discordtest.RoleArg("role", r.guild.AddRole("quiet", false))).reads("cannot ping")
	p.setUp(discordtest.RoleArg("role", r.guild.Everyone())).reads("cannot ping")
	equal(p, "pings by the reply", len(p.sees.Pinged), 0)
}

func TestAFailingServerBacksOffAndHoldsUpNoOther(t *testing.T) {
	r := newRig(t)
	locked := r.admin().setUp()
	var others []*player
	for range 2 {
		guild := r.discord.AddGuild("Other")
		guild.Grant(locked.user, discordtest.ManageServer)
		others = append(others, locked.at(guild.AddChannel("daily")).setUp())
	}
	sound, deleted := others[0], others[1]
	office := deleted.at(deleted.in.Guild.AddChannel("office"))
	deleted.in.Delete()
	r.channel.SetBotPermissions(discordtest.ViewChannel)

	r.tick(12 * time.Hour)
	sound.post().reads("Daily Spider 2")
	locked.run("spider-admin status").reads("Send Messages", "Next try")
	office.run("spider-admin status").reads("has been deleted")
	before := r.discord.Requests(discordtest.ChannelPost)
	for range 240 {
		r.tick(time.Minute)
	}
	if tries := r.discord.Requests(discordtest.ChannelPost) - before; tries > 20 {
		t.Errorf("%d requests in four hours", tries)
	}
	r.channel.SetBotPermissions(discordtest.DefaultPermissions)
	r.tick(time.Hour)
	locked.post().reads("Daily Spider 2")
}

func TestACrashAfterSendingDoesNotDoubleThePost(t *testing.T) {
	r := newRig(t)
	p := r.admin().setUp()
	r.advance(12 * time.Hour)
	r.unheard(0)
	r.tick(time.Minute)
	p.run("spider daily").types("deal")
	r.tick(time.Hour)
	equal(p, "posts", len(r.channel.Messages(nil)), 2)
	p.post().reads(p.name())
}

func TestADeletedPostIsLeftAlone(t *testing.T) {
	r := newRig(t)
	p := r.admin().setUp()
	r.discord.DeleteMessage(p.post().sees.ID)
	for range 2 {
		r.player("one").run("spider daily").types("deal")
		r.tick(time.Hour)
	}
	equal(p, "edits tried and posts", []int{r.discord.Requests(discordtest.ChannelEdit), len(r.channel.Messages(nil))}, []int{1, 0})
}

func TestRemoveTakesAnEntryAndItsPointsOff(t *testing.T) {
	r := newRig(t)
	admin := r.admin().setUp()
	cheat := r.player("cheat").winsDaily(0)
	who := discordtest.UserArg("player", cheat.user)
	r.tick(day)
	cheat.run("spider daily").types("deal")
	admin.run("spider-admin remove", who, discordtest.String("day", "yesterday")).reads("off the board of daily 1")
	admin.leaderboard("all").reads("**0 points** · 1 day · 0 wins")
	admin.run("spider-admin remove", who).reads("daily 2").run("spider-admin remove", who).reads("not on that day's board")
	cheat.types("deal").reads("unranked").leaderboard("all").reads("Nobody")
	r.tick(time.Minute)
	admin.post().readsNo("streak", cheat.name())
}

func TestZonesAreSuggestedAndConfirmedWithTheLocalTime(t *testing.T) {
	p := newRig(t).admin()
	for typed, first := range map[string]string{"": "UTC", "BERL": "Europe/Berlin", "India": "Asia/Kolkata"} {
		choices, err := p.user.Autocomplete(p.in, "spider-admin daily", "timezone", typed)
		must(t, err)
		equal(p, "first for "+typed, choices[0].Value, first)
	}
	p.setUp(discordtest.String("time", "9am"), discordtest.String("timezone", "EST")).reads("09:00 `America/New_York`, where it is 07:00 now")
	p.setUp(discordtest.String("timezone", "UTC+2")).reads("`UTC+2`, where it is 14:00 now")

	choices, err := p.speaks("fr").user.Autocomplete(p.in, "spider-admin daily", "timezone", "Polo")
	must(t, err)
	equal(p, "first in French", choices[0].Name, "Pologne (Europe/Warsaw)")
	p.setUp(discordtest.String("timezone", "Pologne")).reads("`Europe/Warsaw`")
}

func TestARemovedWinnerIsToldAndTheirAnnouncementIsWithdrawn(t *testing.T) {
	r := newRig(t)
	admin := r.admin().setUp(discordtest.Bool("announce", true))
	cheat := r.player("cheat").winsDaily(0)
	r.tick(time.Minute)
	announcement := admin.post().reads(cheat.name(), "first win").sees
	admin.run("spider-admin remove", discordtest.UserArg("player", cheat.user))
	honest := r.player("honest").winsDaily(2)
	r.tick(time.Minute)
	admin.latest(announcement).reads("has removed the result").readsNo(cheat.name(), "won")
	admin.post().reads(honest.name(), "first win")
	cheat.run("spider daily").reads("unranked", "An admin has removed your entry")
}

func TestRemoveAllTakesAPlayerOffEveryBoard(t *testing.T) {
	r := newRig(t)
	r.stock(4)
	admin := r.admin().setUp()
	banned, other := r.player("banned").winsDaily(0), r.player("other").winsDaily(2)
	banned.winning(1).wins(1, 0)
	race := other.startsRace()
	banned.looking(race).press("Join")
	r.tick(7 * day)
	banned.winsDaily(0)
	admin.leaderboard("hall").reads(banned.name())

	removeAll := func() *player {
		return admin.run("spider-admin remove", discordtest.UserArg("player", banned.user), discordtest.String("day", "all"))
	}
	removeAll().reads("off every board")
	r.tick(time.Minute)
	for _, period := range periods {
		admin.leaderboard(string(period)).readsNo(banned.name())
	}
	admin.leaderboard("hall").reads(other.name())
	other.winning(1).press("⭐").readsNo(banned.name())
	for _, m := range r.channel.Messages(nil) {
		other.looking(m).readsNo(banned.name())
	}
	removeAll().reads("on no board")
}

func TestStatusSaysWhenTheHistoryCannotBeRead(t *testing.T) {
	r := newRig(t)
	r.channel.SetBotPermissions(withHistory)
	here := r.admin().setUp().readsNo("Read Message History")
	elsewhere := here.at(r.guild.AddChannel("admins")).run("spider-admin status").readsNo("Read Message History")
	r.channel.SetBotPermissions(withHistory &^ discordtest.ReadMessageHistory)
	here.run("spider-admin status").reads("I lack **Read Message History**")
	elsewhere.run("spider-admin status").reads("I lack **Read Message History**")
}

func TestADeletedPlayerIsRemovedByTheirPlace(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	admin := r.admin().setUp()
	cheat, honest := r.player("cheat").winsDaily(0), r.player("honest").winsDaily(2)
	_, err := r.bot.modes.Games.Forget(t.Context(), play.Actor{Player: cheat.user.ID})
	must(t, err)
	honest.leaderboard("today").reads("Deleted player")
	admin.run("spider-admin remove", discordtest.Int("place", 2)).reads("Name a `player`")
	admin.run("spider-admin remove", discordtest.Int("place", 1)).reads("off the board")
	honest.leaderboard("today").reads(honest.name()).readsNo("Deleted player")
}

func TestSetUpSaysOnlyWhatHasHappened(t *testing.T) {
	r := newRig(t)
	r.stock(1)
	admin := r.admin().setUp(discordtest.String("time", "13:00")).reads("Daily 1 is posted")
	admin.setUp(discordtest.Int("hints", 5)).reads("Saved.").readsNo("is posted in", "more than a day")

	elsewhere := r.discord.AddGuild("Other")
	elsewhere.Grant(admin.user, discordtest.ManageServer)
	admin.at(elsewhere.AddChannel("general")).setUp(discordtest.String("time", "14:00")).reads("Daily 1 is posted", "runs for more than a day")
}
