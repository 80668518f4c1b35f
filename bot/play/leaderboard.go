package play

import (
	"context"
	"fmt"
	"time"

	"spiderbot/storage"
)

// pageSize is the number of rows on a page of any leaderboard.
const pageSize = 10

// Board is a page of a leaderboard, with the player's own place.
type Board[T any] = storage.Board[T]

// The records that leaderboards and statistics are made of.
type (
	// Result is how one game ended.
	Result = storage.Result
	// DealBoard ranks a server's best fair wins on one deal.
	DealBoard = Board[Best]
	// DayBoard ranks the entries of one daily.
	DayBoard = Board[Entry]
	// PeriodBoard ranks a server's daily points over a period.
	PeriodBoard = Board[Total]
	// Best is a row of a DealBoard.
	Best = storage.Best
	// Entry is a row of a DayBoard.
	Entry = storage.Entry
	// Total is a row of a PeriodBoard.
	Total = storage.Total
)

// Period is a span of a server's dailies.
type Period string

// The periods. Weeks start on Monday, and a day belongs to the date on which it
// opened in the server's time zone.
const (
	Today     Period = "today"
	Yesterday Period = "yesterday"
	ThisWeek  Period = "week"
	ThisMonth Period = "month"
	AllTime   Period = "all"
)

// OneDay reports whether the period is a single daily.
func (p Period) OneDay() bool { return p == Today || p == Yesterday }

// key names the stored total that a date belongs to.
func (p Period) key(date int) string {
	t := time.Unix(int64(date)*secondsPerDay, 0).UTC()
	switch p {
	case ThisWeek:
		year, week := t.ISOWeek()
		return fmt.Sprintf("%d-W%02d", year, week)
	case ThisMonth:
		return t.Format("2006-01")
	default:
		return string(AllTime)
	}
}

// Leaderboard is a page of a server's standings, with the player's own place.
type Leaderboard struct {
	Period Period
	Daily  int // for one day: its number, or zero if there was no such day
	Closes time.Time
	Day    DayBoard
	Totals PeriodBoard
}

// Leaderboard returns a page, counted from 0, of the standings where the player is.
func (s *Service) Leaderboard(ctx context.Context, who Actor, period Period, page int) (board Leaderboard, err error) {
	window := storage.Window{Page: page, Size: pageSize, Player: who.Player}
	err = s.read(ctx, who, func(t *txn) error {
		day, err := t.dayOf(period)
		if err != nil {
			return err
		}
		board = Leaderboard{Period: period, Daily: day.Number, Closes: day.ClosesAt}
		if period.OneDay() {
			board.Day, err = t.DayBoard(day.ID, window)
		} else {
			board.Totals, err = t.PeriodBoard(who.Server, period.key(day.Date), window)
		}
		return err
	})
	return board, err
}

// dayOf returns yesterday for [Yesterday], and today for any other period.
func (t *txn) dayOf(period Period) (storage.Day, error) {
	server, _, err := t.server()
	if err != nil {
		return storage.Day{}, err
	}
	day, err := t.today(server)
	if err != nil || period != Yesterday {
		return day, err
	}
	return t.NumberedDay(server.ID, day.Number-1)
}
