package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/internal/play"
	"spiderbot/render"
	"spiderbot/storage/storagetest"
)

// badBodies are refused whatever the action.
var badBodies = []string{
	``, `{`, `[]`, `{}{}`, `{"board":1}`, `{"board":{"id":1e30}}`, `{"board":{"fingerprint":-1}}`, `{"moves":"ak"}`, `{"difficulty":3}`, `{"grade":"brutal"}`,
	`{"moves":"` + strings.Repeat("deal ", mostMoves+1) + `"}`, `{"settings":{"felt":"pink"}}`, `{"settings":{"deck":"\u0000"}}`,
}

func TestABadBodyIsRefusedWithItsReason(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	m.opens(m.freeGame())
	before := c.everything()
	for _, body := range badBodies {
		got := c.request(http.MethodPost, "/api/move", m.token, strings.NewReader(body))
		c.equal("the status for "+body, got.status, http.StatusBadRequest)
		c.reads(got.Notice, "bad request: ")
	}
	for _, action := range []string{"start", "settings"} {
		c.equal(action+" without its field", c.post(action, m.token, Request{Board: m.board.Ref}).status, http.StatusBadRequest)
	}
	c.equal("a large body", c.post("move", m.token, Request{Board: m.board.Ref, Moves: "deal" + strings.Repeat(" ", largestBody)}).status, http.StatusRequestEntityTooLarge)
	c.equal("the database", c.everything(), before)
	c.equal("the log", c.logged(), "")
}

func TestEachMoveCountsAsATap(t *testing.T) {
	c := newClub(t)
	m, stranger := c.member("a"), c.member("b")
	m.opens(m.freeGame())
	c.wait(time.Minute)
	batch := slices.Repeat(c.line("he undo"), mostMoves/2)
	m.moves(slices.Repeat(batch, play.Taps.Burst/mostMoves))
	_, err := c.Games.Admit(m.who)
	c.equal("a tap in chat", err, error(play.Taps))
	stranger.opens(stranger.freeGame())

	// The page sends the same each second, until the allowance has room for all of it.
	next := Request{Board: m.board.Ref, Moves: batch.String()}
	for range mostMoves * play.Taps.Every / time.Second {
		got := c.post("move", m.token, next)
		c.equal("too soon", []any{got.status, got.header.Get("Retry-After"), m.inChat().Revision}, []any{http.StatusTooManyRequests, "1", play.Taps.Burst})
		c.wait(time.Second)
	}
	m.moves(batch)
}

func TestNewGamesShareTheChatsAllowance(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	first := m.opens(m.freeGame()).board.Ref
	for range play.NewGames.Burst - 1 {
		c.must(c.Games.Spend(m.who, play.NewGames))
	}
	c.reads(m.does("start", Request{Source: "random"}).Notice, "too many new games")
	c.equal("the game", []any{m.board.Ref, m.inChat().Status}, []any{first, play.Playing})
}

func TestACrowdIsRefusedWithoutWaiting(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	m.opens(m.freeGame())
	for range mostAtOnce {
		c.server.room <- struct{}{}
	}
	got := c.post("move", m.token, Request{Board: m.board.Ref, Moves: "he"})
	c.equal("in a crowd", []any{got.status, got.header.Get("Retry-After"), m.inChat().Revision}, []any{http.StatusServiceUnavailable, "1", 0})
	<-c.server.room
	m.moves(c.line("he")).moves(c.line("hc"))
}

func TestOnePlayerCannotMakeACrowd(t *testing.T) {
	c := newClub(t)
	m, stranger := c.member("a"), c.member("b")
	m.opens(m.freeGame())
	for range mostOfOnePlayer {
		c.equal("whether there is room", c.server.enter("a"), true)
	}
	c.equal("one more", c.post("look", m.token, Request{Board: m.board.Ref}).status, http.StatusTooManyRequests)
	stranger.opens(stranger.freeGame())
	c.server.leave("a")
	m.moves(c.line("he")).moves(c.line("hc"))
}

func TestAMoveThatCannotBeSavedCanBeSentAgain(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	m.opens(m.freeGame())
	db := storagetest.Connect(t, c.path)
	defer db.Close()
	rename := func(from, to string) {
		_, err := db.Exec("ALTER TABLE " + from + " RENAME TO " + to)
		c.must(err)
	}
	line := c.line(dealOneWin)
	m.moves(line[:len(line)-3])
	rename("results", "away") // The last move of the batch then fails.
	got := c.post("move", m.token, Request{Board: m.board.Ref, Moves: line[len(line)-3:].String()})
	c.equal("the status, and whether it is logged", []any{got.status, strings.Contains(c.logged(), "action=move")}, []any{http.StatusServiceUnavailable, true})
	rename("away", "results")
	c.equal("the game", m.moves(line[len(line)-3:]).board.Status, Won)
}

func TestAnAnswerIsNeitherCachedNorSharedWithOtherSites(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	h := m.opens(m.freeGame()).does("look", Request{}).header
	c.equal("the headers", []string{h.Get("Cache-Control"), h.Get("Content-Security-Policy"), h.Get("Access-Control-Allow-Origin"), h.Get("Set-Cookie")},
		[]string{"no-store", policy, "", ""})
}

func FuzzReadRequest(f *testing.F) {
	whole, err := json.Marshal(everyField(Ref{Puzzle: true, ID: 1, Revision: 2, Fingerprint: 3}))
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range append([]string{string(whole), `{}`, `null`, `{"moves":"cf ab3 undo deal","difficulty":4}`}, badBodies...) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body string) {
		r, err := readRequest(strings.NewReader(body))
		if err != nil {
			if !errors.Is(err, errBadRequest) {
				t.Fatalf("%q gives %v", body, err)
			}
			return
		}
		if len(r.line) > mostMoves || r.Difficulty != 0 && !r.Difficulty.Valid() || r.Settings != nil && !slices.Contains(render.Felts(), r.Settings.Felt) {
			t.Fatalf("%q gives %+v", body, r)
		}
		again, err := json.Marshal(Request{Moves: r.line.String()})
		if back, readErr := readRequest(strings.NewReader(string(again))); err != nil || readErr != nil || !slices.Equal(back.line, r.line) {
			t.Fatalf("the moves of %q come back as %v: %v", body, back.line, errors.Join(err, readErr))
		}
	})
}

// BenchmarkMoveAnswer reports the size of a move's answer in a daily, in the language that takes
// the most bytes. Every answer brings a new token, which in real play few do.
func BenchmarkMoveAnswer(b *testing.B) {
	for name, moves := range map[string]string{
		"long win":   strings.Repeat("he undo ", 50) + dealOneWin,
		"full table": "he hc fe deal deal deal deal deal",
	} {
		b.Run(name, func(b *testing.B) {
			var largest, total, answers int
			for b.Loop() {
				c := openClub(b).withDaily(clubPlace)
				m := c.member("10000000000000000000")
				m.who.Locale = "ru"
				m.opens(m.dailyGame())
				for _, a := range c.line(moves) {
					c.wait(renewAfter + time.Second)
					size := len(m.does("move", Request{Moves: a.String()}).body)
					largest, total, answers = max(largest, size), total+size, answers+1
				}
				c.stop()
			}
			b.ReportMetric(float64(largest), "largest-B")
			b.ReportMetric(float64(total/answers), "mean-B")
		})
	}
}
