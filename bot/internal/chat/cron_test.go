package chat

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// stock fills the pool for dailies, which spares a long test the solving.
func (r *rig) stock(n int) {
	deal, line := easy(r.t, 1)
	r.write(func(tx *storage.Tx) (err error) {
		for i := 0; i < n && err == nil; i++ {
			err = storagetest.AddSecret(tx, storage.Deal{Difficulty: engine.Beginner, Cards: deal.String(), Line: line.String(), Par: line.CardMoves()})
		}
		return err
	})
}

// outpost is a server in the long test, with what an observer there notes down.
type outpost struct {
	zone         string
	hour, minute int
	*player
	location  *time.Location
	date      string          // of the day that the wall clock says is open
	running   map[string]bool // the dates on which the bot ran
	reached   map[string]time.Time
	dealtLate int // days on which the bot did not run, and that were played afterwards
}

// subplot is a feature's part in the long test.
type subplot struct {
	due       func() []outbox.Key // its jobs for cron, if it has any
	step, end func()
}

func (o *outpost) dateAt(now time.Time) string {
	wall := now.In(o.location)
	return time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour()-o.hour, wall.Minute()-o.minute, 0, 0, time.UTC).Format(time.DateOnly)
}

func (o *outpost) observe(now time.Time, discordUp bool) {
	o.date = max(o.date, o.dateAt(now)) // An hour that comes twice does not bring yesterday back.
	o.running[o.date] = true
	if _, ok := o.reached[o.date]; discordUp && !ok {
		o.reached[o.date] = now
	}
}

func TestFourHundredDays(t *testing.T) {
	r := newRig(t)
	days := 40 // Enough for a restart, a stop, outages and a new month. The long sweep adds the changes of the clocks.
	if enginetest.Long() {
		days = 400
	}
	outposts := []*outpost{
		{zone: "America/New_York", hour: 2, minute: 30}, // skipped in spring
		{zone: "America/New_York", hour: 1, minute: 30}, // twice in autumn
		{zone: "Europe/Berlin", hour: 9},
		{zone: "America/Santiago"},             // midnight itself is skipped
		{zone: "Australia/Lord_Howe", hour: 2}, // changes by half an hour
		{zone: "Pacific/Kiritimati", hour: 23, minute: 30},
	}
	r.stock((len(outposts) + 1) * (days + 2))
	admin := r.admin()
	for _, o := range outposts {
		guild := r.discord.AddGuild(o.zone)
		guild.Grant(admin.user, discordtest.ManageServer)
		o.player = admin.at(guild.AddChannel("daily")).setUp(
			discordtest.String("timezone", o.zone), discordtest.String("time", fmt.Sprintf("%d:%02d", o.hour, o.minute)))
		var err error
		o.location, err = time.LoadLocation(o.zone)
		must(t, err)
		o.running, o.reached = map[string]bool{}, map[string]time.Time{}
		o.date = o.dateAt(r.now().Add(12*time.Hour - time.Minute)) // The first day is never a short one.
		o.observe(r.now(), true)
	}

	// In Berlin two players take turns to win a week, by playing on its Wednesday.
	berlin, rivals := outposts[2], []*player{r.player("even"), r.player("odd")}
	role := berlin.championRole()
	berlin.setUp(discordtest.RoleArg("champion", role))
	winners := map[string]*player{} // by the date of the next Monday

	// Each of these plays or checks one feature. It is called after every step, and once more at the end.
	subplots := []subplot{habitIn(outposts[3], days), weeklyRaceIn(outposts[0], days)}

	const perDay = 48
	for step := 1; step < days*perDay; step++ {
		n, within := step/perDay, step%perDay
		r.advance(day / perDay)
		if n%100 >= 20 && n%100 < 23 { // The bot is down for three days.
			continue
		}
		if n%23 == 0 && within == n%perDay {
			r.restart()
		}
		// Discord is down for two whole days, and for some hours now and then.
		up, cure := n%100 != 35 && n%100 != 36 && (n%17 != 0 || within > 20), func() {}
		// Cron runs for a server only around its posting time, and until its post is out.
		var due []outbox.Key
		for _, o := range outposts {
			if o.dateAt(r.now().Add(2*day/perDay)) > o.date || r.now().Sub(o.reached[o.date]) <= time.Hour || o.reached[o.date].IsZero() {
				due = append(due, daily.PostKey(o.in.Guild.ID))
			}
		}
		for _, s := range subplots {
			if s.due != nil {
				due = append(due, s.due()...)
			}
		}
		switch {
		case !up:
			cure = r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Status: 503})
		case n%5 == 0: // The post arrives and its answer does not.
			cure = r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Times: 1, HangUp: true, AfterEffect: true})
		}
		r.bot.courier.Now(t.Context(), due...)
		cure()
		for _, o := range outposts {
			o.observe(r.now(), up)
		}
		for _, s := range subplots {
			s.step()
		}
		date, err := time.Parse(time.DateOnly, berlin.date)
		must(t, err)
		if monday := date.AddDate(0, 0, 5).Format(time.DateOnly); date.Weekday() == time.Wednesday && winners[monday] == nil {
			p := rivals[len(winners)%2].at(berlin.in)
			_, line := p.run("spider daily").secret()
			winners[monday] = p.rush(line[:3])
		}
		if within%12 == 0 {
			r.bot.courier.Now(t.Context(), outbox.Key{Kind: daily.RolesJob, Place: berlin.in.Guild.ID})
			var want []string
			if p := winners[date.AddDate(0, 0, -(int(date.Weekday())+6)%7).Format(time.DateOnly)]; p != nil {
				want = append(want, p.user.Name)
			}
			equal(admin, "the champion on "+berlin.date, holders(role), want)
		}
	}

	for _, o := range outposts {
		posts := o.in.Messages(nil)
		dates := slices.Sorted(maps.Keys(o.reached))
		equal(admin, o.zone+": deals", r.count("contests WHERE place_id = ? AND number > 0", o.in.Guild.ID), len(o.running)+o.dealtLate)
		equal(admin, o.zone+": posts", len(posts), len(dates))
		first, err := time.Parse(time.DateOnly, dates[0])
		must(t, err)
		for i, post := range posts {
			date, err := time.Parse(time.DateOnly, dates[i])
			must(t, err)
			equal(admin, o.zone+": number on "+dates[i], o.looking(post).figure("Daily Spider"), 1+int(date.Sub(first)/day))
			// Only a time that the clocks skip comes late, by no more than they jump.
			late := post.Created.Sub(o.reached[dates[i]])
			_, before := post.Created.Add(-2 * time.Hour).In(o.location).Zone()
			if _, after := post.Created.In(o.location).Zone(); late < 0 || late > time.Duration(max(after-before, 0))*time.Second {
				t.Errorf("%s: the post of %s came at %v", o.zone, dates[i], post.Created.In(o.location))
			}
		}
	}
	for _, s := range subplots {
		s.end()
	}
	crowned := map[string]int{}
	for _, post := range berlin.in.Messages(nil) {
		for _, crown := range regexp.MustCompile(`Champions\*\* · (.*)\n🥇 (\S+)`).FindAllStringSubmatch(post.Content, -1) {
			crowned[crown[1]]++
			if monday, err := time.Parse("Week of 2 Jan 2006", crown[1]); err == nil {
				equal(admin, crown[1], crown[2], winners[monday.AddDate(0, 0, 7).Format(time.DateOnly)].name())
			}
		}
	}
	for monday := range winners {
		if date, _ := time.Parse(time.DateOnly, monday); monday <= berlin.date {
			week := date.AddDate(0, 0, -7)
			equal(admin, "crownings before "+monday, crowned[week.Format("Week of 2 Jan 2006")], 1)
			if month := week.AddDate(0, 0, 2); month.Format("2006-01") < berlin.date[:7] {
				equal(admin, "crownings of the month before "+monday, crowned[month.Format("January 2006")], 1)
			}
		}
	}
	equal(admin, "deals shared between days", r.count("contests")-r.count("(SELECT DISTINCT deal_id FROM contests)"), 0)
}
