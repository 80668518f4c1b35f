package play

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"reflect"
	"sync"
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

const (
	oneDay     = 24 * time.Hour
	clubID     = "100"
	clubDaily  = "200" // the channel of its post
	clubRoleID = "300"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantErr(t *testing.T, what string, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("%s: got %v, want %v", what, err, want)
	}
}

var newYear = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)

// serviceOn opens a service whose clock stands at newYear.
func serviceOn(t testing.TB, path string) *Service {
	t.Helper()
	store, err := storage.Open(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	return New(store, Options{Now: func() time.Time { return newYear }})
}

func newService(t testing.TB) *Service { return serviceOn(t, storagetest.Location(t)) }

// club is one server on real storage, with seeded deals and a clock that stands
// still until it is moved. It starts on a Friday, at noon.
type club struct {
	*Service
	t     testing.TB
	clock time.Time
	path  string // of its database
	logs  bytes.Buffer
	sent  int // posts so far, which gives each an id
}

func newClub(t *testing.T) *club {
	t.Helper()
	t.Parallel()
	c := &club{t: t, clock: newYear, path: storagetest.Location(t)}
	c.Service = New(serviceOn(t, c.path).store, Options{
		Now: func() time.Time { return c.clock }, Log: slog.New(slog.NewTextHandler(&c.logs, nil)),
	})
	c.chance.source = rand.NewPCG(1, 2)
	return c
}

// easyDeal is one certified Beginner deal, which spares the tests the solving.
var easyDeal = sync.OnceValue(func() storage.Deal {
	deal, err := numberedDeal(engine.Beginner, 1)
	if err == nil {
		err = newQueue().certify(context.Background(), &deal, 0)
	}
	if err != nil {
		panic(err)
	}
	return storage.Deal{Difficulty: deal.Difficulty, Cards: deal.Cards, Line: deal.Line, Par: deal.Par, Spare: true}
})

// stock fills the pool of secret deals with easyDeal.
func (c *club) stock(n int) *club {
	c.write(func(tx *storage.Tx) (err error) {
		for i := 0; i < n && err == nil; i++ {
			err = tx.PutDeal(new(easyDeal()))
		}
		return err
	})
	return c
}

// line wins easyDeal.
func (c *club) line() engine.Line {
	line, err := engine.ParseLine(easyDeal().Line)
	must(c.t, err)
	return line
}

func (c *club) write(fn func(*storage.Tx) error) {
	c.t.Helper()
	must(c.t, c.store.Write(c.t.Context(), fn))
}

// count counts the rows of a table, as a host who opens the database would.
func (c *club) count(from string) (n int) {
	c.t.Helper()
	db := storagetest.Connect(c.t, c.path)
	defer db.Close()
	must(c.t, db.QueryRow("SELECT COUNT(*) FROM "+from).Scan(&n))
	return n
}

func (c *club) pass(d time.Duration) { c.clock = c.clock.Add(d) }

// tidyAfter lets time pass as it does under a running bot, with no jump of the clock.
func (c *club) tidyAfter(d time.Duration) {
	c.t.Helper()
	c.pass(d)
	c.write(func(tx *storage.Tx) error { return tx.SetTrustedTime(c.clock) })
	must(c.t, c.Tidy(c.t.Context()))
}

// setUp posts a Beginner daily.
func (c *club) setUp(change DailyChange) *club {
	c.t.Helper()
	if change.Difficulty = engine.Beginner; change.Channel == "" {
		change.Channel = clubDaily
	}
	must(c.t, c.SetUpDaily(c.t.Context(), clubID, change))
	return c
}

// post does what cron does each minute, and returns the new post, if one was due.
func (c *club) post() (Post, bool) {
	c.t.Helper()
	must(c.t, c.MendClock(c.t.Context()))
	post, due, err := c.ClaimPost(c.t.Context(), clubID)
	must(c.t, err)
	if due {
		c.sent++
		must(c.t, c.Posted(c.t.Context(), post, fmt.Sprint(c.sent)))
	}
	must(c.t, c.CloseDays(c.t.Context()))
	return post, due
}

// nextDay moves on to the close of the open day, and returns the new post.
func (c *club) nextDay() Post {
	c.t.Helper()
	c.clock = c.status().Closes
	post, due := c.post()
	if !due {
		c.t.Fatal("no post was due")
	}
	return post
}

// edits claims the posts that are out of date, and records them as edited.
func (c *club) edits() []Post {
	c.t.Helper()
	posts, err := c.ClaimEdits(c.t.Context())
	must(c.t, err)
	for _, post := range posts {
		must(c.t, c.Edited(c.t.Context(), post))
	}
	return posts
}

func (c *club) status() DailyStatus {
	c.t.Helper()
	status, err := c.DailyStatus(c.t.Context(), clubID)
	must(c.t, err)
	return status
}

func (c *club) board(period Period) Leaderboard {
	c.t.Helper()
	board, err := c.Leaderboard(c.t.Context(), Actor{Server: clubID}, period, 0)
	must(c.t, err)
	return board
}

// member is a player in the club, with the game that they last saw.
type member struct {
	*club
	who  Actor
	game Game
}

func (c *club) member(id string) *member {
	return &member{club: c, who: Actor{Player: id, Name: "name of " + id, Server: clubID, Channel: "201"}}
}

func (m *member) sees(game Game, err error) *member {
	m.t.Helper()
	must(m.t, err)
	m.game = game
	return m
}

func (m *member) daily() *member {
	m.t.Helper()
	return m.sees(m.Daily(m.t.Context(), m.who))
}

// plays plays a line in one transaction, which is far quicker than a tap for each move.
func (m *member) plays(line engine.Line) *member {
	m.t.Helper()
	return m.sees(m.onGame(m.t.Context(), m.who, at(m.game.Ref), func(g *session) error { return g.play(line, g.policy().rules) }))
}

func (m *member) deals() *member { return m.plays(engine.Line{{Kind: engine.DealRow}}) }

// wastes plays the first move of the winning line and takes it back.
func (m *member) wastes(times int) *member {
	for range times {
		m.plays(m.line()[:1]).plays(engine.Line{{Kind: engine.Undo}})
	}
	return m
}

// wins wins today's daily with twice that many moves over par.
func (m *member) wins(wasted int) *member { return m.daily().wastes(wasted).plays(m.line()) }

func (m *member) stats() Stats {
	m.t.Helper()
	stats, err := m.Stats(m.t.Context(), m.who.Player)
	must(m.t, err)
	return stats
}

func (m *member) forget() {
	m.t.Helper()
	_, err := m.Forget(m.t.Context(), m.who)
	must(m.t, err)
}

// is compares values by how they print.
func (c *club) is(what, want string, got ...any) {
	c.t.Helper()
	if text := fmt.Sprintln(got...); text != want+"\n" {
		c.t.Errorf("%s:\n got %swant %s", what, text, want)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
