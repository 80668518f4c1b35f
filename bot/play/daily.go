package play

import (
	"cmp"
	"context"
	"errors"

	"spiderbot/storage"
)

// defaultHints is a contest's hint allowance, unless it is given another.
const defaultHints = 3

// MostHints is the largest allowance that can be set.
const MostHints = 999

// termsOf returns the rules for a server's next daily.
func termsOf(server storage.Server) Terms {
	terms := Terms{Scoring: storage.ByCards, Hints: defaultHints}
	if server.Hints.Valid {
		terms.Hints = server.Hints.V
	}
	return terms
}

// today returns the server's open day. Its ID is zero if it has no deal yet.
func (t *txn) today(server storage.Server) (storage.Day, error) {
	times, err := scheduleOf(server)
	if err != nil {
		return storage.Day{}, err
	}
	last, err := t.LastDay(server.ID)
	day := times.today(last, t.now)
	if day.ID == 0 {
		day.Server, day.Terms = server.ID, termsOf(server)
	}
	return day, err
}

// needsCards reports whether a day is yet to be dealt. After a restore, so is one
// that nobody is known to have entered: with new cards, it can rank again.
func (t *txn) needsCards(day storage.Day) (bool, error) {
	if !day.Restored {
		return day.ID == 0, nil
	}
	entrants, err := t.Entrants(day.ID)
	return entrants == 0, err
}

// openDay returns the server's open day, and gives it a deal if it needs one.
func (t *txn) openDay(server storage.Server, deals *supply) (storage.Day, error) {
	day, err := t.today(server)
	if err != nil {
		return day, err
	}
	if needed, err := t.needsCards(day); err != nil || !needed {
		return day, err
	}
	if !t.Holds(storage.PlaceLock(server.ID)) {
		if err := t.lockPlace(); err != nil {
			return day, err
		}
		if server, _, err = t.server(); err != nil {
			return day, err
		}
		return t.openDay(server, deals) // Another player may have opened it meanwhile.
	}
	deal, err := deals.spare(t, storage.Pool{Difficulty: server.Difficulty})
	if err != nil {
		return day, err
	}
	if day.Restored {
		seen := day.Deal
		day.Deal, day.Restored, day.EditAt = deal.ID, false, t.now
		return day, errors.Join(t.PutDay(&day), t.DeleteDeal(seen))
	}
	day.Deal = deal.ID
	yesterday, err := t.NumberedDay(server.ID, day.Number-1)
	if err != nil {
		return day, err
	}
	if day.Streak, err = t.serverStreak(yesterday); err != nil {
		return day, err
	}
	err = t.PutDay(&day)
	return day, err
}

// Daily returns the player's game of today's deal where they are: the one in
// progress, else the ranked one that has ended, else a new one.
func (s *Service) Daily(ctx context.Context, who Actor) (Game, error) {
	var game Game
	err := s.writeWithDeal(ctx, who, func(t *txn, deals *supply) error {
		server, err := t.useServer()
		if err != nil {
			return err
		}
		day, err := t.openDay(server, deals)
		if err != nil {
			return err
		}
		g, err := t.gameOf(day)
		if err != nil {
			return err
		}
		game = g.snapshot()
		return g.moveToFront()
	})
	if errors.Is(err, ErrNotSaved) {
		// A daily that has been begun can still be looked at.
		if begun, _, peekErr := s.peek(ctx, who, (*txn).begunDaily); peekErr == nil {
			game, err = begun, nil
		}
	}
	if err != nil {
		return Game{}, err
	}
	return game.withOffers(), nil
}

// begunDaily returns the game that Daily would, if that needs nothing new.
func (t *txn) begunDaily() (*session, error) {
	server, _, err := t.server()
	if err != nil {
		return nil, err
	}
	day, err := t.today(server)
	if err != nil || day.ID == 0 {
		return nil, cmp.Or(err, ErrNoGame)
	}
	if row, err := t.OpenGame(t.who.Player, day.ID); err == nil {
		return t.load(row)
	}
	entry, err := t.Entry(day.ID, t.who.Player)
	if err != nil {
		return nil, err
	}
	return t.session(entry.Game)
}

// gameOf returns the player's game in a contest, and starts their ranked attempt
// if they have had none.
func (t *txn) gameOf(day storage.Contest) (*session, error) {
	if row, err := t.OpenGame(t.who.Player, day.ID); err == nil {
		return t.load(row)
	} else if !errors.Is(err, storage.ErrNotFound) {
		return nil, err
	}
	entry, err := t.Entry(day.ID, t.who.Player)
	if err != nil {
		return nil, err
	}
	if entry.Game != 0 {
		return t.session(entry.Game)
	}
	// An entry without a game is all that is left of a player who deleted their
	// data after seeing the cards. They play unranked, and may start again and again.
	unranked := entry.Day != 0
	if unranked {
		if err := t.spend(newGames); err != nil {
			return nil, err
		}
	}
	deal, err := t.Deal(day.Deal)
	if err != nil {
		return nil, err
	}
	g, err := t.addGame(setup{deal: deal, day: day, winning: true})
	if err != nil || unranked {
		return g, err
	}
	g.entry = storage.Entry{Day: day.ID, Player: t.who.Player, Game: g.row.ID}
	return g, t.PutEntry(g.entry)
}
