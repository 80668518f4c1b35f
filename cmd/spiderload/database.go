package main

import (
	"context"
	"errors"
	"os"
	"time"

	"spiderbot/cmd/internal/player"
	"spiderbot/engine"
	"spiderbot/solver/grade"
	"spiderbot/storage"
	"spiderbot/storage/upkeep"
)

// store writes the games straight into a new database, which takes seconds
// where playing up to them would take hours. Each player has a game in
// progress, somewhere between its first move and its last.
func (c *crowd) store(ctx context.Context, path string, finished int) (err error) {
	db, err := storage.Open(ctx, path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()

	stages, err := storeDeals(ctx, db, c.deals)
	if err != nil {
		return err
	}
	// Games go in as they would have been played, a round of all the players at
	// a time, so that one player's rows lie far apart.
	const gamesPerCommit = 5000
	games := finished + len(c.members)
	for start := 0; start < games; start += gamesPerCommit {
		err := db.WriteAlone(ctx, func(tx *storage.Tx) error {
			for n := start; n < min(start+gamesPerCommit, games); n++ {
				m, round := c.members[n%len(c.members)], n/len(c.members)
				// A player goes through the book, starting from a place of their own.
				deal := (m.seat + round) % len(c.deals)
				played := len(c.deals[deal].Line)
				if n >= finished {
					played = n * 37 % played
				}
				if err := m.store(tx, c.deals[deal], stages[deal][played], round); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// storeDeals stores the book as Winning Deals. For each it returns the game's
// row, without its owner, at every stage of its line.
func storeDeals(ctx context.Context, db *storage.Store, deals book) (stages [][]storage.Game, err error) {
	err = db.WriteAlone(ctx, func(tx *storage.Tx) error {
		for _, plan := range deals {
			deal := storage.Deal{
				Difficulty: plan.Difficulty, Number: int64(plan.Number), Cards: plan.Deal.String(),
				Line: plan.Line.String(), Par: plan.Line.CardMoves(),
			}
			deal.Grade, _ = grade.Of(plan.Deal)
			if err := tx.PutDeal(&deal); err != nil {
				return err
			}
			game := engine.NewGame(plan.Deal.Position())
			rows := []storage.Game{rowOf(deal, game)}
			for _, action := range plan.Line {
				if _, err := game.Apply(action, engine.Rules{}); err != nil {
					return err
				}
				rows = append(rows, rowOf(deal, game))
			}
			stages = append(stages, rows)
		}
		return nil
	})
	return stages, err
}

func rowOf(deal storage.Deal, game *engine.Game) storage.Game {
	log, now := game.Log(), time.Now()
	row := storage.Game{
		Kind: "free", Deal: deal.ID, Difficulty: deal.Difficulty, Winning: true, StartedAt: now, PlayedAt: now, Status: storage.Playing,
		Revision: len(log), Log: log.String(), Score: game.Score(), Moves: game.Moves(), Runs: len(game.View().Runs),
	}
	if game.Won() {
		row.Status = storage.Won
	}
	return row
}

// store adds a member's game after as many earlier ones, with all that a win leaves behind.
func (m *member) store(tx *storage.Tx, plan player.Plan, game storage.Game, earlier int) error {
	game.Player, game.Place, game.Touch = m.User.ID, m.Channel.Guild.ID, int64(earlier+1)
	if err := tx.PutPlayer(storage.Player{ID: game.Player, Difficulty: game.Difficulty, Touches: game.Touch}); err != nil {
		return err
	}
	if err := tx.AddGame(&game); err != nil {
		return err
	}
	if game.Status == storage.Playing {
		return m.Follow(plan, game.Revision)
	}
	return errors.Join(
		tx.AddResult(storage.Result{
			Game: game.ID, Player: game.Player, Deal: game.Deal, Difficulty: game.Difficulty,
			Won: true, Score: game.Score, Moves: game.Moves, Fair: true, Counted: true, EndedAt: game.PlayedAt,
		}),
		tx.PutMark(storage.Mark{Player: game.Player, Deal: game.Deal, Won: true}),
		tx.OfferBest(storage.Best{Place: game.Place, Deal: game.Deal, Player: game.Player, Score: game.Score, Moves: game.Moves}),
	)
}

// stock is what the database holds after a run.
type stock struct {
	open int // the crowd's games in progress
	size megabytes
}

func (c *crowd) takeStock(ctx context.Context, path string) (s stock, err error) {
	if storage.IsURL(path) {
		s.size = megabytes(upkeep.Examine(ctx, path).Size) / 1e6
	} else if info, err := os.Stat(path); err == nil {
		s.size = megabytes(info.Size()) / 1e6
	}
	db, err := storage.Open(ctx, path)
	if err != nil {
		return s, err
	}
	err = db.Read(ctx, func(tx *storage.Tx) error {
		for _, m := range c.members {
			games, err := tx.GamesInPlay(m.User.ID, time.Now())
			if err != nil {
				return err
			}
			s.open += len(games)
		}
		return nil
	})
	return s, errors.Join(err, db.Close())
}
