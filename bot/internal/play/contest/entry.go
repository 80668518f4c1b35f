package contest

import (
	"errors"

	"spiderbot/bot/internal/play"
	"spiderbot/storage"
)

// HiddenCards is how many cards lie face down at the start.
const HiddenCards = 44

// merit orders entries. Those who reached the goal come first, by score or by
// time, and then by fewer hints. The rest follow by runs, then by cards turned up.
func merit(e Entry, terms Terms) int64 {
	const span = 2 * play.MaxLog // Neither a score nor a count of hints can pass MaxLog in size.
	switch {
	case e.Won && terms.ByTime:
		const longerThanAnyRace = 1 << 40 // milliseconds
		return (longerThanAnyRace-e.PlayedFor.Milliseconds())*span - int64(e.Hints)
	case e.Won:
		return int64(e.Score+span)*span - int64(e.Hints)
	}
	return int64(e.Runs*(HiddenCards+1) + e.Turned)
}

// following returns an entry with the figures that its game has now.
func following(e Entry, g *play.Session, terms Terms) Entry {
	row := g.Row
	_, hidden := g.Game.View().Count()
	e.Listed, e.Won = true, g.Game.Won() || terms.FirstRun && row.Runs > 0
	e.Score, e.Moves, e.Runs, e.Hints, e.PlayedFor = row.Score, row.Moves, row.Runs, row.Hints, row.PlayedFor
	e.Turned, e.Done = max(e.Turned, HiddenCards-hidden), e.Won
	if terms.ByTime {
		e.PlayedFor = max(g.Txn.Now.Sub(row.StartedAt), 0)
	}
	e.Merit = merit(e, terms)
	return e
}

// Replace stores an entry over its old figures, and tells the host.
func Replace(t *play.Txn, host Host, c *Contest, old, e Entry) error {
	if err := t.DB.PutEntry(e); err != nil {
		return err
	}
	return host.Changed(t, c, old, e)
}

// GameOf returns the actor's game in a contest: the one in progress, else the ranked
// one that has ended. It returns [play.ErrNoGame] if there is neither.
func GameOf(t *play.Txn, c Contest) (*play.Session, error) {
	row, err := t.DB.OpenGame(t.Who.Player, c.ID)
	if err == nil {
		return t.Load(row)
	}
	if !errors.Is(err, storage.ErrNotFound) {
		return nil, err
	}
	entry, err := t.DB.Entry(c.ID, t.Who.Player)
	if err != nil {
		return nil, err
	}
	return t.Session(entry.Game)
}

// Enter is [GameOf], but begins a game if there is none. That is the player's
// ranked attempt, and joined is called with its entry before the game is loaded.
func Enter(t *play.Txn, c Contest, joined func(Entry, storage.Game) error) (*play.Session, error) {
	if g, err := GameOf(t, c); !errors.Is(err, play.ErrNoGame) {
		return g, err
	}
	entry, err := t.DB.Entry(c.ID, t.Who.Player)
	if err != nil {
		return nil, err
	}
	deal, err := t.DB.Deal(c.Deal)
	if err != nil {
		return nil, err
	}
	setup := play.Setup{Kind: c.Kind, Deal: deal, Contest: c, Winning: true}
	// An entry without a game is all that is left of a player who deleted their
	// data after seeing the cards. They play unranked, and may start again and again.
	if entry.Contest != 0 {
		if err := t.Spend(play.NewGames); err != nil {
			return nil, err
		}
		return t.Begin(setup)
	}
	row, err := t.Add(setup)
	if err != nil {
		return nil, err
	}
	if err := joined(Entry{Contest: c.ID, Player: t.Who.Player, Game: row.ID}, row); err != nil {
		return nil, err
	}
	return t.Load(row)
}
