package bot

import (
	"slices"

	"spiderbot/bot/internal/discord"
)

// Public guesses, from the command alone, whether everyone will see its reply.
func (router) Public(in *discord.Interaction) bool {
	public, _ := in.Bool(optionPublic)
	return public || in.Menu || slices.Contains(in.Command, "race") || slices.Contains(in.Command, "together")
}

// Opens guesses, from the button alone, whether a press leads to a new message.
func (router) Opens(in *discord.Interaction) (opens, public bool) {
	id, _, err := parseCustomID(in.CustomID)
	if err != nil {
		return true, false
	}
	onBoard := id.game.ID != 0
	switch id.verb {
	case doShare:
		return id.arg != askFirst, id.arg != askFirst
	case doInPuzzle:
		inner, _ := parsePuzzleArg(id.arg)
		return inner.verb == doShare, inner.verb == doShare
	case doPostBoard, doPostStats, doRematch, doTogether:
		return true, true
	case doStopReminders, doRefresh, doDecline:
		return false, false
	case doWatch, doFilm, doExport:
		return true, false
	case doHelp, doStats, doLeaderboard, doPrivacy:
		return onBoard || !in.Ephemeral, false // These are pages.
	case doAskShow, doShow, doAskCheck, doCheck, doGames, doAskTakeOver, doDaily, doReview:
		return !in.Ephemeral, false // These are never shown to onlookers.
	}
	// A public message that is not a board, such as the daily post, is for everyone.
	return !in.Ephemeral && !onBoard, false
}
