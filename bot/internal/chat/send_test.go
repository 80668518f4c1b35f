package chat

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play/daily"
)

const withHistory = discordtest.DefaultPermissions | discordtest.ReadMessageHistory

// unheard moves the clock on and runs cron. What it posts arrives, and the bot
// dies without learning that.
func (r *rig) unheard(d time.Duration) {
	r.t.Helper()
	cure := r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, HangUp: true, AfterEffect: true})
	before := r.discord.Requests(discordtest.ChannelPost)
	r.advance(d)
	r.bot.Tick(discord.WithPermit(r.t.Context(), func() bool { return r.discord.Requests(discordtest.ChannelPost) == before }))
	cure()
	if r.discord.Requests(discordtest.ChannelPost) == before {
		r.t.Fatal("nothing was due")
	}
	r.restart()
}

// posts counts the messages that the bot has sent to a channel unasked.
func posts(c *discordtest.Channel) int {
	return len(slices.DeleteFunc(c.Messages(nil), func(m discordtest.Message) bool { return m.UserID != "" }))
}

// dailyToCome has posted the first daily. The second is due in 12 hours.
func dailyToCome(t *testing.T, may discordtest.Permissions) (*rig, *player) {
	r := newRig(t)
	r.stock(2)
	r.channel.SetBotPermissions(may)
	return r, r.admin().setUp(discordtest.Bool("announce", true))
}

func TestLeadersThatDieInTurnPostTheDailyOnce(t *testing.T) {
	r, p := dailyToCome(t, withHistory)
	r.unheard(12 * time.Hour)
	for range 2 { // These die between the claim and the request.
		r.advance(time.Minute)
		r.claimPost()
	}
	p.run("spider daily").types("deal")
	r.tick(time.Minute)
	equal(p, "posts", posts(r.channel), 2)
	r.tick(time.Minute)
	p.post().reads("Daily Spider 2", p.name())
	equal(p, "jobs that are held", r.count("outbox WHERE held_until > 0"), 0)
}

func TestADailyIsFoundAfterALongStopInAnotherLanguage(t *testing.T) {
	r, p := dailyToCome(t, withHistory)
	r.unheard(12 * time.Hour)
	r.advance(20 * time.Hour)
	must(t, r.bot.modes.Games.Tidy(t.Context()))
	p.setUp(discordtest.String("language", "fr")).reads("Daily 2 is posted")
	equal(p, "posts", posts(r.channel), 2)
}

func TestYesterdaysPostIsNotTakenForTodays(t *testing.T) {
	r := newRig(t)
	r.stock(3)
	r.channel.SetBotPermissions(withHistory)
	p := r.admin().setUp()
	r.tick(36*time.Hour - time.Minute) // Day 2 is posted in its last minute.
	r.advance(time.Minute)
	r.claimPost()
	r.tick(time.Hour)
	p.post().reads("Daily Spider 3")
	equal(p, "looks at the channel", r.discord.Requests(discordtest.History), 3) // Each of the three was late.
}

func TestAReplyIsNotTakenForThePost(t *testing.T) {
	r, p := dailyToCome(t, withHistory)
	r.advance(12 * time.Hour)
	post := r.claimPost()
	m, err := postMessage(post)
	must(t, err)
	r.advance(time.Hour)
	r.stop()
	r.startWith(func(b *wired, ctx context.Context) error { return b.client.Serve(ctx, echo{b.chat, m}) })
	p.run("spider help")
	r.tick(0)
	equal(p, "posts, and all messages", [...]int{posts(r.channel), len(r.channel.Messages(nil))}, [...]int{2, 3})
}

// echo answers everything with one public message.
type echo struct {
	*Chat
	m discord.Message
}

func (e echo) Handle(context.Context, *discord.Interaction) discord.Reply {
	return discord.Reply{Message: e.m}
}

func TestAnAnnouncementThatArrivedUnheardIsAdopted(t *testing.T) {
	r, _ := dailyToCome(t, withHistory)
	p := r.player("one").winsDaily(0)
	r.unheard(0)
	r.tick(time.Hour)
	equal(p, "the daily and its announcements", posts(r.channel), 2)
	p.run("spider privacy").press("Delete", "Yes")
	r.tick(time.Minute)
	p.post().reads("Someone won")
}

func TestAReminderThatArrivedUnheardIsNotSentAgain(t *testing.T) {
	r := newRig(t)
	r.stock(5)
	r.admin().setUp()
	p := r.player("one").run("spider settings").selects("Streak reminder: off")
	for range 3 {
		p.run("spider daily").types("deal")
		r.tick(day)
	}
	r.unheard(10 * time.Hour)
	r.tick(time.Hour)
	equal(p, "reminders, and those due", [...]int{posts(p.user.DM()), r.count("outbox WHERE kind = 'reminder'")}, [...]int{1, 0})
}

func TestTheChannelIsNotReadWhileTheNonceHolds(t *testing.T) {
	r, p := dailyToCome(t, withHistory)
	looks := r.discord.Requests(discordtest.History)
	r.unheard(12 * time.Hour)
	r.tick(time.Minute)
	equal(p, "posts", posts(r.channel), 2)
	equal(p, "looks at the channel", r.discord.Requests(discordtest.History), looks)
}

func TestARefusedPostIsSentOnceItMayBe(t *testing.T) {
	r, p := dailyToCome(t, withHistory)
	r.channel.SetBotPermissions(withHistory &^ discordtest.SendMessages)
	r.tick(12 * time.Hour)
	r.channel.SetBotPermissions(withHistory)
	r.tick(time.Hour)
	equal(p, "posts", posts(r.channel), 2)
}

func TestWithoutHistoryAPostInDoubtIsRepeatedRatherThanLost(t *testing.T) {
	r, p := dailyToCome(t, discordtest.DefaultPermissions)
	r.unheard(12 * time.Hour)
	r.tick(time.Hour)
	r.tick(time.Hour)
	equal(p, "posts", posts(r.channel), 3)
}

// electedTerm is valid while its function says so.
type electedTerm func() bool

func (t electedTerm) Valid() bool { return t() }

func (electedTerm) Elected() bool { return true }

// lead runs cron until the test ends.
func (r *rig) lead(valid electedTerm) {
	done := make(chan error, 1)
	go func() { done <- r.bot.courier.Lead(r.t.Context(), valid, r.bot.modes.Games.Tidy) }()
	r.t.Cleanup(func() { must(r.t, <-done) })
}

// The clock stands still in the next two tests, so no claim runs out by itself.

func TestANewLeaderDoesNotWaitOutAClaim(t *testing.T) {
	r, p := dailyToCome(t, discordtest.DefaultPermissions)
	r.unheard(12 * time.Hour)
	r.lead(func() bool { return true })
	r.eventually("the post's record", func() bool { return r.count("posts") == 2 })
	equal(p, "posts", posts(r.channel), 2)
}

func TestALeaderTakesUpWhatALapseOfItsTermCutShort(t *testing.T) {
	r, p := dailyToCome(t, discordtest.DefaultPermissions)
	r.advance(12 * time.Hour)
	var lapsed atomic.Bool // It lapses once, between the claim and the request.
	r.lead(func() bool { return r.count("outbox WHERE claimed = 1") == 0 || lapsed.Swap(true) })
	r.eventually("the post's record", func() bool { return r.count("posts") == 2 })
	equal(p, "a lapse", lapsed.Load(), true)
	equal(p, "posts", posts(r.channel), 2)
}

func TestAProcessThatSleptThroughItsClaimSendsNothing(t *testing.T) {
	r, p := dailyToCome(t, discordtest.DefaultPermissions)
	r.advance(12 * time.Hour)
	r.beforeSending(func() { r.tick(time.Minute) })
	equal(p, "posts", posts(r.channel), 2)
	equal(p, "requests to post", r.discord.Requests(discordtest.ChannelPost), 2)
}

// beforeSending runs the post's job, and interrupts it once its message is ready.
func (r *rig) beforeSending(interrupt func()) {
	r.bot.courier.Now(discord.WithPermit(r.t.Context(), sync.OnceValue(func() bool { interrupt(); return true })), daily.PostKey(r.guild.ID))
}
