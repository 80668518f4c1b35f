package daily

import (
	"context"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/storage"
)

// The wins in a month that earn a trophy. Gold takes one on every day.
const (
	BronzeWins = 10
	SilverWins = 20
)

// Outcome is how a player has fared with one date's daily.
type Outcome uint8

// The outcomes. Only a win without assistance counts as one.
const (
	NoDaily Outcome = iota // the date is before the place's first, or still to come
	Open                   // it is today's, and untouched
	Missed
	Tried // they played the deal, or tried the puzzle on its day and have not solved it
	WonLater
	WonOnTheDay
)

// Square is one date of a player's calendar.
type Square struct {
	Number   int // of its daily, or zero
	Outcome  Outcome
	Puzzle   bool // they solved its puzzle
	Assisted bool // they have seen how to win it, so no new win fills it
}

// Month is a player's calendar of one month in one place.
type Month struct {
	Starts         time.Time // its first date, at midnight UTC
	Squares        []Square  // one for each date
	Earlier, Later bool      // the place has dailies in such a month
	// Days is how many wins earn gold: one for each date, but for any that a change of the posting time skipped.
	Days int

	toCome int // its dates after today
}

// Wins counts the filled squares.
func (m Month) Wins() (n int) {
	for _, s := range m.Squares {
		if s.Outcome >= WonLater {
			n++
		}
	}
	return n
}

// Puzzles counts the days whose puzzle is solved.
func (m Month) Puzzles() (n int) {
	for _, s := range m.Squares {
		if s.Puzzle {
			n++
		}
	}
	return n
}

// Medal returns the month's trophy so far.
func (m Month) Medal() storage.Medal { return m.medalFor(m.Wins()) }

// NextMedal returns the month's next trophy, or none if too few days can still be won for it.
func (m Month) NextMedal() storage.Medal {
	most := m.Wins() + m.toCome
	for _, s := range m.Squares {
		if s.Number != 0 && s.Outcome < WonLater && !s.Assisted {
			most++
		}
	}
	if m.medalFor(most) == m.Medal() {
		return storage.NoMedal
	}
	return m.Medal() + 1
}

func (m Month) medalFor(wins int) storage.Medal {
	switch {
	case wins < BronzeWins:
		return storage.NoMedal
	case wins >= m.Days:
		return storage.Gold
	case wins >= SilverWins:
		return storage.Silver
	}
	return storage.Bronze
}

// Calendar returns the player's month that holds a date, where they are. Zero means
// today, and a date outside the place's dailies gives the nearest month that has any.
func (s *Service) Calendar(ctx context.Context, who play.Actor, date int) (month Month, err error) {
	err = s.games.Read(ctx, who, func(t *play.Txn) (err error) {
		month, err = monthOf(t, who.Place, date)
		return err
	})
	return month, err
}

func monthOf(t *play.Txn, id string, date int) (Month, error) {
	place, err := t.Place(id)
	if err != nil {
		return Month{}, err
	}
	open, err := today(t, place)
	if err != nil {
		return Month{}, err
	}
	oldest, err := storedAfter(t, open, 0)
	if err != nil {
		return Month{}, err
	}
	if date == 0 {
		date = open.Date
	}
	first := calendar.ThisMonth.Start(min(max(date, oldest.Date), open.Date))
	m := Month{Starts: calendar.Midnight(first), Earlier: oldest.Date < first}
	last := calendar.DateOf(m.Starts.AddDate(0, 1, -1))
	m.toCome = max(last-open.Date, 0)
	m.Squares, m.Days, m.Later = make([]Square, last-first+1), last-first+1, last < open.Date

	records, err := recordsAround(t, open, first, last)
	for date, next := first, 0; date <= min(last, open.Date) && err == nil; date++ {
		for next < len(records)-1 && records[next].Date < date {
			next++
		}
		square, r := &m.Squares[date-first], records[next]
		switch unopened := r.Number - (r.Date - date); {
		case r.Date == date:
			*square = Square{Number: r.Number, Outcome: outcomeOf(r, open), Puzzle: r.PuzzleSolved, Assisted: r.Assisted}
		case next == 0: // It is before the place's first.
		case date < r.Date && unopened > records[next-1].Number:
			*square = Square{Number: unopened, Outcome: Missed}
		default:
			m.Days--
		}
	}
	return m, err
}

// recordsAround returns the actor's records between two dates, in order. It adds the nearest
// stored day on each side, with only its number and date, so that the days which nobody
// opened can be numbered. There may be no such day before the first date.
func recordsAround(t *play.Txn, open Day, first, last int) (records []storage.DayRecord, err error) {
	before, err := t.DB.DailyDatedBefore(open.Place, first)
	if err != nil {
		return nil, err
	}
	if before.ID != 0 {
		records = append(records, storage.DayRecord{Number: before.Number, Date: before.Date})
	}
	within, err := t.DB.DayRecords(open.Place, t.Who.Player, first, last)
	if err != nil {
		return nil, err
	}
	latest := 0
	if records = append(records, within...); len(records) > 0 {
		latest = records[len(records)-1].Number
	}
	after, err := storedAfter(t, open, latest)
	return append(records, storage.DayRecord{Number: after.Number, Date: after.Date}), err
}

func outcomeOf(r storage.DayRecord, open Day) Outcome {
	switch {
	case r.WonWhileOpen:
		return WonOnTheDay
	case r.Won:
		return WonLater
	case r.Tried:
		return Tried
	case r.Number == open.Number:
		return Open
	case r.PuzzleTried && !r.PuzzleSolved:
		return Tried
	}
	return Missed
}

// countWin updates the actor's trophy for the month of a daily that they are just winning.
func countWin(g *play.Session) error {
	t := g.Txn
	day, err := t.DB.Contest(g.Row.Contest)
	if err != nil {
		return err
	}
	m, err := monthOf(t, day.Place, day.Date)
	if err != nil {
		return err
	}
	before := m.Medal()
	for i, square := range m.Squares {
		if square.Number == day.Number { // The game is not yet stored as won.
			m.Squares[i].Outcome = WonLater
		}
	}
	trophy := storage.Trophy{Player: t.Who.Player, Month: calendar.ThisMonth.Key(day.Date), Wins: m.Wins(), Medal: m.Medal()}
	if trophy.Medal > before {
		g.AnnounceTrophy(trophy)
	}
	return t.DB.OfferTrophy(trophy)
}
