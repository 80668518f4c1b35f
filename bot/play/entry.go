package play

import (
	"context"
	"time"

	"spiderbot/storage"
)

// A day's points, which the longer leaderboards add up. They come to 100 at most.
const (
	PointsForPlaying = 20
	PointsPerRun     = 5
	PointsForWinning = 40 // at par or better; in proportion for more moves
)

// editDelay gathers the changes to a day's standings into one edit of its post.
const editDelay = 10 * time.Second

// merit orders entries: winners by score and then by fewer hints, and the rest
// by runs. Neither figure can pass MaxLog in size.
func merit(e storage.Entry) int64 {
	if !e.Won {
		return int64(e.Runs)
	}
	const span = 2 * MaxLog
	return int64(e.Score+span)*span - int64(e.Hints)
}

func points(e storage.Entry, par int) int {
	p := PointsForPlaying + PointsPerRun*e.Runs
	if e.Won {
		p += PointsForWinning * par / max(e.Moves, par, 1)
	}
	return p
}

// followEntry copies a ranked game's figures to its entry. Once the day has
// closed nothing does, which is how an entry freezes.
func (g *session) followEntry() error {
	if !g.ranked() || g.row.Revision == 0 {
		return nil
	}
	e, row := g.entry, g.row
	e.Listed, e.Won = true, g.game.Won()
	e.Score, e.Moves, e.Runs, e.Hints, e.PlayedFor = row.Score, row.Moves, row.Runs, row.Hints, row.PlayedFor
	e.Merit, e.Points = merit(e), points(e, g.deal.Par)
	err := g.replaceEntry(g.day, g.entry, e)
	g.entry = e
	return err
}

// replaceEntry stores an entry, and carries the change to the totals and the post.
func (t *txn) replaceEntry(day storage.Day, old, e storage.Entry) error {
	if err := t.PutEntry(e); err != nil {
		return err
	}
	was, change := share(old), share(e)
	if was == change {
		return nil
	}
	change.Server, change.Player = day.Server, e.Player
	change.Points, change.Days, change.Wins = change.Points-was.Points, change.Days-was.Days, change.Wins-was.Wins
	for _, period := range []Period{ThisWeek, ThisMonth, AllTime} {
		change.Period = period.key(day.Date)
		if err := t.AddToTotal(change); err != nil {
			return err
		}
	}
	return t.AskEdit(day, t.now.Add(editDelay))
}

// share returns what an entry adds to a total.
func share(e storage.Entry) storage.Total {
	if !e.Listed {
		return storage.Total{}
	}
	total := storage.Total{Points: int64(e.Points), Days: 1}
	if e.Won {
		total.Wins = 1
	}
	return total
}

// RemoveEntry takes a player off the board of [Today] or [Yesterday], with its
// points, and returns that day's number. They get no second ranked attempt.
func (s *Service) RemoveEntry(ctx context.Context, server, player string, period Period) (number int, err error) {
	err = s.write(ctx, Actor{Server: server}, func(t *txn) error {
		day, err := t.dayOf(period)
		if err != nil {
			return err
		}
		number = day.Number
		old, err := t.Entry(day.ID, player)
		if err != nil {
			return err
		}
		if !old.Listed {
			return ErrNoEntry
		}
		removed := old
		removed.Listed, removed.Frozen = false, true
		if err := t.replaceEntry(day, old, removed); err != nil {
			return err
		}
		next, err := t.NumberedDay(server, day.Number+1)
		if err != nil || next.ID == 0 {
			return err
		}
		if next.Streak, err = t.serverStreak(day); err != nil {
			return err
		}
		return t.PutDay(&next)
	})
	return number, err
}
