package web

import (
	"context"
	"errors"
	"maps"
	"math"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
	"spiderbot/storage/upkeep"
)

// everyField would make each action do its most to a board.
func everyField(board Ref) Request {
	return Request{Board: board, Agreed: &board, Moves: "deal", Source: "replay", Solution: 1, Step: 1, Settings: &Settings{UnrestrictedDeal: true}}
}

// shutOut checks that a link and a session's token are refused by every action, and change nothing.
func (c *club) shutOut(why string, board Ref, link, session string) {
	c.t.Helper()
	before := c.everything()
	for name := range actions {
		token := session
		if name == openAction {
			token = link
		}
		got := c.post(name, token, everyField(board))
		c.equal(name+" "+why, []any{got.status, got.body}, []any{http.StatusUnauthorized, "{}\n"})
	}
	c.equal("the database "+why, c.everything(), before)
}

func TestALinkLastsAnHourAndASessionADayOfDisuse(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	m.opens(m.freeGame())
	c.wait(time.Hour - time.Second)
	c.equal("the link, within its hour", c.post(openAction, m.link, Request{}).status, http.StatusOK)
	c.wait(time.Second)
	c.equal("the link, after it", c.post(openAction, m.link, Request{}).status, http.StatusUnauthorized)
	for range 3 {
		m.does("scores", Request{})
		c.wait(renewAfter - time.Second)
		c.equal("a young token is renewed", m.does("scores", Request{}).Token, "")
		c.wait(24 * time.Hour)
		c.equal("a look renews", m.does("look", Request{}).Token, "")
	}
	c.wait(time.Second)
	c.shutOut("after a day", m.board.Ref, m.link, m.token)
}

func TestASessionEndsAWeekAfterItsLink(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	m.opens(m.freeGame())
	c.wait(-time.Second)
	for range 14 {
		c.wait(longestSession / 14)
		m.does("scores", Request{})
	}
	c.wait(time.Second)
	c.shutOut("after a week", m.board.Ref, m.link, m.token)
}

func TestAJunkTokenMakesNoKey(t *testing.T) {
	c := newClub(t)
	c.shutOut("before any link", Ref{}, "junk", "junk")
	c.equal("a check", c.request(http.MethodPost, proofPath, "junk", nil).status, http.StatusUnauthorized)
	key, err := c.Games.StoredSigningKey(t.Context())
	c.equal("the key", []any{key, err}, []any{"", nil})
}

func TestATokenCannotKeepAPlaceThatTheBotHasLeft(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	m.opens(m.freeGame())
	c.must(c.Games.SetMembership(t.Context(), clubPlace, false))
	c.wait(time.Hour)
	m.does("start", Request{Source: "random"})
	place, err := c.Games.Place(t.Context(), clubPlace)
	c.must(err)
	c.equal("whether it was used after the removal", place.UsedAt.After(place.RemovedAt), false)
}

func TestATokenReplacesOnlyAPrivateGameWithNoMoveElsewhere(t *testing.T) {
	c := newClub(t).withDaily(clubPlace)
	for id, order := range map[string]play.Order{"private": {}, "public": {Public: true}, "taken over": {Source: play.FromSolution, Step: 3}} {
		m := c.member(id)
		away := m.elsewhere()
		if order.Number = 1; order.Source == play.FromSolution {
			o, err := c.Games.Search(t.Context(), away.who, away.freeGame().Ref, true)
			c.must(err)
			order.From = o.Solution
		}
		away.game(c.Games.Start(t.Context(), away.who, order))
		got := m.opens(m.dailyGame()).does("start", Request{Source: "random"})
		c.equal("whether a game that is "+id+" stays", strings.Contains(plainText(got.Notice), "began somewhere else"), id != "private")
	}
}

func TestOnlyThisBotsOwnTokensAreTaken(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	board := m.opens(m.freeGame()).board.Ref
	c.shutOut("with no token", board, "", "")
	c.shutOut("with each token for the other's purpose", board, m.token, m.link)

	key, err := c.Games.SigningKey(t.Context())
	c.must(err)
	theirs, err := openClub(t).Games.SigningKey(t.Context())
	c.must(err)
	remade := func(why string, method jwt.SigningMethod, key any, change func(*claims)) {
		t.Helper()
		pair := [2]string{m.link, m.token}
		for i, token := range pair {
			var said claims
			_, _, err := jwt.NewParser().ParseUnverified(token, &said)
			c.must(err)
			change(&said)
			pair[i], err = jwt.NewWithClaims(method, said).SignedString(key)
			c.must(err)
		}
		c.shutOut(why, board, pair[0], pair[1])
	}
	same := func(*claims) {}
	remade("of another bot", jwt.SigningMethodHS256, []byte(theirs), same)
	remade("with another algorithm", jwt.SigningMethodHS512, []byte(key), same)
	remade("with no signature", jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, same)
	remade("with no end", jwt.SigningMethodHS256, []byte(key), func(said *claims) { said.ExpiresAt = nil })
	remade("with no pass", jwt.SigningMethodHS256, []byte(key), func(said *claims) { said.Pass = 0 })
	for _, use := range []purpose{forCheck, forProof} {
		remade("for a "+use.name, jwt.SigningMethodHS256, []byte(key), func(said *claims) { said.Audience = []string{use.name} })
	}
	c.equal("a player's token as a check", c.request(http.MethodPost, proofPath, m.token, nil).status, http.StatusUnauthorized)

	for i := range m.token {
		altered := []byte(m.token)
		altered[i] ^= 1
		c.equal("with a character altered", c.post("look", string(altered), Request{Board: board}).status, http.StatusUnauthorized)
	}
	m.does("look", Request{})
}

func TestATokenReachesOnlyItsPlayersBoardsInItsPlace(t *testing.T) {
	c := newClub(t).withDaily(clubPlace).withDaily(otherPlace)
	c.stockPuzzle(puzzle.Medium, 1002, puzzleLead, puzzleSolution)
	c.stockPuzzle(puzzle.Easy, 1007, "be ca ac jc ij hc cb hi deal ib ie ae id ja cj ab dc jb jd jd ia", "ji bj bj")
	m, stranger := c.member("a"), c.member("b")
	away := m.elsewhere()
	puzzleRef := func(z puzzle.Puzzle, err error) Ref {
		c.must(err)
		return Ref{Puzzle: true, ID: z.Ref.ID}
	}
	public := stranger.game(c.Games.Start(t.Context(), stranger.who, play.Order{Number: 1, Public: true}))
	freeAway := away.taps(away.freeGame(), c.line("he"))
	boards := map[string]Ref{
		"another player's public game": refOf(public.Ref),
		"another player's daily":       refOf(stranger.dailyGame().Ref),
		"another player's puzzle":      puzzleRef(c.Puzzles.Next(t.Context(), stranger.who, 0)),
		"another place's free game":    refOf(freeAway.Ref),
		"another place's daily":        refOf(away.dailyGame().Ref),
		"another place's puzzle":       puzzleRef(c.Puzzles.OfTheDay(t.Context(), away.who)),
		"a shared table":               refOf(m.game(c.Shared.Show(t.Context(), m.who, shared.Order{Number: 1})).Ref),
		"a game that does not exist":   {ID: 999},
		"a puzzle that does not exist": {Puzzle: true, ID: 999},
	}
	var solutions []int64
	for owner, g := range map[*member]play.Game{stranger: public, away: freeAway} {
		o, err := c.Games.Search(t.Context(), owner.who, g.Ref, true)
		c.must(err)
		solutions = append(solutions, o.Solution)
	}
	m.opens(m.dailyGame()).does("settings", everyField(Ref{}))

	before := c.everything()
	for what, board := range boards {
		for name := range actions {
			if name == openAction || name == "sign-out" {
				continue
			}
			got := c.post(name, m.token, everyField(board))
			if unsupported := board.Puzzle && got.status == http.StatusBadRequest; !unsupported {
				c.equal(name+" on "+what, []any{got.status, got.body}, []any{http.StatusForbidden, "{}\n"})
			}
		}
	}
	for _, source := range []string{"winning", "random"} {
		got := m.does("start", Request{Source: source, Agreed: new(refOf(freeAway.Ref))})
		c.reads(got.Notice, "began somewhere else")
	}
	for _, id := range append(solutions, 999) {
		c.reads(m.does("take-over", Request{Solution: id, Step: 5, Agreed: &m.board.Ref}).Notice, "no longer stored")
	}
	c.equal("the database", c.everything(), before)

	link, err := c.server.Link(t.Context(), m.who, play.BoardID{Item: boards["a shared table"].ID})
	c.must(err)
	c.equal("a link to a shared table", c.post(openAction, strings.TrimPrefix(link, c.server.URL+"#"), Request{}).status, http.StatusForbidden)
}

func TestALinkReachesTheBoardThatItWasMadeFor(t *testing.T) {
	c := newClub(t).withDaily(otherPlace)
	m := c.member("a")
	away := m.elsewhere()
	free, first := away.freeGame(), away.dailyGame()
	m.opens(first).moves(c.line("he")).agrees("give-up", Request{}, "Give up")
	c.equal("another game of that place", c.post("look", m.token, Request{Board: refOf(free.Ref)}).status, http.StatusForbidden)
	c.equal("that place's standings are shown", strings.Contains(plainText(m.does("scores", Request{}).Scores), "name of a"), false)

	old, replay := m.token, Request{Board: m.board.Ref, Source: "replay"}
	b := m.sends("start", replay).Board
	m.token = old // The answer was lost.
	c.equal("the replay, asked for again", m.sends("start", replay).Board, b)
	m.moves(c.line("he hc"))
}

func TestSigningOutEndsEveryTokenOfThePlayer(t *testing.T) {
	for name, signOut := range map[string]func(*member){
		"in chat":     func(m *member) { m.must(m.Games.SignOut(m.t.Context(), m.who)) },
		"on the page": func(m *member) { m.does("sign-out", Request{}) },
		"by deleting": func(m *member) {
			_, err := m.Games.Forget(m.t.Context(), m.who)
			m.must(err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClub(t).withDaily(otherPlace)
			m, stranger := c.member("a"), c.member("b")
			away := m.elsewhere()
			stranger.opens(stranger.freeGame())
			away.opens(away.dailyGame())
			signOut(m.opens(m.freeGame()))
			for name := range actions { // Each action must notice by itself, on a server that has not heard yet.
				before := c.everything()
				c.equal(name, c.replica().post(name, m.token, everyField(m.board.Ref)).status, http.StatusUnauthorized)
				c.equal("the database after "+name, c.everything(), before)
			}
			c.shutOut("in another place", away.board.Ref, away.link, away.token)

			again := c.member("a")
			again.opens(again.freeGame()).moves(c.line("he"))
			c.replica().shutOut("after a new link", again.board.Ref, m.link, m.token)
			stranger.moves(c.line("he"))
		})
	}
}

func TestATokenThatIsSignedOutCannotUseUpItsPlayersTaps(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	m.opens(m.freeGame()).does("sign-out", Request{})
	batch := Request{Board: m.board.Ref, Moves: strings.Repeat("undo ", mostMoves)}
	for range 2 * play.Taps.Burst / mostMoves {
		c.equal("the status", c.post("move", m.token, batch).status, http.StatusUnauthorized)
	}
	m.opens(m.freeGame()).moves(c.line(dealOneWin))
}

func TestARestoreEndsEveryToken(t *testing.T) {
	storagetest.SQLiteOnly(t)
	c := newClub(t)
	m, backup := c.member("a"), filepath.Join(t.TempDir(), "backup.db")
	g := m.freeGame()
	m.opens(g)
	c.must(upkeep.Backup(t.Context(), c.path, backup))
	m.does("sign-out", Request{})
	c.stop()
	_, err := upkeep.Restore(t.Context(), backup, c.path)
	c.must(err)
	c.start()
	c.store.SkipUsedIDs(c.now) // as a bot does at each start
	c.equal("a move that is the first write", c.post("move", m.token, everyField(m.board.Ref)).status, http.StatusUnauthorized)
	c.must(c.store.WriteAlone(t.Context(), func(*storage.Tx) error { return nil }))
	c.replica().shutOut("after a restore", m.board.Ref, m.link, m.token)
	m.opens(g).moves(c.line("he"))
}

func TestATokenOutlastsTheMoveToPostgres(t *testing.T) {
	storagetest.SQLiteOnly(t)
	url := storagetest.Postgres(t)
	c := newClub(t)
	m := c.member("a")
	m.opens(m.freeGame())
	c.stop()
	_, err := upkeep.Copy(t.Context(), c.path, url, func(_, _ int64) {})
	c.must(err)
	c.path = url
	c.start()
	m.moves(c.line("he"))
}

func TestThePassIsExportedButNotTheKey(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	number, err := c.Games.PassNumber(t.Context(), m.opens(m.freeGame()).who)
	c.must(err)
	key, err := c.Games.SigningKey(t.Context())
	c.must(err)
	var export strings.Builder
	c.must(c.Games.Export(t.Context(), m.who, &export))
	c.equal("the pass and the key", []bool{strings.Contains(export.String(), strconv.FormatInt(number, 10)), strings.Contains(export.String(), key)}, []bool{true, false})
}

func TestATokenCanDoNothingButPlay(t *testing.T) {
	c := newClub(t)
	c.equal("the actions", strings.Join(slices.Sorted(maps.Keys(actions)), " "),
		"give-up hint look move open scores settings sign-out solution start take-over unrestricted-deal")
	m := c.member("a")
	m.opens(m.freeGame())
	before := c.everything()
	refused := func(method, path string) {
		t.Helper()
		got := c.request(method, path, m.token, strings.NewReader(`{"board":{"id":1},"moves":"deal"}`))
		c.equal(method+" "+path+" is refused", got.status == http.StatusNotFound || got.status == http.StatusMethodNotAllowed, true)
	}
	for _, name := range []string{"export", "delete", "share", "admin", "", "move/"} {
		refused(http.MethodPost, "/api/"+name)
	}
	for name := range actions {
		for _, method := range []string{http.MethodGet, http.MethodHead, http.MethodPut, http.MethodDelete, http.MethodOptions} {
			refused(method, "/api/"+name)
		}
	}
	refused(http.MethodGet, "/healthz")
	refused(http.MethodGet, "/metrics")
	c.request(http.MethodGet, "/", m.link, nil)
	c.equal("the database", c.everything(), before)
}

func TestALinkWithTheLongestIdsFitsAButton(t *testing.T) {
	c := newClub(t)
	id := strconv.FormatUint(math.MaxUint64, 10)
	for c.server.URL = "https://spider.example/"; ; c.server.URL += "a" {
		if _, err := ParseURL(c.server.URL + "a/"); err != nil {
			break
		}
	}
	c.server.URL += "/"
	who := play.Actor{Player: id, Name: strings.Repeat("я", 32), Place: "chat:" + id, Channel: id, Locale: "es-419"}
	link, err := c.server.Link(t.Context(), who, play.BoardID{Kind: puzzle.Kind, Item: math.MaxInt64})
	if err != nil || len(link) > 512 || len(c.server.URL) < 150 {
		t.Errorf("an address of %d characters gives a link of %d: %v", len(c.server.URL), len(link), err)
	}
}

func TestCheckTellsThisBotFromAnotherAndFromAnythingElse(t *testing.T) {
	c := newClub(t)
	c.clock.Store(time.Now().UnixNano())
	key, err := c.Games.SigningKey(t.Context())
	c.must(err)
	c.must(Check(t.Context(), c.http.Client(), c.http.URL+"/", key))
	c.equal("with another key", Check(t.Context(), c.http.Client(), c.http.URL, "another"), ErrAnotherBot)
	err = Check(t.Context(), c.http.Client(), c.http.URL+"/elsewhere", key)
	c.equal("at another path", err != nil && strings.Contains(err.Error(), "something else"), true)
}

func FuzzVerify(f *testing.F) {
	now := time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
	signer := &tokens{now: func() time.Time { return now }, readKey: func(context.Context) (string, error) { return "key", nil }}
	player := play.Actor{Player: "1", Place: "2", Locale: "de", Pass: play.Pass{Number: 3, Board: play.BoardID{Kind: puzzle.Kind, Item: 4}}}
	good, err := signer.sign(f.Context(), forSession, player)
	link, linkErr := signer.sign(f.Context(), forLink, player)
	if err := errors.Join(err, linkErr); err != nil {
		f.Fatal(err)
	}
	unsigned := good[:strings.LastIndex(good, ".")+1]
	for _, seed := range []string{good, link, unsigned, good + "=", good + ".", " " + good, "", "..", "e30.e30.", "bnVsbA.bnVsbA.AA", strings.Repeat(".", 600)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, token string) {
		if strings.ContainsAny(token, "\r\n") {
			return // No header can hold a line break, which base64 skips.
		}
		who, _, err := signer.verify(t.Context(), forSession, token)
		if token == good && (err != nil || who != player) || token != good && (!errors.Is(err, errBadToken) || who != play.Actor{}) {
			t.Errorf("%q gives %+v and %v", token, who, err)
		}
	})
}
