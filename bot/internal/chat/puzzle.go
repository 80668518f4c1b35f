package chat

import (
	"fmt"
	"strconv"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
	"spiderbot/render"
)

const (
	doPuzzle    widget.Verb = "puzzle" // nothing, or a level's name
	doDayPuzzle widget.Verb = "daypuzzle"
)

var puzzleRoutes = []route{
	{verb: doPuzzle, run: nextPuzzle},
	{verb: doDayPuzzle, run: dayPuzzle},
	{verb: doMove, scope: widget.InPuzzle, run: moveInPuzzle, harmless: true},
	{verb: doStart, scope: widget.InPuzzle, run: ofPuzzle(retryPuzzle), harmless: true},
	{verb: doShow, scope: widget.InPuzzle, run: solvePuzzle, harmless: true},
	{verb: doBoard, scope: widget.InPuzzle, run: ofPuzzle(backToPuzzle), harmless: true},
	{verb: doStep, scope: widget.InPuzzle, run: ofPuzzle(pressPuzzleStep), harmless: true},
	{verb: doShare, scope: widget.InPuzzle, run: ofPuzzle(sharePuzzle), reply: newPublic},
	{verb: doAskShow, scope: widget.InPuzzle, run: ofPuzzle(askSolvePuzzle), harmless: true},
	{verb: doOneTap, scope: widget.InPuzzle, run: ofPuzzle(oneTapInPuzzle), harmless: true},
	{verb: doPick, scope: widget.InPuzzle, run: ofPuzzle(pickInPuzzle), harmless: true},
}

const (
	optionLevel = "level"
	levelDaily  = "daily" // stands among the levels for the day's puzzle
)

var puzzleLevels = [...]string{puzzle.Easy: "easy", puzzle.Medium: "medium", puzzle.Hard: "hard"}

func puzzleOptions(words say.Printer) []discord.Option {
	option := discord.Option{Type: discord.StringOption, Name: optionLevel, Description: words.Say(say.AboutPuzzleLevel)}
	option.Choices = []discord.Choice{{Name: words.Say(say.DailyLevel), Value: levelDaily}}
	for level := puzzle.Easy; level <= puzzle.Hard; level++ {
		option.Choices = append(option.Choices, discord.Choice{Name: words.PuzzleLevel(level), Value: puzzleLevels[level]})
	}
	return []discord.Option{option}
}

func dayPuzzleButton(words say.Printer) widget.Button {
	return widget.Plain(words.Say(say.Puzzle), doDayPuzzle).Icon(widget.IconPuzzle)
}

func nextPuzzle(r *request) (discord.Reply, error) {
	name := r.button.Arg
	if !r.clicked() {
		name, _ = r.in.String(optionLevel)
	}
	if name == levelDaily {
		return dayPuzzle(r)
	}
	for level, known := range puzzleLevels {
		if name == known {
			return r.afterPuzzle(r.modes.Puzzles.Next(r.ctx, r.who, puzzle.Level(level)))
		}
	}
	return discord.Reply{}, widget.ErrBadID
}

func dayPuzzle(r *request) (discord.Reply, error) {
	return r.afterPuzzle(r.modes.Puzzles.OfTheDay(r.ctx, r.who))
}

// puzzleHandler answers a press on a puzzle's board.
type puzzleHandler func(*request, puzzle.Puzzle) (discord.Reply, error)

// ofPuzzle gives h the attempt whose button was pressed. One that has moved on is shown as it stands.
func ofPuzzle(h puzzleHandler) handler {
	return func(r *request) (discord.Reply, error) {
		z, err := r.modes.Puzzles.Puzzle(r.ctx, r.who, r.button.Game.ID)
		if err != nil || z.Ref != r.button.Game {
			return r.afterPuzzle(z, err)
		}
		return h(r, z)
	}
}

// orInPuzzle sends a typed command to inPuzzle if the board in view is a puzzle's, and else to h.
func orInPuzzle(h handler, inPuzzle puzzleHandler) handler {
	return func(r *request) (discord.Reply, error) {
		focus, err := r.games.Focus(r.ctx, r.who)
		if err != nil || focus.Kind != puzzle.Kind {
			return h(r) // After an error, that reads the focus again.
		}
		z, err := r.modes.Puzzles.Puzzle(r.ctx, r.who, focus.Item)
		if err != nil {
			return discord.Reply{}, err
		}
		return inPuzzle(r, z)
	}
}

func typedInPuzzle(line engine.Line) puzzleHandler {
	return func(r *request, z puzzle.Puzzle) (discord.Reply, error) {
		return r.afterPuzzle(r.modes.Puzzles.PlayTyped(r.ctx, r.who, z, line))
	}
}

func noPuzzleHint(r *request, _ puzzle.Puzzle) (discord.Reply, error) {
	return aside(r.say(say.NoPuzzleHint)), nil
}

func moveInPuzzle(r *request) (discord.Reply, error) {
	action, err := parseAction(r.button.Arg)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.afterPuzzle(r.modes.Puzzles.Play(r.ctx, r.who, r.button.Game, action))
}

func retryPuzzle(r *request, z puzzle.Puzzle) (discord.Reply, error) {
	return r.afterPuzzle(r.modes.Puzzles.Retry(r.ctx, r.who, z.Ref))
}

func solvePuzzle(r *request) (discord.Reply, error) {
	return r.afterPuzzle(r.modes.Puzzles.Show(r.ctx, r.who, r.button.Game))
}

func backToPuzzle(r *request, z puzzle.Puzzle) (discord.Reply, error) { return r.afterPuzzle(z, nil) }

func pressPuzzleStep(r *request, z puzzle.Puzzle) (discord.Reply, error) {
	if z.Solution == nil {
		return r.afterPuzzle(z, nil)
	}
	step, _ := strconv.Atoi(r.button.Arg)
	return puzzleStep(r, z, min(max(step, 0), len(z.Solution)-1))
}

func sharePuzzle(r *request, z puzzle.Puzzle) (discord.Reply, error) {
	if !z.MayPublish() {
		return r.afterPuzzle(z, nil)
	}
	m := discord.Message{Content: r.words.SharedPuzzle(r.who, z), Rows: widget.Layout(widget.RowOf(dayPuzzleButton(r.words)))}
	return discord.Reply{Message: m}, r.games.Publish(r.ctx, r.who, fmt.Sprint("puzzle/", z.Ref.ID))
}

func askSolvePuzzle(r *request, z puzzle.Puzzle) (discord.Reply, error) {
	if z.Over() { // Nothing is left to lose.
		return r.afterPuzzle(r.modes.Puzzles.Show(r.ctx, r.who, z.Ref))
	}
	return showPuzzle(r, z, r.askAt(widget.ID{Verb: doBoard, Game: z.Ref}, r.words.AskShowPuzzle(z), widget.New(r.say(say.ShowIt), doShow, z.Ref, "")))
}

func oneTapInPuzzle(r *request, z puzzle.Puzzle) (discord.Reply, error) {
	return showPuzzle(r, z, puzzleBoard(r, z, puzzlePad(r, z).oneTap()))
}

func pickInPuzzle(r *request, z puzzle.Puzzle) (discord.Reply, error) {
	c, err := puzzlePad(r, z).picking(r.button.Arg)
	if err != nil {
		return discord.Reply{}, err
	}
	return showPuzzle(r, z, puzzleBoard(r, z, c))
}

func puzzlePad(r *request, z puzzle.Puzzle) pad { return pad{r.words, z.Board, z.Ref} }

func (r *request) afterPuzzle(z puzzle.Puzzle, err error) (discord.Reply, error) {
	switch {
	case err != nil:
		return discord.Reply{}, err
	case z.Solution != nil:
		return puzzleStep(r, z, 0)
	}
	return showPuzzle(r, z, puzzleBoard(r, z, puzzlePad(r, z).usual()))
}

// puzzleBoard lays controls out among a puzzle's buttons, while the try lasts.
func puzzleBoard(r *request, z puzzle.Puzzle, c controls) screen {
	own := func(label say.Phrase, v widget.Verb) widget.Button { return widget.New(r.say(label), v, z.Ref, "") }
	state := r.words.PuzzleState(z)
	switch {
	case z.Solved:
		return screen{note: state, rows: []widget.Row{widget.RowOf(nextPuzzleButton(r, z).Styled(discord.Success),
			own(say.Share, doShare).Icon(widget.IconShare).OnlyIf(z.MayPublish() && r.who.Place != "")),
			widget.RowOf(leaderboardButton(r.say(say.Leaderboard), play.Ref{}, puzzlePeriod(z.Day), 0).Icon(widget.IconTrophy).OnlyIf(z.Points > 0 && z.Place == r.who.Place))}}
	case z.Over():
		return screen{note: state, rows: []widget.Row{widget.RowOf(own(say.ShowPuzzle, doAskShow).Styled(discord.Success), nextPuzzleButton(r, z))}}
	case z.Missed():
		return screen{note: state, rows: []widget.Row{widget.RowOf(own(say.TryAgain, doStart).Styled(discord.Success), own(say.ShowPuzzle, doAskShow))}}
	}
	back := puzzlePad(r, z).undoButton()
	if z.Limited {
		back = own(say.TryAgain, doStart).EnabledIf(z.Played > 0 && z.TriesLeft() > 0)
	}
	task := say.Lines(state, c.prompt)
	return screen{note: task, foot: task, marks: c.marks, rows: append(c.moveRows(), widget.RowOf(back, c.pick, own(say.ShowPuzzle, doAskShow)),
		widget.RowOf(fullScreenButton(r, z.Ref)))}
}

func nextPuzzleButton(r *request, z puzzle.Puzzle) widget.Button {
	return widget.New(r.say(say.NextPuzzle), doPuzzle, play.Ref{}, puzzleLevels[z.NextLevel()])
}

// puzzleStep shows a table of the solution, with the coming move and its reason.
func puzzleStep(r *request, z puzzle.Puzzle, step int) (discord.Reply, error) {
	at, last := z.Solution[step], len(z.Solution)-1
	to := func(label say.Phrase, step int) widget.Button {
		return widget.New(r.say(label), doStep, z.Ref, strconv.Itoa(step)).EnabledIf(step >= 0 && step <= last).In(widget.Steps)
	}
	s := screen{note: r.words.PuzzleStep(z, step), rows: []widget.Row{widget.RowOf(
		to(say.Previous, step-1), to(say.Next, step+1).Styled(discord.Primary), nextPuzzleButton(r, z).StyledIf(step == last, discord.Success),
	)}}
	if step < last {
		s.plan = engine.Line{at.Action}
	}
	z.Board.View, z.Board.Last = at.Frame.View, at.Frame.Last
	return showPuzzle(r, z, s)
}

func showPuzzle(r *request, z puzzle.Puzzle, s screen) (discord.Reply, error) {
	m, err := tableMessage(r.words.PuzzleHead(z), render.Scene{
		View: z.Board.View, Last: z.Board.Last, Difficulty: z.Difficulty,
		Heading: r.words.PuzzleCaption(z), Caption: r.words.Suits(z.Difficulty), Words: r.words.TableWords(),
	}, z.Board.Settings, s, widget.InPuzzle)
	return r.private(m), err
}
