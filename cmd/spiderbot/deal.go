package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"spiderbot/engine"
	"spiderbot/engine/dealfile"
)

type dealCmd struct {
	Suits   int      `env:"SPIDER_SUITS" required:"" placeholder:"N" help:"1 (Beginner), 2 (Intermediate) or 4 (Advanced)."`
	Numbers []string `arg:"" name:"number" help:"Deal numbers, 1 to ${maxdeal}."`
}

func (c *dealCmd) Run() error {
	difficulty, err := difficultyOf(c.Suits)
	if err != nil {
		return err
	}
	var lines strings.Builder
	for _, word := range c.Numbers {
		number, err := parseDealNumber(word)
		if err != nil {
			return err
		}
		deal, err := engine.Numbered(difficulty, number)
		if err != nil {
			return err
		}
		fmt.Fprintln(&lines, dealfile.NamedDeal{Name: fmt.Sprintf("%dsuit-%d", c.Suits, number), Deal: deal})
	}
	_, err = os.Stdout.WriteString(lines.String())
	return err
}

func difficultyOf(suits int) (engine.Difficulty, error) {
	if d := engine.Difficulty(suits); d.Valid() {
		return d, nil
	}
	return 0, fmt.Errorf("--suits is %d, and must be 1, 2 or 4", suits)
}

// parseDealNumber reads in decimal. The flag parser would take 010 for octal.
func parseDealNumber(word string) (int, error) {
	number, err := strconv.Atoi(strings.TrimPrefix(word, "#"))
	if err != nil {
		return 0, fmt.Errorf("%q is not a deal number: those are 1 to %d", word, engine.MaxDealNumber)
	}
	return number, nil
}
