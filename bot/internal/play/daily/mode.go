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
	if err := changeTotals(t, *day, old, e); err != nil || old.Listed == e.Listed && old.Merit == e.Merit {
		return err
	}
	return askEditsOfStandings(t, *day, t.Now.Add(editDelay))
}

// Settled asks for the last edit of a day's posts.
func (Mode) Settled(t *play.Txn, day Day) error { return askEdits(t, day) }

// PuzzlePlayed follows a move in a day's puzzle, which keeps the streak too.
func (m Mode) PuzzlePlayed(t *play.Txn, day Day, solved bool) error {
	if !contest.IsOpen(day, t.Now) {
		return nil
	}
	if err := m.Played(t, day); err != nil || !solved {
		return err
	}
	return t.DB.AskEdits(EditJob, day, t.Now.Add(editDelay))
}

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

// changeTotals adds the change in an entry to each period that its day belongs to.
func changeTotals(t *play.Txn, day Day, old, e contest.Entry) error {
	was, is := totalOf(old), totalOf(e)
	if was == is {
		return nil
	}
	change := Total{Place: day.Place, Player: e.Player, Points: is.Points - was.Points, Days: is.Days - was.Days, Wins: is.Wins - was.Wins}
	for _, period := range runningPeriods {
		change.Period = period.Key(day.Date)
		if err := t.DB.AddToTotal(change); err != nil {
			return err
		}
	}
	return nil
}

var runningPeriods = []calendar.Period{calendar.ThisWeek, calendar.ThisMonth, calendar.AllTime}

// totalOf returns what an entry adds to a total.
func totalOf(e contest.Entry) Total {
	if !e.Listed {
		return Total{}
	}
	total := Total{Points: int64(e.Points), Days: 1}
	if e.Won {
		total.Wins = 1
	}
	return total
}
