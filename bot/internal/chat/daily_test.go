package chat

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/storage"
)

const day = 24 * time.Hour

func (r *rig) admin() *player {
	p := r.player("admin")
	r.guild.Grant(p.user, discordtest.ManageServer)
	return p
}

// setUp posts a Beginner daily in the player's channel.
func (p *player) setUp(more ...discordtest.Arg) *player {
	p.t.Helper()
	return p.run("spider-admin daily", append(more, discordtest.ChannelArg("channel", p.in), discordtest.Int("difficulty", 1))...)
}

// post is the latest daily post in the player's channel.
func (p *player) post() *player {
	p.t.Helper()
	posts := slices.DeleteFunc(p.in.Messages(nil), func(m discordtest.Message) bool { return m.UserID != "" })
	if len(posts) == 0 {
		p.t.Fatal("nothing is posted")
	}
	return p.looking(posts[len(posts)-1])
}

// secret reads from the database what no player can: today's cards and line.
func (p *player) secret() (deal storage.Deal, line engine.Line) {
	p.t.Helper()
	p.write(func(tx *storage.Tx) error {
		today, err := tx.LastDaily(p.actor().Place)
		must(p.t, err)
		deal, err = tx.Deal(today.Deal)
		return err
	})
	line, err := engine.ParseLine(deal.Line)
	must(p.t, err)
	return deal, line
}

// winsDaily plays today's deal with that many moves over par.
func (p *player) winsDaily(over int) *player {
	p.t.Helper()
	_, line := p.run("spider daily").secret()
	line = detour(line, over)
	return p.finishes(line).reads("You won")
}

func (p *player) leaderboard(period string) *player {
	p.t.Helper()
	return p.run("spider leaderboard", discordtest.String("period", period))
}

func TestADayFromPostToFinalStandings(t *testing.T) {
	r := newRig(t)
	role := r.guild.AddRole("players", true)
	admin := r.admin().setUp(discordtest.RoleArg("role", role), discordtest.String("time", "9am"),
		discordtest.String("timezone", "europe/berlin")).reads("Daily 1 is posted", "09:00 `Europe/Berlin`").readsNo("⚠️")
	_, line := admin.secret()
	closes := time.Date(2027, 1, 2, 8, 0, 0, 0, time.UTC)
	post := admin.post().reads("Daily Spider 1", fmt.Sprint("par ", line.CardMoves()), fmt.Sprintf("<t:%d:R>", closes.Unix()))

	one, two, three := r.player("one"), r.player("two"), r.player("three")
	one.sees = one.post().press("Play").reads("Daily 1", "first attempt ranks").sees
	equal(one, "private", one.sees.Ephemeral, true)
	equal(one, "the post's table", one.table(), post.table())
	one.winsDaily(2).reads("**1st** of 1")
	two.winsDaily(0).reads("**1st** of 2")
	three.run("spider daily").types("deal").press("⭐").reads("**1.** "+two.name(), "**2.** "+one.name(), "You are **3rd** of 3")

	r.tick(time.Second)
	equal(admin, "edits before the pause is over", admin.post().sees.Edits, 0)
	r.tick(time.Minute)
	r.tick(time.Minute)
	post = admin.post().reads("**1.** "+two.name(), "**3.** "+three.name())
	post.table()
	equal(admin, "edits", post.sees.Edits, 1)
	equal(admin, "pings", post.sees.Pinged, []string{role.ID})

	r.tick(closes.Sub(r.now()) - time.Second)
	equal(admin, "posts just before the close", len(r.channel.Messages(nil)), 1)
	r.tick(time.Second)
	next := three.post().reads("Daily Spider 2", "🏆 "+two.name()+" is the winner", "streak: 1 day").readsNo("obody")
	next.press("Yesterday's solution").reads("Show how to win?").press("Yes").reads("Daily 1", fmt.Sprintf("step 0 of %d", len(line)))
	r.player("four").post().press("Yesterday's solution", "Yes", "+10", "Take over").reads("Daily 1", "unranked", "assisted")
	r.tick(time.Hour)
	admin.looking(r.channel.Messages(nil)[0]).reads("closed", "Final standings").press("Play today's").reads("Daily 2")
	r.tick(day)
	admin.post().reads("Daily Spider 3").readsNo("obody", "streak")
}

func TestRanking(t *testing.T) {
	r := newRig(t)
	r.admin().setUp()
	hinted := r.player("hinted").run("spider daily").press("Hint").winsDaily(0)
	r.advance(time.Minute)
	first, tied, slower := r.player("first").winsDaily(0), r.player("tied").winsDaily(0), r.player("slower").winsDaily(2)
	_, line := first.secret()
	seven := r.player("seven").run("spider daily").rush(line[:len(line)-1])
	none := r.player("none").run("spider daily").types("deal")
	idle := r.player("idle").run("spider daily")
	idle.leaderboard("today").reads("**1.** "+first.name(), "**1.** "+tied.name(), "**3.** "+hinted.name(),
		"**4.** "+slower.name(), "**5.** "+seven.name()+" · 7 of 8 runs", "**6.** "+none.name(), "not on this board").readsNo(idle.name())
	equal(idle, "pings", len(idle.sees.Pinged), 0)
}

func TestLeaderboardPeriodsAndPages(t *testing.T) {
	r := newRig(t)
	r.admin().setUp()
	steady, star := r.player("steady"), r.player("star").winsDaily(0)
	for range 3 { // Friday to Sunday.
		steady.run("spider daily").types("deal")
		r.tick(day)
	}
	steady.winsDaily(0)
	for i := range 11 {
		r.player(fmt.Sprint("player", i)).run("spider daily").types("deal")
	}
	steady.leaderboard("week").reads("**1.** "+steady.name()+" · **100 points** · 1 day", "page 1 of 2").readsNo(star.name())
	steady.press("Next").reads("page 2 of 2", "**2.** «player", "You are **1st** of 12")
	steady.selects("This month").reads("**100 points** · 4 days · 1 win", "**1.** "+star.name())
	steady.selects("Yesterday").reads("Daily 3", "You are **1st** of 1")
	r.tick(31 * day)
	star.leaderboard("month").reads("Nobody").selects("All time").reads("You are **1st** of 13")
	star.at(r.discord.AddGuild("Other").AddChannel("general")).leaderboard("all").reads("Nobody")
}

func TestTheDailyWorksWithNoSetUpAndInDirectMessages(t *testing.T) {
	r := newRig(t)
	one, two := r.player("one"), r.player("two")
	here := one.run("spider daily").reads("Intermediate ⭐ Daily 1").table()
	direct := one.at(one.user.DM()).run("spider daily").table()
	equal(one, "the same deal in the server and in DMs", here == direct, false)
	two = two.at(two.user.DM())
	equal(one, "another player's DM", two.run("spider daily").table(), direct)
	one.at(one.user.DM()).types("deal")
	two.types("deal").leaderboard("today").reads("of 2").readsNo("<@", "«")
	r.advance(3 * day)
	one.run("spider daily").reads("Daily 4")
	equal(one, "posts", len(r.channel.Messages(nil)), 0)
}

func TestTheDailyLeavesTheFreeGameAndItsOptionsAlone(t *testing.T) {
	r := newRig(t)
	p := r.player("one").run("spider settings").selects("Unrestricted Undo: off")
	elsewhere := p.at(r.discord.AddGuild("Other").AddChannel("general"))
	free := p.shuffle(12).sees
	p.run("spider daily").types("deal").run("spider undo").reads("A deal cannot be undone")
	elsewhere.types("deal").reads("#12")
	p.run("spider resume").reads("#12").press("Games (1)").selects("Daily 1").reads("Daily 1").types("deal").reads("Daily 1")
	p.looking(free).press("More").types("undo").reads("#12", "relaxed")
	elsewhere.run("spider daily")
	p.run("spider resume").press("Games (2)")
	options := p.sees.Menus()[0].Options
	p.got(p.user.Pick(p.sees, p.sees.Menus()[0].ID, options[0].Value)).reads("Daily 1").press("⭐").reads("only where it was dealt")
}

func TestAGameThatOutlastsItsDay(t *testing.T) {
	r := newRig(t)
	r.admin().setUp()
	p := r.player("one")
	_, line := p.secret()
	r.tick(12*time.Hour - 10*time.Minute)
	p.run("spider daily").rush(line[:5])
	r.tick(20 * time.Minute)
	p.run("spider resume").reads("unranked").finishes(line[5:]).reads("You won", "unranked")
	p.reads("This daily has closed").readsNo("next daily").press("More").button("Watch")
	p.leaderboard("yesterday").reads("0 of 8 runs").selects("Today").reads("Nobody").selects("All time").reads("1 day · 0 wins")
	p.run("spider stats").inPicture().reads("Daily streak: 1 day", "won 1")
	p.run("spider daily").reads("Daily 2", "Moves 0", "first attempt ranks").types("deal").run("spider stats").inPicture().reads("2 days (best 2)")
	r.tick(2 * day)
	p.run("spider stats").inPicture().reads("0 days (best 2)")
	p.run("spider daily").types("deal").run("spider stats").inPicture().reads("1 day (best 2)")
}

func TestOnlyTheFirstAttemptRanks(t *testing.T) {
	r := newRig(t)
	r.admin().setUp()
	p := r.player("one").run("spider daily")
	p.press("More", "Give up").reads("nothing to give up")
	p.types("deal").run("spider replay").reads("still open").press("More", "Give up", "Yes")
	entry := p.leaderboard("today").sees.Content
	p.run("spider daily").reads("Game over").run("spider replay").reads("unranked", "Moves 0").winsDaily(0).readsNo("1st")
	equal(p, "standings", p.leaderboard("today").sees.Content, entry)
	equal(p, "played", p.stats().Won+p.stats().Lost, 2)
}

func TestNoWayToLearnTheHiddenCards(t *testing.T) {
	r := newRig(t)
	deal, line := staged(t, 0, 1)
	r.plant(0, deal, solve(t, deal))
	r.admin().setUp()
	p := r.player("one").run("spider daily").readsNo(" #")
	game := p.game()
	equal(p, "number", game.Number, 0)

	// A list is refused alike whether or not it fits the card that it uncovers.
	for _, to := range "abcdefghij" {
		p.types(fmt.Sprintf("%s %s%c", line[0], line[0].From, to)).reads("move 2", "the list itself")
	}
	p.types("deal ab").reads("the list itself")

	p.run("spider solution").reads("locked")
	equal(p, "solver buttons", p.run("spider resume").press("More").offers("Show Me") || p.offers("Can I still win?"), false)
	_, err := r.bot.modes.Games.Search(t.Context(), p.actor(), game.Ref, true)
	equal(p, "a search", err, error(play.ErrLocked))
	_, _, err = r.bot.modes.Contests.Solution(t.Context(), p.actor(), 1, true)
	equal(p, "the day's solution", err, error(play.ErrLocked))
	p.types("deal").press("More", "Give up", "Yes")
	equal(p, "Review, or Watch", p.offers("Review") || p.looking(p.sees).press("More").offers("Watch"), false)
	equal(p, "a film", r.bot.modes.Games.WatchGame(t.Context(), p.actor(), game.ID, nil), error(play.ErrLocked))
	p.press("Share").readsNo("#").button("Play your daily")
	p.run("spider replay").run("spider solution").reads("locked")

	exported := string(p.run("spider privacy").press("Export").sees.Attachments[0].Data)
	if !json.Valid([]byte(exported)) || strings.Contains(exported, deal.String()[:8]) {
		t.Errorf("the export is not JSON or holds the cards:\n%s", exported)
	}
	p.run("spider privacy").press("Delete").reads("until it closes").press("Yes").reads("unranked")
	p.winsDaily(0).reads("unranked").leaderboard("today").reads("Deleted player", "You are not on this board")

	r.tick(day)
	equal(p, "entries after the close", r.count("entries WHERE player_id = ?", p.user.ID), 0)
	p.run("spider solution").press("Yes").reads("step 0")
}

func TestUnrestrictedDealFreezesTheEntry(t *testing.T) {
	r := newRig(t)
	deal, line := staged(t, 2, 5)
	r.plant(0, deal, line)
	r.admin().setUp()
	p := r.player("one").run("spider daily").rush(line).run("spider resume").reads("9 cards")
	p.press("Deal").reads("your entry stays as it is").press("Yes").reads("unranked", "relaxed").types("deal")
	p.leaderboard("today").reads("5 of 8 runs")
	equal(p, "frozen entries", r.count("entries WHERE frozen = 1 AND moves = 60"), 1)
}

func TestFinishOnARankedDailyOnlyJoins(t *testing.T) {
	if testing.Short() {
		t.Skip("finding such an ending takes dozens of solved deals")
	}
	r := newRig(t)
	number, opening, rest := reach(t, func(v engine.View) bool {
		line, joinsOnly := solver.Finish(v)
		return len(line) > 0 && !joinsOnly
	})
	deal, _ := easy(t, number)
	r.plant(0, deal, slices.Concat(opening, rest))
	r.admin().setUp()
	p := r.player("one").run("spider daily").rush(opening).run("spider resume")
	equal(p, "Finish on the daily", p.offers("Finish"), false)
	p.rush(rest[:len(rest)-1]).run("spider resume").press("Finish (1)").reads("**1st**")
	equal(p, "Finish in a free game", p.shuffle(number).types(opening.String()).offers("Finish"), true)
}

func TestTheStreakJoinsServersWhoseDaysDiffer(t *testing.T) {
	r := newRig(t)
	r.stock(12)
	r.admin().setUp(discordtest.String("time", "9:00"), discordtest.String("timezone", "America/New_York"))
	p := r.player("one")
	direct := p.at(p.user.DM())
	r.advance(13*time.Hour + 30*time.Minute) // 20:30 in New York, and tomorrow in UTC.
	for i, places := range [][]*player{{p}, {p}, {direct, p}, {p}, {p, direct}, {direct}, {p}} {
		for _, place := range places {
			place.run("spider daily").types("deal")
		}
		equal(p, "streak", p.run("spider stats").inPicture().figure("Daily streak:"), i+1)
		r.advance(day)
	}
}

func TestEveryOpenGameCanBeResumed(t *testing.T) {
	r := newRig(t)
	r.stock(30)
	r.admin().setUp()
	p := r.player("one")
	for range 28 {
		p.run("spider daily").types("deal")
		r.advance(day)
	}
	p.run("spider daily") // Only looked at, and so not worth bringing back once it has closed.
	r.advance(day)
	menu := p.run("spider resume").reads("Daily 28").press("Games (27)", "Older").sees.Menus()[0]
	p.got(p.user.Pick(p.sees, menu.ID, menu.Options[1].Value)).reads("Daily 1 ")
}
