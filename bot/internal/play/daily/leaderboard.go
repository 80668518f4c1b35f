package daily

import (
	"context"
	"errors"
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

	Totals storage.Standings[Total] // of a longer period
}

// Leaderboard returns a page, counted from 0, of the standings where the player is.
func (s *Service) Leaderboard(ctx context.Context, who play.Actor, period calendar.Period, page int) (board Leaderboard, err error) {
	window := storage.Window{Page: page, Size: play.PageSize, Player: who.Player}
	err = s.games.Read(ctx, who, func(t *play.Txn) error {
		day, err := dayOf(t, period)
		if err != nil {
			return err
		}
		board = Leaderboard{Period: period, Starts: calendar.Midnight(period.Start(day.Date)), Day: day, Closed: !contest.IsOpen(day, t.Now)}
		if period.OneDay() {
			board.Entries, err = t.DB.ContestStandings(day.ID, window)
			err = errors.Join(err, findNeighbours(t, &board))
		} else {
			board.Totals, err = t.DB.PeriodStandings(who.Place, period.Key(day.Date), window)
		}
		if err != nil {
			return err
		}
		board.Names, err = t.Names(who.Place, append(board.Entries.PlayerIDs(), board.Totals.PlayerIDs()...)...)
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
