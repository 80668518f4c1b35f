package storage

import "time"

// NumberedDaily returns a place's daily of that number, or a zero Contest.
func (tx *Tx) NumberedDaily(place string, number int) (Contest, error) {
	return oneOr(tx, Contest{}, contests.selectFrom()+`WHERE place_id = ? AND number = ?`, place, number)
}

// LastDaily returns a place's latest daily, or a zero Contest.
func (tx *Tx) LastDaily(place string) (Contest, error) {
	return oneOr(tx, Contest{}, contests.selectFrom()+`WHERE place_id = ? AND number > 0 ORDER BY number DESC LIMIT 1`, place)
}

// DailiesFrom returns a place's dailies from that number on, in order.
func (tx *Tx) DailiesFrom(place string, number int) ([]Contest, error) {
	return all[Contest](tx, contests.selectFrom()+`WHERE place_id = ? AND number >= ? ORDER BY number`, place, number)
}

// DailyBefore returns a place's latest daily below that number, or a zero Contest.
func (tx *Tx) DailyBefore(place string, number int) (Contest, error) {
	return oneOr(tx, Contest{}, contests.selectFrom()+`WHERE place_id = ? AND number < ? ORDER BY number DESC LIMIT 1`, place, number)
}

// DailyAfter returns a place's earliest daily above that number, or a zero Contest.
func (tx *Tx) DailyAfter(place string, number int) (Contest, error) {
	return oneOr(tx, Contest{}, contests.selectFrom()+`WHERE place_id = ? AND number > ? ORDER BY number LIMIT 1`, place, number)
}

// DailiesClosingAfter returns a place's dailies that close after t, in order.
func (tx *Tx) DailiesClosingAfter(place string, t time.Time) ([]Contest, error) {
	return all[Contest](tx, contests.selectFrom()+`WHERE place_id = ? AND number > 0 AND closes_at > ? ORDER BY number`, place, (*instant)(&t))
}

// PostedDailiesBefore returns a place's latest posted dailies below that number, newest first.
func (tx *Tx) PostedDailiesBefore(place string, number, limit int) ([]Contest, error) {
	return all[Contest](tx, contests.selectFrom()+`WHERE place_id = ? AND number < ?
		AND EXISTS (SELECT 1 FROM posts WHERE contest_id = contests.id) ORDER BY number DESC LIMIT ?`, place, number, limit)
}

// PlayedSince reports whether anyone has played a place's daily of that number, or a later one.
func (tx *Tx) PlayedSince(place string, number int) (bool, error) {
	n, err := tx.db.Count(`SELECT COUNT(*) FROM (SELECT 1 FROM contests JOIN games ON contest_id = contests.id
		WHERE contests.place_id = ? AND number >= ? AND revision > 0 LIMIT 1) AS played`, place, number)
	return n > 0, err
}

// Announcement tells a channel that a player has won a daily first, or taken its lead.
type Announcement struct {
	ID        int64     `json:"-"`
	Contest   int64     `json:"day_id"`
	Player    string    `json:"-"` // empty once they have deleted their data, or been removed
	FirstWin  bool      `json:"first_win"`
	Score     int       `json:"score"`
	Channel   string    `json:"channel_id"`
	Message   string    `json:"message_id"` // empty until it has been sent
	MadeAt    time.Time `json:"-"`
	Withdrawn bool      `json:"-"` // an admin has removed the entry
}

var announcements = newRelation("announcements", `id contest_id player_id first_win score channel_id message_id made_at withdrawn`)

func (a *Announcement) fields() []any {
	return []any{&a.ID, &a.Contest, &a.Player, &a.FirstWin, &a.Score, &a.Channel, &a.Message, (*instant)(&a.MadeAt), &a.Withdrawn}
}

// PutAnnouncement stores an announcement, and gives a new one its id.
func (tx *Tx) PutAnnouncement(a *Announcement) error {
	if err := tx.needs("an announcement", ContestLock(a.Contest)); err != nil {
		return err
	}
	return announcements.save(tx, a.ID, a.fields())
}

// Announcement returns the announcement with that id.
func (tx *Tx) Announcement(id int64) (Announcement, error) {
	return one[Announcement](tx, announcements.selectFrom()+`WHERE id = ?`, id)
}

// Announcements returns those that a daily has had.
func (tx *Tx) Announcements(contest int64) ([]Announcement, error) {
	return all[Announcement](tx, announcements.selectFrom()+`WHERE contest_id = ?`, contest)
}
