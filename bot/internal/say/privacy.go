package say

// Texts around a player's data.
var (
	privacyNotice = Phrase{"privacy.notice", "**🔒 What I store about you**\n" +
		"- Your Discord user id, your settings, and which tips you have been shown.\n" +
		"- The language that you choose in the settings and, while reminders are on, that of your Discord.\n" +
		"- The name that you go by in each server or group chat where you play, and the board that you last saw there.\n" +
		"- Your games: the deal, the moves, the times, the id of the server or chat where each began and, for a public board, of its channel.\n" +
		"- Your results, statistics, streaks and leaderboard entries, your moves in puzzles, and the hints, solutions and reviews that you were shown.\n" +
		"- Your trophies, and your tries and points in each day's puzzle.\n" +
		"- The races and shared tables that you started or played in, and the duels that you were challenged to.\n" +
		"- Which announcements name you, and whether I gave you a champion's role.\n" +
		"I read nobody's messages. If I cannot tell whether a post of mine arrived, I look for it in its channel, and keep nothing else from there. " +
		"I send you a direct message only if you turn reminders on. " +
		"Others can see your statistics, and your name and places on the leaderboards of servers and chats that you share. " +
		"Once a daily or a race has closed, they can compare their result with yours and, if you won it, watch your moves.\n" +
		"It is all kept until you delete it, except that a server's dailies and leaderboards go 30 days after I am removed from it, " +
		"and those of a place that I am not in after a year without play. " +
		"For questions or problems, contact whoever hosts me: see my profile."}

	AskDelete = Phrase{"privacy.askDelete", "**Delete all your data?** It goes for good, except for your scores with no name on them, " +
		"your name in posts that I cannot edit, and, until it closes, the fact that you have entered a daily or a race."}

	Exported       = Phrase{"privacy.exported", "Here is everything that I store about you."}
	ExportTooLarge = Phrase{"waiting.exportTooLarge", "Your data is larger than a file on Discord can be. Please ask my host for it: my profile says how to reach them."}
	ExportRefused  = Phrase{"privacy.exportRefused", "Discord would not take the file here. Try `/spider privacy` in a direct message to me."}
)

// Deleted confirms a deletion. kept is how many open contests the player had started.
func (p Printer) Deleted(kept int) string {
	return sentences(p.text("privacy.deleted", "Your data has been deleted."), when(kept > 0, p.text("privacy.kept",
		"I keep only that you have started a daily or a race that is still open, until it closes. You can play it again, unranked.")))
}

// Privacy is the privacy notice. web says whether the bot has a web board.
func (p Printer) Privacy(web bool) string {
	return Lines(p.Say(privacyNotice), when(web, p.text("privacy.web",
		"Full screen stores one number about you, and in your browser a token, the board and any unsaved moves. Its server sees your IP address, which I do not store.")))
}
