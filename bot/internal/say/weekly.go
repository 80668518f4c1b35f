package say

import (
	"fmt"
	"slices"
	"time"

	"spiderbot/bot/internal/calendar/zones"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/race"
	"spiderbot/storage"
)

// The descriptions of the command that sets the weekly race.
var (
	AboutWeekly        = Phrase{"about.weekly", "Set up or change the weekly race. Options that you leave out stay as they are"}
	AboutWeekday       = Phrase{"about.weekday", "The day on which it opens (needed the first time)"}
	AboutWeeklyTime    = Phrase{"about.weeklyTime", "When it opens, such as 19:00, 7pm or 21.30 (at first 18:00)"}
	AboutWeeklyChannel = Phrase{"about.weeklyChannel", "Where to post (at first the channel for public games, or the daily's, or this one)"}
	AboutWeeklyMinutes = Phrase{"about.weeklyMinutes", "How long it is open (at first a day)"}
	AboutWeeklyOff     = Phrase{"about.weeklyOff", "Stop the weekly race, and keep its settings"}
)

// OffAlone refuses to stop the weekly race and change it at once.
var OffAlone = Phrase{"weekly.offAlone", "⚠️ `off:True` takes no other option. Nothing changed."}

var weekdayNames = [...]Phrase{
	{"choice.sunday", "Sunday"}, {"choice.monday", "Monday"}, {"choice.tuesday", "Tuesday"}, {"choice.wednesday", "Wednesday"},
	{"choice.thursday", "Thursday"}, {"choice.friday", "Friday"}, {"choice.saturday", "Saturday"},
}

// Weekday names a day of the week.
func (p Printer) Weekday(day time.Weekday) string { return p.Say(weekdayNames[day]) }

func (p Printer) weeklyRace() string { return p.text("weekly.title", "Weekly race") }

// WeeklySaved heads the answer to a change of the weekly race. zoned says that a zone was given.
func (p Printer) WeeklySaved(w race.Weekly, zoned bool) string {
	if w.Settings.Channel == "" {
		return ""
	}
	return "✅ " + sentences(p.saved(),
		when(zoned, p.text("weekly.sharedZone", "The daily follows the same time zone.")),
		when(w.Open && !w.Unposted(), p.text("weekly.goesOn", "The race that is open goes on as it is.")))
}

// WeeklyStatus gives the weekly race's settings and state.
func (p Printer) WeeklyStatus(w race.Weekly) string {
	s := w.Settings
	if s.Channel == "" {
		return p.text("weekly.notSetUp", "There is no weekly race. `/spider-admin race weekday:` sets one up.")
	}
	state, next := p.text("weekly.on", "The weekly race is on"), p.text("weekly.next", "Next race: {{.When}}", "When", soon(w.Next))
	switch {
	case !s.Running:
		state, next = p.text("weekly.off", "The weekly race is off"), ""
	case w.Unposted() && w.Open:
		next = p.text("weekly.nextTry", "This week's race is still to be posted. Next try: {{.When}}", "When", p.moment(w.NextTry))
	}
	return Lines(bold(state),
		dotted(p.Weekday(s.Weekday), sentences(timeOfDay(s.Minute), code(zones.Label(w.Place.Zone))), channel(s.Channel),
			when(s.Role != "", RoleMention(s.Place, s.Role))),
		dotted(p.Level(s.Difficulty), p.goal(w.Terms()), p.hints(s.Hints), p.raceLength(s.Length)),
		next, when(s.Problem != "", p.lastError(s.ProblemAt, p.Problem(outbox.Problem(s.Problem)))))
}

func timeOfDay(minute int) string { return fmt.Sprintf("%02d:%02d", minute/60, minute%60) }

// RaceLength is one of the times for which a race can be open.
type RaceLength struct {
	Label  Phrase
	open   Phrase // among a race's settings
	Length time.Duration
}

// RaceLengths are those that the commands offer.
var RaceLengths = []RaceLength{
	{FifteenMinutes, Phrase{"weekly.forQuarter", "open for 15 minutes"}, 15 * time.Minute},
	{AnHour, Phrase{"weekly.forHour", "open for an hour"}, time.Hour},
	{ADay, Phrase{"weekly.forDay", "open for a day"}, 24 * time.Hour},
	{ThreeDays, Phrase{"weekly.forThreeDays", "open for three days"}, 72 * time.Hour},
}

func (p Printer) raceLength(length time.Duration) string {
	if i := slices.IndexFunc(RaceLengths, func(l RaceLength) bool { return l.Length == length }); i >= 0 {
		return p.Say(RaceLengths[i].open)
	}
	return clock(length)
}

// Podium tells a channel how its weekly race ended.
func (p Printer) Podium(r race.Race) string {
	const mostNamed = 5
	rows := slices.DeleteFunc(slices.Clone(r.Standings.Rows), func(e storage.Ranked[contest.Entry]) bool { return e.Rank > len(medals) })
	top := r
	top.Standings.Rows = rows[:min(len(rows), mostNamed)]
	return p.fit(r.Names, LongestMessage, func(names roster) string {
		return Lines("🏁 "+p.text("weekly.closed", "**The weekly race has closed.**"), p.raceState(r, names), p.racers(top, names),
			small(p.moreTie(len(rows) > mostNamed)))
	})
}
