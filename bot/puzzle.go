package bot

import (
	"fmt"
	"strconv"
	"strings"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
	"spiderbot/render"
)

const optionLevel = "level"

var puzzleLevels = [...]string{play.EasyPuzzle: "easy", play.MediumPuzzle: "medium", play.HardPuzzle: "hard"}

func puzzleOptions(words say.Printer) []discord.Option {
	option := discord.Option{Type: discord.StringOption, Name: optionLevel, Description: words.Say(say.AboutPuzzleLevel)}
	for level := play.EasyPuzzle; level <= play.HardPuzzle; level++ {
		option.Choices = append(option.Choices, discord.Choice{Name: words.PuzzleLevel(level), Value: puzzleLevels[level]})
	}
	return []discord.Option{option}
}

func dayPuzzleButton(words say.Printer) button {
	return plain(words.Say(say.Puzzle), doDayPuzzle).icon(iconPuzzle)
}

func (r *request) nextPuzzle() (discord.Reply, error) {
	name := r.button.arg
	if !r.clicked() {
		name, _ = r.in.String(optionLevel)
	}
	for level, known := range puzzleLevels {
		if name == known {
			return r.afterPuzzle(r.play.NextPuzzle(r.ctx, r.who, play.PuzzleLevel(level)))
		}
	}
	return discord.Reply{}, errBadButton
}

func (r *request) dayPuzzle() (discord.Reply, error) {
	return r.afterPuzzle(r.play.DayPuzzle(r.ctx, r.who))
}

// inPuzzle makes a board's button act on a puzzle instead of a game. The puzzle
// stands in the argument, so that nothing takes its id for a game's.
func inPuzzle(z play.Puzzle, b button) button {
	if id, err := parseButtonID(b.ID); err == nil && id.verb != doNothing {
		b.ID = buttonID{verb: doInPuzzle, arg: fmt.Sprintf("%d.%d.%s.%s", z.ID, z.Revision, id.verb, id.arg)}.String()
	}
	return b
}

// parsePuzzleArg reads what inPuzzle wrote: a board's button, with the attempt as its game.
func parsePuzzleArg(arg string) (buttonID, error) {
	parts := strings.Split(arg, ".")
	if len(parts) != 4 {
		return buttonID{}, errBadButton
	}
	n, err := parseNumbers(parts[0]+"."+parts[1], 2)
	if err != nil {
		return buttonID{}, err
	}
	return buttonID{verb(parts[2]), play.Ref{ID: n[0], Revision: int(n[1])}, parts[3]}, nil
}

func (r *request) pressInPuzzle() (discord.Reply, error) {
	id, err := parsePuzzleArg(r.button.arg)
	if err != nil {
		return discord.Reply{}, err
	}
	ref, pressed, arg := id.game, id.verb, id.arg
	switch pressed {
	case doMove:
		action, err := parseAction(arg)
		if err != nil {
			return discord.Reply{}, err
		}
		return r.afterPuzzle(r.play.PlayPuzzle(r.ctx, r.who, ref, action))
	case doStart:
		return r.afterPuzzle(r.play.RetryPuzzle(r.ctx, r.who, ref))
	case doShow:
		return r.afterPuzzle(r.play.ShowPuzzle(r.ctx, r.who, ref))
	}
	z, err := r.play.Puzzle(r.ctx, r.who, ref.ID)
	switch {
	case err != nil || z.Ref != ref:
	case pressed == doStep && z.Solution != nil:
		step, _ := strconv.Atoi(arg)
		return r.puzzleStep(z, min(max(step, 0), len(z.Solution)-1))
	case pressed == doShare && z.Solved && z.Daily != 0:
		m := discord.Message{Content: r.words.SharedPuzzle(r.who, z), Rows: layout(row(dayPuzzleButton(r.words)))}
		return discord.Reply{Message: m}, r.play.Publish(r.ctx, r.who, fmt.Sprint("puzzle/", z.ID))
	case pressed == doAskShow:
		return r.showPuzzle(z, r.ask(question{
			text: r.say(say.AskShowPuzzle), yes: []button{inPuzzle(z, plain(r.say(say.ShowPuzzle), doShow))},
			back: inPuzzle(z, plain(r.say(say.Back), doBoard)),
		}))
	case pressed == doOneTap:
		return r.showPuzzle(z, r.puzzleBoard(z, r.oneTap(z.Board)))
	case pressed == doPick:
		c, err := r.picking(z.Board, arg)
		if err != nil {
			return discord.Reply{}, err
		}
		return r.showPuzzle(z, r.puzzleBoard(z, c))
	}
	return r.afterPuzzle(z, err)
}

func (r *request) afterPuzzle(z play.Puzzle, err error) (discord.Reply, error) {
	switch {
	case err != nil:
		return discord.Reply{}, err
	case z.Solution != nil:
		return r.puzzleStep(z, 0)
	}
	return r.showPuzzle(z, r.puzzleBoard(z, r.usual(z.Board)))
}

// puzzleBoard lays controls out among a puzzle's buttons. When a try ends, its
// moves stay, greyed, so that a second tap on the last one does nothing.
func (r *request) puzzleBoard(z play.Puzzle, c controls) screen {
	rows := c.moveGrid()
	for _, moves := range rows {
		for x, b := range moves.Buttons {
			moves.Buttons[x] = discord.Button(inPuzzle(z, button(b)).enabledIf(!b.Disabled && !z.Solved && !z.Missed()))
		}
	}
	own := func(label say.Phrase, v verb) button { return inPuzzle(z, plain(r.say(label), v)) }
	switch {
	case z.Solved:
		rows = append(rows, row(r.nextPuzzleButton(z).styled(discord.Success),
			own(say.Share, doShare).icon(iconShare).onlyIf(z.Daily != 0 && r.who.Server != "")))
	case z.Missed():
		rows = append(rows, row(own(say.TryAgain, doStart).styled(discord.Primary), own(say.ShowPuzzle, doShow)))
	default:
		rows = append(rows, row(inPuzzle(z, r.undoButton(z.Board)), inPuzzle(z, c.pick), own(say.ShowPuzzle, doAskShow)))
	}
	state := r.words.PuzzleState(z)
	return screen{note: say.Lines(state, c.prompt), banner: state, rows: rows, picked: c.picked, targets: c.targets}
}

func (r *request) nextPuzzleButton(z play.Puzzle) button {
	if z.Chosen {
		return newButton(r.say(say.NextPuzzle), doPuzzle, play.Ref{}, puzzleLevels[z.Level])
	}
	return plain(r.say(say.NextPuzzle), doPuzzle)
}

// puzzleStep shows a table of the solution, with the coming move and its reason.
func (r *request) puzzleStep(z play.Puzzle, step int) (discord.Reply, error) {
	at, last := z.Solution[step], len(z.Solution)-1
	to := func(label say.Phrase, step int) button {
		return inPuzzle(z, newButton(r.say(label), doStep, play.Ref{}, strconv.Itoa(step))).enabledIf(step >= 0 && step <= last)
	}
	text := r.words.PuzzleStep(z, step)
	s := screen{note: text, banner: text, rows: []discord.Row{row(
		to(say.Back, step-1), to(say.Next, step+1).styled(discord.Primary), r.nextPuzzleButton(z).styledIf(step == last, discord.Success),
	)}}
	if step < last {
		s.arrows = []engine.Action{at.Action}
	}
	z.Board.View, z.Board.Last, z.Board.Moves = at.View, at.Last, at.Moves
	return r.showPuzzle(z, s)
}

func (r *request) showPuzzle(z play.Puzzle, s screen) (discord.Reply, error) {
	g := z.Board
	m, err := tableMessage(r.words.PuzzleHead(z), s.note, render.Scene{
		View: g.View, Last: g.Last, Difficulty: g.Difficulty, Heading: r.words.PuzzleCaption(z), Caption: r.words.Level(g.Difficulty),
		Picked: s.picked, Targets: s.targets, Hints: s.arrows, Note: say.Plain(s.banner), Words: r.words.TableWords(),
	}, g.Settings, s.rows)
	return r.private(m), err
}
