package daily

import (
	"context"
	"errors"
	"slices"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/storage"
)

// mostChampions is how many who tie for a week get the role.
const mostChampions = 25

// Champion is a player with a place's champion role.
type Champion = storage.Champion

// Crowning is what it takes to leave a place's champion role with last week's
// winners alone. Every step is safe to repeat.
type Crowning struct {
	Place      string
	Give, Take []Champion
	Language   string // the place's
}

func rolesKey(place string) outbox.Key { return outbox.Key{Kind: RolesJob, Place: place} }

// DueCrowning compares who holds a place's role with who should, and asks for the next look.
func (s *Service) DueCrowning(ctx context.Context, id string) (c Crowning, err error) {
	err = s.games.Write(ctx, play.Actor{}, func(t *play.Txn) error {
		place, err := t.Place(id)
		switch c = (Crowning{Place: id, Language: place.Language}); {
		case err != nil:
			return err
		case place.BotLeft():
			return t.DB.AskJob(rolesKey(id), t.Now.Add(whileAway))
		}
		if c.Give, err = champions(t, place); err != nil {
			return err
		}
		holders, err := t.DB.Champions(id)
		for _, holder := range holders {
			i := slices.IndexFunc(c.Give, func(w Champion) bool { return w.Player == holder.Player && w.Role == holder.Role })
			switch {
			case i < 0:
				c.Take = append(c.Take, holder)
			case holder.Given:
				c.Give = slices.Delete(c.Give, i, i+1)
			}
		}
		// Who is about to get the role is stored first, so that after a crash it can be taken back.
		for i := 0; i < len(c.Give) && err == nil; i++ {
			err = t.DB.PutChampion(c.Give[i])
		}
		return err
	}, storage.PlaceLock(id))
	return c, err
}

// champions returns who should hold a place's role today, and asks for a look tomorrow.
func champions(t *play.Txn, place storage.Place) (winners []Champion, err error) {
	if place.Champion == "" {
		return nil, nil
	}
	day, err := today(t, place)
	if err != nil {
		return nil, err
	}
	top, err := t.DB.TopTotals(place.ID, calendar.LastWeek.Key(day.Date), mostChampions)
	for _, total := range top {
		if total.Points == top[0].Points && !storage.IsDeleted(total.Player) {
			winners = append(winners, Champion{Place: place.ID, Player: total.Player, Role: place.Champion})
		}
	}
	return winners, errors.Join(err, t.DB.AskJob(rolesKey(place.ID), day.ClosesAt))
}

// Crowned records the steps of a crowning that were done, and what stopped the rest, if anything.
func (s *Service) Crowned(ctx context.Context, done Crowning, why outbox.Problem) error {
	return s.games.Write(ctx, play.Actor{}, func(t *play.Txn) error {
		place, err := t.DB.Place(done.Place)
		if err != nil {
			return play.Missing(err, nil)
		}
		for _, champion := range done.Give {
			champion.Given = true
			err = errors.Join(err, t.DB.PutChampion(champion))
		}
		for _, champion := range done.Take {
			err = errors.Join(err, t.DB.DeleteChampion(champion))
		}
		if why.Lasting() { // A deleted player's id is not kept for a role that cannot be taken back.
			err = errors.Join(err, t.DB.DeleteForgottenChampions(place.ID))
		}
		place.RoleProblem = string(why)
		return errors.Join(err, t.DB.PutPlace(place))
	}, storage.PlaceLock(done.Place))
}
