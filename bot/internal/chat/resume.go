package chat

import (
	"errors"
	"slices"
	"strconv"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const (
	doResume widget.Verb = "resume" // opens the game, the one picked from a menu, or else the last
	doGames  widget.Verb = "games"  // nothing, or how many to skip
)

var resumeRoutes = []route{
	{verb: doResume, run: pressResume},
	{verb: doGames, run: ofPressedGame(listGames), reply: forPlayer, harmless: true},
}

func resumeGame(r *request) (discord.Reply, error) {
	g, err := r.games.Resume(r.ctx, r.who)
	if errors.Is(err, play.ErrNoGame) || errors.Is(err, play.ErrUnreadable) {
		// A daily from elsewhere may still be open.
		if others, listErr := otherGames(r, 0); listErr == nil && len(others) > 0 {
			return aside(r.words.Refusal(err, false).Text, gameMenu(r, others), widget.RowOf(startButton(r.say(say.NewGame), play.Order{}))), nil
		}
	}
	if err != nil {
		return discord.Reply{}, err
	}
	return showWithOthers(r, g, "")
}

func pressResume(r *request) (discord.Reply, error) {
	if len(r.in.Values) == 1 {
		n, err := widget.ParseNumbers(r.in.Values[0], 1)
		if err != nil {
			return discord.Reply{}, err
		}
		r.button.Game.ID = n[0]
	}
	if r.button.Game.ID == 0 {
		return resumeGame(r)
	}
	return ofPressedGame(func(r *request, g play.Game) (discord.Reply, error) { return showWithOthers(r, g, "") })(r)
}

func otherGames(r *request, than int64) ([]play.Summary, error) {
	games, err := r.games.OpenGames(r.ctx, r.who)
	return slices.DeleteFunc(games, func(g play.Summary) bool { return g.ID == than }), err
}

// othersButton leads to the player's other open games, if they have any.
func othersButton(r *request, g play.Game) (widget.Button, error) {
	others, err := otherGames(r, g.ID)
	switch {
	case err != nil || len(others) == 0:
		return widget.Button{}, err
	case len(others) == 1:
		return widget.New(r.words.OtherGames(others), doResume, others[0].Ref, ""), nil
	}
	return on(g, r.words.OtherGames(others), doGames), nil
}

func showWithOthers(r *request, g play.Game, note string) (discord.Reply, error) {
	others, err := othersButton(r, g)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, boardPlus(r, g, note, others))
}

func listGames(r *request, g play.Game) (discord.Reply, error) {
	others, err := otherGames(r, g.ID)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case len(others) == 0:
		return r.show(g, r.board(g, r.say(say.NoOtherGames)))
	}
	skip, _ := strconv.Atoi(r.button.Arg) // Nothing means the first page.
	skip = min(max(skip, 0), len(others)-1)
	return r.showPrivately(g, screen{note: r.say(say.YourGames), rows: []widget.Row{gameMenu(r, others[skip:]), widget.RowOf(
		backButton(r, g), widget.New(r.say(say.Older), doGames, g.Ref, strconv.Itoa(skip+widget.PerMenu)).OnlyIf(skip+widget.PerMenu < len(others)),
	)}})
}

// gameMenu holds as many of the games as fit.
func gameMenu(r *request, games []play.Summary) widget.Row {
	var options []discord.SelectOption
	for _, g := range games {
		options = append(options, discord.SelectOption{Label: r.words.Deal(g.Deal), Value: widget.Numbers(g.ID), Description: r.words.Progress(g, r.who.Place)})
	}
	return widget.Menu(widget.ID{Verb: doResume}, r.say(say.PickGame), options)
}
