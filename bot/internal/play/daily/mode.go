package daily

import (
	"errors"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
)

// A day's points, which the longer leaderboards add up. They come to 100 at most.
const (
	PointsForPlaying = 20 // with every hidden card turned up; in proportion for fewer
	PointsPerRun     = 5
	PointsForWinning = 40 // at par or better; in proportion for more moves
)

// editDelay gathers the changes to a day's standings into one edit of its post.
const editDelay = 10 * time.Second

// Mode is the daily as a [contest.Host].
type Mode struct{}

// Kind returns [Kind].
func (Mode) Kind() play.Kind { return Kind }

// Open returns the referee that every contest has.
func (m Mode) Open(g *play.Session) (play.Referee, error) { return contest.OpenAttempt(m, g) }

// Won counts an unassisted win towards its month's trophy.
func (Mode) Won(g *play.Session) error {
	if g.Row.Assisted {
		return nil
	}
	return countWin(g)
}

// InStatistics is true: a daily counts like any other game.
func (Mode) InStatistics() bool { return true }

// Describe adds nothing to the details of any contest.
func (Mode) Describe(_ *play.Session, d contest.Details) (play.Details, error) { return d, nil }

// Rate gives an entry its points, and announces a win that takes the lead.
func (Mode) Rate(g *play.Session, day Day, e *contest.Entry) error {
	e.Points = (PointsForPlaying*e.Turned+contest.HiddenCards-1)/contest.HiddenCards + PointsPerRun*e.Runs
	if !e.Won {
		return nil
	}
	e.Points += PointsForWinning * g.Deal.Par / max(e.Moves, g.Deal.Par, 1)
	return announceWin(g.Txn, day, *e)
}

// Changed carries a change of an entry to the totals and the post.
func (Mode) Changed(t *play.Txn, day *Day, old, e contest.Entry) error {
	var solved PuzzleEntry // It matters only to whether the day is counted.
	if old.Listed != e.Listed {
		var err error
		if solved, err = t.DB.PuzzleEntry(day.ID, e.Player); err != nil {
			return err
		}
	}
	if err := changeTotals(t, *day, e.Player, totalOf(old, solved), totalOf(e, solved)); err != nil || old.Listed == e.Listed && old.Merit == e.Merit {
		return err
	}
	return askEditsOfStandings(t, *day, t.Now.Add(editDelay))
}

// Settled asks for the last edit of a day's posts.
func (Mode) Settled(t *play.Txn, day Day) error { return askEdits(t, day) }

// askEdits asks for an edit of a day's own posts now.
func askEdits(t *play.Txn, day Day) error { return t.DB.AskEdits(EditJob, day, t.Now) }

// askEditsOfStandings asks for an edit of every post that shows a day's standings.
// Once it has closed, the next day's do too.
func askEditsOfStandings(t *play.Txn, day Day, at time.Time) error {
	if err := t.DB.AskEdits(EditJob, day, at); err != nil || contest.IsOpen(day, t.Now) {
		return err
	}
	next, err := t.DB.NumberedDaily(day.Place, day.Number+1)
	return errors.Join(err, t.DB.AskEdits(EditJob, next, at))
}

// changeTotals adds the change in what a day gives a player to each period that it belongs to.
func changeTotals(t *play.Txn, day Day, player string, was, is Total) error {
	if was == is {
		return nil
	}
	change := Total{Place: day.Place, Player: player, Points: is.Points - was.Points, Days: is.Days - was.Days, Wins: is.Wins - was.Wins}
	for _, period := range runningPeriods {
		change.Period = period.Key(day.Date)
		if err := t.DB.AddToTotal(change); err != nil {
			return err
		}
	}
	return nil
}

var runningPeriods = []calendar.Period{calendar.ThisWeek, calendar.ThisMonth, calendar.AllTime}

// totalOf returns what a player's entries for a day's deal and its puzzle add to a total. Together they are one day.
func totalOf(e contest.Entry, solved PuzzleEntry) (total Total) {
	if e.Listed {
		total = Total{Points: int64(e.Points), Days: 1}
	}
	if e.Listed && e.Won {
		total.Wins = 1
	}
	if solved.Listed {
		total.Points, total.Days = total.Points+int64(solved.Points), 1
	}
	return total
}
