package daily

import (
	"context"
	"errors"
	"slices"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// Total is a player's points over a period.
type Total = storage.Total

// Leaderboard is a page of a place's standings, with the player's own rank.
type Leaderboard struct {
	Period calendar.Period
	Starts time.Time // the period's first date, at midnight UTC
	Names  play.Names

	// Day is the period's day, and zero if there was no such day. For a longer period it is today.
	Day            Day
	Closed         bool
	Entries        contest.Standings // of one day
	Earlier, Later int               // the numbers of the nearest days that have standings, or zero
	Past           int               // the day's number if it has closed, even if nobody opened it
	Solved         int               // how many have solved the day's puzzle, if the page has room to say so

	Puzzle  bool // the board is that of the day's puzzle
	Solvers storage.Standings[PuzzleEntry]

	Totals storage.Standings[Total] // of a longer period
}

// closedPageSize leaves a phone room for the buttons that a closed day has.
const closedPageSize = play.PageSize - 2

// Leaderboard returns a page, counted from 0, of the standings where the player is.
func (s *Service) Leaderboard(ctx context.Context, who play.Actor, period calendar.Period, page int) (Leaderboard, error) {
	return s.leaderboard(ctx, who, period, page, false)
}

// PuzzleLeaderboard is [Service.Leaderboard] for the puzzle of the day with that number.
func (s *Service) PuzzleLeaderboard(ctx context.Context, who play.Actor, number, page int) (Leaderboard, error) {
	return s.leaderboard(ctx, who, calendar.DayNumber(number), page, true)
}

func (s *Service) leaderboard(ctx context.Context, who play.Actor, period calendar.Period, page int, puzzle bool) (board Leaderboard, err error) {
	window := storage.Window{Page: page, Size: play.PageSize, Player: who.Player}
	err = s.games.Read(ctx, who, func(t *play.Txn) error {
		day, err := dayOf(t, period)
		if err != nil {
			return err
		}
		board = Leaderboard{Period: period, Starts: calendar.Midnight(period.Start(day.Date)), Day: day, Closed: !contest.IsOpen(day, t.Now)}
		switch board.Puzzle = puzzle; {
		case puzzle:
			board.Solvers, err = t.DB.PuzzleStandings(day.ID, window)
			err = errors.Join(err, findNeighbours(t, &board))
		case period.OneDay():
			if board.Closed {
				window.Size = closedPageSize
			}
			board.Entries, err = t.DB.ContestStandings(day.ID, window)
			if err == nil && board.Entries.Players < closedPageSize {
				board.Solved, err = t.DB.PuzzleSolvers(day.ID)
			}
			err = errors.Join(err, findNeighbours(t, &board))
		default:
			board.Totals, err = t.DB.PeriodStandings(who.Place, period.Key(day.Date), window)
		}
		if err != nil {
			return err
		}
		board.Names, err = t.Names(who.Place, slices.Concat(board.Entries.PlayerIDs(), board.Solvers.PlayerIDs(), board.Totals.PlayerIDs())...)
		return err
	})
	return board, err
}

func findNeighbours(t *play.Txn, board *Leaderboard) error {
	open, err := dayOf(t, calendar.Today)
	if err != nil {
		return err
	}
	number := board.Period.Number(open.Number)
	if number < open.Number {
		board.Past = number
	}
	earlier, err := t.DB.DailyBefore(t.Who.Place, min(number, open.Number+1))
	if err != nil {
		return err
	}
	later, err := t.DB.DailyAfter(t.Who.Place, number)
	if board.Earlier, board.Later = earlier.Number, later.Number; later.ID == 0 && number < open.Number {
		board.Later = open.Number
	}
	return err
}
