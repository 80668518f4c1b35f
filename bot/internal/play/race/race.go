// Package race is the mode in which a player opens a contest for their channel, or
// for one opponent, which makes it a duel. A server can have the bot open one each week.
package race

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// Kind is the kind of a race and of its games.
const Kind play.Kind = "race"

// The jobs of the outbox that bring a race's message up to date.
const (
	EditJob outbox.Kind = "race-edit"
	// RefreshJob is for a message that the bot cannot edit unprompted. It waits for
	// a process that has lately answered a press on it.
	RefreshJob outbox.Kind = "race-refresh"
)

// The refusals.
const (
	ErrNoRace           play.Refusal = "no-race"
	ErrOpen             play.Refusal = "race-open"
	ErrClosed           play.Refusal = "race-closed"
	ErrFull             play.Refusal = "race-full"
	ErrNotInDuel        play.Refusal = "not-in-duel"
	ErrNotStarter       play.Refusal = "not-starter"
	ErrCannotDecline    play.Refusal = "cannot-decline"
	ErrOwnOpponent      play.Refusal = "own-opponent"
	ErrNoChallenges     play.Refusal = "no-challenges" // the opponent has turned them off
	ErrOpponentDeleted  play.Refusal = "opponent-deleted"
	ErrChallenged       play.Refusal = "challenged" // that duel is open already
	ErrOwnRacesOpen     play.Refusal = "own-races-open"
	ErrChannelRacesOpen play.Refusal = "channel-races-open"
)

const mostRacers = 1000

// Service runs everyone's races.
type Service struct {
	games *play.Service
	// opening is held while a weekly race is opened, so that many which lack a deal
	// do not fill the solver's queue.
	opening sync.Mutex
}

// New returns the service.
func New(games *play.Service) *Service { return &Service{games: games} }

// Race is a race as its message shows it. It holds no card.
type Race struct {
	Record    storage.Race
	Contest   contest.Contest
	Post      storage.Post
	Deal      play.Deal
	Closed    bool
	Standings contest.Standings
	Entrants  int // in the standings or not
	Lead      Lead
	Rivalry   storage.Rivalry // of a duel, for its starter
	Names     play.Names
}

// MayClose reports whether the actor may close a race early.
func (r Race) MayClose(who play.Actor) bool {
	return who.Moderator && who.Place == r.Contest.Place || who.Player == r.Record.Starter
}

// Awaited reports whether a duel is still waiting for its opponent.
func (r Race) Awaited() bool {
	return r.Record.Opponent != "" && !r.Closed && !slices.Contains(r.Standings.PlayerIDs(), r.Record.Opponent)
}

// isOpen is false for a race that a restore has cut short, too.
func isOpen(c contest.Contest, now time.Time) bool { return contest.IsOpen(c, now) && !c.Restored }

// read reads a page, counted from 0, of a race.
func read(t *play.Txn, id int64, page int) (r Race, err error) {
	if r.Record, err = t.DB.Race(id); err != nil {
		return r, play.Missing(err, ErrNoRace)
	}
	if r.Contest, err = t.DB.Contest(id); err != nil {
		return r, err
	}
	var errs [6]error
	deal, err := t.DB.Deal(r.Contest.Deal)
	r.Deal, r.Closed = play.Describe(deal, Kind, 0, true), !isOpen(r.Contest, t.Now)
	r.Post, errs[0] = postOf(t, id)
	r.Standings, errs[1] = t.DB.ContestStandings(id, storage.Window{Page: page, Size: play.PageSize, Player: t.Who.Player})
	r.Entrants, errs[2] = t.DB.Entrants(id)
	if r.Record.Starter != "" && r.Record.Opponent != "" {
		r.Rivalry, errs[3] = t.DB.Rivalry(r.Contest.Place, r.Record.Starter, r.Record.Opponent)
	}
	r.Lead, errs[5] = leadOf(t, r.Contest)
	r.Names, errs[4] = t.Names(r.Contest.Place, append(r.Standings.PlayerIDs(), r.Record.Starter, r.Record.Opponent, r.Lead.Player)...)
	return r, cmp.Or(err, cmp.Or(errs[:]...))
}

// find returns a race that is in the actor's place, or that they started. A starter
// can close theirs from anywhere.
func find(t *play.Txn, id int64) (c contest.Contest, record storage.Race, err error) {
	if record, err = t.DB.Race(id); err == nil {
		c, err = t.DB.Contest(id)
	}
	if err == nil && c.Place != t.Who.Place && (record.Starter == "" || record.Starter != t.Who.Player) {
		err = ErrNoRace
	}
	return c, record, play.Missing(err, ErrNoRace)
}

// findLocked is find with the lock of the race's place. It settles a race that is over.
func findLocked(t *play.Txn, id int64) (c contest.Contest, record storage.Race, err error) {
	if c, _, err = find(t, id); err != nil {
		return c, record, err
	}
	if c, err = contest.Locked(t, c); err == nil && !isOpen(c, t.Now) {
		err = contest.Settle(t, Mode{}, &c)
	}
	if err == nil {
		record, err = t.DB.Race(id)
	}
	return c, record, err
}

// Race returns a page, counted from 0, of one of the races where the player is.
func (s *Service) Race(ctx context.Context, who play.Actor, id int64, page int) (r Race, err error) {
	look := func(t *play.Txn) (err error) {
		if _, _, err = find(t, id); err == nil {
			r, err = read(t, id, page)
		}
		return err
	}
	if err := s.games.Read(ctx, who, look); err != nil || !r.Closed || r.Contest.Settled {
		return r, err
	}
	if err := s.SettleDue(ctx); err != nil {
		return r, err
	}
	err = s.games.Read(ctx, who, look)
	return r, err
}

// OfGames returns the races of those of the player's games that are in one, by their contests' ids.
func (s *Service) OfGames(ctx context.Context, who play.Actor, games []play.Summary) (map[int64]Race, error) {
	races := map[int64]Race{}
	return races, s.games.Read(ctx, who, func(t *play.Txn) (err error) {
		for _, g := range games {
			if g.Kind == Kind && err == nil {
				races[g.Contest], err = read(t, g.Contest, 0)
			}
		}
		return err
	})
}

// Join returns the player's game in a race: the one in progress, else the ranked
// one that has ended, else a new one, whose clock starts now.
func (s *Service) Join(ctx context.Context, who play.Actor, id int64) (play.Game, error) {
	return s.games.Enter(ctx, who, func(t *play.Txn, _ *dealer.Supply) (*play.Session, error) {
		if _, err := t.UsePlace(); err != nil {
			return nil, err
		}
		if err := t.DB.Lock(storage.PlaceLock(who.Place).Shared(), storage.ContestLock(id)); err != nil {
			return nil, err
		}
		c, record, err := find(t, id)
		if err != nil || c.Place != who.Place {
			return nil, cmp.Or[error](err, ErrNoRace)
		}
		if err := mayJoin(t, c, record); err != nil {
			return nil, err
		}
		// A racer is listed before their first move.
		return contest.Enter(t, c, func(e contest.Entry, game storage.Game) error {
			e.Listed, e.Score = true, game.Score
			return errors.Join(contest.Replace(t, Mode{}, &c, contest.Entry{}, e), t.DB.AddToRaceStats(storage.RaceStats{Player: e.Player, Entered: 1}))
		})
	})
}

func mayJoin(t *play.Txn, c contest.Contest, record storage.Race) error {
	if entry, err := t.DB.Entry(c.ID, t.Who.Player); err != nil || entry.Game != 0 {
		return err
	}
	switch entrants, err := t.DB.Entrants(c.ID); {
	case err != nil:
		return err
	case !isOpen(c, t.Now):
		return ErrClosed
	case record.Duel && !duels(record, t.Who.Player):
		return ErrNotInDuel
	case entrants >= mostRacers:
		return ErrFull
	}
	return nil
}

func duels(record storage.Race, player string) bool {
	return player != "" && (player == record.Starter || player == record.Opponent)
}
