package play

import (
	"context"
	"fmt"
	"time"

	"spiderbot/storage"
)

// noticesPerDay is the most announcements that one daily makes.
const noticesPerDay = 4

// Notice announces a day's first win, or its new leader. One that has a Message
// already is to be edited, since its player has deleted their data or been removed.
type Notice struct {
	storage.Notice
	Server   string
	Daily    int
	Language string
	Names    Names
	Claim    Claim // unless it is an edit
}

// announceWin queues a notice if an entry, not yet stored, takes the day's lead.
func (g *session) announceWin(e storage.Entry) error {
	server, err := g.Server(g.contest.Server)
	if err != nil || !announces(server) {
		return err
	}
	if err := g.Lock(storage.ContestLock(g.contest.ID)); err != nil {
		return err
	}
	leaders, err := g.Leaders(g.contest.ID, 1)
	if err != nil {
		return err
	}
	beaten := len(leaders) > 0 && leaders[0].Won
	sent, err := g.Notices(g.contest.ID)
	if err != nil || sent >= noticesPerDay || beaten && e.Merit <= leaders[0].Merit {
		return err
	}
	return g.PutNotice(&storage.Notice{
		Day: g.contest.ID, Player: e.Player, FirstWin: !beaten, Score: e.Score, Channel: server.Channel, DueAt: g.now,
	})
}

func announces(server storage.Server) bool { return server.Announce && posts(server) }

// ClaimNotices returns the notices that are due. The caller must send or edit
// each and call Noticed, or it is returned again a minute later.
func (s *Service) ClaimNotices(ctx context.Context) ([]Notice, error) {
	lockOf := func(n storage.Notice) storage.Lock { return storage.ContestLock(n.Day) }
	return claimDue(ctx, s, (*storage.Tx).DueNotices, lockOf, func(t *txn, row storage.Notice) (Notice, bool, error) {
		notice, wanted, err := t.notice(row)
		if err != nil {
			return notice, false, err
		}
		if row.DueAt = (time.Time{}); wanted {
			row.DueAt = t.now.Add(postLease)
		}
		return notice, wanted, t.PutNotice(&row)
	})
}

// notice fills a notice in. One that has not been sent is wanted, and claimed, only while it is news.
func (t *txn) notice(row storage.Notice) (n Notice, wanted bool, err error) {
	day, err := t.Day(row.Day)
	if err != nil {
		return n, false, err
	}
	server, err := t.Server(day.Server)
	if err != nil {
		return n, false, err
	}
	n = Notice{Notice: row, Server: server.ID, Daily: day.Number, Language: server.Language}
	if row.Message != "" {
		return n, !server.BotLeft, nil
	}
	entry, err := t.Entry(day.ID, row.Player)
	if err != nil || !entry.Listed || !announces(server) || !isOpen(day, t.now) {
		return n, false, err
	}
	if n.Names, err = t.names(server.ID, []string{row.Player}); err != nil {
		return n, false, err
	}
	n.Claim, err = t.claim(fmt.Sprintf("notice/%s/%d", row.Channel, row.ID))
	return n, true, err
}

// Noticed records that a notice is now that message or, with none, that it
// cannot be sent.
func (s *Service) Noticed(ctx context.Context, n Notice, message string) error {
	return s.writeLocking(ctx, Actor{}, []storage.Lock{storage.ContestLock(n.Day)}, func(t *txn) error {
		if err := t.ForgetAttempts(n.Claim.Nonce); err != nil {
			return err
		}
		row, err := t.Notice(n.ID)
		if err != nil {
			return missing(err, nil)
		}
		// A player who deleted their data while it was on its way has asked for an edit.
		if row.Message = message; row.Player == n.Player {
			row.DueAt = time.Time{}
		} else {
			row.DueAt = t.now
		}
		return t.PutNotice(&row)
	})
}
