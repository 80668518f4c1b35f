// Package player plays Spider on a local Discord as a person does, by reading
// the board and pressing its buttons. It follows a winning line on a table of
// its own, and checks every board that the bot sends against that table.
package player

import (
	"fmt"

	"spiderbot/bot"
	"spiderbot/bot/discordtest"
	"spiderbot/engine"
)

// mostTaps is the longest way to one action: Pick, source, destination, count.
const mostTaps = 4

// Player is one person at one game. It is not safe for concurrent use.
type Player struct {
	User    *discordtest.User
	Channel *discordtest.Channel
	// Board is the last board that the player saw.
	Board discordtest.Message

	plan   Plan
	table  engine.Position
	played int
	taps   int // spent on the coming action so far
}

// Follow tells the player that their game is this plan, with that many of its
// actions played.
func (p *Player) Follow(plan Plan, played int) error {
	p.plan, p.table, p.played, p.taps = plan, plan.Deal.Position(), played, 0
	for _, action := range plan.Line[:played] {
		if _, err := p.table.Apply(action, engine.Rules{}); err != nil {
			return err
		}
	}
	return nil
}

// Played returns the actions that the player has seen carried out.
func (p *Player) Played() engine.Line { return p.plan.Line[:p.played] }

// Next returns the action that the player is about to play, unless they have won.
func (p *Player) Next() engine.Action { return p.plan.Line[p.played] }

// Won reports whether the player has seen their game won.
func (p *Player) Won() bool { return p.table.Won() }

// Start starts the plan's deal, as a Random Shuffle so that the bot need not solve it.
func (p *Player) Start(plan Plan) error {
	if err := p.Follow(plan, 0); err != nil {
		return err
	}
	return p.See(p.User.Run(p.Channel, "spider new", discordtest.String("deal", "random"),
		discordtest.Int("difficulty", int64(plan.Difficulty)), discordtest.Int("number", int64(plan.Number))))
}

// SkipTo types the plan's moves in one command, until that many have been played.
func (p *Player) SkipTo(played int) error {
	moves := p.plan.Line[p.played:played]
	if len(moves) == 0 {
		return nil
	}
	if err := p.Follow(p.plan, played); err != nil {
		return err
	}
	return p.See(p.User.Run(p.Channel, "spider move", discordtest.String("moves", moves.String())))
}

// Resume asks for the board again. It may show that a tap which was never
// answered was played all the same.
func (p *Player) Resume() error {
	p.taps = 0
	return p.See(p.User.Run(p.Channel, "spider resume"))
}

// Tap presses the button that leads towards the next action, and reads the answer.
func (p *Player) Tap() error {
	button, err := p.Button()
	if err != nil {
		return err
	}
	if p.taps++; p.taps > mostTaps {
		return fmt.Errorf("%d taps have not played %s:\n%s", mostTaps, p.Next(), p.Board.Content)
	}
	return p.See(p.User.Press(p.Board, button.ID))
}

// Play taps until the next action has been played.
func (p *Player) Play() error {
	for before := p.played; p.played == before; {
		if err := p.Tap(); err != nil {
			return err
		}
	}
	return nil
}

// See reads the bot's answer. It must be a board that shows the player's table,
// either as it was or after the next action, and with the right count of moves.
func (p *Player) See(answer discordtest.Result, err error) error {
	if err != nil {
		return err
	}
	board := answer.Message
	if len(board.Attachments) != 1 {
		return fmt.Errorf("the answer is not a board: %s", board.Content)
	}
	table, played, shown := p.table, p.played, board.Attachments[0].Description
	if shown != bot.EnglishWords().Alt(table.View()) && !p.Won() {
		if _, err := table.Apply(p.Next(), engine.Rules{}); err != nil {
			return err
		}
		played++
	}
	moves := p.plan.Line[:played].CardMoves()
	if want := bot.EnglishWords().Alt(table.View()); shown != want || Figure(board, "Moves") != moves {
		return fmt.Errorf("the board is wrong.\nIt shows: %s\n%s\nExpected: Moves %d\n%s", board.Content, shown, moves, want)
	}
	if played > p.played {
		p.taps = 0
	}
	p.Board, p.table, p.played = board, table, played
	return nil
}
