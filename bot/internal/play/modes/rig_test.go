package modes

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/puzzle"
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

var (
	newYear = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
	long    = os.Getenv("SPIDER_TEST_LONG") != ""

	dealRow = engine.Action{Kind: engine.DealRow}
	undo    = engine.Action{Kind: engine.Undo}
)

// These spare the tests the solving.
var (
	// winning wins Beginner deal 1.
	winning = lineOf(`he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal
		gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd`)

	// puzzles are easy ones at Beginner.
	puzzles = func() (all []storage.Puzzle) {
		for line := range strings.Lines(puzzleFile) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			number, _ := strconv.Atoi(fields[0]) // A bad number makes the puzzle unreadable.
			all = append(all, storage.Puzzle{Difficulty: engine.Beginner, Number: number, Lead: fields[1], Solution: fields[2], Spare: true})
		}
		return all
	}()
	//go:embed testdata/puzzles.tsv
	puzzleFile string
)

func lineOf(text string) engine.Line {
	line, err := engine.ParseLine(text)
	if err != nil {
		panic(err)
	}
	return line
}

func dealOne() engine.Deal {
	cards, _ := engine.Numbered(engine.Beginner, 1) // That number is valid.
	return cards
}

func certified(cards engine.Deal, line engine.Line) storage.Deal {
	return storage.Deal{Difficulty: engine.Beginner, Cards: cards.String(), Line: line.String(), Par: line.CardMoves()}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantErr(t testing.TB, what string, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("%s: got %v, want %v", what, err, want)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// errOf drops a call's result.
func errOf[T any](_ T, err error) error { return err }

func isA[E error](err error) bool { _, is := errors.AsType[E](err); return is }

// club is one place on real storage, with seeded deals and a clock that stands
// still until it is moved. It starts on a Friday, at noon.
type club struct {
	*Set
	t     testing.TB
	clock time.Time
	path  string // of its database
	store *storage.Store
	logs  bytes.Buffer
	sent  int // posts so far, which gives each an id
}

func newClub(t *testing.T) *club {
	t.Helper()
	t.Parallel()
	return clubOn(t, storagetest.Location(t), newYear)
}

func clubOn(t testing.TB, path string, now time.Time) *club {
	t.Helper()
	c := &club{t: t, clock: now}
	c.open(path)
	return c
}

func (c *club) open(path string) {
	c.t.Helper()
	store, err := storage.Open(c.t.Context(), path)
	must(c.t, err)
	c.t.Cleanup(func() { must(c.t, store.Close()) })
	c.path, c.store = path, store
	c.Set = c.replica(0, 1)
}

// replica returns more services on the club's database, whose clock is that far ahead.
func (c *club) replica(ahead time.Duration, seed uint64) *Set {
	return New(c.store, Options{
		Now: func() time.Time { return c.clock.Add(ahead) }, Log: slog.New(slog.NewTextHandler(&c.logs, nil)), Chance: rand.NewPCG(seed, 2),
	})
}

// stock fills the pool of secret deals with the cards of Beginner deal 1.
func (c *club) stock(n int) *club {
	deal := certified(dealOne(), winning)
	c.write(func(tx *storage.Tx) (err error) {
		for i := 0; i < n && err == nil; i++ {
			err = storagetest.AddSecret(tx, deal)
		}
		return err
	})
	return c
}

// knowDealOne stores Beginner deal 1 with its winning line.
func (c *club) knowDealOne() *club {
	deal := certified(dealOne(), winning)
	deal.Number = 1
	c.write(func(tx *storage.Tx) error { return tx.PutDeal(new(deal)) })
	return c
}

// stockPuzzle adds one of the stored puzzles to the pool of a level.
func (c *club) stockPuzzle(i int, level puzzle.Level) *club {
	p := puzzles[i]
	p.Level = int(level)
	c.write(func(tx *storage.Tx) error { return tx.AddPuzzle(p) })
	return c
}

// stockDayPuzzle adds one of the stored puzzles to the pool for days, as if its shuffle were secret.
func (c *club) stockDayPuzzle(i int) *club {
	p := puzzles[i]
	cards, err := engine.Numbered(p.Difficulty, p.Number)
	must(c.t, err)
	p.Number, p.Cards, p.Level, p.Daily = 0, cards.String(), int(puzzle.Medium), true
	c.write(func(tx *storage.Tx) error { return tx.AddPuzzle(p) })
	return c
}

func (c *club) write(fn func(*storage.Tx) error) {
	c.t.Helper()
	must(c.t, c.store.WriteAlone(c.t.Context(), fn))
}

func (c *club) read(fn func(*storage.Tx) error) {
	c.t.Helper()
	must(c.t, c.store.Read(c.t.Context(), fn))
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
	must(c.t, c.Games.Tidy(c.t.Context()))
}

// setUp posts a Beginner daily.
func (c *club) setUp(change daily.Change) *club {
	c.t.Helper()
	if change.Difficulty = engine.Beginner; change.Channel == "" {
		change.Channel = clubDaily
	}
	must(c.t, c.Dailies.SetUp(c.t.Context(), clubID, change))
	return c
}

func (c *club) claim(kind outbox.Kind) []outbox.Job {
	c.t.Helper()
	jobs, err := c.Outbox.Claim(c.t.Context(), kind, 100)
	must(c.t, err)
	return jobs
}

// deliver does the due jobs of a kind as the courier would, and returns what they had to send.
func deliver[T any](c *club, kind outbox.Kind, do func(outbox.Key) (T, bool, error)) (sent []T) {
	c.t.Helper()
	for _, job := range c.claim(kind) {
		message, due, err := do(job.JobKey)
		must(c.t, errors.Join(err, c.Outbox.Done(c.t.Context(), job)))
		if due {
			sent = append(sent, message)
		}
	}
	return sent
}

// post does what the bot does each minute, and returns the new post, if one was due.
func (c *club) post() (daily.Post, bool) {
	c.t.Helper()
	ctx := c.t.Context()
	must(c.t, c.Contests.MendClock(ctx))
	posts := deliver(c, daily.PostJob, func(job outbox.Key) (daily.Post, bool, error) {
		post, due, err := c.Dailies.DuePost(ctx, job.Place)
		if due {
			c.sent++
			err = c.Dailies.Posted(ctx, post, fmt.Sprint(c.sent), false)
		}
		return post, due, err
	})
	must(c.t, c.Dailies.CloseDays(ctx))
	return append(posts, daily.Post{})[0], len(posts) > 0
}

// nextDay moves on to the close of the open day, and returns the new post.
func (c *club) nextDay() daily.Post {
	c.t.Helper()
	c.clock = c.status().Today.ClosesAt
	post, due := c.post()
	if !due {
		c.t.Fatal("no post was due")
	}
	return post
}

// edits brings the daily posts up to date, and returns those that were not.
func (c *club) edits() []daily.Post {
	c.t.Helper()
	return deliver(c, daily.EditJob, func(job outbox.Key) (daily.Post, bool, error) { return c.Dailies.DueEdit(c.t.Context(), job) })
}

func (c *club) status() daily.Status {
	c.t.Helper()
	status, err := c.Dailies.Status(c.t.Context(), clubID)
	must(c.t, err)
	return status
}

func (c *club) leaderboard(period calendar.Period) daily.Leaderboard {
	c.t.Helper()
	board, err := c.Dailies.Leaderboard(c.t.Context(), play.Actor{Place: clubID}, period, 0)
	must(c.t, err)
	return board
}

// playersIn counts the players in a period's standings.
func (c *club) playersIn(period calendar.Period) int {
	c.t.Helper()
	board := c.leaderboard(period)
	return board.Entries.Players + board.Totals.Players
}

// member is a player in the club, with the game that they last saw.
type member struct {
	*club
	who  play.Actor
	game play.Game
}

func (c *club) member(id string) *member {
	return &member{club: c, who: play.Actor{Player: id, Name: "name of " + id, Place: clubID, Channel: "201"}}
}

func (c *club) members(n int) (members []*member) {
	for i := range n {
		members = append(members, c.member(fmt.Sprint("player ", i)))
	}
	return members
}

func (m *member) sees(game play.Game, err error) *member {
	m.t.Helper()
	must(m.t, err)
	m.game = game
	return m
}

func (m *member) starts(order play.Order) *member {
	m.t.Helper()
	return m.sees(m.Games.Start(m.t.Context(), m.who, order))
}

// shuffles starts a Random Shuffle.
func (m *member) shuffles(number int) *member {
	m.t.Helper()
	return m.starts(play.Order{Source: play.RandomShuffle, Number: number})
}

func (m *member) opens(id int64) *member {
	m.t.Helper()
	return m.sees(m.Games.Game(m.t.Context(), m.who, id))
}

func (m *member) daily() *member {
	m.t.Helper()
	return m.sees(m.Dailies.Play(m.t.Context(), m.who))
}

// plays plays a line in one transaction, which is far quicker than a tap for each move.
func (m *member) plays(line engine.Line) *member {
	m.t.Helper()
	return m.sees(m.Games.Change(m.t.Context(), m.who, m.game.Ref, func(g *play.Session) error { return g.Play(line) }))
}

// taps plays one action as a button does.
func (m *member) taps(a engine.Action) error {
	game, err := m.Games.Play(m.t.Context(), m.who, m.game.Ref, a)
	if err == nil {
		m.game = game
	}
	return err
}

func (m *member) hint() error {
	game, _, err := m.Games.Hints(m.t.Context(), m.who, m.game.Ref)
	if err == nil {
		m.game = game
	}
	return err
}

func (m *member) deals() *member { return m.plays(engine.Line{dealRow}) }

func (m *member) givesUp() *member {
	m.t.Helper()
	return m.sees(m.Games.GiveUp(m.t.Context(), m.who, m.game.Ref))
}

// wasting plays the first move of the winning line and takes it back, that many times.
func wasting(times int) engine.Line { return slices.Repeat(engine.Line{winning[0], undo}, times) }

// wins wins today's daily with twice that many moves over par.
func (m *member) wins(wasted int) *member {
	return m.daily().plays(append(wasting(wasted), winning...))
}

func (m *member) stats() Stats {
	m.t.Helper()
	stats, err := m.Stats(m.t.Context(), m.who.Player)
	must(m.t, err)
	return stats
}

// played counts the games in the member's Beginner statistics.
func (m *member) played() int { return m.stats().Levels[0].Played() }

func (m *member) sets(change func(*play.Settings)) {
	m.t.Helper()
	must(m.t, errOf(m.Games.ChangeSettings(m.t.Context(), m.who, change)))
}

func (m *member) forget() {
	m.t.Helper()
	must(m.t, errOf(m.Games.Forget(m.t.Context(), m.who)))
}
