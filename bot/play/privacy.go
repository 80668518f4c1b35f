package play

import (
	"context"
	"encoding/json"
	"time"

	"spiderbot/storage"
)

const (
	// serverRetention is how long a server's data outlives the bot's removal,
	// in case that was a mistake.
	serverRetention   = 30 * 24 * time.Hour
	solutionRetention = 90 * 24 * time.Hour
	// requestRetention is far longer than Discord can take to deliver a command twice.
	requestRetention = time.Hour
)

// Export returns all that is stored about the player, as JSON.
func (s *Service) Export(ctx context.Context, who Actor) (data []byte, err error) {
	err = s.search(ctx, who, func(ctx context.Context) error {
		var dossier storage.Dossier
		err := s.read(ctx, who, func(t *txn) (err error) {
			dossier, err = t.Dossier(who.Player)
			return err
		})
		if err == nil {
			data, err = json.MarshalIndent(dossier, "", " ")
		}
		return err
	})
	return data, err
}

// Forget deletes the player's data. It keeps, until each closes, the bare fact
// that they have started a daily that is still open, and returns how many those are.
func (s *Service) Forget(ctx context.Context, who Actor) (kept int, err error) {
	err = s.write(ctx, who, func(t *txn) (err error) {
		kept, err = t.DeletePlayer(who.Player, t.now)
		return err
	})
	return kept, err
}

// SetMembership records whether the bot is in a server. A removal stops its
// post and starts the 30 days after which its data goes; coming back ends them.
func (s *Service) SetMembership(ctx context.Context, serverID string, member bool) error {
	// Every server is announced at every start, and almost none has changed.
	changed := func(t *txn) (storage.Server, bool, error) {
		server, stored, err := t.server()
		return server, stored && server.RemovedAt.IsZero() != member, err
	}
	who, write := Actor{Server: serverID}, false
	err := s.read(ctx, who, func(t *txn) (err error) {
		_, write, err = changed(t)
		return err
	})
	if err != nil || !write {
		return err
	}
	return s.write(ctx, who, func(t *txn) error {
		server, write, err := changed(t)
		if err != nil || !write {
			return err
		}
		if server.RemovedAt = t.now; member {
			server.RemovedAt = time.Time{}
		}
		return t.PutServer(server)
	})
}

// Servers returns the stored servers that the bot is taken to be in.
func (s *Service) Servers(ctx context.Context) ([]string, error) {
	return s.serversWhere(ctx, func(server storage.Server) bool { return server.RemovedAt.IsZero() })
}

func (s *Service) serversWhere(ctx context.Context, keep func(storage.Server) bool) (ids []string, err error) {
	err = s.read(ctx, Actor{}, func(t *txn) error {
		servers, err := t.Servers()
		for _, server := range servers {
			if keep(server) {
				ids = append(ids, server.ID)
			}
		}
		return err
	})
	return ids, err
}

// Tidy deletes what has been kept long enough, and the last traces of all that
// has been deleted.
func (s *Service) Tidy(ctx context.Context) error {
	now := s.now()
	expired := func(server storage.Server) bool {
		return !server.RemovedAt.IsZero() && now.Sub(server.RemovedAt) >= serverRetention
	}
	ids, err := s.serversWhere(ctx, expired)
	if err != nil {
		return err
	}
	for _, id := range ids {
		err := s.write(ctx, Actor{Server: id}, func(t *txn) error {
			if server, _, err := t.server(); err != nil || !expired(server) {
				return err
			}
			return t.DeleteServer(id)
		})
		if err != nil {
			return err
		}
	}
	err = s.write(ctx, Actor{}, func(t *txn) error {
		return t.Expire(storage.Expiry{Days: now, Requests: now.Add(-requestRetention), Solutions: now.Add(-solutionRetention)})
	})
	if err != nil {
		return err
	}
	return s.store.Scrub(ctx)
}
