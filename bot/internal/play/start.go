package play

import (
	"cmp"
	"context"
	"errors"

	"spiderbot/bot/internal/dealer"
	"spiderbot/engine"
	"spiderbot/storage"
)

// Source says where a new game's deal comes from.
type Source uint8

// The sources. A front end may store their values, so they never change.
const (
	WinningDeal   Source = 0
	RandomShuffle Source = 1
	Replay        Source = 2 // the deal of the game Order.From
	FromSolution  Source = 3 // the solution Order.From, played up to Order.Step
	FromReview    Source = 4 // the finished game Order.From, as it stood after Order.Step actions of its path
)

// Order asks for a new game.
type Order struct {
	// Kind is for a mode that needs no records of its own. Zero means a free game, or
	// in a replay the kind of the first game. A contest's deal has the contest's kind.
	Kind       Kind
	Source     Source
	Difficulty engine.Difficulty // zero for the player's last
	Number     int               // zero for any deal
	Grade      engine.Grade      // of a Winning Deal with no Number; zero for any
	From       int64
	Step       int
	Public     bool
	// Pressed is the game whose button was pressed, if any. An untouched game
	// that is newer and fits the order came from an earlier press of that button.
	Pressed int64
	// Replace is the game that the player has agreed to give up.
	Replace Ref
}

// Setup says what game to begin.
type Setup struct {
	Kind        Kind
	Deal        storage.Deal
	Winning     bool // it is dealt as a Winning Deal
	GradeChosen bool // the player asked for a deal of its grade
	// Contest is the one that has the deal, if any does. A player may have one open
	// game in each, and one outside them all.
	Contest storage.Contest
	Public  bool // its board is public in the actor's channel
	Unowned bool // it belongs to that channel, and to no player
}

// readOrder is an order with its references looked up.
type readOrder struct {
	Order
	setup   Setup // its Deal is zero until one is chosen
	opening engine.Line
	earlier storage.Game // for FromReview
}

// Start starts a game. It replaces the player's open game in the deal's contest or,
// if there is no such contest, their open game outside all contests. It returns a
// *[ReplaceError] rather than end a game in which something was played.
func (s *Service) Start(ctx context.Context, who Actor, order Order) (Game, error) {
	return s.Enter(ctx, who, func(t *Txn, deals *dealer.Supply) (*Session, error) {
		if err := t.Once(); err != nil {
			return nil, err
		}
		r, err := t.lookUp(order)
		if err != nil {
			return nil, err
		}
		if g, err := t.makeRoom(r); err != nil || g != nil {
			return g, err
		}
		if err := t.Spend(NewGames); err != nil {
			return nil, err
		}
		if r.setup.Deal.ID == 0 {
			if r.setup.Deal, err = t.chooseDeal(r, deals); err != nil {
				return nil, err
			}
		}
		r.setup.Public = r.Public && r.setup.Contest.ID == 0 && t.MayStartInPublic() == nil
		g, err := t.Begin(r.setup)
		switch {
		case err == nil && r.Source == FromReview:
			err = g.goOnFrom(r.earlier, r.opening, r.Step)
		case err == nil && len(r.opening) > 0:
			err = g.playGiven(r.opening)
		}
		return g, err
	})
}

func (t *Txn) lookUp(order Order) (r readOrder, err error) {
	r = readOrder{Order: order, setup: Setup{Kind: cmp.Or(order.Kind, Free), Winning: order.Source == WinningDeal, GradeChosen: order.Grade != engine.Ungraded}}
	r.Difficulty = cmp.Or(order.Difficulty, t.Player.Difficulty, engine.Beginner)
	if r.setup.GradeChosen && (!order.Grade.Valid() || order.Source != WinningDeal || order.Number != 0) {
		return r, ErrNoGradeToChoose
	}
	if order.Pressed != 0 {
		if _, err := t.ownGame(order.Pressed); err != nil {
			return r, err
		}
	}
	switch order.Source {
	case Replay, FromReview:
		row, err := t.ownGame(order.From)
		if err != nil {
			return r, err
		}
		r.setup, err = t.setupOf(row.Deal, cmp.Or(order.Kind, row.Kind))
		r.setup.Winning, r.setup.GradeChosen = row.Winning, row.GradeChosen
		if err == nil && order.Source == FromReview {
			r.earlier = row
			r.opening, err = t.logOfRetry(row.ID, order.Step)
		}
		return r, err
	case FromSolution:
		l, err := t.lesson(order.From)
		l.setup.Kind = cmp.Or(l.setup.Contest.Kind, r.setup.Kind)
		r.setup, r.opening = l.setup, l.pathTo(order.Step)
		return r, err
	case WinningDeal, RandomShuffle:
		_, err := engine.Numbered(r.Difficulty, cmp.Or(order.Number, 1))
		return r, err
	}
	return r, ErrNoGame
}

// setupOf returns what another game on a stored deal would be. It is of that kind
// unless a contest has the deal.
func (t *Txn) setupOf(deal int64, kind Kind) (s Setup, err error) {
	if s.Deal, err = t.DB.Deal(deal); err != nil {
		return s, err
	}
	s.Contest, err = t.DB.ContestOfDeal(deal)
	s.Kind, s.Winning = cmp.Or(s.Contest.Kind, kind), s.Deal.Line != ""
	return s, err
}

func (s Setup) describe() Deal { return Describe(s.Deal, s.Kind, s.Contest.Number, s.Winning) }

// makeRoom ends the game that the order replaces. If that game is what the order
// asks for, as after a doubled press, it is returned instead.
func (t *Txn) makeRoom(r readOrder) (*Session, error) {
	row, err := t.DB.OpenGame(t.Who.Player, r.setup.Contest.ID)
	if err != nil {
		return nil, Missing(err, nil)
	}
	g, err := t.outline(row)
	if err != nil {
		return nil, err
	}
	switch {
	case g.Policy().Ranked:
		return nil, ErrRanked
	case !t.owns(row) && (row.Revision > 0 || row.PublicIn != ""):
		return nil, ErrElsewhere
	case r.Replace.Matches(refOf(row)):
	case len(r.opening) > 0 && row.Deal == r.setup.Deal.ID && row.Log == r.opening.String():
		return t.Load(row)
	case !row.Untouched():
		return nil, &ReplaceError{Game: g.summary()}
	case t.Who.Request == "" && row.ID > r.Pressed && r.fits(g):
		return t.Load(row)
	}
	return nil, g.giveUp()
}

// fits reports whether an untouched game is one that the order could have started.
func (r readOrder) fits(g *Session) bool {
	switch {
	case g.Row.Kind != r.setup.Kind || len(r.opening) > 0 || r.Source == FromReview || g.Row.Opening > 0 || g.Row.Contest == 0 && g.Row.Place != g.Txn.Who.Place:
		return false
	case r.setup.Deal.ID != 0:
		return r.setup.Deal.ID == g.Deal.ID
	}
	return r.Difficulty == g.Row.Difficulty && r.setup.Winning == g.Row.Winning && (r.Number == 0 || int64(r.Number) == g.Deal.Number) &&
		r.Grade == g.summary().ChosenGrade()
}

func (t *Txn) chooseDeal(r readOrder, deals *dealer.Supply) (storage.Deal, error) {
	if !r.setup.Winning {
		return deals.Shuffle(t.DB, r.Difficulty, r.Number)
	}
	if r.Number == 0 && t.Who.Place != "" {
		// A deal that others here have played fills its leaderboard.
		if deal, err := t.DB.DealPlayedByOthers(t.Who.Place, t.Who.Player, r.Difficulty, r.Grade); !errors.Is(err, storage.ErrNotFound) {
			return deal, err
		}
	}
	return deals.Winning(t.DB, r.Difficulty, r.Grade, r.Number, t.Who.Player)
}

// Add stores a new game. It is for a mode that must store records of its own
// before the game can be loaded.
func (t *Txn) Add(s Setup) (row storage.Game, err error) {
	if _, err := t.UsePlace(); err != nil {
		return row, err
	}
	_, game, err := Rebuild(s.Deal, "")
	if err != nil {
		return row, err
	}
	row = storage.Game{
		Kind: s.Kind, Place: t.Who.Place, Deal: s.Deal.ID, Contest: s.Contest.ID, Difficulty: s.Deal.Difficulty,
		Winning: s.Winning, GradeChosen: s.GradeChosen, StartedAt: t.Now, Status: Playing, Score: game.Score(), PlayedAt: t.Now,
	}
	if s.Contest.ID != 0 {
		row.Place = s.Contest.Place
		if err := t.DB.Lock(storage.PlaceLock(row.Place).Shared()); err != nil {
			return row, err
		}
	}
	if s.Public {
		row.PublicIn = t.Who.Channel
	}
	if !s.Unowned {
		mark, err := t.DB.Mark(t.Who.Player, s.Deal.ID)
		if err != nil {
			return row, err
		}
		row.Player, row.Assisted = t.Who.Player, mark.Assisted
	}
	if s.Kind == Free {
		t.Player.Difficulty = row.Difficulty
	}
	if err := t.DB.PutPlayer(t.Player); err != nil {
		return row, err
	}
	err = t.DB.AddGame(&row)
	return row, err
}

// Begin stores a new game, and loads it.
func (t *Txn) Begin(s Setup) (*Session, error) {
	row, err := t.Add(s)
	if err != nil {
		return nil, err
	}
	return t.Load(row)
}

// MakePrivate has one of the player's games go on in private, if it is public in
// their channel.
func (s *Service) MakePrivate(ctx context.Context, who Actor, id int64) error {
	return s.Write(ctx, who, func(t *Txn) error {
		row, err := t.ownGame(id)
		if err != nil || row.PublicIn != who.Channel {
			return err
		}
		return t.DB.MakeGamePrivate(id)
	})
}
