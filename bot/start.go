package bot

import (
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

// orderArg is the argument of a doStart button. The game to replace is in its id.
func orderArg(o play.Order) string {
	return numbers(int64(o.Source), int64(o.Difficulty), int64(o.Number), o.From, int64(o.Step), bit(o.Public), o.Board)
}

func parseOrder(id buttonID) (play.Order, error) {
	n, err := parseNumbers(id.arg, 7)
	if err != nil {
		return play.Order{}, err
	}
	d := engine.Difficulty(n[1])
	if n[0] > int64(play.FromSolution) || d != 0 && !d.Valid() || n[2] > engine.MaxDealNumber {
		return play.Order{}, errBadButton
	}
	return play.Order{
		Source: play.Source(n[0]), Difficulty: d, Number: int(n[2]), From: n[3], Step: int(n[4]),
		Public: n[5] == 1, Board: n[6], Replace: id.game,
	}, nil
}

func startButton(label string, o play.Order) button {
	return newButton(label, doStart, o.Replace, orderArg(o))
}

func (r *request) replayButton(g play.Game) button {
	return startButton(r.say(say.Replay), play.Order{Source: play.Replay, From: g.ID, Board: g.ID})
}

// sameDealButton starts the presser's own game of a deal, if that has a number.
func sameDealButton(words say.Printer, d play.Deal) button {
	order := play.Order{Source: sourceOf(d), Difficulty: d.Difficulty, Number: d.Number}
	return startButton(words.Say(say.PlayThisDeal), order).onlyIf(d.Number != 0)
}

func playButton(g play.Game, label string) button {
	return newButton(label, doPlayMenu, g.Ref, numbers(int64(g.Difficulty)))
}

func sourceOf(d play.Deal) play.Source {
	if d.Winning {
		return play.WinningDeal
	}
	return play.RandomShuffle
}

func (r *request) playMenu(g play.Game) (discord.Reply, error) {
	n, err := parseNumbers(r.button.arg, 1)
	if err != nil || !engine.Difficulty(n[0]).Valid() {
		return discord.Reply{}, errBadButton
	}
	chosen := engine.Difficulty(n[0])
	var levels []button
	for _, d := range engine.Difficulties() {
		levels = append(levels, newButton(r.words.Level(d), doPlayMenu, g.Ref, numbers(int64(d))).styledIf(d == chosen, discord.Primary))
	}
	deal := func(label string, source play.Source) button {
		return startButton(label, play.Order{Source: source, Difficulty: chosen, Board: g.ID}).styled(discord.Success)
	}
	return r.show(g, screen{note: r.words.PlayMenu(chosen), rows: []discord.Row{
		// The deals come first, out of reach of a second tap on Play.
		row(deal(r.say(say.WinningDeal), play.WinningDeal).icon(iconStar), deal(r.say(say.RandomShuffle), play.RandomShuffle)),
		row(r.backButton(g), on(g, r.say(say.Daily), doDaily).icon(iconDaily), r.replayButton(g).enabledIf(!g.Ranked)),
		row(levels...),
	}})
}

func (r *request) newGame() (discord.Reply, error) {
	var order play.Order
	difficulty, _ := r.in.Int(optionDifficulty)
	number, _ := r.in.Int(optionNumber)
	order.Difficulty, order.Number = engine.Difficulty(difficulty), int(number)
	order.Public, _ = r.in.Bool(optionPublic)
	if deal, _ := r.in.String(optionDeal); deal == dealRandom {
		order.Source = play.RandomShuffle
	}
	return r.start(order)
}

func (r *request) replay(g play.Game) (discord.Reply, error) {
	return r.start(play.Order{Source: play.Replay, From: g.ID, Public: r.inPublic(g)})
}

func (r *request) pressStart() (discord.Reply, error) {
	order, err := parseOrder(r.button)
	if err != nil {
		return discord.Reply{}, err
	}
	// A game started from a public board takes over that board.
	r.boardGame = order.Board
	order.Public = order.Public || order.Board != 0 && (!r.in.Ephemeral || r.isPublicHere(order.Board))
	return r.start(order)
}

// isPublicHere reports whether a game that a private message shows is a public one.
func (r *request) isPublicHere(game int64) bool {
	g, err := r.play.Game(r.ctx, r.who, game)
	return err == nil && g.PublicIn == r.in.ChannelID
}

func (r *request) start(order play.Order) (discord.Reply, error) {
	g, err := r.play.Start(r.ctx, r.who, order)
	var replaces *play.ReplaceError
	switch {
	case errors.As(err, &replaces):
		question, err := r.askReplace(order, replaces.Game)
		if order.Public {
			question = r.untilAnsweredInPublic(question)
		}
		return question, err
	case errors.Is(err, play.ErrUncertified):
		order.Source = play.RandomShuffle
		return r.page(r.words.Uncertified(order.Number), row(startButton(r.say(say.RandomShuffle), order).styled(discord.Primary))), nil
	case err != nil:
		return discord.Reply{}, err
	}
	return r.showPlayed(g, "")
}

// askReplace shows the game that would be lost.
func (r *request) askReplace(order play.Order, old play.Summary) (discord.Reply, error) {
	order.Replace = old.Ref
	g, err := r.play.Game(r.ctx, r.who, old.ID)
	q := question{
		text: say.Lines(r.words.AskReplace(old), r.words.CanFinish(g)),
		yes:  []button{r.finishButton(g), startButton(r.say(say.ReplaceGame), order)},
		back: newButton(r.say(say.Resume), doBoard, old.Ref, ""),
	}
	switch {
	case errors.Is(err, play.ErrUnreadable):
		return r.askOnPage(q), nil
	case err != nil:
		return discord.Reply{}, err
	case order.Board == old.ID:
		return r.show(g, r.ask(q))
	}
	return r.showPrivately(g, r.ask(q))
}
