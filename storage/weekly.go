package storage

import (
	"time"

	"spiderbot/engine"
)

// WeeklyRace is the settings of a server's weekly race, and how the bot has fared with them.
type WeeklyRace struct {
	Place      string
	Running    bool
	Channel    string // empty until it has been set up
	Role       string
	Weekday    time.Weekday
	Minute     int // after midnight, in the place's zone
	Difficulty engine.Difficulty
	Length     time.Duration
	FirstRun   bool
	ByTime     bool
	Hints      int

	// LastAt is the time for which the latest race was opened. A change of the
	// schedule moves it on, so that no race comes for a time before the change.
	LastAt    time.Time
	Latest    int64  // that race's contest
	Problem   string // the code of the last failure of a message
	ProblemAt time.Time
}

var weeklyRaces = newRelation("weekly_races", `place_id running channel_id role_id weekday minute difficulty length first_run by_time hints
	last_at latest_id problem problem_at`)

func (w *WeeklyRace) fields() []any {
	return []any{&w.Place, &w.Running, &w.Channel, &w.Role, &w.Weekday, &w.Minute, &w.Difficulty, (*span)(&w.Length), &w.FirstRun, &w.ByTime, &w.Hints,
		(*instant)(&w.LastAt), &w.Latest, &w.Problem, (*instant)(&w.ProblemAt)}
}

// WeeklyRace returns a place's weekly race, or a zero WeeklyRace.
func (tx *Tx) WeeklyRace(place string) (WeeklyRace, error) {
	return oneOr(tx, WeeklyRace{}, weeklyRaces.selectFrom()+`WHERE place_id = ?`, place)
}

// PutWeeklyRace stores a place's weekly race.
func (tx *Tx) PutWeeklyRace(w WeeklyRace) error {
	if err := tx.needs("a weekly race", PlaceLock(w.Place)); err != nil {
		return err
	}
	return weeklyRaces.put(tx, 1, w.fields())
}
