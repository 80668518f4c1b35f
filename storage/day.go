package storage

import "time"

// Contest is a secret deal in one place, with a closing time and one ranked
// attempt for each player: a daily, or a race.
type Contest = Day

// Scoring is a version of the rules by which a contest ranks its entries.
type Scoring int

// The versions. Their values are stored.
const (
	// byRuns is for days of format 1: hints have no limit, and those who do
	// not win rank by finished runs alone.
	byRuns Scoring = iota
	// ByCards limits hints, and ranks by runs and then by cards turned up.
	ByCards
)

// Terms are the rules of one contest.
type Terms struct {
	Scoring  Scoring
	Hints    int  // the allowance of a ranked attempt
	FirstRun bool // the goal is one finished run, not the whole game
	ByTime   bool // those who reach the goal rank by the wall clock, not by score
}

// CountsCards reports whether hints are limited and cards turned up count.
func (t Terms) CountsCards() bool { return t.Scoring != byRuns }

// Day is one daily deal of one server, with its latest post. A race is stored
// in the same way: see [Contest].
type Day struct {
	ID       int64
	Server   string
	Number   int // zero for a race
	Deal     int64
	Date     int // the local date on which it opened, in days since 1970
	OpensAt  time.Time
	ClosesAt time.Time
	Streak   int       // days in a row, up to the one before, on which someone won
	Channel  string    // where it was posted, if it was
	Message  string    // the post, unless it is gone
	EditAt   time.Time // when to mark its posts as out of date; zero if nothing has changed
	Terms    Terms
	Settled  bool // it has closed for good, whatever a clock says, and a race's wins are counted
	// Restored is set if the contest was open in a backup that has been restored.
	// What was played or shown after that backup is lost, so nothing more can rank.
	Restored bool
}

var days = newTable("days", `id server_id number deal_id date opens_at closes_at streak channel_id message_id edit_at
	scoring hints first_run by_time settled restored`)

func (d *Day) fields() []any {
	return []any{&d.ID, &d.Server, (*optionalInt)(&d.Number), &d.Deal, &d.Date, (*instant)(&d.OpensAt), (*instant)(&d.ClosesAt),
		&d.Streak, &d.Channel, &d.Message, (*instant)(&d.EditAt),
		&d.Terms.Scoring, &d.Terms.Hints, &d.Terms.FirstRun, &d.Terms.ByTime, &d.Settled, &d.Restored}
}

// PutDay stores a day, and gives a new one its id.
func (tx *Tx) PutDay(d *Day) error {
	if err := tx.needs("a contest", PlaceLock(d.Server), ContestLock(d.ID)); err != nil {
		return err
	}
	if d.ID == 0 {
		return days.add(tx, d.fields())
	}
	return days.put(tx, 1, d.fields())
}

// Day returns the day with that id.
func (tx *Tx) Day(id int64) (Day, error) { return one[Day](tx, days.selectFrom()+`WHERE id = ?`, id) }

// DayOfDeal returns the day that has a deal, or a zero Day.
func (tx *Tx) DayOfDeal(deal int64) (Day, error) {
	return oneOr(tx, Day{}, days.selectFrom()+`WHERE deal_id = ?`, deal)
}

// NumberedDay returns a server's day of that number, or a zero Day.
func (tx *Tx) NumberedDay(server string, number int) (Day, error) {
	return oneOr(tx, Day{}, days.selectFrom()+`WHERE server_id = ? AND number = ?`, server, number)
}

// LastDay returns a server's latest day, or a zero Day.
func (tx *Tx) LastDay(server string) (Day, error) {
	return oneOr(tx, Day{}, days.selectFrom()+`WHERE server_id = ? AND number IS NOT NULL ORDER BY number DESC LIMIT 1`, server)
}

// DaysToEdit returns the days whose EditAt has come, longest waiting first.
func (tx *Tx) DaysToEdit(now time.Time, limit int) ([]Day, error) {
	return all[Day](tx, days.selectFrom()+`WHERE edit_at > 0 AND edit_at <= ? ORDER BY edit_at LIMIT ?`, (*instant)(&now), limit)
}

// AskEdit makes sure that EditAt is no later than at on the contests whose posts
// show d's standings: d itself and, for a daily, the next day.
func (tx *Tx) AskEdit(d Day, at time.Time) error {
	// Otherwise an edit that is being claimed could miss the change, and take this request with it.
	if err := tx.needs("a contest", PlaceLock(d.Server).Shared()); err != nil {
		return err
	}
	const ask = `UPDATE days SET edit_at = ?1 WHERE (edit_at = 0 OR edit_at > ?1) AND channel_id <> '' AND `
	if d.Number == 0 {
		return tx.exec(ask+`id = ?2`, (*instant)(&at), d.ID)
	}
	return tx.exec(ask+`server_id = ?2 AND number IN (?3, ?4)`, (*instant)(&at), d.Server, d.Number, d.Number+1)
}

// DaysFrom returns a server's dailies from that number on, in order.
func (tx *Tx) DaysFrom(server string, number int) ([]Day, error) {
	return all[Day](tx, days.selectFrom()+`WHERE server_id = ? AND number >= ? ORDER BY number`, server, number)
}

// DayBefore returns a server's latest daily below that number, or a zero Day.
func (tx *Tx) DayBefore(server string, number int) (Day, error) {
	return oneOr(tx, Day{}, days.selectFrom()+`WHERE server_id = ? AND number < ? ORDER BY number DESC LIMIT 1`, server, number)
}

// DayAfter returns a server's earliest daily above that number, or a zero Day.
func (tx *Tx) DayAfter(server string, number int) (Day, error) {
	return oneOr(tx, Day{}, days.selectFrom()+`WHERE server_id = ? AND number > ? ORDER BY number LIMIT 1`, server, number)
}

// PostedDaysBefore returns a server's latest posted dailies below that number, newest first.
func (tx *Tx) PostedDaysBefore(server string, number, limit int) ([]Day, error) {
	return all[Day](tx, days.selectFrom()+`WHERE server_id = ? AND number < ? AND channel_id <> ''
		ORDER BY number DESC LIMIT ?`, server, number, limit)
}

// PlayedSince reports whether anyone has played a server's daily of that number, or a later one.
func (tx *Tx) PlayedSince(server string, number int) (bool, error) {
	n, err := tx.count(`SELECT COUNT(*) FROM (SELECT 1 FROM days JOIN games ON games.day_id = days.id
		WHERE days.server_id = ? AND number >= ? AND revision > 0 LIMIT 1) AS played`, server, number)
	return n > 0, err
}

// DailiesToSettle returns dailies that have closed and are not yet settled.
func (tx *Tx) DailiesToSettle(now time.Time, limit int) ([]Day, error) {
	return all[Day](tx, days.selectFrom()+`WHERE settled = 0 AND closes_at <= ? AND number IS NOT NULL LIMIT ?`, (*instant)(&now), limit)
}

// ContestsOpeningAfter returns the contests that say they opened after t.
func (tx *Tx) ContestsOpeningAfter(t time.Time) ([]Contest, error) {
	return all[Day](tx, days.selectFrom()+`WHERE opens_at > ?`, (*instant)(&t))
}

// DailiesClosingAfter returns a server's dailies that close after t, in order.
func (tx *Tx) DailiesClosingAfter(server string, t time.Time) ([]Day, error) {
	return all[Day](tx, days.selectFrom()+`WHERE server_id = ? AND number IS NOT NULL AND closes_at > ? ORDER BY number`,
		server, (*instant)(&t))
}

// BringForward moves what was put off beyond limit, by a clock that ran ahead, to now.
func (tx *Tx) BringForward(now, limit time.Time) error {
	return tx.each([]string{
		`UPDATE days SET edit_at = ?1 WHERE edit_at > ?2`,
		`UPDATE posts SET held_until = ?1 WHERE held_until > ?2`,
		`UPDATE notices SET due_at = ?1 WHERE due_at > ?2`,
		`UPDATE shared_tables SET edit_at = ?1 WHERE edit_at > ?2`,
		`UPDATE servers SET due_at = ?1 WHERE due_at > ?2`,
		`UPDATE servers SET crown_at = ?1 WHERE crown_at > ?2`,
		`UPDATE players SET remind_at = ?1 WHERE remind_at > ?2`,
	}, (*instant)(&now), (*instant)(&limit))
}
