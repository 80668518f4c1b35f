package say

import (
	"slices"
	"time"

	"spiderbot/bot/internal/calendar/zones"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play/daily"
)

// Answers to an admin.
var (
	Stopped      = Phrase{"admin.stopped", "The daily post is off. `/spider daily` still works, and `/spider-admin daily` turns the post back on with the same settings."}
	NeedsManager = Phrase{"admin.needsManager", "Only someone with the Manage Server permission can do that, in a server."}
)

// BadTime refuses a posting time.
func (p Printer) BadTime(text string) string {
	return warning(p.text("admin.badTime",
		"I cannot read the time {{.Typed}}, so nothing changed. Write it like `9:00`, `09:00`, `9am` or `21.30`.", "Typed", typed(text)))
}

// BadZone refuses a time zone, and offers names that are like it.
func (p Printer) BadZone(text string, like []string) string {
	names := make([]string, min(len(like), 3))
	for i := range names {
		names[i] = code(like[i])
	}
	return warning(sentences(
		p.text("admin.badZone", "I cannot tell which time zone {{.Typed}} is, so nothing changed. "+
			"Type your nearest large city and pick from the list, such as `Europe/Berlin`.", "Typed", typed(text)),
		when(len(names) > 0, p.text("admin.zonesLike", "I do know {{.Zones}}.", "Zones", p.list(names)))))
}

// RemovedDeleted confirms the removal of a player who has deleted their data.
var RemovedDeleted = Phrase{"admin.removedDeleted", "The deleted player's result is off the board."}

// Removed confirms that an entry is off a board.
func (p Printer) Removed(player, name string, day int) string {
	return p.text("admin.removed", "{{.Player}} is off the board of daily {{.Number}}, with that day's points, and gets no second ranked try.",
		"Player", Name(player, name), "Number", p.number(day))
}

// RemovedEverywhere confirms that a player is off every board of a server.
func (p Printer) RemovedEverywhere(player, name string) string {
	return p.text("admin.removedEverywhere", "{{.Player}} is off every board of this server, with all their points. New dailies and races count for them again.",
		"Player", Name(player, name))
}

// NoHistory warns that the bot may not read the daily's channel.
func (p Printer) NoHistory(channelID string) string {
	return warning(p.text("admin.noHistory", "In {{.Channel}} I lack **Read Message History**. I need it to find my own post after a crash, so that I do not post twice.",
		"Channel", channel(channelID)))
}

// NeedsBot explains that a server has the commands but not the bot.
func (p Printer) NeedsBot(invite string) string {
	return warning(p.text("admin.needsBot", "Posts need the bot itself, and it is not in this server: only its commands are. "+
		"[Invite the bot]({{.Link}}), then run this command again. Meanwhile `/spider daily` and `/spider leaderboard` work here.",
		"Link", "<"+invite+">"))
}

// The permissions that a post needs.
var (
	ViewChannel   = Phrase{"permission.viewChannel", "View Channel"}
	SendMessages  = Phrase{"permission.sendMessages", "Send Messages"}
	SendInThreads = Phrase{"permission.sendInThreads", "Send Messages in Threads"}
	AttachFiles   = Phrase{"permission.attachFiles", "Attach Files"}
)

// Lacking names the permissions that the bot lacks in a channel, if any.
func (p Printer) Lacking(channelID string, missing []Phrase) string {
	var names []string
	for _, permission := range missing {
		names = append(names, bold(p.Say(permission)))
	}
	cure := p.text("admin.grant", "Grant that and run this command again.")
	if slices.Equal(missing, []Phrase{AttachFiles}) {
		cure = p.text("admin.postedAsText", "Until I have it, the table is posted as text.")
	}
	return when(len(names) > 0, warning(sentences(
		p.text("admin.lacking", "In {{.Channel}} I lack {{.Permissions}}.", "Channel", channel(channelID), "Permissions", p.list(names)), cure)))
}

// CannotPing warns of a role that a post would mention without pinging.
func (p Printer) CannotPing(mention string) string {
	return warning(p.text("admin.cannotPing",
		"I cannot ping {{.Role}}. Let anyone mention that role, or give me **Mention Everyone** in the channel.", "Role", mention))
}

// MayNotPing is CannotPing for a role of which it is not known who may mention it.
func (p Printer) MayNotPing(mention string) string {
	return small(p.text("admin.mayNotPing", "In this channel I can ping {{.Role}} only if anyone may mention that role.", "Role", mention))
}

// BadChampion refuses a champion's role. invite is the link that asks for Manage Roles.
func (p Printer) BadChampion(mention string, why outbox.Problem, invite string) string {
	return warning(sentences(
		p.text("admin.badChampion", "{{.Role}} cannot be the champion's role, so nothing changed.", "Role", mention), p.Problem(why),
		when(why == outbox.NoManageRoles, p.text("admin.inviteWithRoles", "Or [invite me again with Manage Roles]({{.Link}}).", "Link", "<"+invite+">"))))
}

func (p Printer) saved() string { return p.text("admin.saved", "Saved.") }

// SetUp heads the answer to a change of the daily's settings, which stood as before says.
func (p Printer) SetUp(before, s daily.Status) string {
	switch {
	case s.Post.Deleted || s.Posted() && s.Post.Channel == before.Post.Channel && s.Post.Contest == before.Post.Contest:
		return "✅ " + sentences(p.saved(), when(!s.Today.ClosesAt.Equal(before.Today.ClosesAt), p.longDay(s)))
	case s.Posted():
		return "✅ " + sentences(p.text("admin.savedAndPosted", "Saved. Daily {{.Number}} is posted in {{.Channel}}, and stays open until {{.When}}.",
			"Number", p.number(s.Today.Number), "Channel", channel(s.Place.Channel), "When", p.moment(s.Today.ClosesAt)), p.longDay(s))
	case s.Failing:
		return p.text("admin.savedNotPosted", "Saved, but I could not post today's deal.")
	}
	return "✅ " + p.text("admin.savedWillPost", "Saved. Today's deal will be posted within a minute.")
}

// longDay explains a daily that is open for longer than a day, allowing for a change of the clocks.
func (p Printer) longDay(s daily.Status) string {
	return when(s.Today.ClosesAt.Sub(s.Today.OpensAt) > 25*time.Hour,
		p.text("admin.longDay", "Today's daily runs for more than a day, since ending it at the next posting time would cut it short."))
}

// DailyStatus gives the daily's settings and state.
func (p Printer) DailyStatus(s daily.Status) string {
	if s.Place.Channel == "" {
		return p.text("status.notSetUp", "The daily post is not set up. `/spider-admin daily channel:` does that. "+
			"Meanwhile `/spider daily` works: Intermediate, new at 00:00 {{.Zone}}.", "Zone", code(zones.Label(s.Place.Zone)))
	}
	state, next := p.text("status.on", "The daily post is on"), p.text("status.nextPost", "Next post: {{.When}}", "When", p.moment(s.Today.ClosesAt))
	switch {
	case !s.Place.Posting:
		state, next = p.text("status.off", "The daily post is off"), ""
	case !s.Posted():
		next = p.text("status.nextTry", "Today's post is still to be sent. Next try: {{.When}}", "When", p.moment(s.NextTry))
	}
	announce := p.text("status.announceOff", "Announcements: off")
	if s.Place.Announce {
		announce = p.text("status.announceOn", "Announcements: on")
	}
	return Lines(bold(state),
		dotted(p.text("status.channel", "Channel: {{.Channel}}", "Channel", channel(s.Place.Channel)),
			p.text("status.ping", "Ping: {{.Role}}", "Role", p.role(s.Place.ID, s.Place.Role))),
		p.text("status.time", "Time: {{.Time}} `{{.Zone}}`, where it is {{.Now}} now",
			"Time", timeOfDay(s.Place.Minute), "Zone", zones.Label(s.Place.Zone), "Now", s.Now.Format("15:04")),
		dotted(
			p.fromNextDeal(s.Current != 0 && s.Current != s.Place.Difficulty, p.text("status.difficulty", "Difficulty: {{.Level}}", "Level", p.Level(s.Place.Difficulty))),
			p.fromNextDeal(s.OtherGrade, p.gradeSetting(s.Place.Grade)),
			p.fromNextDeal(s.Today.Terms != s.NextTerms, p.text("status.hints", "Hints: {{.Hints}}", "Hints", p.number(s.NextTerms.Hints))),
			p.text("status.champion", "Champion: {{.Role}}", "Role", p.role(s.Place.ID, s.Place.Champion)), announce,
			p.text("status.language", "Language: {{.Language}}", "Language", In(s.Place.Language).LanguageName())),
		when(s.Place.RoleProblem != "", warning(p.Problem(outbox.Problem(s.Place.RoleProblem)))),
		when(s.Post.Deleted, p.text("status.gone", "Today's post has been deleted, and is not sent twice. `/spider daily` still plays it.")),
		next, p.lastProblem(s))
}

// fromNextDeal marks a setting that the open day does not have yet.
func (p Printer) fromNextDeal(later bool, setting string) string {
	if later {
		return p.text("status.fromNextDeal", "{{.Setting}}, from the next deal on", "Setting", setting)
	}
	return setting
}

func (p Printer) role(server, role string) string {
	if role == "" {
		return p.text("status.noRole", "none")
	}
	return RoleMention(server, role)
}

func (p Printer) lastProblem(s daily.Status) string {
	if s.Place.Problem == "" {
		return p.text("status.noError", "Last error: none")
	}
	why := p.Problem(outbox.Problem(s.Place.Problem))
	if s.Place.PrivateThread && outbox.Problem(s.Place.Problem) == outbox.NoAccess {
		why = p.text("problem.privateThread", "I am not in that private thread. Mention me there to add me.")
	}
	return p.lastError(s.Place.ProblemAt, why)
}

func (p Printer) lastError(at time.Time, why string) string {
	return p.text("status.lastError", "Last error, {{.When}}: {{.Problem}}", "When", soon(at), "Problem", why)
}

// NotBoth refuses an option that comes with the one that clears it.
func (p Printer) NotBoth(set, unset string) string {
	return p.text("admin.notBoth", "⚠️ Give either {{.Option}} or {{.Opposite}}, not both. Nothing changed.", "Option", code(set), "Opposite", code(unset+trueValue))
}

// trueValue follows the name of an option that is switched on, as Discord writes it in every language.
const trueValue = ":True"
