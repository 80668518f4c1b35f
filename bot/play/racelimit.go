package play

import (
	"context"
	"slices"
	"time"

	"spiderbot/storage"
)

// How many races, duels included, may be open at once. One that nobody can reach
// does not count.
const (
	mostRacesByPlayer  = 3
	mostRacesInChannel = 5
	// postingTime is how long a new race counts before its message is known.
	postingTime = time.Minute
)

// NoRoomError refuses a new race because of others that are open.
type NoRoomError struct {
	Limit error  // ErrChallenged, ErrOwnRacesOpen or ErrChannelRacesOpen
	Races []Race // those that are in the way
}

func (e *NoRoomError) Error() string { return e.Limit.Error() }
func (e *NoRoomError) Unwrap() error { return e.Limit }

func (t *txn) mayStartRace(race storage.Race) error {
	if t.who.Server == "" {
		return ErrAlone
	}
	own, err := t.OpenRacesBy(race.Starter, t.now, t.now.Add(-postingTime))
	if err != nil {
		return err
	}
	here, err := t.OpenRacesIn(t.who.Server, t.who.Channel, t.now, t.now.Add(-postingTime))
	if err != nil {
		return err
	}
	opponent, err := t.Player(race.Opponent)
	sameDuel := slices.IndexFunc(own, func(r storage.Race) bool { return race.Duel && r.Opponent == race.Opponent })
	switch {
	case err != nil:
		return err
	case race.Opponent == race.Starter:
		return ErrOwnOpponent
	case opponent.Settings.NoChallenges:
		return ErrNoChallenges
	case sameDuel >= 0:
		return t.noRoom(ErrChallenged, own[sameDuel:][:1])
	case len(own) >= mostRacesByPlayer:
		return t.noRoom(ErrOwnRacesOpen, own[:mostRacesByPlayer])
	case len(here) >= mostRacesInChannel:
		return t.noRoom(ErrChannelRacesOpen, here[:mostRacesInChannel])
	}
	return nil
}

func (t *txn) noRoom(limit error, inTheWay []storage.Race) error {
	refusal := &NoRoomError{Limit: limit}
	for _, row := range inTheWay {
		contest, err := t.Day(row.Contest)
		if err != nil {
			return err
		}
		race, err := t.race(contest, 0)
		if err != nil {
			return err
		}
		refusal.Races = append(refusal.Races, race)
	}
	return refusal
}

// FreeDeletedRaces asks isGone about each race's message, and records those that
// are, so that they hold no place. It reports whether it found any. Asking costs
// requests, so past the player's allowance it asks nothing.
func (s *Service) FreeDeletedRaces(ctx context.Context, who Actor, races []Race, isGone func(Race) bool) (freed bool, err error) {
	if s.limits.spend(who.Player, raceChecks, s.now()) != nil {
		return false, nil //nolint:nilerr // The refusal that led here stands.
	}
	for _, race := range races {
		if race.Message == "" || !isGone(race) {
			continue
		}
		if err := s.PostGone(ctx, Post{Day: race.Contest, Channel: race.Channel, Message: race.Message}); err != nil {
			return freed, err
		}
		freed = true
	}
	return freed, nil
}
