package chat

import (
	"slices"
	"strings"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/render"
)

const (
	doCalendar widget.Verb = "month"   // a date in it, or 0 for today
	doPlayDay  widget.Verb = "earlier" // a daily's number; a menu gives that as its value
)

var calendarRoutes = []route{
	{verb: doCalendar, numbers: 1, run: showCalendar, reply: asPage, harmless: true},
	{verb: doPlayDay, run: pressPlayDay, reply: forPlayer},
}

func calendarButton(r *request) widget.Button {
	return widget.Plain(r.say(say.Calendar), doCalendar, 0)
}

// playDayButton plays the daily with that number. Zero leaves it out.
func playDayButton(words say.Printer, number int) widget.Button {
	return widget.Plain(words.Say(say.PlayThisDeal), doPlayDay, int64(number)).OnlyIf(number > 0)
}

func typedDaily(r *request) (discord.Reply, error) {
	if number, given := r.in.Int(optionDay); given {
		return playDay(r, number)
	}
	return playDaily(r)
}

func pressPlayDay(r *request) (discord.Reply, error) {
	n, err := widget.ParseNumbers(r.button.Arg+strings.Join(r.in.Values, ""), 1)
	if err != nil {
		return discord.Reply{}, err
	}
	return playDay(r, n[0])
}

func playDay(r *request, number int64) (discord.Reply, error) {
	g, err := r.modes.Dailies.PlayDay(r.ctx, r.who, int(min(number, mostDays)))
	if err != nil {
		return discord.Reply{}, err
	}
	return r.showPlayed(g, r.words.EarlierDaily(g))
}

func showCalendar(r *request) (discord.Reply, error) {
	month, err := r.modes.Dailies.Calendar(r.ctx, r.who, int(min(r.numbers[0], mostDays)))
	if err != nil {
		return discord.Reply{}, err
	}
	m, err := cardMessage(r, "calendar.png", r.words.CalendarHead(month), r.words.CalendarText(month), func(style render.Style) ([]byte, error) {
		return render.CalendarCard(r.words.CalendarCard(month), style)
	})
	step := func(label say.Phrase, months int, exists bool) widget.Button {
		date := calendar.DateOf(month.Starts.AddDate(0, months, 0))
		return widget.Plain(r.say(label), doCalendar, int64(date)).EnabledIf(exists).In(widget.Steps).OnlyIf(month.Earlier || month.Later)
	}
	return r.cardPage(m, append(dayMenus(r, month), widget.RowOf(
		step(say.Previous, -1, month.Earlier), step(say.Next, 1, month.Later), widget.Plain(r.say(say.Statistics), doStats)))...), err
}

// dayMenus offer each daily of a month, the latest first. A month can have more than one menu holds.
func dayMenus(r *request, month daily.Month) (menus []widget.Row) {
	var days []int // indexes of its squares
	for i, square := range slices.Backward(month.Squares) {
		if square.Number != 0 {
			days = append(days, i)
		}
	}
	size := widget.PerMenu
	if len(days) > size {
		size = (len(days) + 1) / 2
	}
	for part := range slices.Chunk(days, size) {
		var options []discord.SelectOption
		for _, i := range part {
			label, description := r.words.DayOption(month, i)
			options = append(options, discord.SelectOption{Label: label, Description: description, Value: widget.Numbers(int64(month.Squares[i].Number))})
		}
		menus = append(menus, widget.Menu(widget.ID{Verb: doPlayDay}, r.words.PickDay(part[len(part)-1]+1, part[0]+1), options))
	}
	return menus
}
