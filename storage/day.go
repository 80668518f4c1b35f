package storage

import "time"

// Day is one daily deal of one server, with its post.
type Day struct {
	ID       int64
	Server   string
	Number   int
	Deal     int64
	Date     int // the local date on which it opened, in days since 1970
	OpensAt  time.Time
	ClosesAt time.Time
	Streak   int       // days in a row, up to the one before, on which someone won
	Channel  string    // where it was posted, if it was
	Message  string    // the post, unless it is gone
	EditAt   time.Time // when to bring the post up to date; zero if it is
}

var days = newTable("days", `id server_id number deal_id date opens_at closes_at streak channel_id message_id edit_at`)

func (d *Day) fields() []any {
	return []any{&d.ID, &d.Server, &d.Number, &d.Deal, &d.Date, (*instant)(&d.OpensAt), (*instant)(&d.ClosesAt),
		&d.Streak, &d.Channel, &d.Message, (*instant)(&d.EditAt)}
}

// PutDay stores a day, and gives a new one its id.
func (tx *Tx) PutDay(d *Day) error {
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
	return oneOr(tx, Day{}, days.selectFrom()+`WHERE server_id = ? ORDER BY number DESC LIMIT 1`, server)
}

// DaysToEdit returns the days whose EditAt has come, longest waiting first.
func (tx *Tx) DaysToEdit(now time.Time, limit int) ([]Day, error) {
	return all[Day](tx, days.selectFrom()+`WHERE edit_at > 0 AND edit_at <= ? ORDER BY edit_at LIMIT ?`, (*instant)(&now), limit)
}

// AskEdit sets EditAt, where it is not set, on the posts that show a day's
// standings: its own and the next day's.
func (tx *Tx) AskEdit(d Day, at time.Time) error {
	return tx.exec(`UPDATE days SET edit_at = ? WHERE server_id = ? AND number IN (?, ?) AND edit_at = 0 AND channel_id <> ''`,
		(*instant)(&at), d.Server, d.Number, d.Number+1)
}
