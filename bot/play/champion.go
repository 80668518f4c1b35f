package play

import (
	"context"
	"slices"
	"time"

	"spiderbot/storage"
)

const (
	// mostChampions is how many who tie for a week get the role.
	mostChampions = 25
	// crowningLease is how long after a crash a crowning is taken up again.
	crowningLease = 5 * time.Minute
)

// Champion is a player with a server's champion role.
type Champion = storage.Champion

// Crowning is what it takes to leave a server's champion role with last week's
// winners alone. Every step is safe to repeat.
type Crowning struct {
	Server     string
	Give, Take []Champion
	Language   string // the server's
}

// ClaimCrownings returns the crownings that are due. The caller must carry each
// out and call Crowned, or it is returned again some minutes later.
func (s *Service) ClaimCrownings(ctx context.Context) (due []Crowning, err error) {
	err = s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
		servers, err := lockDue(t, t.ServersToCrown, func(server storage.Server) storage.Lock { return storage.PlaceLock(server.ID) })
		if err != nil {
			return err
		}
		due = nil
		for _, server := range servers {
			c, next, err := t.crowning(server)
			if err != nil {
				return err
			}
			// Who is about to get the role is written down first, so that after a
			// crash it can always be taken back.
			for _, champion := range c.Give {
				if err := t.PutChampion(champion); err != nil {
					return err
				}
			}
			if server.CrownAt = next; len(c.Give)+len(c.Take) > 0 {
				server.CrownAt, due = t.now.Add(crowningLease), append(due, c)
			}
			if err := t.PutServer(server); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return due, nil
}

// crowning compares who holds the role with who should. next is when the answer
// may change by itself.
func (t *txn) crowning(server storage.Server) (c Crowning, next time.Time, err error) {
	c.Server, c.Language = server.ID, server.Language
	if server.Champion != "" {
		today, err := t.today(server)
		if err != nil {
			return c, next, err
		}
		top, err := t.TopTotals(server.ID, LastWeek.key(today.Date), mostChampions)
		if err != nil {
			return c, next, err
		}
		next = today.ClosesAt
		for _, total := range top {
			if total.Points == top[0].Points && !storage.IsDeleted(total.Player) {
				c.Give = append(c.Give, Champion{Server: server.ID, Player: total.Player, Role: server.Champion})
			}
		}
	}
	holders, err := t.Champions(server.ID)
	for _, holder := range holders {
		i := slices.IndexFunc(c.Give, func(w Champion) bool { return w.Player == holder.Player && w.Role == holder.Role })
		switch {
		case i < 0:
			c.Take = append(c.Take, holder)
		case holder.Given:
			c.Give = slices.Delete(c.Give, i, i+1)
		}
	}
	return c, next, err
}

// Crowned records the steps of a crowning that were done, and the code of the
// problem that stopped the rest, if any. A lasting one needs an admin.
func (s *Service) Crowned(ctx context.Context, done Crowning, problem string, lasting bool) error {
	return s.writePlace(ctx, Actor{Server: done.Server}, func(t *txn) error {
		server, err := t.Server(done.Server)
		if err != nil {
			return missing(err, nil)
		}
		for _, champion := range done.Give {
			champion.Given = true
			if err := t.PutChampion(champion); err != nil {
				return err
			}
		}
		for _, champion := range done.Take {
			if err := t.DeleteChampion(champion); err != nil {
				return err
			}
		}
		// The next look finds whatever has changed meanwhile, and else goes to sleep.
		server.RoleProblem, server.CrownAt = problem, t.now
		switch {
		case lasting:
			server.CrownAt = t.now.Add(longestLastingRetry)
			if err := t.DeleteForgottenChampions(server.ID); err != nil {
				return err
			}
		case problem != "":
			server.CrownAt = t.now.Add(postLease)
		}
		return t.PutServer(server)
	})
}
