// Package daily is the mode in which each place has one secret deal a day, with
// its post, leaderboards, calendars, streaks, champions and reminders.
package daily

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// Kind is the kind of a daily and of its games.
const Kind play.Kind = "daily"

// The jobs of the outbox that this mode asks for.
const (
	PostJob         outbox.Kind = "daily-post"   // of a place
	EditJob         outbox.Kind = "daily-edit"   // of a place, a contest and a channel
	AnnouncementJob outbox.Kind = "announcement" // of a place and an announcement
	RolesJob        outbox.Kind = "roles"        // of a place
	ReminderJob     outbox.Kind = "reminder"     // of a player
)

// The refusals.
const (
	ErrNoChannel          play.Refusal = "no-channel" // no channel is set for the post
	ErrNoEntry            play.Refusal = "no-entry"   // the player is not in that day's standings
	ErrNobodyDeletedThere play.Refusal = "nobody-deleted-there"
)

// Day is one daily.
type Day = contest.Contest

// Service runs every place's daily.
type Service struct {
	games *play.Service
	// opening is held while a day is opened for its post, so that many posts that
	// lack a deal do not fill the solver's queue.
	opening sync.Mutex
}

// New returns the service.
func New(games *play.Service) *Service { return &Service{games: games} }

// Play returns the player's game of today's deal where they are: the one in
// progress, else the ranked one that has ended, else a new one.
func (s *Service) Play(ctx context.Context, who play.Actor) (play.Game, error) {
	game, err := s.games.Enter(ctx, who, func(t *play.Txn, deals *dealer.Supply) (*play.Session, error) {
		day, _, err := Mode{}.Today(t, deals)
		if err != nil {
			return nil, err
		}
		return contest.Enter(t, day, func(e contest.Entry, _ storage.Game) error { return t.DB.PutEntry(e) })
	})
	if !errors.Is(err, storage.ErrNotSaved) {
		return game, err
	}
	// A daily that has been begun can still be looked at.
	begun, lookErr := s.games.Look(ctx, who, func(t *play.Txn) (*play.Session, error) {
		day, err := dayOf(t, calendar.Today)
		if err != nil || day.ID == 0 {
			return nil, cmp.Or[error](err, play.ErrNoGame)
		}
		return contest.GameOf(t, day)
	})
	if lookErr != nil {
		return game, err
	}
	return begun, nil
}

// CloseDays settles every daily whose time is up, whether or not a new one has opened.
func (s *Service) CloseDays(ctx context.Context) error {
	return contest.SettleDue(ctx, s.games, Mode{}, func(t *play.Txn, limit int) ([]Day, error) {
		return t.DB.ContestsToSettle(Kind, t.Now, false, limit)
	})
}
