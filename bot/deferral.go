package bot

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
)

// Opens guesses, from the button alone, whether a press leads to a new message.
func (router) Opens(in *discord.Interaction) (opens, public bool) {
	customID, _ := cutTableMark(in.CustomID)
	id, err := parseButtonID(customID)
	if err != nil {
		return true, false
	}
	onBoard := id.game.ID != 0
	switch id.verb {
	case doShare:
		return id.arg != askFirst, id.arg != askFirst
	case doPostBoard, doPostStats, doRematch, doTogether:
		return true, true
	case doStopReminders, doRefresh, doDecline:
		return false, false
	case doWatch, doFilm, doExport:
		return true, false
	case doHelp, doStats, doLeaderboard, doPrivacy:
		return onBoard || !in.Ephemeral, false // These are pages.
	case doAskShow, doShow, doAskCheck, doCheck, doGames, doAskTakeOver, doDaily:
		return !in.Ephemeral, false // These are never shown to onlookers.
	}
	// A public message that is not a board, such as the daily post, is for everyone.
	return !in.Ephemeral && !onBoard, false
}

func (router) Busy(in *discord.Interaction) discord.Reply {
	return aside(say.In(in.Locale).Say(say.Overloaded))
}
