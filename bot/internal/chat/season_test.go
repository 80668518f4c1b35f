package chat

import (
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/calendar"
	"spiderbot/storage/storagetest"
)

// championRole makes a role that the bot and the admin may give.
func (p *player) championRole() *discordtest.Role {
	guild := p.in.Guild
	guild.Grant(p.discord.Bot(), discordtest.ManageRoles)
	guild.Grant(p.user, discordtest.ManageServer|discordtest.ManageRoles)
	guild.SetOwner(p.user)
	return guild.AddRole("champion", false)
}

func holders(role *discordtest.Role) (names []string) {
	for _, u := range role.Holders() {
		names = append(names, u.Name)
	}
	return names
}

func TestTheHintButtonCountsDownAndThenOffersToGoUnranked(t *testing.T) {
	r := newRig(t)
	r.admin().setUp(discordtest.Int("hints", 1)).reads("Hints: 1").post().reads("1 hint")
	p := r.player("one").run("spider daily").press("Hint (1)").reads("💡").run("spider resume").press("Hint (0)").reads("💡")
	p.types("deal").press("Hint (0)").reads("no hints left", "stays as it is").press("Back").readsNo("unranked")
	p.run("spider hint").press("Yes, go unranked").reads("unranked")
	equal(p, "the label", p.button("Hint").Label, "Hint")
}

func TestAWeekIsCrownedAndItsRoleMoves(t *testing.T) {
	r := newRig(t)
	r.stock(3)
	admin := r.admin()
	role := admin.championRole()
	admin.setUp(discordtest.RoleArg("champion", role)).reads("Champion: <@&" + role.ID)
	one, two := r.player("one").winsDaily(0), r.player("two").winsDaily(4)
	r.tick(3 * day)
	admin.post().reads("Champions", "Week of 28 Dec 2026", "🥇 "+one.name()+" · 100 points", "🥈 "+two.name())
	equal(admin, "holders", holders(role), []string{"one"})

	two.winsDaily(0)
	cure := r.discord.Inject(discordtest.Fault{Route: discordtest.RoleChange, UserID: two.user.ID, Status: 503})
	r.tick(7 * day)
	cure()
	r.restart()
	r.tick(time.Minute)
	equal(admin, "holders a week later", holders(role), []string{"two"})
	one.leaderboard("hall").reads("Week of 4 Jan 2027** · "+two.name(), "Week of 28 Dec 2026** · "+one.name())
	one.selects("Last week").reads(two.name()).readsNo(one.name())
	one.run("spider leaderboard", discordtest.Int("day", 1)).reads("Daily 1", "1 Jan 2027", one.name()).selects("Daily 4").reads(two.name())

	role.SetPermissions(discordtest.ManageServer)
	one.winsDaily(0)
	r.tick(7 * day)
	admin.run("spider-admin status").reads("carries permissions")
	equal(admin, "holders of a role that has gained permissions", len(holders(role)), 0)
}

func TestSetUpRefusesARoleThatMayNotBeGiven(t *testing.T) {
	r := newRig(t)
	admin, role := r.admin(), r.guild.AddRole("champion", false)
	refused := func(role *discordtest.Role, words ...string) {
		t.Helper()
		admin.setUp(discordtest.RoleArg("champion", role)).reads("nothing changed").reads(words...)
	}
	refused(role, "Manage Roles permission, which you lack")
	r.guild.Grant(admin.user, discordtest.ManageServer|discordtest.ManageRoles)
	refused(role, "I lack the Manage Roles", r.bot.client.InviteWithRolesURL())
	r.guild.Grant(r.discord.Bot(), discordtest.ManageRoles)
	refused(role, "not below your own")
	refused(r.guild.Everyone(), "Everyone has")
	refused(r.guild.BotRole(), "belongs to a bot")
	high, powerful := r.guild.AddRole("high", false), r.guild.AddRole("moderators", false)
	high.MoveAbove(r.guild.BotRole())
	powerful.SetPermissions(discordtest.ManageMessages)
	refused(high, "drag mine above")
	refused(powerful, "carries permissions")
	equal(admin, "posts", len(r.channel.Messages(nil)), 0)
	r.guild.GiveRole(admin.user, high)
	admin.setUp(discordtest.RoleArg("champion", role)).reads("Saved").setUp(discordtest.Bool("no-champion", true)).reads("Champion: none")
}

func TestAnnouncementsAndSharedResultsGoToTheDailysChannel(t *testing.T) {
	r := newRig(t)
	admin := r.admin().setUp(discordtest.Bool("announce", true))
	p := r.player("one").at(r.guild.AddChannel("chat")).winsDaily(0)
	r.tick(time.Second)
	notice := admin.post().reads(p.name() + " has the first win of Daily 1").readsNo("♠").sees
	equal(p, "pings and pictures", len(notice.Pinged)+len(notice.Attachments), 0)

	p.press("Share").reads("posted in <#" + r.channel.ID)
	admin.post().reads(p.name() + " won")
	r.advance(time.Hour)
	p.run("spider daily").press("Share").reads("already")

	r.channel.SetBotPermissions(discordtest.ViewChannel)
	r.player("two").at(p.in).winsDaily(2).press("Share")
	equal(p, "results where the bot cannot post", len(p.in.Messages(nil)), 1)

	r.channel.SetBotPermissions(discordtest.DefaultPermissions)
	p.run("spider privacy").press("Delete", "Yes")
	r.tick(time.Second)
	notice, _ = r.discord.Message(notice.ID)
	p.looking(notice).reads("Someone won").readsNo(p.name())
}

func TestLeaderboardsAndStatisticsArePostedOnce(t *testing.T) {
	r := newRig(t)
	p := r.player("one").run("spider daily").types("deal")
	for _, command := range []string{"spider leaderboard", "spider stats"} {
		page := p.run(command).sees
		p.press("Post").reads(p.name()).readsNo("You are")
		p.looking(page).press("Post").reads("already")
		p.run(command).press("Post").reads("already")
	}
	equal(p, "public messages", len(r.channel.Messages(nil)), 2)
	for _, period := range []string{"week", "month", "all"} {
		p.leaderboard(period).press("Post")
	}
	p.run("spider leaderboard", discordtest.Int("day", 1)).press("Post").reads("Wait a minute")
}

func TestAReminderComesByDirectMessageAndCanBeStopped(t *testing.T) {
	r := newRig(t)
	r.stock(5)
	r.admin().setUp()
	p, closed := r.player("one"), r.player("two")
	closed.user.RefuseDMs(true)
	for range 3 {
		for _, each := range []*player{p, closed} {
			each.run("spider daily").types("deal")
		}
		r.tick(day)
	}
	p.run("spider settings").selects("Streak reminder: off")
	closed.run("spider settings").selects("Streak reminder: off")
	r.tick(10 * time.Hour)
	r.tick(time.Hour)
	sent := p.user.DM().Messages(p.user)
	equal(p, "reminders", len(sent), 1)
	p.at(p.user.DM()).looking(sent[0]).reads("streak of 3 days", r.channel.ID).press("Stop reminders").reads("are off")
	p.run("spider settings").option("Streak reminder: off")
	closed.run("spider settings").option("Streak reminder: off")
}

func TestAServerWithoutTheBotIsToldToInviteItAndLosesNothing(t *testing.T) {
	r := newRig(t)
	guild := r.discord.AddGuildWithoutBot("Commands only")
	guild.InstallWithoutBot()
	p := r.player("one").at(guild.AddChannel("general"))
	guild.Grant(p.user, discordtest.ManageServer)
	p.setUp().reads("Invite the bot", r.bot.client.InviteURL()).readsNo("View Channel")
	p.run("spider daily").types("deal")
	r.restart()
	r.tick(40 * day)
	p.leaderboard(string(calendar.AllTime)).reads(p.name())
	guild.InviteBot()
	p.setUp().reads("is posted")
}

func TestStatusNamesTheRealProblem(t *testing.T) {
	r := newRig(t)
	r.stock(3)
	p := r.admin()
	private := r.guild.AddChannelOfType("private", discordtest.PrivateThreadChannel)
	p.run("spider-admin daily", discordtest.ChannelArg("channel", private), discordtest.Int("difficulty", 1)).reads("not in that private thread").readsNo("View Channel")

	thread := r.guild.AddChannelOfType("thread", discordtest.ThreadChannel)
	p.run("spider-admin daily", discordtest.ChannelArg("channel", thread)).run("spider daily").types("deal")
	thread.Archive(false)
	r.tick(time.Minute)
	p.run("spider-admin status").reads("was archived").readsNo("another")

	cure := r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Status: 403, Code: 987654})
	p.setUp().reads("Discord refused me").readsNo("reached")
	cure()
	r.discord.DeleteMessage(p.setUp().post().sees.ID)
	r.tick(time.Minute)
	p.run("spider-admin status").reads("has been deleted")
}

func TestALongRateLimitOnOnePostHoldsUpNothingElse(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	admin := r.admin().setUp()
	r.advance(12*time.Hour - 5*time.Minute)
	r.player("one").run("spider daily").types("deal")
	r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelEdit, Times: 1, Status: 429, Code: 20028, RetryAfter: 19 * time.Minute})
	r.tick(time.Minute)
	r.tick(4 * time.Minute)
	two := r.player("two").run("spider daily").types("deal")
	r.tick(time.Minute)
	admin.post().reads("Daily Spider 2", two.name())
	r.restart() // The client waits in real time.
	r.tick(19 * time.Minute)
	admin.looking(r.channel.Messages(nil)[0]).reads("Final standings")
}

func TestAnOldPostClosesWithTheNewOneAndShowsItsOwnDay(t *testing.T) {
	r := newRig(t)
	r.stock(2)
	admin := r.admin().setUp()
	p := r.player("one").run("spider daily").types("deal")
	r.tick(12 * time.Hour)
	old := admin.looking(r.channel.Messages(nil)[0]).reads("closed", "Final standings")
	old.press("Leaderboard").reads("Daily 1", p.name())
}

func TestAPostThatCannotBeRecordedIsNotSentAgain(t *testing.T) {
	storagetest.SQLiteOnly(t)
	r, p := dailyToCome(t, discordtest.DefaultPermissions)
	r.advance(12 * time.Hour)
	run := func(statement string) {
		_, err := r.sql().Exec(statement)
		must(t, err)
	}
	r.beforeSending(func() { run(`CREATE TRIGGER refuse BEFORE INSERT ON posts BEGIN SELECT RAISE(ABORT, 'full'); END`) })
	equal(p, "recorded posts", r.count("posts"), 1)
	run(`DROP TRIGGER refuse`)
	r.tick(time.Hour) // Discord has long forgotten the nonce.
	equal(p, "posts", posts(r.channel), 2)
	p.run("spider-admin status").reads("Next post")
}

func TestStandingsThatHaveChangedCanBePostedAgain(t *testing.T) {
	r := newRig(t)
	r.admin().setUp()
	p := r.player("one").winsDaily(0)
	page := p.leaderboard("today").sees
	p.press("Post").looking(page).press("Post").reads("already")
	other := r.player("two").winsDaily(2)
	equal(p, "private", p.looking(page).press("Post").reads(other.name()).sees.Ephemeral, false)
}
