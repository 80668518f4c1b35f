package say

import (
	"fmt"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/play"
)

// Stopped confirms that the daily post is off.
const Stopped = "The daily post is off. `/spider daily` still works, and `/spider-admin daily` turns the post back on with the same settings."

// BadTime refuses a posting time.
func BadTime(text string) string {
	return "⚠️ I cannot read the time " + typed(text) + ", so nothing changed. Write it like `9:00`, `09:00`, `9am` or `21.30`."
}

// BadZone refuses a time zone, and offers names that are like it.
func BadZone(text string, like []string) string {
	names := make([]string, min(len(like), 3))
	for i := range names {
		names[i] = "`" + like[i] + "`"
	}
	return sentences("⚠️ I do not know the time zone "+typed(text)+", so nothing changed.",
		"Type your nearest large city and pick from the list, such as `Europe/Berlin`.",
		when(len(names) > 0, "I do know "+list(names)+"."))
}

// Removed confirms that an entry is off a board.
func Removed(id string, daily int) string {
	return fmt.Sprintf("%s is off the board of daily %d, with that day's points, and gets no second ranked try.", player(id), daily)
}

// Lacking names the permissions that the bot lacks in a channel, if any.
func Lacking(channelID string, missing discord.Permissions) string {
	var names []string
	for _, p := range []struct {
		bit  discord.Permissions
		name string
	}{
		{discord.ViewChannel, "View Channel"}, {discord.SendMessages, "Send Messages"},
		{discord.SendMessagesInThreads, "Send Messages in Threads"}, {discord.AttachFiles, "Attach Files"},
	} {
		if missing&p.bit != 0 {
			names = append(names, "**"+p.name+"**")
		}
	}
	return when(len(names) > 0, sentences(fmt.Sprintf("⚠️ In %s I lack %s.", channel(channelID), list(names)),
		when(missing == discord.AttachFiles, "Until I have it, the table is posted as text."),
		when(missing != discord.AttachFiles, "Grant that and run this command again.")))
}

// CannotPing warns of a role that a post would mention without pinging.
func CannotPing(mention string) string {
	return "⚠️ I cannot ping " + mention + ". Let anyone mention that role, or give me **Mention Everyone** in the channel."
}

// MayNotPing is CannotPing for a role of which it is not known who may mention it.
func MayNotPing(mention string) string {
	return "-# In this channel I can ping " + mention + " only if anyone may mention that role."
}

// PostProblem says why Discord did not take a daily post, for the admin.
// lasting is set if only they can cure it.
func PostProblem(err error) (problem string, lasting bool) {
	switch {
	case discord.HasCode(err, discord.CodeUnknownChannel, discord.CodeUnknownGuild):
		return "The channel has been deleted. Pick another.", true
	case discord.HasCode(err, discord.CodeMissingAccess):
		return "I lack the View Channel permission there.", true
	case discord.HasCode(err, discord.CodeMissingPermissions):
		return "I lack the Send Messages permission there (in a thread: Send Messages in Threads).", true
	case discord.HasCode(err, discord.CodeThreadArchived, discord.CodeThreadLocked, discord.CodeNotTextChannel):
		return "That channel or thread takes no posts. Pick another.", true
	case discord.HasCode(err, discord.CodeBlockedByAutoMod):
		return "This server's AutoMod blocked the post.", true
	}
	return "Discord could not be reached, or did not take the post.", false
}

// SetUp heads the answer to a change of the daily's settings.
func SetUp(s play.DailyStatus) string {
	switch {
	case s.Gone:
		return "✅ Saved. Today's post has been deleted, and is not sent twice. `/spider daily` still plays it."
	case s.Posted:
		return fmt.Sprintf("✅ Saved. Daily %d was posted in %s.", s.Daily, channel(s.Channel))
	case s.Failures > 0:
		return "Saved, but I could not post today's deal."
	}
	return "✅ Saved. Today's deal will be posted within a minute."
}

// DailyStatus gives the daily's settings and state. role mentions its role, if it has one.
func DailyStatus(s play.DailyStatus, role string) string {
	if s.Channel == "" {
		return "The daily post is not set up. `/spider-admin daily channel:` does that. " +
			"Meanwhile `/spider daily` works: Intermediate, new at 00:00 UTC."
	}
	state, next := "on", "Next post: "+moment(s.Closes)
	switch {
	case !s.Posting:
		state, next = "off", ""
	case !s.Posted:
		next = "Today's post is still to be sent. Next try: " + moment(s.DueAt)
	}
	problem := "Last error: none"
	if s.Problem != "" {
		problem = "Last error, " + soon(s.ProblemAt) + ": " + s.Problem
	}
	return Lines("**The daily post is "+state+"**",
		"Channel: "+channel(s.Channel),
		fmt.Sprintf("Time: %02d:%02d `%s`", s.Minute/60, s.Minute%60, s.Zone),
		"Difficulty: "+s.Difficulty.String()+when(s.Current != 0 && s.Current != s.Difficulty, ", from the next deal on"),
		"Ping: "+role+when(role == "", "none"), next, problem)
}
