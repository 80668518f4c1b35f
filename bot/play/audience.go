package play

import "context"

// MakePrivate has one of the player's games go on in private, if it is public in
// their channel.
func (s *Service) MakePrivate(ctx context.Context, who Actor, id int64) error {
	return s.write(ctx, who, func(t *txn) error {
		row, err := t.ownGame(id)
		if err != nil || row.PublicIn != who.Channel {
			return err
		}
		return t.MakeGamePrivate(id)
	})
}
