package bot

import (
	"errors"
	"slices"
	"strconv"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

func (r *request) resume() (discord.Reply, error) {
	g, err := r.play.Resume(r.ctx, r.who)
	if errors.Is(err, play.ErrNoGame) || errors.Is(err, play.ErrUnreadable) {
		// A daily from elsewhere may still be open.
		if others, listErr := r.otherGames(0); listErr == nil && len(others) > 0 {
			return aside(r.words.Refusal(err, false).Text, r.gameMenu(others), row(startButton(r.say(say.NewGame), play.Order{}))), nil
		}
	}
	if err != nil {
		return discord.Reply{}, err
	}
	return r.showWithOthers(g, "")
}

func (r *request) pressResume() (discord.Reply, error) {
	if len(r.in.Values) == 1 {
		n, err := parseNumbers(r.in.Values[0], 1)
		if err != nil {
			return discord.Reply{}, err
		}
		r.button.game.ID = n[0]
	}
	if r.button.game.ID == 0 {
		return r.resume()
	}
	return ofPressedGame(func(r *request, g play.Game) (discord.Reply, error) { return r.showWithOthers(g, "") })(r)
}

func (r *request) otherGames(than int64) ([]play.Summary, error) {
	games, err := r.play.OpenGames(r.ctx, r.who)
	return slices.DeleteFunc(games, func(g play.Summary) bool { return g.ID == than }), err
}

// othersButton leads to the player's other open games, if they have any.
func (r *request) othersButton(g play.Game) (button, error) {
	others, err := r.otherGames(g.ID)
	switch {
	case err != nil || len(others) == 0:
		return button{}, err
	case len(others) == 1:
		return newButton(r.words.OtherGames(others), doResume, others[0].Ref, ""), nil
	}
	return on(g, r.words.OtherGames(others), doGames), nil
}

func (r *request) showWithOthers(g play.Game, note string) (discord.Reply, error) {
	others, err := r.othersButton(g)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.boardPlus(g, note, others))
}

func (r *request) listGames(g play.Game) (discord.Reply, error) {
	others, err := r.otherGames(g.ID)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case len(others) == 0:
		return r.show(g, r.board(g, r.say(say.NoOtherGames)))
	}
	skip, _ := strconv.Atoi(r.button.arg) // Nothing means the first page.
	skip = min(max(skip, 0), len(others)-1)
	return r.showPrivately(g, screen{note: r.say(say.YourGames), rows: []discord.Row{r.gameMenu(others[skip:]), row(
		r.backButton(g), newButton(r.say(say.Older), doGames, g.Ref, strconv.Itoa(skip+perMenu)).onlyIf(skip+perMenu < len(others)),
	)}})
}

// gameMenu holds as many of the games as fit.
func (r *request) gameMenu(games []play.Summary) discord.Row {
	var options []discord.SelectOption
	for _, g := range games {
		options = append(options, discord.SelectOption{Label: r.words.Deal(g.Deal), Value: numbers(g.ID), Description: r.words.Progress(g, r.who.Server)})
	}
	return menu(buttonID{verb: doResume}, r.say(say.PickGame), options)
}
