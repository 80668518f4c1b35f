package main

import (
	"fmt"
	"os"

	"spiderbot/bot"
	"spiderbot/engine"
	"spiderbot/render"
)

type drawCmd struct {
	File   string `arg:"" help:"A file of deal lines, or - for standard input. Its first deal is drawn."`
	Moves  string `env:"SPIDER_MOVES" help:"Moves to play first, such as \"cf deal\"."`
	Output string `short:"o" env:"SPIDER_OUTPUT" required:"" placeholder:"table.png" help:"The PNG file to write, or - for standard output."`
}

func (c *drawCmd) Run() error {
	deals, err := readDeals(c.File)
	if err != nil {
		return err
	}
	deal := deals[0].Deal
	line, err := engine.ParseLine(c.Moves)
	if err != nil {
		return fmt.Errorf("--moves: %w", err)
	}
	game, err := gameAfter(deal, line)
	if err != nil {
		return fmt.Errorf("--moves: %w", err)
	}
	picture, err := render.PNG(render.Scene{
		View: game.View(), Difficulty: deal.Difficulty(), Score: game.Score(), Moves: game.Moves(), Last: game.Last(),
		Words: bot.EnglishWords(),
	}, render.Style{})
	if err != nil {
		return err
	}
	if c.Output == "-" {
		_, err := os.Stdout.Write(picture)
		return err
	}
	return os.WriteFile(c.Output, picture, 0o666)
}
