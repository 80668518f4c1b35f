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
	Place string
	Known map[string]string // an empty name means that there is none to be had
	// Unknown lists the players whose name has never been stored or asked for.
	Unknown []string
}

// Names looks players up. The empty place has none, since no list there shows
// another player. An empty id stands for nobody.
func (t *Txn) Names(place string, players ...string) (Names, error) {
	names := Names{Place: place, Known: map[string]string{}}
	if place == "" {
		return names, nil
	}
	for _, player := range slices.Compact(slices.Sorted(slices.Values(players))) {
		if player == "" || storage.IsDeleted(player) {
			continue
		}
		switch name, err := t.DB.Name(place, player); {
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

// saveName stores what the actor is called now, if they are a player here.
func (t *Txn) saveName() error {
	if t.Who.Name == "" || t.Who.Place == "" {
		return nil
	}
	return t.DB.PutName(storage.Name{Place: t.Who.Place, Player: t.Who.Player, Name: t.Who.Name})
}

// KeepNames stores what the front end has learned of players whose names were unknown.
func (s *Service) KeepNames(ctx context.Context, names Names) error {
	var locks []storage.Lock
	for _, player := range names.Unknown {
		locks = append(locks, storage.PlayerLock(player))
	}
	return s.Write(ctx, Actor{}, func(t *Txn) error {
		for _, player := range names.Unknown {
			name, found := names.Known[player]
			if !found {
				continue
			}
			// A name that they have played under meanwhile is newer.
			_, err := t.DB.Name(names.Place, player)
			if errors.Is(err, storage.ErrNotFound) {
				err = t.DB.PutName(storage.Name{Place: names.Place, Player: player, Name: name})
			}
			if err != nil {
				return err
			}
		}
		return nil
	}, locks...)
}
