package chat

import (
	"cmp"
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
			menu, listErr := gameMenu(r, others)
			return aside(r.words.Refusal(err, false).Text, menu, widget.RowOf(startButton(r.say(say.NewGame), play.Order{}))), listErr
		}
	}
	if err != nil {
		return discord.Reply{}, err
	}
	return showWithOthers(r, g)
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
	return ofPressedGame(showWithOthers)(r)
}

func otherGames(r *request, than int64) ([]play.Summary, error) {
	games, err := r.games.OpenGames(r.ctx, r.who)
	return slices.DeleteFunc(games, func(g play.Summary) bool { return g.ID == than }), err
}

// othersButton leads to the player's other open games, if they have any.
func othersButton(r *request, g play.Game) (widget.Button, error) {
	others, err := otherGames(r, g.ID)
	return on(g, r.words.OtherGames(len(others)), doGames).OnlyIf(len(others) > 0), err
}

// showWithOthers is showBoard, with the way to the player's other games if the board has room.
func showWithOthers(r *request, g play.Game) (discord.Reply, error) {
	others, err := othersButton(r, g)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case g.Status != play.Playing:
		return showBoard(r, g)
	}
	c := r.usualControls(g)
	c.extra = cmp.Or(c.extra, others)
	return r.show(g, boardOf(r, c, g, ""))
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
	menu, err := gameMenu(r, others[skip:])
	if err != nil {
		return discord.Reply{}, err
	}
	older := widget.New(r.say(say.Older), doGames, g.Ref, strconv.Itoa(skip+widget.PerMenu)).OnlyIf(skip+widget.PerMenu < len(others))
	return r.showPrivately(g, screen{note: r.say(say.YourGames), rows: []widget.Row{menu, widget.RowOf(older, backButton(r, g))}})
}

// gameMenu holds as many of the games as fit.
func gameMenu(r *request, games []play.Summary) (widget.Row, error) {
	games = games[:min(len(games), widget.PerMenu)]
	races, err := r.modes.Races.OfGames(r.ctx, r.who, games)
	var options []discord.SelectOption
	for _, g := range games {
		label, description := r.words.Deal(g.Deal), r.words.Progress(g, r.who.Place)
		if shown, isRace := races[g.Contest]; isRace {
			label, description = r.words.RaceInMenu(shown, r.who.Player, r.games.Now())
		}
		options = append(options, discord.SelectOption{Label: label, Value: widget.Numbers(g.ID), Description: description})
	}
	return widget.Menu(widget.ID{Verb: doResume}, r.say(say.PickGame), options), err
}
