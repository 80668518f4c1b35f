package play

import (
	"context"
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
	// DayBoard ranks the entries of one contest.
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

// Leaderboard is a page of a server's standings, with the player's own place.
type Leaderboard struct {
	Period Period
	Daily  int // for one day: its number, or zero if there was no such day
	Closes time.Time
	Day    DayBoard
	Totals PeriodBoard
	Names  Names

	Starts         time.Time // the period's first date, at midnight UTC
	Closed         bool      // the day is over
	Terms          Terms     // the day's
	Earlier, Later int       // the numbers of the nearest days that have a board, or zero
}

// Leaderboard returns a page, counted from 0, of the standings where the player is.
func (s *Service) Leaderboard(ctx context.Context, who Actor, period Period, page int) (board Leaderboard, err error) {
	window := storage.Window{Page: page, Size: pageSize, Player: who.Player}
	err = s.read(ctx, who, func(t *txn) error {
		today, err := t.dayOf(Today)
		if err != nil {
			return err
		}
		board = Leaderboard{Period: period, Daily: today.Number, Closes: today.ClosesAt}
		if period.OneDay() {
			return t.dayStandings(&board, today, window)
		}
		board.Starts = midnight(period.start(today.Date))
		if board.Totals, err = t.PeriodBoard(who.Server, period.key(today.Date), window); err != nil {
			return err
		}
		board.Names, err = t.names(who.Server, playersOn(board.Totals, totalPlayer))
		return err
	})
	return board, err
}

func (t *txn) dayStandings(board *Leaderboard, today storage.Day, window storage.Window) error {
	day, err := t.dayOf(board.Period)
	if err != nil {
		return err
	}
	board.Daily, board.Closes, board.Terms = day.Number, day.ClosesAt, day.Terms
	board.Starts, board.Closed = midnight(day.Date), !isOpen(day, t.now)
	number := board.Period.number(today.Number)
	earlier, err := t.DayBefore(t.who.Server, min(number, today.Number+1))
	if err != nil {
		return err
	}
	later, err := t.DayAfter(t.who.Server, number)
	if err != nil {
		return err
	}
	if board.Earlier, board.Later = earlier.Number, later.Number; later.ID == 0 && number < today.Number {
		board.Later = today.Number
	}
	if board.Day, err = t.DayBoard(day.ID, window); err != nil {
		return err
	}
	board.Names, err = t.names(t.who.Server, playersOn(board.Day, entryPlayer))
	return err
}

// dayOf returns the day of a one-day period, which is zero if nobody opened it,
// and today for any other period.
func (t *txn) dayOf(period Period) (storage.Day, error) {
	server, _, err := t.server()
	if err != nil {
		return storage.Day{}, err
	}
	today, err := t.today(server)
	if number := period.number(today.Number); err == nil && number != today.Number {
		return t.NumberedDay(server.ID, number)
	}
	return today, err
}

// DayOfPost returns the number of the daily that a message shows, or zero if it
// is not a daily post.
func (s *Service) DayOfPost(ctx context.Context, message string) (number int, err error) {
	err = s.read(ctx, Actor{}, func(t *txn) error {
		post, err := t.PostOfMessage(message)
		if err != nil || post.Day == 0 {
			return err
		}
		day, err := t.Day(post.Day)
		number = day.Number
		return err
	})
	return number, err
}
