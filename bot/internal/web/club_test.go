package web

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/modes"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/play/race"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// These spare the tests the solving.
const (
	// dealOneWin wins Beginner deal 1.
	dealOneWin = `he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal
		gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd`
	puzzleLead     = "fc hj fh hf fd fj dh hj ec df gd ig ed hi dh deal" // in Beginner deal 1002
	puzzleSolution = "ag ga gj jc"

	clubPlace, otherPlace = "100", "101"
)

// club is a web board on loopback and real storage, with a clock that stands still until it is moved.
type club struct {
	*modes.Set
	t      testing.TB
	path   string
	clock  *atomic.Int64
	store  *storage.Store
	server *Server
	http   *httptest.Server
	stop   func()

	mu   sync.Mutex
	logs bytes.Buffer
}

func newClub(t *testing.T) *club {
	t.Helper()
	t.Parallel()
	return openClub(t)
}

// openClub stores Beginner deal 1 as a Winning Deal.
func openClub(t testing.TB) *club {
	t.Helper()
	c := &club{t: t, path: storagetest.Location(t), clock: new(atomic.Int64)}
	c.clock.Store(time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC).UnixNano())
	c.start()
	c.stockDeal(1, enginetest.Numbered(t, engine.Beginner, 1))
	return c
}

func (c *club) start() {
	store, err := storage.Open(c.t.Context(), c.path)
	c.must(err)
	c.serve(store)
	c.stop = sync.OnceFunc(func() {
		c.http.Close()
		c.must(store.Close())
	})
	c.t.Cleanup(c.stop)
}

func (c *club) serve(store *storage.Store) {
	log := slog.New(slog.NewTextHandler(c, &slog.HandlerOptions{Level: slog.LevelDebug}))
	c.store, c.Set = store, modes.New(store, modes.Options{Now: c.now, Log: log, Chance: rand.NewPCG(1, 2)})
	c.server = New(Config{Modes: c.Set, URL: "https://spider.example/", Log: log, Failures: prometheus.NewCounter(prometheus.CounterOpts{})})
	c.http = httptest.NewServer(c.server)
	c.t.Cleanup(c.http.Close)
	c.t.Cleanup(func() {
		if strings.Contains(c.logged(), "eyJ") { // Every token starts so.
			c.t.Errorf("a token is in the log:\n%s", c.logged())
		}
	})
}

// replica is a second server on the club's database, which shares none of its memory.
func (c *club) replica() *club {
	other := &club{t: c.t, path: c.path, clock: c.clock}
	other.serve(c.store)
	return other
}

func (c *club) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.logs.Write(p)
}

func (c *club) logged() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.logs.String()
}

func (c *club) now() time.Time       { return time.Unix(0, c.clock.Load()).UTC() }
func (c *club) wait(d time.Duration) { c.clock.Add(int64(d)) }

func (c *club) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *club) equal(what string, got, want any) {
	c.t.Helper()
	if !reflect.DeepEqual(got, want) {
		c.t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func (c *club) reads(text Text, want string) {
	c.t.Helper()
	if !strings.Contains(plainText(text), want) {
		c.t.Fatalf("%q is not in %q", want, plainText(text))
	}
}

func plainText(text Text) string {
	var plain strings.Builder
	for _, span := range text {
		plain.WriteString(span.Text)
	}
	return plain.String()
}

func (c *club) line(text string) engine.Line { return enginetest.Line(c.t, text) }

// stockDeal stores cards with deal 1's winning line: under a number, or for zero as the next secret deal.
func (c *club) stockDeal(number int64, cards engine.Deal) {
	line := c.line(dealOneWin)
	deal := storage.Deal{Difficulty: engine.Beginner, Number: number, Cards: cards.String(), Line: line.String(), Par: line.CardMoves()}
	c.must(c.store.WriteAlone(c.t.Context(), func(tx *storage.Tx) error {
		if number == 0 {
			return storagetest.AddSecret(tx, deal)
		}
		deal.Grade = engine.Easy // as deal 1 is
		return tx.PutDeal(new(deal))
	}))
}

// stockSecret makes deal 1's cards the next secret deal.
func (c *club) stockSecret() { c.stockDeal(0, enginetest.Numbered(c.t, engine.Beginner, 1)) }

func (c *club) stockPuzzle(level puzzle.Level, number int, lead, solution string) {
	c.must(c.store.WriteAlone(c.t.Context(), func(tx *storage.Tx) error {
		return tx.AddPuzzle(storage.Puzzle{Difficulty: engine.Beginner, Level: int(level), Number: number, Lead: lead, Solution: solution, Spare: true})
	}))
}

// stockDayPuzzle makes the usual puzzle the next for a day, as if its shuffle were secret.
func (c *club) stockDayPuzzle() {
	cards := enginetest.Numbered(c.t, engine.Beginner, 1002).String()
	c.must(c.store.WriteAlone(c.t.Context(), func(tx *storage.Tx) error {
		return tx.AddPuzzle(storage.Puzzle{
			Difficulty: engine.Beginner, Level: int(puzzle.Medium), Cards: cards, Lead: puzzleLead, Solution: puzzleSolution, Spare: true, Daily: true,
		})
	}))
}

// withDaily opens a place's day on the next secret deal, with two hints.
func (c *club) withDaily(place string) *club {
	c.stockSecret()
	c.must(c.Dailies.SetUp(c.t.Context(), place, daily.Change{Channel: "2" + place, Difficulty: engine.Beginner, Hints: new(2)}))
	_, _, err := c.Dailies.DuePost(c.t.Context(), place)
	c.must(err)
	return c
}

// everything is every row of the database, as text.
func (c *club) everything(except ...string) string {
	db := storagetest.Connect(c.t, c.path)
	defer db.Close()
	read := func(query string) (lines []string) {
		rows, err := db.Query(query)
		c.must(err)
		defer rows.Close()
		columns, err := rows.Columns()
		c.must(err)
		for rows.Next() {
			row, into := make([][]byte, len(columns)), make([]any, len(columns))
			for i := range row {
				into[i] = &row[i]
			}
			c.must(rows.Scan(into...))
			lines = append(lines, string(bytes.Join(row, []byte("|"))))
		}
		c.must(rows.Err())
		return slices.Sorted(slices.Values(lines))
	}
	listing := `SELECT name FROM sqlite_schema WHERE type = 'table'`
	if storagetest.OnPostgres() {
		listing = `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename NOT IN ('receipts', 'election', 'home')`
	}
	var all []string
	for _, table := range read(listing) {
		if !slices.Contains(except, table) {
			all = append(append(all, table+":"), read("SELECT * FROM "+table)...)
		}
	}
	return strings.Join(all, "\n")
}

// reply is a response to a request.
type reply struct {
	Answer
	status int
	header http.Header
	body   string
}

func (c *club) request(method, path, token string, body io.Reader) (r reply) {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.http.URL+path, body)
	c.must(err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := c.http.Client().Do(request)
	c.must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	c.must(err)
	r.status, r.header, r.body = response.StatusCode, response.Header, string(text)
	if r.header.Get("Content-Type") == "application/json" {
		c.must(json.Unmarshal(text, &r.Answer))
	}
	return r
}

func (c *club) post(action, token string, r Request) reply {
	c.t.Helper()
	body, err := json.Marshal(r)
	c.must(err)
	return c.request(http.MethodPost, "/api/"+action, token, bytes.NewReader(body))
}

// member is a player, in chat and with a page open. What they do in chat calls the
// services as the chat's handlers do.
type member struct {
	*club
	who         play.Actor
	link, token string
	board       *Board
	heard       []string // the body of every answer
}

func (c *club) member(id string) *member {
	return &member{club: c, who: play.Actor{Player: id, Name: "name of " + id, Place: clubPlace, Channel: "201", Locale: "en-US"}}
}

// elsewhere is the same person in another place, with no page open.
func (m *member) elsewhere() *member {
	other := m.member(m.who.Player)
	other.who.Place = otherPlace
	return other
}

func (m *member) game(g play.Game, err error) play.Game {
	m.t.Helper()
	m.must(err)
	return g
}

// inChat reads the page's game as the chat would show it.
func (m *member) inChat() play.Game {
	m.t.Helper()
	who := m.who
	who.KeepFocus = true
	return m.game(m.Games.Game(m.t.Context(), who, m.board.Ref.ID))
}

// taps plays a line in chat, a button at a time.
func (m *member) taps(g play.Game, line engine.Line) play.Game {
	m.t.Helper()
	for _, a := range line {
		g = m.game(m.Games.Play(m.t.Context(), m.who, g.Ref, a))
	}
	return g
}

func (m *member) freeGame() play.Game {
	m.t.Helper()
	return m.game(m.Games.Start(m.t.Context(), m.who, play.Order{Number: 1}))
}

func (m *member) dailyGame() play.Game {
	m.t.Helper()
	return m.game(m.Dailies.Play(m.t.Context(), m.who))
}

func (m *member) startsRace() int64 {
	m.t.Helper()
	r, err := m.Races.Start(m.t.Context(), m.who, race.Order{ByTime: true})
	m.must(err)
	return r.Contest.ID
}

func (m *member) raceGame(id int64) play.Game {
	m.t.Helper()
	return m.game(m.Races.Join(m.t.Context(), m.who, id))
}

func (m *member) stats() modes.Stats {
	m.t.Helper()
	stats, err := m.Stats(m.t.Context(), m.who.Player)
	m.must(err)
	return stats
}

// opens presses Full screen on a game, and follows the link.
func (m *member) opens(g play.Game) *member {
	m.t.Helper()
	return m.follows(play.BoardID{Item: g.ID})
}

func (m *member) opensPuzzle(z puzzle.Puzzle, err error) *member {
	m.t.Helper()
	m.must(err)
	return m.follows(play.BoardID{Kind: puzzle.Kind, Item: z.Ref.ID})
}

func (m *member) follows(board play.BoardID) *member {
	m.t.Helper()
	link, err := m.server.Link(m.t.Context(), m.who, board)
	m.must(err)
	_, m.link, _ = strings.Cut(link, "#")
	m.token = m.link
	m.sends(openAction, Request{})
	return m
}

// sends sends a request as it is, and takes the token and the board from its answer, which must have status 200.
func (m *member) sends(action string, r Request) reply {
	m.t.Helper()
	got := m.post(action, m.token, r)
	if m.heard = append(m.heard, got.body); got.status != http.StatusOK {
		m.t.Fatalf("%s: status %d with %s\n%s", action, got.status, got.body, m.logged())
	}
	if got.Token != "" {
		m.token = got.Token
	}
	if got.Board != nil {
		m.board = got.Board
	}
	return got
}

// does sends a request about the page's board.
func (m *member) does(action string, r Request) reply {
	m.t.Helper()
	r.Board = m.board.Ref
	return m.sends(action, r)
}

// agrees sends a request that must raise a question with those words and change nothing, and then says yes.
func (m *member) agrees(action string, r Request, words string) reply {
	m.t.Helper()
	before := m.everything()
	asked := m.does(action, r)
	if asked.Question == nil || asked.Solution != nil || asked.Hints != nil {
		m.t.Fatalf("%s did not ask first: %s", action, asked.body)
	}
	m.reads(asked.Question.Text, words)
	m.equal("the database after a question", m.everything(), before)
	r.Agreed = &asked.Question.Agree
	return m.does(action, r)
}

// moves plays a line on the page, in the largest batches.
func (m *member) moves(line engine.Line) *member {
	m.t.Helper()
	for batch := range slices.Chunk(line, mostMoves) {
		want := m.board.Ref.Revision + len(batch)
		m.equal("the revision after "+batch.String(), m.does("move", Request{Moves: batch.String()}).Board.Ref.Revision, want)
	}
	return m
}
