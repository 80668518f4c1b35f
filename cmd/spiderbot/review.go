package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"
	"os"

	"spiderbot/engine"
	"spiderbot/solver/review"
)

type reviewCmd struct {
	File  string `arg:"" optional:"" default:"-" help:"A file of deals, of which the first is taken. The default is standard input."`
	Moves string `required:"" placeholder:"LINE" help:"The game's actions, such as \"cf deal\"."`
}

func (c *reviewCmd) Run() error {
	line, err := engine.ParseLine(c.Moves)
	if err != nil {
		return fmt.Errorf("--moves: %w", err)
	}
	if len(line) == 0 {
		return errors.New(`--moves is empty: give the game's actions, such as "cf deal"`)
	}
	deals, err := readDeals(c.File)
	if err != nil {
		return err
	}
	game, err := gameAfter(deals[0].Deal, line)
	if err != nil {
		return fmt.Errorf("--moves: %w", err)
	}
	found, err := review.Analyse(context.Background(), review.Game{Deal: deals[0].Deal, Path: game.Path()}, nil)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	rows, chance := rowsByAction(found), tenths(found.Decisions[0].Before)
	kept := game.Kept()
	for i, action := range game.Log() {
		row := reviewRow{chance: chance} // An undo, and what it takes back, change nothing.
		if len(kept) > 0 && kept[0] == i {
			row, rows, kept = rows[0], rows[1:], kept[1:]
		}
		chance = row.chance
		fmt.Fprintf(out, "%s\t%.1f\t%.1f\t%.1f\n", action, float64(row.chance)/10, float64(row.cost)/10, float64(row.luck)/10)
	}
	return out.Flush()
}

// reviewRow is what an action did to the chance of winning, in tenths of a point.
type reviewRow struct{ chance, cost, luck int }

// tenths rounds before any subtraction, so that the rows add up exactly.
func tenths(c review.Chance) int { return int(math.Round(1000 * float64(c))) }

// rowsByAction returns a row for each action of a path. A decision's cost and luck fall on its last.
func rowsByAction(r review.Review) (rows []reviewRow) {
	for i, d := range r.Decisions {
		before, after := tenths(d.Before), tenths(d.After)
		next := after
		if i+1 < len(r.Decisions) {
			next = tenths(r.Decisions[i+1].Before)
		}
		for at := d.From; at < d.To; at++ {
			rows = append(rows, reviewRow{chance: before})
		}
		if d.To > d.From {
			rows[d.To-1] = reviewRow{next, before - after, next - after}
		}
	}
	return rows
}
