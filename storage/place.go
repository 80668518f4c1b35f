package storage

import (
	"database/sql"
	"time"

	"spiderbot/engine"
)

// Place is where people play together: a server or a group chat. The one with the
// empty id stands for all direct messages to the bot.
type Place struct {
	ID        string
	Member    bool      // the bot is known to be in it
	RemovedAt time.Time // when the bot was removed from it, unless it has come back
	UsedAt    time.Time // to within a day
	// PlayChannel is the one channel in which public games may start, or empty for any.
	PlayChannel string

	// The rest are its daily's settings, and how the bot has fared with them.
	Posting       bool
	Channel       string
	PrivateThread bool // Channel is one
	Role          string
	Minute        int    // the posting time, in minutes after midnight
	Zone          string // an IANA name
	Difficulty    engine.Difficulty
	Grade         engine.Grade  // Ungraded for one that rises through the week
	Hints         sql.Null[int] // the hint allowance, if the admin has set one
	Announce      bool
	Language      string // of its posts; empty for English
	Champion      string // the role for the week's winners
	Problem       string // the code of the last failure of a post
	ProblemAt     time.Time
	RoleProblem   string // the code of why the role could not be given or taken
}

var places = newRelation("places", `id member removed_at used_at posting channel_id private_thread role_id minute zone difficulty
	hints announce language champion_role_id problem problem_at role_problem play_channel_id grade`)

func (p *Place) fields() []any {
	return []any{&p.ID, &p.Member, (*instant)(&p.RemovedAt), (*instant)(&p.UsedAt), &p.Posting, &p.Channel, &p.PrivateThread, &p.Role,
		&p.Minute, &p.Zone, &p.Difficulty, &p.Hints, &p.Announce, &p.Language, &p.Champion, &p.Problem, (*instant)(&p.ProblemAt), &p.RoleProblem,
		&p.PlayChannel, &p.Grade}
}

// BotLeft reports whether the bot was removed, and has not been seen there since.
func (p Place) BotLeft() bool { return !p.RemovedAt.IsZero() }

// Place returns the place with that id.
func (tx *Tx) Place(id string) (Place, error) {
	return one[Place](tx, places.selectFrom()+`WHERE id = ?`, id)
}

// PutPlace stores a place.
func (tx *Tx) PutPlace(p Place) error {
	if err := tx.needs("a place", PlaceLock(p.ID)); err != nil {
		return err
	}
	return places.put(tx, 1, p.fields())
}

// PostingPlaces returns the number of places that post dailies of that difficulty and, on some days, of that grade.
func (tx *Tx) PostingPlaces(d engine.Difficulty, g engine.Grade) (int, error) {
	return tx.db.Count(`SELECT COUNT(*) FROM places WHERE posting = 1 AND removed_at = 0 AND difficulty = ? AND (grade = 0 OR grade = ?)`, d, g)
}

// ExpiredPlaces returns the places that removed the bot by one time and have not
// been used since, and those without the bot that were last used by another.
func (tx *Tx) ExpiredPlaces(removed, used time.Time) ([]string, error) {
	return tx.db.Words(`SELECT id FROM places WHERE member = 0 AND (removed_at > 0 AND removed_at <= ? AND used_at <= removed_at
		OR id <> '' AND used_at > 0 AND used_at <= ? AND (posting = 0 OR removed_at > 0))`, (*instant)(&removed), (*instant)(&used))
}

// MemberPlaces returns the places that the bot is known to be in.
func (tx *Tx) MemberPlaces() ([]string, error) {
	return tx.db.Words(`SELECT id FROM places WHERE member = 1 ORDER BY id`)
}
