package say

// Texts around a player's data.
const (
	Privacy = "**🔒 What I store about you**\n" +
		"- Your Discord user id and your settings.\n" +
		"- Your games: the deal, the moves, the times, the id of the server where each began and, for a public board, of its channel.\n" +
		"- Your results, statistics, streaks and leaderboard entries, and the solutions that you were shown.\n" +
		"I store no names and read no messages. Others can see your statistics, and your places on the leaderboards of servers that you share.\n" +
		"It is all kept until you delete it, except that a server's dailies and leaderboards go 30 days after I am removed from it. " +
		"For questions or problems, contact whoever hosts me: see my profile."

	AskDelete = "**Delete all your data?** Your games, results, statistics, leaderboard places and settings go for good.\n" +
		"One thing stays for a while: if you have started a daily that is still open, I keep that bare fact until it closes, " +
		"so that nobody gets a second ranked try."

	Exported      = "Here is everything that I store about you."
	ExportRefused = "Discord would not take the file here. Try `/spider privacy` in a direct message to me."
)

// Deleted confirms a deletion. kept is how many open dailies the player had started.
func Deleted(kept int) string {
	return sentences("Your data has been deleted.", when(kept > 0,
		"I keep only that you have started a daily that is still open, until it closes. You can play it again, unranked."))
}
