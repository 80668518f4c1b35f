package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

// The limits on races, duels included.
const (
	mostRacers  = 1000
	longestRace = 7 * 24 * time.Hour
)

// How long a race is open unless its starter says. An opponent may be away.
const (
	usualRace = 15 * time.Minute
	usualDuel = 24 * time.Hour
)

// raceEditDelay gathers the changes to a race's standings into one edit.
const raceEditDelay = 2 * time.Second

// racePage is the number of rows on a page of a race's standings.
const racePage = 15

// RaceOrder asks for a race. Its zero value is a quick one: a quarter of an hour
// to be fastest to a first run at Beginner.
type RaceOrder struct {
	Difficulty engine.Difficulty
	Length     time.Duration
	WholeGame  bool // the goal is a win, not the first run
	ByScore    bool
	Hints      *int
	Opponent   string // makes it a duel
	Language   string
	Live       bool // the bot can edit a message in this channel unprompted
}

// Race is a race as its message shows it. It holds no card.
type Race struct {
	storage.Race
	Deal
	Terms                    Terms
	Server, Channel, Message string
	Closes                   time.Time
	Closed                   bool
	Standings                DayBoard
	Entrants                 int             // on the standings or not
	Rivalry                  storage.Rivalry // of a duel, for its starter
	Names                    Names
	Now                      time.Time // when it was read

	version int // of its post, for an edit
}

// StartRace opens a race in the actor's channel. The caller must post it, and
// call RacePosted.
func (s *Service) StartRace(ctx context.Context, who Actor, order RaceOrder) (race Race, err error) {
	err = s.writeWithDeal(ctx, who, func(t *txn, deals *supply) error {
		if err := t.once(); err != nil {
			return err
		}
		race, err = t.openRace(order, deals)
		return err
	})
	return race, err
}

func (t *txn) openRace(order RaceOrder, deals *supply) (Race, error) {
	row := storage.Race{
		Starter: t.who.Player, Duel: order.Opponent != "", Opponent: order.Opponent,
		Length: cmp.Or(order.Length, usualRace), Language: order.Language, Live: order.Live,
	}
	if row.Duel {
		row.Length = cmp.Or(order.Length, usualDuel)
	}
	difficulty := cmp.Or(order.Difficulty, engine.Beginner)
	terms := Terms{Scoring: storage.ByCards, Hints: *cmp.Or(order.Hints, new(defaultHints)), FirstRun: !order.WholeGame, ByTime: !order.ByScore}
	if !difficulty.Valid() || row.Length < time.Minute || row.Length > longestRace || terms.Hints < 0 || terms.Hints > MostHints {
		return Race{}, fmt.Errorf("no race can have %d suits and %d hints, and last %v", difficulty, terms.Hints, row.Length)
	}
	if err := t.lockPlace(); err != nil {
		return Race{}, err
	}
	if err := t.mayStartRace(row); err != nil {
		return Race{}, err
	}
	rate := newRaces
	if row.Duel {
		rate = challenges
	}
	if err := t.spend(rate); err != nil {
		return Race{}, err
	}
	deal, err := deals.spare(t, storage.Pool{Difficulty: difficulty})
	if err != nil {
		return Race{}, err
	}
	if _, err := t.useServer(); err != nil {
		return Race{}, err
	}
	if err := errors.Join(t.PutPlayer(t.player), t.refreshName()); err != nil {
		return Race{}, err
	}
	contest := storage.Contest{
		Server: t.who.Server, Deal: deal.ID, OpensAt: t.now, ClosesAt: t.now.Add(row.Length), Channel: t.who.Channel, Terms: terms,
	}
	if err := t.PutDay(&contest); err != nil {
		return Race{}, err
	}
	row.Contest = contest.ID
	if err := t.PutRace(row); err != nil {
		return Race{}, err
	}
	return t.race(contest, 0)
}

// race reads a page, counted from 0, of a race.
func (t *txn) race(contest storage.Contest, page int) (Race, error) {
	row, err := t.Race(contest.ID)
	if err != nil {
		return Race{}, missing(err, ErrNoRace)
	}
	deal, err := t.Deal(contest.Deal)
	if err != nil {
		return Race{}, err
	}
	race := Race{
		Race: row, Deal: describe(deal, contest, true), Terms: contest.Terms, Server: contest.Server, Channel: contest.Channel,
		Message: contest.Message, Closes: contest.ClosesAt, Closed: !isOpen(contest, t.now), Now: t.now,
	}
	if race.Standings, err = t.DayBoard(contest.ID, storage.Window{Page: page, Size: racePage, Player: t.who.Player}); err != nil {
		return Race{}, err
	}
	if race.Entrants, err = t.Entrants(contest.ID); err != nil {
		return Race{}, err
	}
	if row.Starter != "" && row.Opponent != "" {
		if race.Rivalry, err = t.Rivalry(contest.Server, row.Starter, row.Opponent); err != nil {
			return Race{}, err
		}
	}
	race.Names, err = t.names(contest.Server, append(playersOn(race.Standings, entryPlayer), row.Starter, row.Opponent))
	return race, err
}

// visibleRace returns the contest with that id, if it is a race in the actor's
// place or one that they started. A starter can close theirs from anywhere.
func (t *txn) visibleRace(id int64) (storage.Contest, error) {
	contest, err := t.Day(id)
	if err != nil || isRace(contest) && contest.Server == t.who.Server {
		return contest, missing(err, ErrNoRace)
	}
	race, err := t.Race(id)
	if err == nil && (race.Starter == "" || race.Starter != t.who.Player) {
		err = ErrNoRace
	}
	return contest, missing(err, ErrNoRace)
}

// onRace runs fn on a race that the actor can see, settled if its time is up.
func (t *txn) onRace(id int64, fn func(*storage.Contest, *storage.Race) error) (Race, error) {
	contest, err := t.visibleRace(id)
	if err != nil {
		return Race{}, err
	}
	if err := t.Lock(storage.PlaceLock(contest.Server)); err != nil {
		return Race{}, err
	}
	if contest, err = t.Day(id); err == nil && !isOpen(contest, t.now) {
		err = t.settle(&contest, "")
	}
	if err != nil {
		return Race{}, err
	}
	row, err := t.Race(id)
	if err != nil {
		return Race{}, err
	}
	if err := fn(&contest, &row); err != nil {
		return Race{}, err
	}
	return t.race(contest, 0)
}

// Race returns a page, counted from 0, of one of the races where the player is.
func (s *Service) Race(ctx context.Context, who Actor, id int64, page int) (race Race, err error) {
	var unsettled bool
	look := func(t *txn) error {
		contest, err := t.visibleRace(id)
		if err != nil {
			return err
		}
		race, err = t.race(contest, page)
		unsettled = race.Closed && !contest.Settled
		return err
	}
	if err := s.read(ctx, who, look); err != nil || !unsettled {
		return race, err
	}
	if err := s.SettleRaces(ctx); err != nil {
		return race, err
	}
	err = s.read(ctx, who, look)
	return race, err
}

// JoinRace returns the player's game in a race: the one in progress, else the
// ranked one that has ended, else a new one, whose clock starts now.
func (s *Service) JoinRace(ctx context.Context, who Actor, id int64) (Game, error) {
	var game Game
	err := s.write(ctx, who, func(t *txn) error {
		if _, err := t.useServer(); err != nil {
			return err
		}
		if err := t.Lock(storage.PlaceLock(who.Server).Shared(), storage.ContestLock(id)); err != nil {
			return err
		}
		contest, err := t.visibleRace(id)
		if err != nil {
			return err
		}
		if contest.Server != who.Server {
			return ErrNoRace
		}
		entry, err := t.Entry(id, who.Player)
		if err != nil {
			return err
		}
		if entry.Game == 0 {
			if err := t.mayJoin(contest); err != nil {
				return err
			}
		}
		g, err := t.gameOf(contest)
		if err == nil && entry.Day == 0 {
			err = g.enterRace()
		}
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

func (t *txn) mayJoin(contest storage.Contest) error {
	race, err := t.Race(contest.ID)
	if err != nil {
		return err
	}
	entrants, err := t.Entrants(contest.ID)
	switch {
	case err != nil:
		return err
	case !isOpen(contest, t.now):
		return ErrRaceClosed
	case race.Duel && !t.duelsIn(race):
		return ErrNotInDuel
	case entrants >= mostRacers:
		return ErrRaceFull
	}
	return nil
}

func (t *txn) duelsIn(race storage.Race) bool {
	return t.who.Player == race.Starter || t.who.Player == race.Opponent
}

// enterRace lists a player who has just joined, before their first move.
func (g *session) enterRace() error {
	e := g.entry
	e.Listed, e.Score = true, g.row.Score
	if err := g.changeEntry(e); err != nil {
		return err
	}
	return g.AddToRaceStats(storage.RaceStats{Player: e.Player, Entered: 1})
}

// Rematch opens a race like one that has closed. If that has been done already,
// and the new race is still open, it returns that one, with fresh unset.
func (s *Service) Rematch(ctx context.Context, who Actor, id int64, live bool) (rematch Race, fresh bool, err error) {
	err = s.writeWithDeal(ctx, who, func(t *txn, deals *supply) error {
		fresh = false
		_, err := t.onRace(id, func(contest *storage.Contest, old *storage.Race) error {
			next, err := t.Day(old.Rematch)
			switch {
			case missing(err, nil) != nil:
				return err
			case !contest.Settled:
				return ErrRaceOpen
			case old.Duel && !t.duelsIn(*old):
				return ErrNotInDuel
			case contest.Server != who.Server:
				return ErrNoRace
			case isOpen(next, t.now):
				rematch, err = t.race(next, 0)
				return err
			}
			order, err := t.orderLike(*contest, *old)
			if err != nil {
				return err
			}
			order.Live = live
			if rematch, err = t.openRace(order, deals); err != nil {
				return err
			}
			old.Rematch, fresh = rematch.Contest, true
			return t.PutRace(*old)
		})
		return err
	})
	return rematch, fresh && err == nil, err
}

func (t *txn) orderLike(contest storage.Contest, race storage.Race) (RaceOrder, error) {
	deal, err := t.Deal(contest.Deal)
	order := RaceOrder{
		Difficulty: deal.Difficulty, Length: race.Length, Language: race.Language,
		WholeGame: !contest.Terms.FirstRun, ByScore: !contest.Terms.ByTime, Hints: &contest.Terms.Hints, Opponent: race.Opponent,
	}
	if race.Opponent == t.who.Player {
		order.Opponent = race.Starter
	}
	if err == nil && race.Duel && order.Opponent == "" {
		err = ErrOpponentDeleted
	}
	return order, err
}
