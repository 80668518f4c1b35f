package play

import (
	"context"
	"io"
)

// Export writes all that is stored about the player, as JSON. It holds a
// connection to the database meanwhile, so w must not wait for a network.
func (s *Service) Export(ctx context.Context, who Actor, w io.Writer) error {
	return s.makeFile(ctx, who, func(ctx context.Context) error {
		return s.Read(ctx, who, func(t *Txn) error { return t.DB.Export(w, who.Player) })
	})
}

// Forget deletes the player's data, as [storage.Tx.DeletePlayer] describes, and
// returns how many open contests still know that they took part.
func (s *Service) Forget(ctx context.Context, who Actor) (kept int, err error) {
	// It is paid for before the write, for which every other write waits.
	if err := s.Spend(who, Deletions); err != nil {
		return 0, err
	}
	err = s.WriteAlone(ctx, who, func(t *Txn) (err error) {
		if err := tell(s, func(m Forgetter) error { return m.Forget(t) }); err != nil {
			return err
		}
		kept, err = t.DB.DeletePlayer(who.Player, t.Now)
		return err
	})
	return kept, err
}
