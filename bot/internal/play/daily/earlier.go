package daily

import (
	"context"
	"errors"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// ErrNoSuchDay refuses a number that no daily of the place has had.
const ErrNoSuchDay play.Refusal = "no-such-day"

// errToday says that the number which was asked for is the open day's.
var errToday = errors.New("that daily is open")

// PlayDay returns the player's game of the daily with that number where they are. For
// today it is [Service.Play]. For an earlier day it is the game in progress, or else a new
// one, which makes no entry and keeps no streak.
func (s *Service) PlayDay(ctx context.Context, who play.Actor, number int) (play.Game, error) {
	game, err := s.games.Enter(ctx, who, func(t *play.Txn, deals *dealer.Supply) (*play.Session, error) {
		day, err := earlierDay(t, number, deals)
		if err != nil {
			return nil, err
		}
		if row, err := t.DB.OpenGame(who.Player, day.ID); err == nil {
			return t.Load(row)
		} else if !errors.Is(err, storage.ErrNotFound) {
			return nil, err
		}
		if err := errors.Join(t.Spend(play.NewGames), contest.CloseForGood(t, Mode{}, day)); err != nil {
			return nil, err
		}
		deal, err := t.DB.Deal(day.Deal)
		if err != nil {
			return nil, err
		}
		return t.Begin(play.Setup{Kind: Kind, Deal: deal, Contest: day, Winning: true})
	})
	if errors.Is(err, errToday) {
		return s.Play(ctx, who)
	}
	return game, err
}

// earlierDay returns a closed day of the actor's place. One that nobody opened is dealt now.
func earlierDay(t *play.Txn, number int, deals *dealer.Supply) (Day, error) {
	place, err := t.UsePlace()
	if err != nil {
		return Day{}, err
	}
	open, err := today(t, place)
	switch {
	case err != nil:
		return Day{}, err
	case number == open.Number:
		return Day{}, errToday
	case number < 1 || number > open.Number:
		return Day{}, ErrNoSuchDay
	}
	if day, err := t.DB.NumberedDaily(place.ID, number); err != nil || day.ID != 0 {
		return day, err
	}
	if !t.DB.Holds(storage.PlaceLock(place.ID)) {
		if err := t.LockPlace(); err != nil {
			return Day{}, err
		}
		return earlierDay(t, number, deals) // Another player may have dealt it meanwhile.
	}
	return dealUnopened(t, place, open, number, deals)
}

// dealUnopened stores a day that nobody opened, closed from the start.
func dealUnopened(t *play.Txn, place storage.Place, open Day, number int, deals *dealer.Supply) (Day, error) {
	times, err := scheduleOf(place)
	if err != nil {
		return Day{}, err
	}
	before, err := t.DB.DailyBefore(place.ID, number)
	if err != nil {
		return Day{}, err
	}
	after, err := storedAfter(t, open, number)
	if err != nil {
		return Day{}, err
	}
	date := after.Date - (after.Number - number)
	if before.ID == 0 || date <= before.Date {
		return Day{}, ErrNoSuchDay
	}
	if err := t.Spend(play.Searches); err != nil { // The solver must replace the deal.
		return Day{}, err
	}
	deal, err := deals.Secret(t.DB, place.Difficulty, gradeOn(place, date))
	if err != nil {
		return Day{}, err
	}
	day := Day{
		Kind: Kind, Place: place.ID, Deal: deal.ID, Number: number, Date: date, Terms: termsOf(place), Settled: true,
		OpensAt: times.On(date), ClosesAt: times.On(date + 1),
	}
	if day.ClosesAt.After(after.OpensAt) { // The posting time has changed since.
		day.OpensAt, day.ClosesAt = after.OpensAt.AddDate(0, 0, -1), after.OpensAt
	}
	err = t.DB.PutContest(&day)
	return day, err
}

// storedAfter returns the first stored day after a number, or else the open day. The days
// before it that nobody opened count back from it, one to a date.
func storedAfter(t *play.Txn, open Day, number int) (Day, error) {
	after, err := t.DB.DailyAfter(open.Place, number)
	if after.ID == 0 {
		return open, err
	}
	return after, err
}
