package play

import (
	"context"

	"spiderbot/storage"
)

// Star is the Winning Deal display.
type Star struct {
	Game        Game
	Played, Won int      // players in this server or, in direct messages, anywhere
	Attempts    int      // the player's own
	Own         []Result // the player's own, best first
	Scores      DealBoard
	Standings   DayBoard // in place of Scores on a daily; empty outside its own server
	Names       Names
}

// Star returns the Winning Deal display of a game.
func (s *Service) Star(ctx context.Context, who Actor, id int64) (star Star, err error) {
	if star.Game, err = s.Game(ctx, who, id); err != nil {
		return Star{}, err
	}
	err = s.read(ctx, who, func(t *txn) error {
		row, err := t.ownGame(id)
		if err != nil {
			return err
		}
		top := storage.Window{Size: pageSize, Player: who.Player}
		if row.Day != 0 {
			if row.Server != who.Server {
				return nil
			}
			if star.Standings, err = t.DayBoard(row.Day, top); err != nil {
				return err
			}
			star.Names, err = t.names(who.Server, playersOn(star.Standings, entryPlayer))
			return err
		}
		turnout, err := t.Turnout(row.Deal, who.Server)
		if err != nil {
			return err
		}
		star.Played, star.Won = turnout.Played, turnout.Won
		if star.Attempts, err = t.Attempts(who.Player, row.Deal); err != nil {
			return err
		}
		if star.Own, err = t.BestResults(who.Player, row.Deal, pageSize); err != nil {
			return err
		}
		if star.Scores, err = t.DealBoard(who.Server, row.Deal, top); err != nil {
			return err
		}
		star.Names, err = t.names(who.Server, playersOn(star.Scores, bestPlayer))
		return err
	})
	return star, err
}
