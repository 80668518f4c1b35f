package contest

import (
	"context"

	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/storage"
)

// ErrNoWinner refuses to show a winner's game: nobody reached the goal, or whoever led has deleted their data.
const ErrNoWinner play.Refusal = "no-winner"

// Winner returns the entry in first place whose game can be watched, given the first page of the standings.
func Winner(first Standings) (winner Entry, found bool) {
	for _, r := range first.Rows {
		if r.Rank == 1 && r.Row.Won && r.Row.Game != 0 {
			return r.Row, true
		}
	}
	return Entry{}, false
}

// WinnersGame gives the player, as a solution, the game that won a contest which has closed.
// It returns [play.ErrWouldAssist] unless they are assisted on that deal, have won it, or have agreed.
// Either way it gives the contest's kind.
func (s *Service) WinnersGame(ctx context.Context, who play.Actor, id int64, agreed bool) (solution int64, kind play.Kind, err error) {
	if who.Place == "" { // Those who play in direct messages are strangers to one another.
		return 0, "", play.ErrAlone
	}
	err = s.games.Write(ctx, who, func(t *play.Txn) error {
		c, err := s.closedHere(t, id, ErrNoWinner)
		if kind = c.Kind; err != nil {
			return err
		}
		if err := t.DB.Lock(storage.PlaceLock(c.Place).Shared()); err != nil { // An admin may be removing the winner.
			return err
		}
		first, err := t.DB.ContestStandings(c.ID, storage.Window{Size: play.PageSize})
		if err != nil {
			return err
		}
		winner, found := Winner(first)
		if !found {
			return ErrNoWinner
		}
		game, err := t.DB.Game(winner.Game)
		if err != nil {
			return play.Missing(err, ErrNoWinner)
		}
		line, err := winningLine(t, game, winner)
		if err == nil {
			solution, err = t.WinnersSolution(game, line, agreed)
		}
		return err
	})
	return solution, kind, err
}

// winningLine returns a game's actions up to where its entry stands, without those that were undone.
func winningLine(t *play.Txn, row storage.Game, e Entry) (engine.Line, error) {
	deal, err := t.DB.Deal(row.Deal)
	if err != nil {
		return nil, err
	}
	cards, whole, err := play.Rebuild(deal, row.Log)
	if err != nil {
		return nil, err
	}
	game := engine.NewGame(cards.Position())
	for _, action := range whole.Log() {
		if _, err := game.Apply(action, engine.Rules{UnrestrictedDeal: true, UnrestrictedUndo: true}); err != nil {
			return nil, err
		}
		if game.Moves() >= e.Moves && len(game.View().Runs) >= e.Runs {
			break
		}
	}
	return game.Path(), nil
}
