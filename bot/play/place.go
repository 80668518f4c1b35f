package play

import (
	"context"
	"errors"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

// A place is where people play together: it has its own daily, leaderboards and
// names, and sees no other place's players. [Actor.Server] holds its key, which
// is one of:
//
//   - a Discord server's id, whether or not the bot is a member of it;
//   - [ChatPlace] of a chat between people;
//   - empty, for all direct messages to the bot.

const chatPrefix = "chat:"

// ChatPlace returns the key of a group or one-to-one chat between people.
func ChatPlace(channel string) string { return chatPrefix + channel }

// server returns the actor's place, with the default settings if it has none.
func (t *txn) server() (server storage.Server, stored bool, err error) {
	server, err = t.Server(t.who.Server)
	if errors.Is(err, storage.ErrNotFound) {
		return storage.Server{ID: t.who.Server, Zone: "UTC", Difficulty: engine.Intermediate}, false, nil
	}
	return server, true, err
}

// useServer makes sure that the actor's place is stored, so that its data can
// be found when it expires. A place in use is not a removed one.
func (t *txn) useServer() (storage.Server, error) {
	server, stored, err := t.server()
	if err != nil || stored && server.RemovedAt.IsZero() && t.now.Sub(server.UsedAt) < 24*time.Hour {
		return server, err
	}
	if !t.Holds(storage.PlaceLock(server.ID)) {
		if err := t.lockPlace(); err != nil {
			return server, err
		}
		return t.useServer()
	}
	server.RemovedAt, server.UsedAt = time.Time{}, latest(server.UsedAt, t.now)
	return server, t.PutServer(server)
}

// SetMembership records whether the bot is in a server. A removal stops its
// post and starts the 30 days after which its data goes; coming back ends them.
func (s *Service) SetMembership(ctx context.Context, serverID string, member bool) error {
	// Every server is announced at every start, and almost none has changed.
	who, changed := Actor{Server: serverID}, false
	err := s.read(ctx, who, func(t *txn) error {
		server, _, err := t.server()
		if err != nil {
			return err
		}
		was, err := t.IsMember(serverID)
		changed = was != member || server.BotLeft == member || member && !server.RemovedAt.IsZero()
		return err
	})
	if err != nil || !changed {
		return err
	}
	return s.writePlace(ctx, who, func(t *txn) error {
		if err := t.SetMember(serverID, member); err != nil {
			return err
		}
		server, stored, err := t.server()
		switch {
		case err != nil || !stored:
			return err
		case member:
			server.RemovedAt = time.Time{}
		case !server.BotLeft:
			server.RemovedAt = t.now
		}
		server.BotLeft = !member
		return t.PutServer(server)
	})
}

// IsMember reports whether the bot is known to be in a server.
func (s *Service) IsMember(ctx context.Context, serverID string) (member bool, err error) {
	err = s.read(ctx, Actor{}, func(t *txn) (err error) {
		member, err = t.IsMember(serverID)
		return err
	})
	return member, err
}

// Servers returns the servers that the bot is taken to be in.
func (s *Service) Servers(ctx context.Context) (ids []string, err error) {
	err = s.read(ctx, Actor{}, func(t *txn) (err error) {
		ids, err = t.Memberships()
		return err
	})
	return ids, err
}
