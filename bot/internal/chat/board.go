package chat

import (
	"cmp"
	"slices"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const (
	doBoard  widget.Verb = "board"
	doOneTap widget.Verb = "taps"
	doMore   widget.Verb = "more"
)

var boardRoutes = []route{
	{verb: doBoard, run: ofPressedGame(showBoard), harmless: true},
	{verb: doOneTap, run: ofUnchangedGame(showOneTap), harmless: true},
	{verb: doMore, run: ofPressedGame(showMore), harmless: true},
}

// board is a game's usual screen. note replaces the account of the last turn.
func (r *request) board(g play.Game, note string) screen {
	return boardPlus(r, g, note, widget.Button{})
}

// boardPlus is board with one more button.
func boardPlus(r *request, g play.Game, note string, extra widget.Button) screen {
	if g.Status != play.Playing {
		return endingScreen(r, g, note, extra)
	}
	c := r.pad(g).usual()
	c.extra = extra
	return boardOf(r, c, g, note)
}

// boardOf lays controls out among the buttons that every board has.
func boardOf(r *request, c controls, g play.Game, note string) screen {
	if g.DeadEnd() {
		c.third = slices.Concat(waysOut(r, g), c.third)
	}
	exposed, impasse := endExposed(r, g), r.words.Impasse(g)
	deal := wary(g, r.words.DealsLeft(g.View.DealsLeft), doDeal, exposed).EnabledIf(g.View.DealsLeft > 0).Styled(discord.Success)
	return screen{
		note:   say.Lines(cmp.Or(note, c.prompt, r.words.Turn(g)), impasse),
		banner: impasse,
		picked: c.picked, targets: c.targets,
		rows: append(c.moveGrid(),
			widget.RowOf(r.pad(g).undoButton(), c.pick, hintButton(r, g), finishButton(r, g), c.extra),
			widget.RowOf(exitsOf(r, g).corner, starButton(r, g), on(g, r.say(say.More), doMore), cmp.Or(c.deal, deal),
				wary(g, r.say(say.UnrestrictedDeal), doUnrestricted, exposed).Styled(discord.Primary).OnlyIf(g.Unfillable()))),
	}
}

// endExposed reports whether a second tap could land on the end of the board,
// where its deals are. After a move or a refused deal, the rows are where they were.
func endExposed(r *request, g play.Game) bool {
	steady := r.button.Verb == doMove || r.button.Verb == doDeal && r.button.Game.Matches(g.Ref)
	return !steady && r.tapped().Meets(widget.BoardsEnd)
}

// exits are the buttons of an open board that lead away from its game.
type exits struct {
	corner        widget.Button // at the start of the last row
	replay, leave widget.Button // on a board that ordinary play cannot get past
}

func exitsOf(r *request, g play.Game) exits {
	if g.Kind == shared.Kind {
		return sharedExits(r, g)
	}
	return exits{playButton(g, r.say(say.Play)), replayButton(r, g), playButton(g, r.say(say.NewGame))}
}

// waysOut are the offers on a board that ordinary play cannot get past.
func waysOut(r *request, g play.Game) []widget.Button {
	exit := exitsOf(r, g)
	return []widget.Button{
		exit.replay.OnlyIf(!g.Ranked), on(g, r.say(say.GiveUp), doAskGiveUp).OnlyIf(g.Ranked), exit.leave,
		on(g, r.say(say.CanIWin), doAskCheck).OnlyIf(!g.Locked()),
	}
}

// on is a button of a game that takes no argument.
func on(g play.Game, label string, v widget.Verb) widget.Button {
	return widget.New(label, v, g.Ref, "")
}

func (r *request) pad(g play.Game) pad { return pad{r.words, g.Board, g.Ref} }

func finishButton(r *request, g play.Game) widget.Button {
	return on(g, r.words.Finish(len(g.Finish)), doFinish).Icon(widget.IconFinish).Styled(discord.Success).OnlyIf(len(g.Finish) > 0)
}

func starButton(r *request, g play.Game) widget.Button {
	return on(g, r.say(say.Scores), doStar).Icon(widget.IconStar).OnlyIf(g.Winning)
}

// backButton belongs in a menu's first row, which is farthest from the board's Deal.
func backButton(r *request, g play.Game) widget.Button { return on(g, r.say(say.Back), doBoard) }

func showOneTap(r *request, g play.Game) (discord.Reply, error) {
	return r.show(g, boardOf(r, r.pad(g).oneTap(), g, ""))
}

func showMore(r *request, g play.Game) (discord.Reply, error) {
	others, err := othersButton(r, g)
	if err != nil {
		return discord.Reply{}, err
	}
	open := g.Status == play.Playing
	return r.show(g, screen{note: r.words.MoreMenu(g), rows: []widget.Row{
		widget.RowOf(backButton(r, g).Styled(discord.Primary)),
		widget.RowOf(on(g, r.say(say.Statistics), doStats), leaderboardButton(r.say(say.Leaderboard), g.Ref, calendar.Today, 0), others),
		widget.RowOf(on(g, r.say(say.Settings), doSettings), on(g, r.say(say.Help), doHelp), on(g, r.say(say.GiveUp), doAskGiveUp).OnlyIf(open)),
		widget.RowOf(on(g, r.say(say.CanIWin), doAskCheck).EnabledIf(!g.Locked()).OnlyIf(open)),
		widget.RowOf(on(g, r.say(say.ShowMe), doAskShow).EnabledIf(!g.Locked())),
	}})
}
