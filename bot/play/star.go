package play

import (
	"context"
	"errors"

	"spiderbot/storage"
)

// Star is the Winning Deal display.
type Star struct {
	Game        Game
	Onlooker    bool     // the game is not the player's own
	Played, Won int      // players in this server or, in direct messages, anywhere
	Attempts    int      // the player's own
	Own         []Result // the player's own, best first
	Scores      DealBoard
	Standings   DayBoard // in place of Scores on a contest; empty outside its own server
	Names       Names
}

// Star returns the Winning Deal display of a game. Of a board that is public in
// the actor's channel, and not theirs, its Game holds only the deal.
func (s *Service) Star(ctx context.Context, who Actor, id int64) (star Star, err error) {
	star.Game, err = s.Game(ctx, who, id)
	if star.Onlooker = errors.Is(err, ErrNotYours) || star.Game.Table != nil; star.Onlooker {
		star.Game = Game{}
		star.Game.Server = who.Server
		star.Game.Deal, err = s.PublicDeal(ctx, who, id)
	}
	if err != nil {
		return Star{}, err
	}
	err = s.read(ctx, who, func(t *txn) error {
		row, err := t.Game(id)
		if err != nil {
			return missing(err, ErrNoGame)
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

// PublicDeal returns the deal of a board that is public in the actor's channel.
func (s *Service) PublicDeal(ctx context.Context, who Actor, id int64) (deal Deal, err error) {
	err = s.read(ctx, who, func(t *txn) error {
		row, err := t.Game(id)
		switch {
		case err != nil:
			return missing(err, ErrNoGame)
		case row.PublicIn == "" || row.PublicIn != who.Channel:
			return ErrNotYours
		}
		stored, err := t.Deal(row.Deal)
		deal = describe(stored, storage.Contest{}, row.Winning)
		return err
	})
	return deal, err
}
