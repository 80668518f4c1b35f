package bot

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/chat"
	"spiderbot/bot/internal/discord"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// The bot runs nothing but its port here, so every round trip is the move's.
func TestAMoveMakesAtMostFourRoundTripsToPostgres(t *testing.T) {
	t.Parallel()
	s, ctx, wire := &stage{t: t}, t.Context(), storagetest.NewWire(t, storagetest.MigratedPostgres(t))
	store, err := storage.Open(ctx, wire.URL)
	s.must(err)
	t.Cleanup(func() { s.must(store.Close()) })
	store.SkipUsedIDs(time.Now)
	s.discord, err = discordtest.Start(discordtest.Options{AnswerWithin: time.Minute})
	s.must(err)
	t.Cleanup(s.discord.Close)
	s.bot, err = Connect(ctx, Config{
		Token: s.discord.Token(), APIURL: s.discord.APIURL(), Store: store, Log: slog.New(slog.DiscardHandler),
		Interactions: "127.0.0.1:0", WebURL: "https://spider.invalid/", tune: func(c *discord.Config) { c.Timings.Leave = time.Millisecond },
	})
	s.must(err)
	endpoint, _, err := s.bot.listen()
	s.must(err)
	s.run(func(ctx context.Context) error { return s.bot.answer(ctx, endpoint, nil) })
	s.must(s.bot.client.Register(ctx, chat.Commands(false)))
	s.must(s.discord.SetEndpoint(ctx, "http://"+endpoint.Addr().String()+discord.EndpointPath))

	ann := s.discord.AddUser("Ann")
	shown, err := ann.Run(s.discord.AddGuild("Club").AddChannel("games"), "spider new",
		discordtest.String("deal", "random"), discordtest.Int("difficulty", 1), discordtest.Int("number", 1))
	s.must(err)
	press := func(label string) {
		button, _ := shown.Message.Button(label)
		shown, err = ann.Press(shown.Message, button.ID)
		s.must(err)
	}
	var page struct {
		Token string
		Board struct{ Ref json.RawMessage }
	}
	post := func(action, body string) {
		request, answer := httptest.NewRequest(http.MethodPost, "/api/"+action, strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set("Authorization", "Bearer "+page.Token)
		s.bot.WebBoard().ServeHTTP(answer, request)
		s.must(json.Unmarshal(answer.Body.Bytes(), &page))
	}
	db := storagetest.Connect(t, wire.URL)
	count := func(what string, most int64, move func()) {
		t.Helper()
		var before, after int
		s.must(db.QueryRow(`SELECT revision FROM games`).Scan(&before))
		trips := wire.Requests.Load()
		move()
		trips = wire.Requests.Load() - trips
		s.must(db.QueryRow(`SELECT revision FROM games`).Scan(&after))
		if after != before+1 || trips > most {
			t.Errorf("%s played %d actions in %d round trips, want one in %d", what, after-before, trips, most)
		}
	}
	change := func(statement string) {
		_, err := db.Exec(statement)
		s.must(err)
	}

	change(`UPDATE players SET tips_shown = 255`) // A tip is a write of its own, once.
	count("a tap", 3, func() { press("h→") })
	change(`UPDATE players SET touches = touches + 1`)
	count("a tap after a look at another board", 4, func() { press("Undo") })

	press("Full screen")
	link, _ := shown.Message.Button("Full screen")
	_, page.Token, _ = strings.Cut(link.URL, "#")
	post("open", "{}")
	move := func(moves string) func() {
		return func() { post("move", fmt.Sprintf(`{"board":%s,"moves":%q}`, page.Board.Ref, moves)) }
	}
	count("a move on the web", 3, move("he"))
	change(`UPDATE players SET touches = touches + 1`)
	count("a move on the web after a look at another board", 4, move("hc"))
}
