package chat

import (
	"errors"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
)

const (
	doPlayMenu widget.Verb = "play" // a difficulty
	doStart    widget.Verb = "new"  // see orderArg; the game is the one to replace
)

var startRoutes = []route{
	{verb: doPlayMenu, numbers: 1, run: ofPressedGame(playMenu), harmless: true},
	{verb: doStart, run: pressStart},
}

// orderArg is the argument of a doStart button: seven numbers, and an eighth if a
// grade is chosen. The game to replace is in its id.
func orderArg(o play.Order) string {
	n := []int64{int64(o.Source), int64(o.Difficulty), int64(o.Number), o.From, int64(o.Step), widget.Bit(o.Public), o.Pressed}
	if o.Grade != engine.Ungraded {
		n = append(n, int64(o.Grade))
	}
	return widget.Numbers(n...)
}

func parseOrder(id widget.ID) (play.Order, error) {
	n, err := widget.ParseNumbers(id.Arg, 8)
	if err != nil { // A button with no grade has only seven.
		n, err = widget.ParseNumbers(id.Arg+".0", 8)
	}
	if err != nil {
		return play.Order{}, err
	}
	d := engine.Difficulty(n[1])
	if n[0] > int64(play.FromReview) || d != 0 && !d.Valid() || n[2] > engine.MaxDealNumber || n[7] > int64(engine.Hard) {
		return play.Order{}, widget.ErrBadID
	}
	return play.Order{
		Source: play.Source(n[0]), Difficulty: d, Number: int(n[2]), From: n[3], Step: int(n[4]),
		Public: n[5] == 1, Pressed: n[6], Grade: engine.Grade(n[7]), Replace: id.Game,
	}, nil
}

func startButton(label string, o play.Order) widget.Button {
	return widget.New(label, doStart, o.Replace, orderArg(o))
}

func replayButton(r *request, g play.Game) widget.Button {
	return startButton(r.say(say.Replay), play.Order{Source: play.Replay, From: g.ID, Pressed: g.ID})
}

// sameDealButton starts the presser's own game of a deal, if that has a number.
func sameDealButton(words say.Printer, d play.Deal) widget.Button {
	order := play.Order{Source: sourceOf(d), Difficulty: d.Difficulty, Number: d.Number}
	return startButton(words.Say(say.PlayThisDeal), order).OnlyIf(d.Number != 0)
}

func playButton(g play.Game, label string) widget.Button {
	return widget.New(label, doPlayMenu, g.Ref, widget.Numbers(int64(g.Difficulty)))
}

func sourceOf(d play.Deal) play.Source {
	if d.Winning {
		return play.WinningDeal
	}
	return play.RandomShuffle
}

func playMenu(r *request, g play.Game) (discord.Reply, error) {
	if !engine.Difficulty(r.numbers[0]).Valid() {
		return discord.Reply{}, widget.ErrBadID
	}
	chosen := engine.Difficulty(r.numbers[0])
	var levels, grades []widget.Button
	for _, d := range engine.Difficulties() {
		levels = append(levels, widget.New(r.words.Level(d), doPlayMenu, g.Ref, widget.Numbers(int64(d))).StyledIf(d == chosen, discord.Primary))
	}
	for _, each := range engine.Grades() {
		grades = append(grades, startButton(r.words.GradeLabel(each), play.Order{Difficulty: chosen, Grade: each, Pressed: g.ID}).Styled(discord.Success))
	}
	deal := func(label string, source play.Source) widget.Button {
		return startButton(label, play.Order{Source: source, Difficulty: chosen, Pressed: g.ID}).Styled(discord.Success)
	}
	return overBoard(r.words.PlayMenu(chosen),
		widget.RowOf(levels...),
		widget.RowOf(deal(r.say(say.WinningDeal), play.WinningDeal).Icon(widget.IconStar), deal(r.say(say.RandomShuffle), play.RandomShuffle)),
		widget.RowOf(grades...),
		widget.RowOf(on(g, r.say(say.Daily), doDaily).Icon(widget.IconDaily), dayPuzzleButton(r.words)),
		widget.RowOf(calendarButton(r), replayButton(r, g).OnlyIf(!g.Ranked || g.Status != play.Playing), backButton(r, g)),
	), nil
}

func newGame(r *request) (discord.Reply, error) {
	var order play.Order
	difficulty, _ := r.in.Int(optionDifficulty)
	number, _ := r.in.Int(optionNumber)
	order.Difficulty, order.Number = engine.Difficulty(difficulty), int(number)
	order.Public, _ = r.in.Bool(optionPublic)
	name, _ := r.in.String(optionGrade)
	order.Grade = engine.GradeNamed(name)
	if deal, _ := r.in.String(optionDeal); deal == dealRandom {
		order.Source = play.RandomShuffle
	}
	return startGame(r, order)
}

func replayGame(r *request, g play.Game) (discord.Reply, error) {
	if g.Kind == shared.Kind {
		return discord.Reply{}, shared.ErrNoReplay
	}
	return startGame(r, play.Order{Source: play.Replay, From: g.ID, Public: r.inPublic(g)})
}

func pressStart(r *request) (discord.Reply, error) {
	order, err := parseOrder(r.button)
	if err != nil {
		return discord.Reply{}, err
	}
	// A game started from a public board takes over that board.
	r.boardGame = order.Pressed
	order.Public = order.Public || order.Pressed != 0 && (!r.in.Ephemeral || isPublicHere(r, order.Pressed))
	return startGame(r, order)
}

// isPublicHere reports whether a game that a private message shows is a public one.
func isPublicHere(r *request, game int64) bool {
	g, err := r.games.Game(r.ctx, r.who, game)
	return err == nil && g.PublicIn == r.in.ChannelID
}

func startGame(r *request, order play.Order) (discord.Reply, error) {
	var note string
	if order.Public {
		note = whyPrivate(r)
	}
	g, err := r.games.Start(r.ctx, r.who, order)
	var replaces *play.ReplaceError
	switch {
	case errors.As(err, &replaces):
		asked, err := askReplace(r, order, replaces.Game)
		if order.Public {
			asked = untilAnsweredInPublic(r, asked)
		}
		return asked, err
	case errors.Is(err, dealer.ErrUncertified):
		order.Source = play.RandomShuffle
		return r.page(r.words.Uncertified(order.Number), widget.RowOf(startButton(r.say(say.RandomShuffle), order).Styled(discord.Primary))), nil
	case err != nil:
		return discord.Reply{}, err
	}
	if order.Source == play.FromReview {
		note = say.Lines(note, r.words.TryingAgain(g))
	}
	return r.showPlayed(g, note)
}

// askReplace shows the game that would be lost.
func askReplace(r *request, order play.Order, old play.Summary) (discord.Reply, error) {
	order.Replace = old.Ref
	yes := startButton(r.say(say.ReplaceGame), order)
	g, err := r.games.Game(r.ctx, r.who, old.ID)
	switch {
	case errors.Is(err, play.ErrUnreadable):
		return r.askOnPage(doResume, r.words.AskReplace(play.Game{Summary: old}), yes), nil
	case err != nil:
		return discord.Reply{}, err
	case order.Pressed == old.ID:
		return r.show(g, r.ask(g, r.words.AskReplace(g), yes))
	}
	return r.showPrivately(g, r.ask(g, r.words.AskReplace(g), yes))
}
