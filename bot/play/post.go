package play

import (
	"context"
	"errors"
	"fmt"
	"time"

	"spiderbot/storage"
)

const (
	// A failure that may pass by itself is retried within minutes. One that
	// needs an admin backs off further, since Discord bans for many refusals.
	longestRetry        = 5 * time.Minute
	longestLastingRetry = time.Hour
	// idlePosts is how many posts in a row may go unplayed before pings stop.
	idlePosts = 3
)

// Post is one day's message for one server.
type Post struct {
	Day                      int64
	Server, Channel, Message string
	Role                     string
	Ping                     bool // Role is pinged or, in an edit, was
	Deal
	Opening           Frame
	Opens, Closes     time.Time
	Closed            bool
	Restored          bool // nothing more ranks, since a backup was restored
	Standings         DayBoard
	Yesterday         int64 // that day's id, or zero if there was none
	Final             DayBoard
	Streak            int // days in a row, up to yesterday, on which someone won
	Terms, FinalTerms Terms
	Crowned           []Season // the month and the week that it is the first post after
	Solvers           int      // of the day's puzzle
	Names             Names
	Language          string
	Claim             Claim // unless it is an edit

	version int // of its record, for an edit
}

// posts reports whether a server's daily is to be posted.
func posts(server storage.Server) bool {
	return server.Posting && server.RemovedAt.IsZero() && !server.BotLeft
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
		due = false // The transaction may be run again.
		server, _, err := t.server()
		if err != nil || !posts(server) || server.DueAt.After(t.now) {
			return err
		}
		day, err := t.openDay(server, deals)
		if err != nil {
			return err
		}
		server.DueAt = day.ClosesAt
		posted, err := t.postedIn(day, server.Channel)
		if err != nil {
			return err
		}
		if due = posted.Day == 0; due {
			if post, err = t.newPost(server, day, s.began); err != nil {
				return err
			}
			server.DueAt = post.Claim.until
		}
		return t.PutServer(server)
	})
	return post, due && err == nil, err
}

// newPost claims a day's post for the server's channel. Only the day's first pings.
// began is when this process started.
func (t *txn) newPost(server storage.Server, day storage.Day, began time.Time) (Post, error) {
	post, err := t.post(server, day)
	if err != nil {
		return post, err
	}
	idle, err := t.idle(day)
	if err != nil {
		return post, err
	}
	if post.Channel, post.Ping = server.Channel, day.Channel == "" && !idle; !post.Ping {
		post.Role = ""
	}
	post.Claim, err = t.claim(fmt.Sprintf("%s/%s/%d/%d", server.ID, server.Channel, day.Number, day.OpensAt.Unix()))
	if err != nil {
		return post, err
	}
	// A restored database has forgotten what was posted after its backup. So only a
	// post that comes on time, from a process that was running then, is surely new.
	switch earlier, err := t.PostedDaysBefore(server.ID, day.Number, 1); {
	case err != nil:
		return post, err
	case len(earlier) == 0: // The set-up may have been forgotten too.
		post.Claim.InDoubtSince = day.OpensAt.Add(-24 * time.Hour)
	case began.After(day.OpensAt) || t.now.Sub(day.OpensAt) > nonceLife:
		post.Claim.InDoubtSince = day.OpensAt
	}
	return post, nil
}

// postedIn returns a day's post in a channel, or a zero Post.
func (t *txn) postedIn(day storage.Day, channel string) (storage.Post, error) {
	post, err := t.Post(day.ID, channel)
	if post.Day == 0 && channel != "" && day.Channel == channel {
		post = storage.Post{Day: day.ID, Channel: channel, Message: day.Message}
	}
	return post, err
}

// idle reports whether nobody has played since some posts before this day's.
func (t *txn) idle(day storage.Day) (bool, error) {
	posted, err := t.PostedDaysBefore(day.Server, day.Number, idlePosts)
	if err != nil || len(posted) < idlePosts {
		return false, err
	}
	played, err := t.PlayedSince(day.Server, posted[idlePosts-1].Number)
	return !played, err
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
		Closed: !isOpen(day, t.now), Restored: day.Restored, Yesterday: yesterday.ID, Streak: day.Streak,
		Terms: day.Terms, FinalTerms: yesterday.Terms, Language: server.Language,
	}
	if post.Standings, err = t.DayBoard(day.ID, storage.Window{Size: pageSize}); err != nil {
		return Post{}, err
	}
	if post.Final, err = t.DayBoard(yesterday.ID, storage.Window{Size: pageSize / 2}); err != nil {
		return Post{}, err
	}
	if post.Solvers, err = t.PuzzleSolvers(day.ID); err != nil {
		return Post{}, err
	}
	if post.Crowned, err = t.crowned(day); err != nil {
		return Post{}, err
	}
	players := append(playersOn(post.Standings, entryPlayer), playersOn(post.Final, entryPlayer)...)
	for _, season := range post.Crowned {
		players = append(players, season.players()...)
	}
	post.Names, err = t.names(server.ID, players)
	return post, err
}

// onPost changes a post's server and day together.
func (s *Service) onPost(ctx context.Context, post Post, change func(*txn, *storage.Server, *storage.Day) error) error {
	return s.writeContest(ctx, post.Day, func(t *txn) error {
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
		if err := t.PutPost(storage.Post{Day: day.ID, Channel: post.Channel, Message: message, Role: post.Role}); err != nil {
			return err
		}
		if err := t.ForgetAttempts(post.Claim.Nonce); err != nil {
			return err
		}
		// The daily may have moved while this was on its way, and be posted there.
		if day.Channel != server.Channel || post.Channel == server.Channel {
			day.Channel, day.Message = post.Channel, message
		}
		if server.Channel == post.Channel {
			server.DueAt, server.Failures = day.ClosesAt, 0
		}
		// What happened while the post was on its way asked for no edit, and a
		// message that was found in the channel may show other cards.
		leaders, err := t.Leaders(day.ID, 1)
		if len(leaders) > 0 || day.Settled || !post.Claim.InDoubtSince.IsZero() {
			day.EditAt = t.now.Add(editDelay)
		}
		return err
	})
}

// PostFailed records the code of why a claimed post was not sent, and backs off.
// A lasting problem is one that only an admin can cure. A new day is always tried on time.
func (s *Service) PostFailed(ctx context.Context, post Post, problem string, lasting bool) error {
	return s.onPost(ctx, post, func(t *txn, server *storage.Server, day *storage.Day) error {
		// A lasting problem is a refusal, so this attempt at least made no message.
		if lasting && post.Claim.first {
			if err := t.ForgetAttempts(post.Claim.Nonce); err != nil {
				return err
			}
		}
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
