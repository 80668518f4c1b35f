package daily

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

const (
	// idlePosts is how many posts in a row may go unplayed before pings stop.
	idlePosts = 3
	// whileAway is how often a job is looked at in a place that has removed the bot.
	// The bot's return makes it due at once.
	whileAway = 24 * time.Hour
	// NamedSolvers is the most that a post names of those who solved a puzzle at the same try.
	NamedSolvers = 8
)

// Post is what one day's message shows.
type Post struct {
	Record    storage.Post // its Message is empty until it has been sent
	Day       Day
	Deal      play.Deal
	Opening   play.Frame
	Closed    bool
	Standings contest.Standings
	Yesterday Day // zero if there was none
	Final     contest.Standings
	Crowned   []Season              // the month and the week that it is the first post after
	Solvers   int                   // of the day's puzzle
	Solved    []storage.SolverGroup // yesterday's
	Names     play.Names
	Language  string
	FirstDue  time.Time // the earliest that a new post may have been sent already
}

// PostKey names the job that sends a place's posts.
func PostKey(place string) outbox.Key { return outbox.Key{Kind: PostJob, Place: place} }

func posts(place storage.Place) bool { return place.Posting && !place.BotLeft() }

// DuePost opens a place's current day, and returns its post if that is still to be
// sent. It asks for the next day's.
func (s *Service) DuePost(ctx context.Context, id string) (post Post, due bool, err error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	err = s.games.WriteDealing(ctx, play.Actor{Place: id}, func(t *play.Txn, deals *dealer.Supply) error {
		due = false
		place, err := t.Place(id)
		switch {
		case err != nil || !place.Posting:
			return err
		case place.BotLeft():
			return t.DB.AskJob(PostKey(id), t.Now.Add(whileAway))
		}
		day, err := openDay(t, place, deals)
		if err != nil {
			return err
		}
		sent, err := t.DB.Posts(day.ID)
		if err != nil {
			return err
		}
		if due = !slices.ContainsFunc(sent, func(p storage.Post) bool { return p.Channel == place.Channel }); due {
			post, err = newPost(t, place, day, len(sent) == 0)
		} else if day.Restored {
			err = askEdits(t, day)
		}
		return errors.Join(err, t.DB.AskJob(PostKey(id), day.ClosesAt))
	})
	return post, due && err == nil, err
}

// newPost is a day's post for the place's channel. Only the day's first pings, and
// only if someone has played since the last few.
func newPost(t *play.Txn, place storage.Place, day Day, first bool) (Post, error) {
	post, err := postOf(t, place, day)
	if err != nil {
		return post, err
	}
	earlier, err := t.DB.PostedDailiesBefore(place.ID, day.Number, idlePosts)
	if err != nil {
		return post, err
	}
	played := len(earlier) < idlePosts
	if !played {
		played, err = t.DB.PlayedSince(place.ID, earlier[idlePosts-1].Number)
	}
	if !played && err == nil {
		played, err = t.DB.PuzzledSince(place.ID, earlier[idlePosts-1].Number)
	}
	post.Record, post.FirstDue = storage.Post{Contest: day.ID, Channel: place.Channel}, day.OpensAt
	if first && played {
		post.Record.Role = place.Role
	}
	if len(earlier) == 0 { // A restored database may have forgotten an earlier set-up.
		post.FirstDue = day.OpensAt.Add(-24 * time.Hour)
	}
	return post, err
}

func postOf(t *play.Txn, place storage.Place, day Day) (Post, error) {
	deal, err := t.DB.Deal(day.Deal)
	if err != nil {
		return Post{}, err
	}
	_, game, err := play.Rebuild(deal, "")
	if err != nil {
		return Post{}, err
	}
	post := Post{
		Day: day, Deal: play.Describe(deal, Kind, day.Number, true), Opening: play.FrameOf(game),
		Closed: !contest.IsOpen(day, t.Now), Language: place.Language,
	}
	var errs [6]error
	post.Yesterday, errs[0] = t.DB.NumberedDaily(place.ID, day.Number-1)
	post.Standings, errs[1] = t.DB.ContestStandings(day.ID, storage.Window{Size: play.TopSize})
	post.Final, errs[2] = t.DB.ContestStandings(post.Yesterday.ID, storage.Window{Size: play.TopSize / 2})
	post.Solvers, errs[3] = t.DB.PuzzleSolvers(day.ID)
	post.Crowned, errs[4] = crownedBy(t, day)
	post.Solved, errs[5] = t.DB.SolverGroups(post.Yesterday.ID, NamedSolvers)
	if err := cmp.Or(errs[:]...); err != nil {
		return Post{}, err
	}
	players := append(post.Standings.PlayerIDs(), post.Final.PlayerIDs()...)
	for _, season := range post.Crowned {
		players = append(players, season.players()...)
	}
	for _, group := range post.Solved {
		players = append(players, group.Players...)
	}
	post.Names, err = t.Names(place.ID, players...)
	return post, err
}

// Posted records that a post was sent as that message, which is empty if it has been
// deleted since. If it was in doubt, it may be an older one, with other cards.
func (s *Service) Posted(ctx context.Context, post Post, message string, inDoubt bool) error {
	return s.games.Write(ctx, play.Actor{}, func(t *play.Txn) error {
		day, err := t.DB.Contest(post.Day.ID)
		if err != nil {
			return play.Missing(err, nil)
		}
		post.Record.Message, post.Record.Deleted = message, message == ""
		if err := t.DB.PutPost(post.Record); err != nil {
			return err
		}
		// What happened while the post was on its way asked for no edit of it.
		leaders, err := t.DB.Leaders(day.ID, 1)
		if err != nil {
			return err
		}
		solvers, err := t.DB.PuzzleSolvers(day.ID)
		if err != nil || len(leaders) == 0 && solvers == post.Solvers && !day.Settled && !inDoubt {
			return err
		}
		return t.DB.AskEdits(EditJob, day, t.Now.Add(editDelay))
	}, storage.PlaceLock(post.Day.Place), storage.ContestLock(post.Day.ID))
}

// PostFailed records why a post was not sent or edited, for the place's admin. It
// reports whether the daily is still posted in that channel.
func (s *Service) PostFailed(ctx context.Context, post Post, why outbox.Problem) (current bool, err error) {
	err = s.games.Write(ctx, play.Actor{}, func(t *play.Txn) error {
		place, err := t.Place(post.Day.Place)
		if current = place.Channel == post.Record.Channel; err != nil || !current {
			return err
		}
		place.Problem, place.ProblemAt = string(why), t.Now
		return t.DB.PutPlace(place)
	}, storage.PlaceLock(post.Day.Place))
	return current, err
}

// DueEdit returns what the post of an [EditJob] should show, if it can be edited.
func (s *Service) DueEdit(ctx context.Context, job outbox.Key) (post Post, due bool, err error) {
	err = s.games.Read(ctx, play.Actor{}, func(t *play.Txn) error {
		record, err := t.DB.Post(job.Item, job.Target)
		if err != nil || record.Message == "" || record.Deleted {
			return err
		}
		place, err := t.Place(job.Place)
		if err != nil || place.BotLeft() {
			return err
		}
		day, err := t.DB.Contest(job.Item)
		if err != nil {
			return err
		}
		post, err = postOf(t, place, day)
		post.Record, due = record, err == nil
		return err
	})
	return post, due, err
}
