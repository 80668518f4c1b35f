package play

import (
	"context"
	"math"
	"math/rand/v2"

	"spiderbot/storage"
)

// The refusals of a [Pass].
const (
	ErrSignedOut Refusal = "signed-out" // the player has withdrawn it
	ErrElsewhere Refusal = "elsewhere"  // a new game would end one that is out of its reach
)

// Pass lets a browser act for a player. It reaches their boards that began in the
// actor's place, and the one that it names. A new game may also replace their
// open one elsewhere, if that is private and has no move in it. The zero value is the player in person.
type Pass struct {
	Number int64 // the same for all of a player's, until they sign out
	Board  BoardID
}

// BoardID names a game or, for a kind that has no games, that kind's own record.
type BoardID struct {
	Kind Kind // empty for a game of any kind
	Item int64
}

// Reaches reports whether the actor may open a board of theirs that began in that place.
func (who Actor) Reaches(board BoardID, place string) bool {
	return who.Pass.Number == 0 || place == who.Place || board == who.Pass.Board
}

// PassNumber returns the number of the player's passes, which is new if they have none.
func (s *Service) PassNumber(ctx context.Context, who Actor) (number int64, err error) {
	err = s.Write(ctx, who, func(t *Txn) error {
		if number = t.Player.Pass; number != 0 {
			return nil
		}
		number = 1 + rand.Int64N(math.MaxInt64>>11) // JSON's readers keep 53 bits.
		t.Player.Pass = number
		return t.DB.PutPlayer(t.Player)
	})
	return number, err
}

// SignOut withdraws all of the player's passes.
func (s *Service) SignOut(ctx context.Context, who Actor) error {
	return s.Write(ctx, who, func(t *Txn) error {
		if t.Player.Pass == 0 {
			return nil
		}
		t.Player.Pass = 0
		return t.DB.PutPlayer(t.Player)
	})
}

// StoredSigningKey returns the key for the tokens that carry passes, or "" if none has been made.
func (s *Service) StoredSigningKey(ctx context.Context) (key string, err error) {
	err = s.store.Read(ctx, func(tx *storage.Tx) (err error) {
		key, err = tx.WebKey()
		return err
	})
	return key, err
}

// SigningKey returns that key, and makes it if there is none. Every process on a database has the same.
func (s *Service) SigningKey(ctx context.Context) (key string, err error) {
	if key, err = s.StoredSigningKey(ctx); err != nil || key != "" {
		return key, err
	}
	err = s.store.WriteAlone(ctx, func(tx *storage.Tx) error {
		if err := tx.MakeWebKey(); err != nil {
			return err
		}
		key, err = tx.WebKey()
		return err
	})
	return key, err
}
