package race

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/queue"
	"spiderbot/engine"
	"spiderbot/storage"
)

// How long a race is open unless its starter says. An opponent may be away.
const (
	usualRace   = 15 * time.Minute
	usualDuel   = 24 * time.Hour
	longestRace = 7 * 24 * time.Hour
)

// How many races, duels included, may be open at once. One that nobody can reach
// does not count.
const (
	mostByPlayer  = 3
	mostInChannel = 5
	// postingTime is how long a new race counts before its message is known.
	postingTime = time.Minute
)

// The allowances. Each is also the error that refuses more.
var (
	NewRaces   = &queue.Allowance{Name: "new races", Burst: 10, Every: 2 * time.Minute}
	Challenges = &queue.Allowance{Name: "challenges", Burst: 5, Every: 10 * time.Minute}
	// Checks limits how often a front end asks whether the races in a player's way are still there.
	Checks = &queue.Allowance{Name: "checks of races", Burst: 5, Every: time.Minute}
)

// Order asks for a race. Its zero value is a quick one: a quarter of an hour for the
// best score at the first run, at Beginner.
type Order struct {
	Difficulty engine.Difficulty
	Length     time.Duration
	WholeGame  bool // the goal is a win, not the first run
	ByTime     bool
	Hints      *int
	Opponent   string // makes it a duel
	Language   string
	Live       bool // the bot can edit a message in this channel unprompted
}

// NoRoomError refuses a new race because of others that are open.
type NoRoomError struct {
	Limit play.Refusal // ErrChallenged, ErrOwnRacesOpen or ErrChannelRacesOpen
	Races []Race       // those that are in the way
}

func (e *NoRoomError) Error() string { return e.Limit.Error() }
func (e *NoRoomError) Unwrap() error { return e.Limit }

// Start opens a race in the actor's channel. The caller must post it, and call Posted.
func (s *Service) Start(ctx context.Context, who play.Actor, order Order) (r Race, err error) {
	err = s.games.WriteDealing(ctx, who, func(t *play.Txn, deals *dealer.Supply) (err error) {
		if err = t.Once(); err == nil {
			r, err = open(t, order, deals)
		}
		return err
	})
	return r, err
}

func open(t *play.Txn, order Order, deals *dealer.Supply) (Race, error) {
	record := storage.Race{
		Starter: t.Who.Player, Duel: order.Opponent != "", Opponent: order.Opponent,
		Length: cmp.Or(order.Length, usualRace), Language: order.Language, Live: order.Live,
	}
	allowance := NewRaces
	if record.Duel {
		record.Length, allowance = cmp.Or(order.Length, usualDuel), Challenges
	}
	difficulty := cmp.Or(order.Difficulty, engine.Beginner)
	terms := contest.Terms{
		Scoring: storage.ByCards, Hints: *cmp.Or(order.Hints, new(contest.UsualHints)), FirstRun: !order.WholeGame, ByTime: order.ByTime,
	}
	if err := checkTerms(difficulty, record.Length, terms); err != nil {
		return Race{}, err
	}
	if err := mayStart(t, record); err != nil {
		return Race{}, err
	}
	if err := t.Spend(allowance); err != nil {
		return Race{}, err
	}
	id, err := add(t, contest.Contest{ClosesAt: t.Now.Add(record.Length), Terms: terms}, record, storage.Post{Channel: t.Who.Channel}, difficulty, deals)
	if err != nil {
		return Race{}, err
	}
	if err := t.SavePlayer(); err != nil {
		return Race{}, err
	}
	return read(t, id, 0)
}

func checkTerms(d engine.Difficulty, length time.Duration, terms contest.Terms) error {
	if !d.Valid() || length < time.Minute || length > longestRace || terms.Hints < 0 || terms.Hints > contest.MostHints {
		return fmt.Errorf("no race can have %d suits and %d hints, and last %v", d, terms.Hints, length)
	}
	return nil
}

// add stores a race that opens now in the actor's place, on a new secret deal. c gives its close and its terms.
func add(t *play.Txn, c contest.Contest, record storage.Race, post storage.Post, d engine.Difficulty, deals *dealer.Supply) (id int64, err error) {
	deal, err := deals.Secret(t.DB, d, engine.Ungraded)
	if err != nil {
		return 0, err
	}
	if _, err := t.UsePlace(); err != nil {
		return 0, err
	}
	c.Kind, c.Place, c.Deal, c.OpensAt = Kind, t.Who.Place, deal.ID, t.Now
	if err := t.DB.PutContest(&c); err != nil {
		return 0, err
	}
	record.Contest, post.Contest = c.ID, c.ID
	return c.ID, errors.Join(t.DB.Lock(storage.ContestLock(c.ID)), t.DB.PutRace(record), t.DB.PutPost(post))
}

func mayStart(t *play.Txn, record storage.Race) error {
	if t.Who.Place == "" {
		return play.ErrAlone
	}
	if err := t.LockPlace(); err != nil {
		return err
	}
	if err := t.MayStartInPublic(); err != nil {
		return err
	}
	own, err := t.DB.OpenRacesBy(record.Starter, t.Now, t.Now.Add(-postingTime))
	if err != nil {
		return err
	}
	here, err := t.DB.OpenRacesIn(t.Who.Place, t.Who.Channel, t.Now, t.Now.Add(-postingTime))
	if err != nil {
		return err
	}
	opponent, err := t.DB.Player(record.Opponent)
	sameDuel := slices.IndexFunc(own, func(r storage.Race) bool { return record.Duel && r.Opponent == record.Opponent })
	switch {
	case err != nil:
		return err
	case record.Opponent == record.Starter:
		return ErrOwnOpponent
	case opponent.Settings.NoChallenges:
		return ErrNoChallenges
	case sameDuel >= 0:
		return noRoom(t, ErrChallenged, own[sameDuel:][:1])
	case len(own) >= mostByPlayer:
		return noRoom(t, ErrOwnRacesOpen, own[:mostByPlayer])
	case len(here) >= mostInChannel:
		return noRoom(t, ErrChannelRacesOpen, here[:mostInChannel])
	}
	return nil
}

func noRoom(t *play.Txn, limit play.Refusal, inTheWay []storage.Race) error {
	refusal := &NoRoomError{Limit: limit}
	for _, record := range inTheWay {
		r, err := read(t, record.Contest, 0)
		if err != nil {
			return err
		}
		refusal.Races = append(refusal.Races, r)
	}
	return refusal
}

// Rematch opens a race like one that has closed. If that has been done already,
// and the new race is still open, it returns that one, with fresh unset.
func (s *Service) Rematch(ctx context.Context, who play.Actor, id int64, live bool) (rematch Race, fresh bool, err error) {
	err = s.games.WriteDealing(ctx, who, func(t *play.Txn, deals *dealer.Supply) error {
		c, old, err := findLocked(t, id)
		if err != nil {
			return err
		}
		next, err := t.DB.Contest(old.Rematch)
		switch fresh = !isOpen(next, t.Now); {
		case play.Missing(err, nil) != nil:
			return err
		case !c.Settled:
			return ErrOpen
		case old.Duel && !duels(old, who.Player):
			return ErrNotInDuel
		case c.Place != who.Place:
			return ErrNoRace
		case !fresh:
			rematch, err = read(t, next.ID, 0)
			return err
		}
		order, err := orderLike(t, c, old)
		if order.Live = live; err == nil {
			rematch, err = open(t, order, deals)
		}
		if err != nil {
			return err
		}
		old.Rematch = rematch.Contest.ID
		return t.DB.PutRace(old)
	})
	return rematch, fresh && err == nil, err
}

func orderLike(t *play.Txn, c contest.Contest, record storage.Race) (Order, error) {
	deal, err := t.DB.Deal(c.Deal)
	order := Order{
		Difficulty: deal.Difficulty, Length: record.Length, Language: record.Language,
		WholeGame: !c.Terms.FirstRun, ByTime: c.Terms.ByTime, Hints: &c.Terms.Hints, Opponent: record.Opponent,
	}
	if record.Opponent == t.Who.Player {
		order.Opponent = record.Starter
	}
	if err == nil && record.Duel && order.Opponent == "" {
		err = ErrOpponentDeleted
	}
	return order, err
}
