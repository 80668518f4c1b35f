package chat

import (
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const doWatchWinner widget.Verb = "winner" // contest, 1 if agreed to; the game is the board that led here, if one did

var winnerRoutes = []route{
	{verb: doWatchWinner, numbers: 2, run: watchWinner, reply: forPlayer},
}

// winnerButton leads to the game that won a closed contest, if the first page of its standings has one to watch.
func winnerButton(words say.Printer, first contest.Standings) widget.Button {
	winner, found := contest.Winner(first)
	return widget.Plain(words.Say(say.WatchWinner), doWatchWinner, winner.Contest, 0).Icon(widget.IconWatch).OnlyIf(found)
}

func watchWinner(r *request) (discord.Reply, error) {
	from, id := r.button.Game, r.numbers[0]
	solution, kind, err := r.modes.Contests.WinnersGame(r.ctx, r.who, id, r.numbers[1] == 1)
	switch {
	case errors.Is(err, play.ErrWouldAssist):
		back := widget.ID{Verb: doKeepHidden}
		if from.ID != 0 {
			back = widget.ID{Verb: doStar, Game: from}
		}
		yes := widget.New(r.say(say.ShowIt), doWatchWinner, from, widget.Numbers(id, 1))
		return r.private(aside(r.words.AskWatchWinner(kind), r.answers(yes, back)).Message), nil
	case err != nil:
		return discord.Reply{}, err
	}
	return showStep(r, from, solution, 0)
}
