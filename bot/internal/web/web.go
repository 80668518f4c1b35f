// Package web is Spider in a browser: a second way into the games that the chat plays.
//
// The page is in the folder page. It shows each move at once and then sends it here, as one
// of the actions in actions.go. Each is a POST that calls the game service, which holds every
// rule, and answers with the board as the player may see it. Any process can take any request.
package web

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/modes"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/say"
)

// Anyone can reach the web board. These bound what its actions take.
const (
	largestBody = 4 << 10
	// mostAtOnce is how many actions may be under way. More are refused, and the page tries again.
	mostAtOnce = 512
	// mostOfOnePlayer is how many of those may be one player's.
	mostOfOnePlayer = 4
	// ActionTimeout is the longest that an action may take, as a search of the solver's can.
	ActionTimeout = time.Minute
	// sendWait is how long a slow connection has to take a file or an answer.
	sendWait = 30 * time.Second
)

// Config is what the web board runs on. All of it is required.
type Config struct {
	Modes *modes.Set
	// URL is the page's public address, which ends in a slash.
	URL      string
	Log      *slog.Logger
	Failures prometheus.Counter // of requests that failed in the bot or its database
}

// Server is the web board. It is an [http.Handler].
type Server struct {
	Config
	tokens *tokens
	mux    *http.ServeMux
	room   chan struct{}
	// withdrawn holds the numbers of passes that were found to be signed out. Whoever still
	// has such a token must not be able to use up its player's taps.
	withdrawn *lru.Cache[int64, struct{}]

	mu       sync.Mutex
	underWay map[string]int // actions, by player
}

// New returns the web board.
func New(config Config) *Server {
	games := config.Modes.Games
	s := &Server{Config: config, mux: http.NewServeMux(), room: make(chan struct{}, mostAtOnce), underWay: map[string]int{}}
	s.tokens = &tokens{now: games.Now, readKey: games.StoredSigningKey, makeKey: games.SigningKey}
	s.withdrawn, _ = lru.New[int64, struct{}](4096) // It fails only for a size below one.
	for name, act := range actions {
		s.mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) { s.serveAction(w, r, name, act) })
	}
	s.mux.HandleFunc("POST "+proofPath, s.serveProof)
	s.servePage()
	return s
}

// policy lets the page load its own files and talk to its own server, and nothing else.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "no-referrer")
	s.mux.ServeHTTP(w, r)
}

// Mounted returns the web board as its public address has it. If that has a path,
// requests may come with it or without, since some proxies take it off.
func (s *Server) Mounted() http.Handler {
	var prefix string
	if public, err := url.Parse(s.URL); err == nil {
		prefix = strings.TrimSuffix(public.Path, "/")
	}
	below := http.StripPrefix(prefix, s)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		wait := sendWait
		if r.Method == http.MethodPost {
			wait += ActionTimeout
		}
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(wait)) // It fails if the client has gone.
		switch {
		case r.URL.Path == prefix: // The page's own links are relative, and need the slash.
			http.Redirect(w, r, prefix+"/", http.StatusTemporaryRedirect)
		case strings.HasPrefix(r.URL.Path, prefix+"/"):
			below.ServeHTTP(w, r)
		default:
			s.ServeHTTP(w, r)
		}
	})
}

// Link returns an address at which the actor can play a board. The token is in its
// fragment, which a browser sends to no server.
func (s *Server) Link(ctx context.Context, who play.Actor, board play.BoardID) (string, error) {
	number, err := s.Modes.Games.PassNumber(ctx, who)
	if err != nil {
		return "", err
	}
	who.Pass = play.Pass{Number: number, Board: board}
	token, err := s.tokens.sign(ctx, forLink, who)
	return s.URL + "#" + token, err
}

// serveAction answers a POST. Its status is 200 even for a refusal by the rules, which
// the page shows. After 429 or 503 the page sends the same again, and after 401 it stops.
func (s *Server) serveAction(w http.ResponseWriter, r *http.Request, name string, act action) {
	use := forSession
	if name == openAction {
		use = forLink
	}
	who, life, err := s.tokens.verify(r.Context(), use, bearer(r))
	c := &call{modes: s.Modes, games: s.Modes.Games, who: who, words: say.In(who.Locale)}
	if err == nil {
		c.Request, err = readRequest(http.MaxBytesReader(w, r.Body, largestBody))
	}
	if err == nil {
		err = s.run(r.Context(), c, act)
	}
	// A page looks by itself, so that is no sign that its player is there.
	if err == nil && name != lookAction && (use == forLink || life.age > renewAfter || c.who.Pass != who.Pass) {
		c.answer.Token, err = s.tokens.session(r.Context(), c.who, life.linkedAt)
	}
	status := http.StatusOK
	if err != nil {
		status = s.refuse(r.Context(), c, name, err)
	}
	respond(w, status, c.answer)
}

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

var errCrowded = errors.New("too many actions are under way")

// enter counts an action among its player's, unless they have too many under way.
func (s *Server) enter(player string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.underWay[player] == mostOfOnePlayer {
		return false
	}
	s.underWay[player]++
	return true
}

func (s *Server) leave(player string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.underWay[player]--; s.underWay[player] == 0 {
		delete(s.underWay, player)
	}
}

// run does an action within the limits on the server and on its player.
func (s *Server) run(ctx context.Context, c *call, act action) error {
	if _, known := s.withdrawn.Get(c.who.Pass.Number); known {
		return play.ErrSignedOut
	}
	if !s.enter(c.who.Player) {
		return play.Taps
	}
	defer s.leave(c.who.Player)
	select {
	case s.room <- struct{}{}:
		defer func() { <-s.room }()
	default:
		return errCrowded
	}
	done, err := c.games.AdmitMany(c.who, max(len(c.line), 1))
	if err != nil {
		return err
	}
	defer done()
	ctx, cancel := context.WithTimeout(ctx, ActionTimeout)
	defer cancel()
	ctx, chosen := c.games.WatchLanguage(ctx, c.who)
	c.ctx, c.words = ctx, c.words.Unless(chosen)
	if err = act(c); err == nil {
		return nil
	}
	// A failed action shows nothing that it had gathered, such as a hint that was not counted against the allowance.
	c.answer = Answer{}
	if errors.Is(err, play.ErrSignedOut) {
		s.withdrawn.Add(c.who.Pass.Number, struct{}{})
		return err
	}
	// Where a refusal concerns the game, the board comes too, as it now stands.
	if c.words.Refusal(err, false).Remedy == say.TheBoard {
		_ = look(c) // The refusal holds without it.
	}
	return err
}

// refuse explains an error in the call's answer, and returns its status.
func (s *Server) refuse(ctx context.Context, c *call, action string, err error) (status int) {
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case errors.Is(err, errBadToken), errors.Is(err, play.ErrSignedOut):
		return http.StatusUnauthorized
	case errors.Is(err, play.ErrNotYours), errors.Is(err, play.ErrNoGame), errors.Is(err, puzzle.ErrNoPuzzle):
		return http.StatusForbidden // They are alike, so that a token cannot tell which games exist.
	case tooLarge:
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, errBadRequest) && errors.Is(err, os.ErrDeadlineExceeded):
		return http.StatusRequestTimeout // The body was slow to arrive, so the page sends it again.
	case errors.Is(err, errBadRequest):
		c.answer.Notice = []say.Span{{Text: err.Error()}}
		return http.StatusBadRequest
	case errors.Is(err, errCrowded):
		return http.StatusServiceUnavailable
	}
	refusal := c.words.Refusal(err, false)
	c.answer.Notice = say.Spans(refusal.Text)
	switch {
	case errors.Is(err, play.Taps):
		return http.StatusTooManyRequests
	case !refusal.Fault || errors.Is(err, play.ErrUnreadable):
		return http.StatusOK
	case ctx.Err() == nil:
		s.Failures.Inc()
		s.Log.Error("A request of the web board failed", "error", err, "action", action)
	}
	return http.StatusServiceUnavailable
}

func respond(w http.ResponseWriter, status int, answer Answer) {
	h := w.Header()
	h.Set("Content-Type", "application/json")
	h.Set("Cache-Control", "no-store")
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		h.Set("Retry-After", "1")
	}
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // A client that has gone needs no answer.
}
