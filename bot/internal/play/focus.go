package play

import (
	"context"
	"errors"

	"spiderbot/bot/internal/calendar"
	"spiderbot/storage"
)

// The refusals of a typed command that has no board to act on.
const (
	ErrNotInView      Refusal = "not-in-view" // it would act on one that the player may not be looking at
	ErrSolutionInView Refusal = "solution-in-view"
	ErrOtherChannel   Refusal = "other-channel" // the board in view belongs to another channel
)

// Focus returns the board that typed commands act on where the actor is: the one that
// they last saw or played there. It is zero if there has been none.
func (s *Service) Focus(ctx context.Context, who Actor) (focus storage.Focus, err error) {
	err = s.Read(ctx, who, func(t *Txn) (err error) {
		focus, err = t.DB.Focus(who.Player, who.Place)
		return err
	})
	return focus, err
}

// HasFocusOn reports whether a board is the actor's focus already.
func (t *Txn) HasFocusOn(kind Kind, item int64) (bool, error) {
	focus, err := t.DB.Focus(t.Who.Player, t.Who.Place)
	return focus.Kind == kind && focus.Item == item, err
}

// FocusOn records that the actor is looking at a board. The service does so for every
// game, so it is for a mode whose boards are no games.
func (t *Txn) FocusOn(kind Kind, item int64) error {
	t.Player.Touches++
	t.Player.TouchedIn = t.Who.Place
	if _, err := t.UsePlace(); err != nil {
		return err
	}
	return errors.Join(t.DB.PutPlayer(t.Player), t.DB.PutFocus(storage.Focus{Player: t.Who.Player, Place: t.Who.Place, Kind: kind, Item: item, TurnedAt: t.Now}))
}

// viewing is the focus of a player who is looking at a solution, which takes no command.
const viewing Kind = "solution"

// turnToSolution makes a solution the actor's focus, if that can be saved.
func (s *Service) turnToSolution(ctx context.Context, who Actor, solution int64) error {
	err := s.Write(ctx, who, func(t *Txn) error {
		if _, err := t.DB.Solution(solution); err != nil { // They may have deleted their data meanwhile.
			return Missing(err, ErrNoSolution)
		}
		return t.FocusOn(viewing, solution)
	})
	if errors.Is(err, storage.ErrNotSaved) {
		return nil
	}
	return err
}

// isTurnedTo reports whether the actor's focus is a solution, or a game on that deal.
func (t *Txn) isTurnedTo(deal int64) (bool, error) {
	focus, err := t.DB.Focus(t.Who.Player, t.Who.Place)
	if _, noMode := t.service.mode(focus.Kind); err != nil || noMode != nil {
		return focus.Kind == viewing, err
	}
	row, err := t.DB.Game(focus.Item)
	return row.Deal == deal, Missing(err, nil)
}

// current opens the game that typed commands act on. Where the player has seen no
// board, that is the game that they touched last, unless it is ranked.
func current(t *Txn) (*Session, error) {
	focus, err := t.DB.Focus(t.Who.Player, t.Who.Place)
	if err != nil {
		return nil, err
	}
	if focus.Item == 0 {
		g, err := lastTouched(t)
		if err == nil && g.Row.Status == Playing && g.Policy().Ranked {
			return nil, ErrNotInView
		}
		return g, err
	}
	if focus.Kind == viewing {
		return nil, ErrSolutionInView
	}
	if _, err := t.service.mode(focus.Kind); err != nil {
		return nil, ErrNotInView
	}
	g, err := t.Session(focus.Item)
	if errors.Is(err, ErrNotYours) {
		return nil, ErrOtherChannel
	}
	if err != nil || g.Row.Status != Playing || !g.Policy().Ranked {
		return g, err
	}
	// A game that the channel has begun since then may be the one on their screen.
	channels, err := t.DB.ChannelGame(t.Who.Channel)
	if err == nil && channels.StartedAt.After(calendar.Latest(focus.TurnedAt, g.Row.PlayedAt)) {
		return nil, ErrNotInView
	}
	return g, Missing(err, nil)
}

// lastTouched leaves out the games of other places' contests.
func lastTouched(t *Txn) (*Session, error) {
	row, err := t.DB.LastGame(t.Who.Player, t.Who.Place)
	if err != nil {
		return nil, Missing(err, ErrNoGame)
	}
	return t.Load(row)
}

// inFocus reports whether a look at the game leaves the actor's focus as it is.
// For their own game that takes no query, since every tap asks.
func (g *Session) inFocus() (bool, error) {
	t := g.Txn
	switch {
	case t.Who.KeepFocus:
		return true, nil
	case g.owned():
		return g.Row.Touch == t.Player.Touches && t.Player.TouchedIn == t.Who.Place, nil
	}
	return t.HasFocusOn(g.Row.Kind, g.Row.ID)
}

// touch makes a game the one that typed commands act on, unless it is already.
func (g *Session) touch() error {
	if is, err := g.inFocus(); err != nil || is {
		return err
	}
	return g.focus()
}

func (g *Session) focus() error {
	if err := g.Txn.FocusOn(g.Row.Kind, g.Row.ID); err != nil || !g.owned() {
		return err
	}
	g.Row.Touch = g.Txn.Player.Touches
	return g.Txn.DB.SaveStatus(g.Row)
}
