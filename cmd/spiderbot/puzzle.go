package main

import (
	"context"
	"fmt"

	"spiderbot/engine"
	"spiderbot/solver/puzzle"
)

type puzzleCmd struct {
	Suits int    `env:"SPIDER_SUITS" default:"2" placeholder:"N" help:"1 (Beginner), 2 (Intermediate, the default) or 4 (Advanced)."`
	Level string `enum:"easy,medium,hard" default:"medium" help:"easy takes 3 or 4 moves, medium 5 or 6, and hard 7 to 9."`
	Count int    `default:"1" placeholder:"K" help:"How many to print (default: 1)."`
	From  string `default:"1" placeholder:"NUMBER" help:"The first deal to look in (default: 1)."`
}

func (c *puzzleCmd) Run() error {
	difficulty, err := difficultyOf(c.Suits)
	if err != nil {
		return err
	}
	first, err := parseDealNumber(c.From)
	if err != nil {
		return fmt.Errorf("--from: %w", err)
	}
	if c.Count < 1 {
		return fmt.Errorf("--count is %d, and must be at least 1", c.Count)
	}
	level := map[string]puzzle.Level{"easy": puzzle.Easy, "medium": puzzle.Medium, "hard": puzzle.Hard}[c.Level]
	for number, printed := first, 0; printed < c.Count; number++ {
		deal, err := engine.Numbered(difficulty, number)
		if err != nil {
			return err
		}
		p, found, err := puzzle.Find(context.Background(), deal, level, nil)
		if err == nil && found {
			printed++
			_, err = fmt.Printf("%d\t%s\t%d\t%s\n", number, p.Lead, len(p.Solution), p.Solution)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
