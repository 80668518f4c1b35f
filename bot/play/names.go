package play

import (
	"context"
	"errors"
	"slices"

	"spiderbot/storage"
)

// Names holds what the players of a list are called in one place, by their ids.
// The names are as the players wrote them, so they must be escaped for display.
type Names struct {
	Server string
	Known  map[string]string // an empty name means that there is none to be had
	// Unknown lists the players whose name has never been stored or asked for.
	Unknown []string
}

// IsDeleted reports whether an id on a board stands for a player who has deleted their data.
func IsDeleted(player string) bool { return storage.IsDeleted(player) }

func entryPlayer(e Entry) string { return e.Player }
func totalPlayer(t Total) string { return t.Player }
func bestPlayer(b Best) string   { return b.Player }

func playersOn[T any](board Board[T], player func(T) string) (ids []string) {
	for _, row := range board.Rows {
		ids = append(ids, player(row.Row))
	}
	return ids
}

// names looks players up. Direct messages have none, since no list there shows
// another player. An empty id stands for nobody.
func (t *txn) names(server string, players []string) (Names, error) {
	names := Names{Server: server, Known: map[string]string{}}
	if server == "" {
		return names, nil
	}
	for _, player := range slices.Compact(slices.Sorted(slices.Values(players))) {
		if player == "" || IsDeleted(player) {
			continue
		}
		switch name, err := t.Name(server, player); {
		case errors.Is(err, storage.ErrNotFound):
			names.Unknown = append(names.Unknown, player)
		case err != nil:
			return names, err
		default:
			names.Known[player] = name.Name
		}
	}
	return names, nil
}

// refreshName stores what the actor is called now, if they are a player here.
func (t *txn) refreshName() error {
	if t.who.Name == "" || t.who.Server == "" {
		return nil
	}
	return t.PutName(storage.Name{Server: t.who.Server, Player: t.who.Player, Name: t.who.Name})
}

// KeepNames stores what Discord has said of players whose names were unknown.
func (s *Service) KeepNames(ctx context.Context, names Names) error {
	var locks []storage.Lock
	for _, player := range names.Unknown {
		locks = append(locks, storage.PlayerLock(player))
	}
	return s.writeLocking(ctx, Actor{}, locks, func(t *txn) error {
		for _, player := range names.Unknown {
			name, found := names.Known[player]
			if !found {
				continue
			}
			// A name that they have played under meanwhile is newer.
			_, err := t.Name(names.Server, player)
			if errors.Is(err, storage.ErrNotFound) {
				err = t.PutName(storage.Name{Server: names.Server, Player: player, Name: name})
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
