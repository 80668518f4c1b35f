package chat

import (
	"slices"
	"strings"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/say"
)

const (
	optionWeekday = "weekday"
	optionOff     = "off"
)

var weekdays = []time.Weekday{time.Monday, time.Tuesday, time.Wednesday, time.Thursday, time.Friday, time.Saturday, time.Sunday}

func weekdayValue(day time.Weekday) string { return strings.ToLower(day.String()) }

func weeklyCommand(words say.Printer) subcommand {
	weekday := discord.Option{Type: discord.StringOption, Name: optionWeekday, Description: words.Say(say.AboutWeekday)}
	for _, day := range weekdays {
		weekday.Choices = append(weekday.Choices, discord.Choice{Name: words.Weekday(day), Value: weekdayValue(day)})
	}
	return subcommand{name: "race", about: say.AboutWeekly, run: withBot(setUpWeekly), options: slices.Concat(
		[]discord.Option{weekday, timeOption(words, say.AboutWeeklyTime), zoneOption(words), channelOption(words, say.AboutWeeklyChannel)},
		raceOptions(words, say.AboutWeeklyMinutes),
		pingOptions(words),
		[]discord.Option{languageOption(words), {Type: discord.BooleanOption, Name: optionOff, Description: words.Say(say.AboutWeeklyOff)}},
	)}
}

func setUpWeekly(r *request) (discord.Reply, error) {
	off, _ := r.in.Bool(optionOff)
	if off && r.in.OptionCount() > 1 {
		return aside(r.say(say.OffAlone)), nil
	}
	post, complaint := postChange(r)
	if complaint != "" {
		return aside(complaint), nil
	}
	change := race.WeeklyChange{
		Minute: post.Minute, Channel: post.Channel, Here: r.in.ChannelID, Role: post.Role, Difficulty: post.Difficulty, Hints: post.Hints, Off: off,
	}
	day, _ := r.in.String(optionWeekday)
	if i := slices.IndexFunc(weekdays, func(d time.Weekday) bool { return weekdayValue(d) == day }); i >= 0 {
		change.Weekday = new(weekdays[i])
	}
	minutes, _ := r.in.Int(optionMinutes)
	change.Length = time.Duration(minutes) * time.Minute
	if goal, given := r.in.String(optionGoal); given {
		change.FirstRun = new(goal == goalRun)
	}
	if by, given := r.in.String(optionBy); given {
		change.ByTime = new(by == byTime)
	}
	if _, err := playChannel(r); err != nil { // A deleted channel is not taken as the default.
		return discord.Reply{}, err
	}
	if err := r.modes.SetWeeklyRace(r.ctx, r.who.Place, change, daily.Locale{Zone: post.Zone, Language: post.Language}); err != nil {
		return discord.Reply{}, err
	}
	r.chat.Courier.Now(r.ctx, race.WeeklyKey(r.who.Place))
	w, err := r.modes.Races.Weekly(r.ctx, r.who.Place)
	if err != nil {
		return discord.Reply{}, err
	}
	to := weeklyDestination(w)
	return aside(say.Lines(r.words.WeeklySaved(w, post.Zone != ""), to.warnings(r), to.historyWarning(r), r.words.WeeklyStatus(w))), nil
}

func weeklyDestination(w race.Weekly) destination {
	// An earlier week's post does not prove that the next one can be sent.
	return destination{
		on: w.Settings.Running, channel: w.Settings.Channel, role: w.Settings.Role, post: w.Post,
		shutOut: w.Unposted() && outbox.Problem(w.Settings.Problem) == outbox.NoAccess,
	}
}
