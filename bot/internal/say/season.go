package say

import "spiderbot/bot/internal/play/daily"

// ChampionReason goes in a server's audit log when the role is given or taken.
var ChampionReason = Phrase{"season.auditReason", "The champion's role goes to last week's winners of the daily Spider"}

var medals = [...]string{"🥇", "🥈", "🥉"}

func (p Printer) season(s daily.Season) string {
	if s.Monthly {
		return p.month(s.Starts)
	}
	return p.text("season.week", "Week of {{.Date}}", "Date", p.date(s.Starts))
}

func (p Printer) moreTie(more bool) string {
	return when(more, p.text("season.moreTie", "and more who tied"))
}

// crowns names the best of the seasons that have just ended.
func (p Printer) crowns(seasons []daily.Season, names roster) string {
	var lines []string
	for _, s := range seasons {
		lines = append(lines, "\n👑 "+dotted(p.text("season.champions", "**Champions**"), p.season(s)))
		for _, r := range s.Podium {
			lines = append(lines, medals[r.Rank-1]+" "+dotted(names.name(r.Row.Player), p.points(r.Row.Points)))
		}
		lines = append(lines, small(p.moreTie(s.MoreTie)))
	}
	return Lines(lines...)
}

// Champions is a page of the hall of fame.
func (p Printer) Champions(hall daily.HallOfFame, reader Reader) string {
	head := dotted(bold("👑 "+p.Say(HallOfFame)), when(reader != Stranger, p.page(hall.Page, hall.Pages)))
	switch {
	case reader == Stranger:
		return Lines(head, p.text("season.notHere", "Champions are crowned in servers and group chats. Ask for this in one."))
	case len(hall.Seasons) == 0:
		return Lines(head, p.text("season.noneYet", "No week has ended yet. Whoever earns the most points by Sunday's daily will be the first champion."))
	}
	return p.fit(hall.Names, LongestMessage, func(names roster) string {
		const mostNamed = 3
		lines := []string{head}
		for _, s := range hall.Seasons {
			var winners []string
			for _, r := range s.Podium[:min(len(s.Podium), mostNamed)] {
				winners = append(winners, names.name(r.Row.Player))
			}
			lines = append(lines, dotted(when(s.Monthly, "👑 ")+bold(p.season(s)), p.list(winners), p.moreTie(len(s.Podium) > mostNamed), p.points(s.Podium[0].Row.Points)))
		}
		return Lines(lines...)
	})
}

// Around the reminder of a streak.
var (
	StopReminders    = Phrase{"label.stopReminders", "Stop reminders"}
	RemindersStopped = Phrase{"reminder.stopped", "Streak reminders are off. `/spider settings` turns them back on."}
	NotInThatServer  = Phrase{"reminder.notInServer", "I cannot find you in that server, so this is the daily of direct messages. It keeps your streak too."}
)

// Reminder tells a player that their streak is about to end.
func (p Printer) Reminder(r daily.Reminder) string {
	where := p.text("reminder.here", "One move in today's daily or its puzzle keeps it going.")
	if r.Channel != "" {
		where = p.text("reminder.channel", "One move in today's daily or its puzzle, in {{.Channel}}, keeps it going.", "Channel", channel(r.Channel))
	}
	return "🔥 " + sentences(p.plural("reminder.ends", r.Days,
		"Your daily streak of {{.Count}} day ends {{.When}}.", "Your daily streak of {{.Count}} days ends {{.When}}.", "When", soon(r.Ends)), where)
}
