package play

import (
	"context"
	"errors"

	"spiderbot/storage"
)

const (
	// TopSize is the number of rows in a list of the best that has no more pages.
	TopSize = 10
	// PageSize is the number of rows on a page of standings. That many fit a phone, with the way to the next.
	PageSize = 7
)

// Star is the Winning Deal display. A secret deal's has only the Game.
type Star struct {
	Game        Game
	Onlooker    bool             // the game is not the player's own
	Played, Won int              // players in this place or, for one who is alone, anywhere
	Attempts    int              // the player's own
	Own         []storage.Result // the player's own, best first
	Scores      storage.Standings[storage.Best]
	Names       Names
}

// Star returns the Winning Deal display of a game. Of a board that is public in
// the actor's channel, and not theirs, its Game holds only the deal.
func (s *Service) Star(ctx context.Context, who Actor, id int64) (star Star, err error) {
	star.Game, err = s.Game(ctx, who, id)
	if err != nil && !errors.Is(err, ErrNotYours) {
		return Star{}, err
	}
	err = s.Read(ctx, who, func(t *Txn) error {
		row, err := t.DB.Game(id)
		if err != nil {
			return Missing(err, ErrNoGame)
		}
		if star.Onlooker = row.Player != who.Player; star.Onlooker {
			star.Game = Game{Summary: Summary{Place: who.Place}}
			star.Game.Deal, err = t.publicDeal(row)
		}
		if err != nil || row.Contest != 0 {
			return err
		}
		return t.fillStar(&star, row.Deal)
	})
	return star, err
}

func (t *Txn) fillStar(star *Star, deal int64) error {
	turnout, err := t.DB.Turnout(deal, t.Who.Place)
	if err != nil {
		return err
	}
	star.Played, star.Won = turnout.Played, turnout.Won
	if star.Attempts, err = t.DB.Attempts(t.Who.Player, deal); err != nil {
		return err
	}
	if star.Own, err = t.DB.BestResults(t.Who.Player, deal, TopSize); err != nil {
		return err
	}
	if star.Scores, err = t.DB.DealStandings(t.Who.Place, deal, storage.Window{Size: TopSize, Player: t.Who.Player}); err != nil {
		return err
	}
	star.Names, err = t.Names(t.Who.Place, star.Scores.PlayerIDs()...)
	return err
}

// PublicDeal returns the deal of a board that is public in the actor's channel.
func (s *Service) PublicDeal(ctx context.Context, who Actor, id int64) (deal Deal, err error) {
	err = s.Read(ctx, who, func(t *Txn) error {
		row, err := t.DB.Game(id)
		if err == nil {
			deal, err = t.publicDeal(row)
		}
		return Missing(err, ErrNoGame)
	})
	return deal, err
}

func (t *Txn) publicDeal(row storage.Game) (Deal, error) {
	if row.PublicIn == "" || row.PublicIn != t.Who.Channel {
		return Deal{}, ErrNotYours
	}
	stored, err := t.DB.Deal(row.Deal)
	return Describe(stored, Free, 0, row.Winning), err
}
