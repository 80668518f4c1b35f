package contest

import (
	"spiderbot/bot/internal/play"
	"spiderbot/storage"
)

// attempt is the referee of a game in a contest.
type attempt struct {
	host    Host
	game    *play.Session
	contest Contest
	entry   Entry // the player's, which may follow another of their games
}

// OpenAttempt returns the referee of a game in one of the host's contests.
func OpenAttempt(host Host, g *play.Session) (_ play.Referee, err error) {
	a, db := &attempt{host: host, game: g}, g.Txn.DB
	if err := db.Lock(storage.PlaceLock(g.Row.Place).Shared()); err != nil {
		return nil, err
	}
	if a.contest, err = db.Contest(g.Row.Contest); err != nil {
		return nil, err
	}
	g.Serial = a.contest.Number
	a.entry, err = db.Entry(g.Row.Contest, g.Row.Player)
	return a, err
}

func (a *attempt) open() bool { return IsOpen(a.contest, a.game.Txn.Now) }

// ranks reports whether what is played now counts in the standings.
func (a *attempt) ranks() bool {
	return a.open() && !a.contest.Restored && a.entry.Game == a.game.Row.ID && !a.entry.Frozen && !a.game.Row.Assisted
}

func (a *attempt) Policy() play.Policy {
	p := play.Policy{Hints: play.NoLimit, Ranked: a.ranks(), InStatistics: a.host.InStatistics()}
	if a.open() {
		p.LockedUntil = a.contest.ClosesAt
	}
	if p.Ranked {
		p.Hints = a.contest.Terms.Hints
	}
	return p
}

func (*attempt) Before(play.Act) error { return nil }

func (a *attempt) After(act play.Act) error {
	if err := a.follow(act); err != nil || act.Type != play.Move || !a.game.Game.Won() {
		return err
	}
	return a.host.Won(a.game)
}

// follow carries an act to the contest, and to the player's entry if it ranks.
func (a *attempt) follow(act play.Act) error {
	t, e := a.game.Txn, a.entry
	if act.Type == play.Move && a.open() {
		if err := a.host.Played(t, a.contest); err != nil {
			return err
		}
	}
	switch {
	case act.Type == play.Solve:
		return CloseForGood(t, a.host, a.contest)
	case !a.ranks():
		return nil
	case act.Type == play.Unrank || act.Type == play.GiveUp:
		e.Frozen, e.Done = act.Type == play.Unrank, true
	case a.game.Row.Revision == 0: // A hint alone puts nobody in the standings.
		return nil
	default:
		e = following(e, a.game, a.contest.Terms)
		if err := a.host.Rate(a.game, a.contest, &e); err != nil {
			return err
		}
	}
	old := a.entry
	a.entry = e
	return Replace(t, a.host, &a.contest, old, e)
}

// Details is how a game stands in its contest.
type Details struct {
	Contest       Contest
	Entry         Entry // zero unless this game made it
	Unranked      bool  // the standings neither follow nor show this game
	Closed        bool
	Late          bool // the game was last played after the close
	Rank, Players int  // in the standings, once the attempt is over or the contest has closed
	// Best is the entry in first place, once the contest has closed, for a game that has ended or is listed in a race.
	Best Entry
	// WouldRank is where a daily's game that made no entry would have come among them, or zero.
	WouldRank int
}

// Kind is the kind of the contest.
func (d Details) Kind() play.Kind { return d.Contest.Kind }

// Standing returns d. A host's own details have this method too, which is how [Of] finds them.
func (d Details) Standing() Details { return d }

// Of returns the details of a game. They are zero if it is in no contest.
func Of(g play.Game) Details {
	if d, ok := g.Details.(interface{ Standing() Details }); ok {
		return d.Standing()
	}
	return Details{}
}

func (a *attempt) Details() (play.Details, error) {
	d, row := Details{Contest: a.contest, Closed: !a.open()}, a.game.Row
	if a.entry.Game == row.ID {
		d.Entry = a.entry
	}
	d.Late = d.Closed && !row.PlayedAt.Before(a.contest.ClosesAt)
	e := d.Entry
	shown := e.Listed && (e.Won || row.Status != play.Playing && e.Moves == row.Moves && e.Runs == row.Runs)
	d.Unranked = !a.ranks() && !shown
	raced := e.Listed && a.contest.Number == 0 // A racer may stop at the goal, and leave the game open.
	compared := d.Closed && (row.Status == play.Won || row.Status == play.Lost || raced)
	if !compared && (!e.Listed || !e.Done && !e.Won && !d.Closed) {
		return a.host.Describe(a.game, d)
	}
	standings, err := a.game.Txn.DB.ContestStandings(a.contest.ID, storage.Window{Size: 1, Player: row.Player})
	if err != nil {
		return nil, err
	}
	if d.Players = standings.Players; e.Listed {
		d.Rank = standings.Own.Rank
	}
	if compared && len(standings.Rows) > 0 {
		d.Best = standings.Rows[0].Row
		if d.WouldRank, err = a.wouldRank(); err != nil {
			return nil, err
		}
	}
	return a.host.Describe(a.game, d)
}

// wouldRank places a fair game by a player who is not in the standings. A race may rank by the clock, so it has none.
func (a *attempt) wouldRank() (int, error) {
	if row := a.game.Row; a.entry.Listed || a.entry.Removed || row.Assisted || row.Relaxed || a.contest.Number == 0 {
		return 0, nil
	}
	ahead, err := a.game.Txn.DB.EntriesAbove(a.contest.ID, following(Entry{}, a.game, a.contest.Terms).Merit)
	return ahead + 1, err
}
