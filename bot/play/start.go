package play

import (
	"cmp"
	"context"
	"errors"

	"spiderbot/engine"
	"spiderbot/storage"
)

// Source says where a new game's deal comes from.
type Source uint8

// The sources. Their values stand in posted buttons, and never change.
const (
	WinningDeal   Source = 0
	RandomShuffle Source = 1
	Replay        Source = 2 // the deal of the game Order.From
	FromSolution  Source = 3 // the solution Order.From, played up to Order.Step
)

// Order asks for a new game.
type Order struct {
	Source     Source
	Difficulty engine.Difficulty // zero for the player's last
	Number     int               // zero for any deal
	From       int64
	Step       int
	Public     bool
	// Board is the game whose button was pressed, if any. An untouched game
	// that is newer and fits the order came from an earlier press of that button.
	Board int64
	// Replace is the game that the player has agreed to give up.
	Replace Ref
}

// setup is an order with its references looked up.
type setup struct {
	Order
	deal    storage.Deal // zero until a deal is chosen
	day     storage.Day
	winning bool
	opening engine.Line
}

// Start starts a game in place of the player's free game or, on a contest's deal,
// of their game in that contest. It returns a *[ReplaceError] rather than end a game
// in which something was played.
func (s *Service) Start(ctx context.Context, who Actor, order Order) (Game, error) {
	var game Game
	err := s.writeWithDeal(ctx, who, func(t *txn, deals *supply) error {
		if err := t.once(); err != nil {
			return err
		}
		p, err := t.lookUp(order)
		if err != nil {
			return err
		}
		g, err := t.makeRoom(p)
		if err == nil && g == nil {
			g, err = t.begin(p, deals)
		}
		if err != nil {
			return err
		}
		game = g.snapshot()
		return g.touch()
	})
	if err != nil {
		return Game{}, err
	}
	return game.withOffers(), nil
}

func (t *txn) lookUp(order Order) (setup, error) {
	p := setup{Order: order, winning: order.Source == WinningDeal}
	p.Difficulty = cmp.Or(order.Difficulty, t.player.Difficulty, engine.Beginner)
	if order.Board != 0 {
		if _, err := t.ownGame(order.Board); err != nil {
			return p, err
		}
	}
	switch order.Source {
	case Replay:
		row, err := t.ownGame(order.From)
		if err != nil {
			return p, err
		}
		g, err := t.outline(row)
		if err != nil {
			return p, err
		}
		p.deal, p.day, p.winning = g.deal, g.contest, row.Winning
	case FromSolution:
		l, err := t.lesson(order.From)
		if err != nil {
			return p, err
		}
		p.deal, p.day, p.winning, p.opening = l.deal, l.day, l.deal.Line != "", l.pathTo(order.Step)
	case WinningDeal, RandomShuffle:
		_, err := engine.Numbered(p.Difficulty, cmp.Or(order.Number, 1))
		return p, err
	default:
		return p, ErrNoGame
	}
	return p, nil
}

// makeRoom ends the game that the order replaces. If that game is what the order
// asks for, as after a doubled press, it is returned instead.
func (t *txn) makeRoom(p setup) (*session, error) {
	row, err := t.OpenGame(t.who.Player, p.day.ID)
	if err != nil {
		return nil, missing(err, nil)
	}
	g, err := t.outline(row)
	if err != nil {
		return nil, err
	}
	agreed := p.Replace == Ref{row.ID, row.Revision}
	switch {
	case g.policy().ranked:
		return nil, ErrRanked
	case agreed:
	case len(p.opening) > 0 && row.Deal == p.deal.ID && row.Log == p.opening.String():
		return t.load(row)
	case !row.Untouched():
		return nil, &ReplaceError{Game: g.summary()}
	case t.who.Request == "" && row.ID > p.Board && p.fits(g):
		return t.load(row)
	}
	return nil, g.abandon()
}

// fits reports whether an untouched game is one that the order could have started.
func (p setup) fits(g *session) bool {
	switch {
	case len(p.opening) > 0 || g.row.Opening > 0 || !g.policy().local && g.row.Server != g.who.Server:
		return false
	case p.deal.ID != 0:
		return p.deal.ID == g.deal.ID
	}
	return p.Difficulty == g.row.Difficulty && p.winning == g.row.Winning && (p.Number == 0 || int64(p.Number) == g.deal.Number)
}

func (t *txn) begin(p setup, deals *supply) (*session, error) {
	if err := t.spend(newGames); err != nil {
		return nil, err
	}
	if p.deal.ID == 0 {
		var err error
		if p.deal, err = t.chooseDeal(p, deals); err != nil {
			return nil, err
		}
	}
	g, err := t.addGame(p)
	if err != nil || len(p.opening) == 0 {
		return g, err
	}
	return g, g.playSolution(p.opening)
}

func (t *txn) chooseDeal(p setup, deals *supply) (storage.Deal, error) {
	switch {
	case !p.winning:
		deal, err := numberedDeal(p.Difficulty, cmp.Or(p.Number, deals.chance.number()))
		if err != nil {
			return deal, err
		}
		return t.keepDeal(deal)
	case p.Number != 0:
		return deals.numbered(t, p.Difficulty, p.Number)
	case t.who.Server != "":
		// A deal that others here have played fills its leaderboard.
		deal, err := t.DealPlayedByOthers(t.who.Server, t.who.Player, p.Difficulty)
		if !errors.Is(err, storage.ErrNotFound) {
			return deal, err
		}
	}
	for {
		// A spare's number is drawn at random, and so may have been played before.
		deal, err := deals.spare(t, storage.Pool{Difficulty: p.Difficulty, Numbered: true})
		if err != nil {
			return deal, err
		}
		if met, err := t.HasMet(t.who.Player, deal.ID); err != nil || !met {
			return deal, err
		}
		deals.made = storage.Deal{}
	}
}

func (t *txn) addGame(p setup) (*session, error) {
	if _, err := t.useServer(); err != nil {
		return nil, err
	}
	if p.day.ID != 0 {
		if err := t.Lock(storage.PlaceLock(p.day.Server).Shared()); err != nil {
			return nil, err
		}
	}
	mark, err := t.Mark(t.who.Player, p.deal.ID)
	if err != nil {
		return nil, err
	}
	_, game, err := replay(p.deal, "")
	if err != nil {
		return nil, err
	}
	t.player.Touches++
	row := storage.Game{
		Player: t.who.Player, Server: p.day.Server, Deal: p.deal.ID, Day: p.day.ID, Difficulty: p.deal.Difficulty,
		Winning: p.winning, StartedAt: t.now, Status: Playing, Touch: t.player.Touches, Score: game.Score(),
		Assisted: mark.Assisted, PlayedAt: t.now,
	}
	if p.day.ID == 0 {
		row.Server, t.player.Difficulty = t.who.Server, row.Difficulty
		if p.Public {
			row.PublicIn = t.who.Channel
		}
	}
	if err := t.PutPlayer(t.player); err != nil {
		return nil, err
	}
	if err := t.AddGame(&row); err != nil {
		return nil, err
	}
	return t.load(row)
}
