package race

import (
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// Details is how a game stands in its race.
type Details struct {
	standing contest.Details

	Record storage.Race
	Rival  string // see [Rival]
	Lead   Lead
	Names  play.Names
}

// Kind returns [Kind].
func (Details) Kind() play.Kind { return Kind }

// Standing returns what any contest's game has, for [contest.Of].
func (d Details) Standing() contest.Details { return d.standing }

// Of returns the details of a game. They are zero unless it is in a race.
func Of(g play.Game) Details {
	d, _ := g.Details.(Details)
	return d
}

// Rival returns whom a player is up against: the other one of a duel, or else whoever started the race.
func Rival(record storage.Race, player string) string {
	if record.Duel && record.Starter == player {
		return record.Opponent
	}
	return record.Starter
}

// Lead is who is ahead in an open race of which every entrant is done. Otherwise it is zero.
type Lead struct {
	AllDone bool
	Player  string // empty if the lead is shared
}

func leadOf(t *play.Txn, c contest.Contest) (Lead, error) {
	if !isOpen(c, t.Now) {
		return Lead{}, nil
	}
	if racing, err := t.DB.StillPlaying(c.ID); err != nil || racing > 0 {
		return Lead{}, err
	}
	best, err := t.DB.Leaders(c.ID, 2)
	switch {
	case err != nil || len(best) < 2:
		return Lead{}, err
	case best[0].Merit == best[1].Merit:
		return Lead{AllDone: true}, nil
	}
	return Lead{true, best[0].Player}, nil
}

// Describe adds a race's own details to those of any contest.
func (Mode) Describe(g *play.Session, standing contest.Details) (_ play.Details, err error) {
	t, c, d := g.Txn, standing.Contest, Details{standing: standing}
	if d.Record, err = t.DB.Race(c.ID); err != nil {
		return d, play.Missing(err, nil) // A game outlasts its race's record.
	}
	if standing.Entry.Done {
		if d.Lead, err = leadOf(t, c); err != nil {
			return nil, err
		}
	}
	d.Rival = Rival(d.Record, g.Row.Player)
	d.Names, err = t.Names(c.Place, d.Rival, d.Lead.Player)
	return d, err
}
