package play

import (
	"context"
	"errors"
	"time"

	"spiderbot/storage"
)

const (
	// postLease keeps a second process off a post that is being sent. It ends
	// before the next tick, so that a post cut short by a crash is tried again
	// while Discord still remembers its nonce.
	postLease = 50 * time.Second
	// A failure that may pass by itself is retried within minutes. One that
	// needs an admin backs off further, since Discord bans for many refusals.
	longestRetry        = 5 * time.Minute
	longestLastingRetry = time.Hour
	editsPerClaim       = 100
	// closingEditDelay lets every server's new post go out before the old ones
	// are marked as closed, since they share a rate limit.
	closingEditDelay = 10 * time.Minute
	// editable is how long after its day a post's failed edit is still retried.
	editable = 48 * time.Hour
)

// Post is one day's message for one server.
type Post struct {
	Day                      int64
	Server, Channel, Message string
	Role                     string
	Ping                     bool // no one has been told of this day yet
	Deal
	Opening       Frame
	Opens, Closes time.Time
	Closed        bool
	Standings     DayBoard
	Yesterday     int64 // that day's id, or zero if there was none
	Final         DayBoard
	Streak        int // days in a row, up to yesterday, on which someone won
}

// DueServers returns the servers whose post needs looking at.
func (s *Service) DueServers(ctx context.Context) (ids []string, err error) {
	err = s.read(ctx, Actor{}, func(t *txn) error {
		servers, err := t.DueServers(t.now)
		for _, server := range servers {
			ids = append(ids, server.ID)
		}
		return err
	})
	return ids, err
}

// ClaimPost opens the server's current day and, if its post is due, reserves
// that for the caller, who must send it and call Posted or PostFailed.
func (s *Service) ClaimPost(ctx context.Context, serverID string) (post Post, due bool, err error) {
	err = s.writeWithDeal(ctx, Actor{Server: serverID}, func(t *txn, deals *supply) error {
		server, _, err := t.server()
		if err != nil || !server.Posting || !server.RemovedAt.IsZero() || server.DueAt.After(t.now) {
			return err
		}
		day, err := t.openDay(server, deals)
		if err != nil {
			return err
		}
		server.DueAt = day.ClosesAt
		if due = day.Channel != server.Channel; due {
			if post, err = t.post(server, day); err != nil {
				return err
			}
			post.Channel, post.Ping = server.Channel, day.Channel == ""
			server.DueAt = t.now.Add(postLease)
		}
		return t.PutServer(server)
	})
	return post, due && err == nil, err
}

func (t *txn) post(server storage.Server, day storage.Day) (Post, error) {
	deal, err := t.Deal(day.Deal)
	if err != nil {
		return Post{}, err
	}
	_, game, err := replay(deal, "")
	if err != nil {
		return Post{}, err
	}
	yesterday, err := t.NumberedDay(server.ID, day.Number-1)
	if err != nil {
		return Post{}, err
	}
	post := Post{
		Day: day.ID, Server: server.ID, Channel: day.Channel, Message: day.Message, Role: server.Role,
		Deal: describe(deal, day, true), Opening: frameOf(game), Opens: day.OpensAt, Closes: day.ClosesAt,
		Closed: !t.now.Before(day.ClosesAt), Yesterday: yesterday.ID, Streak: day.Streak,
	}
	if post.Standings, err = t.DayBoard(day.ID, storage.Window{Size: pageSize}); err != nil {
		return Post{}, err
	}
	post.Final, err = t.DayBoard(yesterday.ID, storage.Window{Size: pageSize / 2})
	return post, err
}

// onPost changes a post's server and day together.
func (s *Service) onPost(ctx context.Context, post Post, change func(*txn, *storage.Server, *storage.Day) error) error {
	return s.write(ctx, Actor{Server: post.Server}, func(t *txn) error {
		server, err := t.Server(post.Server)
		if err != nil {
			return err
		}
		day, err := t.Day(post.Day)
		if err != nil {
			return err
		}
		if err := change(t, &server, &day); err != nil {
			return err
		}
		return errors.Join(t.PutServer(server), t.PutDay(&day))
	})
}

// Posted records that a claimed post was sent as that message.
func (s *Service) Posted(ctx context.Context, post Post, message string) error {
	return s.onPost(ctx, post, func(t *txn, server *storage.Server, day *storage.Day) error {
		if day.Channel == server.Channel && post.Channel != server.Channel {
			return nil // The daily moved while this was on its way, and is posted there.
		}
		day.Channel, day.Message = post.Channel, message
		if server.Channel == post.Channel {
			server.DueAt, server.Failures = day.ClosesAt, 0
		}
		// What was played while the post was on its way asked for no edit.
		standings, err := t.DayBoard(day.ID, storage.Window{Size: 1})
		if standings.Players > 0 {
			day.EditAt = t.now.Add(editDelay)
		}
		return err
	})
}

// PostFailed records why a claimed post was not sent, and backs off. A lasting
// problem is one that only an admin can cure. A new day is always tried on time.
func (s *Service) PostFailed(ctx context.Context, post Post, problem string, lasting bool) error {
	return s.onPost(ctx, post, func(t *txn, server *storage.Server, day *storage.Day) error {
		if server.Channel != post.Channel || day.Channel == post.Channel {
			return nil
		}
		// The first retries come at each tick, while the nonce still guards a
		// post that arrived although its answer did not.
		wait, longest := time.Minute<<min(max(server.Failures-2, 0), 6), longestRetry
		if lasting {
			wait, longest = 5*time.Minute<<min(server.Failures, 6), longestLastingRetry
		}
		server.Failures++
		server.Problem, server.ProblemAt = problem, t.now
		if server.DueAt = t.now.Truncate(time.Minute).Add(min(wait, longest)); server.DueAt.After(day.ClosesAt) {
			server.DueAt = day.ClosesAt
		}
		return nil
	})
}

// ClaimEdits returns posts whose standings have changed, and takes them as
// up to date. The caller must edit each, or call EditFailed.
func (s *Service) ClaimEdits(ctx context.Context) (posts []Post, err error) {
	err = s.write(ctx, Actor{}, func(t *txn) error {
		days, err := t.DaysToEdit(t.now, editsPerClaim)
		if err != nil {
			return err
		}
		for _, day := range days {
			day.EditAt = time.Time{}
			if err := t.PutDay(&day); err != nil {
				return err
			}
			server, err := t.Server(day.Server)
			if err != nil {
				return err
			}
			if day.Message == "" || !server.RemovedAt.IsZero() {
				continue
			}
			if post, err := t.post(server, day); err != nil {
				s.log.Error("cannot rebuild a daily post", "server", server.ID, "error", err)
			} else {
				posts = append(posts, post)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return posts, nil
}

// EditFailed records why a post could not be brought up to date. It is tried
// again later, unless its day is long past.
func (s *Service) EditFailed(ctx context.Context, post Post, problem string, lasting bool) error {
	return s.onPost(ctx, post, func(t *txn, server *storage.Server, day *storage.Day) error {
		server.Problem, server.ProblemAt = problem, t.now
		wait := time.Minute
		if lasting {
			wait = longestLastingRetry
		}
		if t.now.Before(day.ClosesAt.Add(editable)) {
			day.EditAt = t.now.Add(wait)
		}
		return nil
	})
}

// PostGone records that a post has been deleted. It is neither edited nor sent again.
func (s *Service) PostGone(ctx context.Context, post Post) error {
	return s.onPost(ctx, post, func(_ *txn, _ *storage.Server, day *storage.Day) error {
		if day.Message == post.Message {
			day.Message = ""
		}
		return nil
	})
}
