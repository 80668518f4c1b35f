package play

import (
	"context"
	"errors"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

// server returns the actor's server, with the default settings if it has none.
func (t *txn) server() (server storage.Server, stored bool, err error) {
	server, err = t.Server(t.who.Server)
	if errors.Is(err, storage.ErrNotFound) {
		return storage.Server{ID: t.who.Server, Zone: "UTC", Difficulty: engine.Intermediate}, false, nil
	}
	return server, true, err
}

// useServer makes sure that the actor's server is stored, so that its data can
// be found after a removal. A server in use is not a removed one.
func (t *txn) useServer() (storage.Server, error) {
	server, stored, err := t.server()
	if err != nil || stored && server.RemovedAt.IsZero() {
		return server, err
	}
	server.RemovedAt = time.Time{}
	return server, t.PutServer(server)
}

// today returns the server's open day. Its ID is zero if it has no deal yet.
func (t *txn) today(server storage.Server) (storage.Day, error) {
	times, err := scheduleOf(server)
	if err != nil {
		return storage.Day{}, err
	}
	last, err := t.LastDay(server.ID)
	day := times.today(last, t.now)
	day.Server = server.ID
	return day, err
}

// openDay returns the server's open day, and gives it a deal if it has none.
func (t *txn) openDay(server storage.Server, deals *supply) (storage.Day, error) {
	day, err := t.today(server)
	if err != nil || day.ID != 0 {
		return day, err
	}
	deal, err := deals.spare(t, storage.Pool{Difficulty: server.Difficulty})
	if err != nil {
		return day, err
	}
	day.Deal = deal.ID
	yesterday, err := t.NumberedDay(server.ID, day.Number-1)
	if err != nil {
		return day, err
	}
	if day.Streak, err = t.serverStreak(yesterday); err != nil {
		return day, err
	}
	if yesterday.ID != 0 {
		if err := t.AskEdit(yesterday, t.now.Add(closingEditDelay)); err != nil {
			return day, err
		}
	}
	return day, t.PutDay(&day)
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
	if err != nil {
		return Game{}, err
	}
	return game.withOffers(), nil
}

func (t *txn) gameOf(day storage.Day) (*session, error) {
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
	deal, err := t.Deal(day.Deal)
	if err != nil {
		return nil, err
	}
	g, err := t.addGame(plan{deal: deal, day: day, winning: true})
	// An entry without a game is all that is left of a player who deleted their
	// data after seeing the cards. They play unranked.
	if err != nil || entry.Day != 0 {
		return g, err
	}
	g.entry = storage.Entry{Day: day.ID, Player: t.who.Player, Game: g.row.ID}
	return g, t.PutEntry(g.entry)
}
