package contest

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"spiderbot/bot/internal/play"
	"spiderbot/storage"
)

// ClockSlack is how far apart two machines' clocks may be without alarm.
const ClockSlack = 5 * time.Minute

// Service does what is the same for a contest of any kind.
type Service struct {
	games *play.Service
	log   *slog.Logger
	hosts []Host
}

// New returns the service for these hosts' contests.
func New(games *play.Service, log *slog.Logger, hosts ...Host) *Service {
	return &Service{games, log, hosts}
}

func (s *Service) host(c Contest) Host {
	return s.hosts[slices.IndexFunc(s.hosts, func(h Host) bool { return h.Kind() == c.Kind })]
}

// Solution gives the player the stored line of a contest that has closed. It
// returns [play.ErrWouldAssist] as [play.Txn.StoredSolution] does.
// Either way it gives the contest's kind.
func (s *Service) Solution(ctx context.Context, who play.Actor, id int64, agreed bool) (solution int64, kind play.Kind, err error) {
	err = s.games.Write(ctx, who, func(t *play.Txn) error {
		c, err := s.closedHere(t, id, play.ErrNoSolution)
		if kind = c.Kind; err != nil {
			return err
		}
		solution, err = t.StoredSolution(c.Deal, agreed)
		return err
	})
	return solution, kind, err
}

// closedHere returns a contest of the actor's place whose cards may now be shown, and closes it for good.
func (s *Service) closedHere(t *play.Txn, id int64, missing error) (Contest, error) {
	c, err := t.DB.Contest(id)
	switch {
	case err != nil || c.Place != t.Who.Place:
		return c, play.Missing(cmp.Or(err, storage.ErrNotFound), missing)
	case IsOpen(c, t.Now):
		return c, play.ErrLocked
	}
	return c, CloseForGood(t, s.host(c), c)
}

// Top returns the first page of a contest's standings. It is empty outside the contest's own place.
func (s *Service) Top(ctx context.Context, who play.Actor, c Contest) (top Standings, names play.Names, err error) {
	if c.Place != who.Place {
		return top, names, nil
	}
	err = s.games.Read(ctx, who, func(t *play.Txn) (err error) {
		if top, err = t.DB.ContestStandings(c.ID, storage.Window{Size: play.PageSize, Player: who.Player}); err != nil {
			return err
		}
		names, err = t.Names(c.Place, top.PlayerIDs()...)
		return err
	})
	return top, names, err
}

// PostGone records that a post has been deleted, or that nobody else can see it.
// It is neither edited nor sent again.
func (s *Service) PostGone(ctx context.Context, gone storage.Post) error {
	return s.games.Write(ctx, play.Actor{}, func(t *play.Txn) error {
		post, err := t.DB.Post(gone.Contest, gone.Channel)
		if err != nil || post.Contest == 0 || post.Message != "" && post.Message != gone.Message {
			return err
		}
		post.Deleted = true
		return t.DB.PutPost(post)
	}, storage.ContestLock(gone.Contest))
}

// MendClock notices contests that opened in the future, which means that the
// host's clock ran ahead and has been put back. It brings them to the present,
// so that the next daily comes at its usual time.
func (s *Service) MendClock(ctx context.Context) error {
	var early []Contest
	find := func(t *play.Txn) (err error) {
		early, err = t.DB.ContestsOpeningAfter(t.Now.Add(ClockSlack))
		return err
	}
	if err := s.games.Read(ctx, play.Actor{}, find); err != nil || len(early) == 0 {
		return err
	}
	s.log.Warn("The clock has gone back: contests that opened in the future are brought to the present",
		"contests", len(early), "opened", early[0].OpensAt)
	return s.games.WriteAlone(ctx, play.Actor{}, func(t *play.Txn) error {
		if err := find(t); err != nil {
			return err
		}
		for _, c := range early {
			if err := s.host(c).BringBack(t, c); err != nil {
				return err
			}
		}
		return t.DB.WakeJobsAfter(t.Now.Add(ClockSlack), t.Now)
	})
}
