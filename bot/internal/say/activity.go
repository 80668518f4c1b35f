package say

import (
	"spiderbot/bot/internal/play/daily"
	"spiderbot/render"
)

// ActivityTotal sums up a server's last four weeks.
func (p Printer) ActivityTotal(a daily.Activity) string {
	if a.Total.Players == 0 {
		return p.text("activity.none", "Nobody has played the daily or its puzzle in the last four weeks.")
	}
	return p.text("activity.total", "Players in four weeks: **{{.Players}}**. Came back: **{{.Returned}}**.",
		"Players", p.number(a.Total.Players), "Returned", p.number(a.Total.Returned))
}

// ActivityFigures is the chart as plain text, with a line for each week.
func (p Printer) ActivityFigures(a daily.Activity) string {
	lines := []string{p.text("activity.head", "Players a day, and in brackets those who came back:")}
	for first := 0; first < len(a.Days); first += 7 {
		var days []string
		for _, day := range a.Days[first : first+7] {
			days = append(days, p.text("activity.day", "{{.Players}} ({{.Returned}})", "Players", p.number(day.Players), "Returned", p.number(day.Returned)))
		}
		lines = append(lines, p.text("activity.week", "From {{.Date}}: {{.Days}}", "Date", p.date(a.First.AddDate(0, 0, first)), "Days", dotted(days...)))
	}
	return Lines(lines...)
}

// ActivityChart is the chart, with its words.
func (p Printer) ActivityChart(a daily.Activity) render.Activity {
	chart := render.Activity{Words: render.ActivityWords{
		Title: p.text("chart.playersADay", "Players a day"), Returned: p.text("chart.returned", "Came back"), New: p.text("chart.new", "New"), Number: p.number,
	}}
	for i, day := range a.Days {
		bar := render.ActivityDay{Players: day.Players, Returned: day.Returned}
		if i%7 == 0 {
			bar.Label = p.shortDate(a.First.AddDate(0, 0, i))
		}
		chart.Days = append(chart.Days, bar)
	}
	return chart
}
