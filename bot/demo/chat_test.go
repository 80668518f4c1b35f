package demo

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/discordtest/openapi"
)

// visit is a running Chat with a scripted bot, used over HTTP as the page uses it.
type visit struct {
	*Chat
	t   *testing.T
	url string
	bot *scriptedBot
}

func startVisit(t *testing.T) *visit { return startVisitWithin(t, time.Minute) }

// startVisitWithin gives the bot that long for each answer.
func startVisitWithin(t *testing.T, deadline time.Duration, prepare ...func(*Chat)) *visit {
	t.Helper()
	clock := new(Clock)
	discord, err := discordtest.Start(discordtest.Options{Now: clock.Now, AnswerWithin: deadline, UserInstalls: true, CheckSchema: openapi.Check})
	must(t, err)
	t.Cleanup(discord.Close)
	listener, err := Listen("127.0.0.1:0")
	must(t, err)
	v := &visit{t: t, url: "http://" + listener.Addr().String()}
	v.Chat = New(Config{Discord: discord, Clock: clock, ClockMoved: func(context.Context) {}})
	for _, f := range prepare {
		f(v.Chat)
	}
	v.bot = connectBot(t, discord)
	served := make(chan error)
	go func() { served <- v.Serve(t.Context(), listener) }()
	t.Cleanup(func() { must(t, <-served) })
	return v
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type response struct {
	status int
	header http.Header
	body   []byte
	err    error
}

func roundTrip(request *http.Request) response {
	got, err := http.DefaultClient.Do(request)
	if err != nil {
		return response{err: err}
	}
	defer got.Body.Close()
	body, err := io.ReadAll(got.Body)
	return response{got.StatusCode, got.Header, body, err}
}

func (v *visit) request(method, path string, body []byte) *http.Request {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.url+path, bytes.NewReader(body))
	must(v.t, err)
	return request
}

func (v *visit) get(path string) response {
	v.t.Helper()
	got := roundTrip(v.request(http.MethodGet, path, nil))
	must(v.t, got.err)
	return got
}

// post does not wait, since the reply may need the bot to answer first.
func post[Body any](v *visit, path string, body Body) <-chan response {
	v.t.Helper()
	data, err := json.Marshal(body)
	must(v.t, err)
	request, done := v.request(http.MethodPost, path, data), make(chan response, 1)
	go func() { done <- roundTrip(request) }()
	return done
}

func decode[Body any](t *testing.T, done <-chan response, status int) (body Body) {
	t.Helper()
	got := <-done
	must(t, got.err)
	if got.status != status {
		t.Fatalf("status %d, want %d: %s", got.status, status, got.body)
	}
	must(t, json.Unmarshal(got.body, &body))
	return body
}

func (v *visit) wantRefusal(done <-chan response, want string) {
	v.t.Helper()
	if got := decode[failure](v.t, done, http.StatusUnprocessableEntity).Error; got != want {
		v.t.Errorf("refused with %q, want %q", got, want)
	}
}

// reply has Player 1 run a command in a channel, and returns the message that the bot answers with.
func (v *visit) reply(channel, message string) messageView {
	v.t.Helper()
	done := post(v, "/api/1/run", commandLine{channel, "/tea brew"})
	v.bot.answer(v.bot.hear(), `{"type": 4, "data": `+message+`}`)
	messages := decode[view](v.t, done, http.StatusOK).in(channel)
	return messages[len(messages)-1]
}

// watch opens a player's stream. Each call of the result waits for the next view.
func (v *visit) watch(player string) func() view {
	v.t.Helper()
	stream, err := http.DefaultClient.Do(v.request(http.MethodGet, "/api/"+player+"/views", nil))
	must(v.t, err)
	v.t.Cleanup(func() { stream.Body.Close() })
	lines := bufio.NewReader(stream.Body)
	return func() (next view) {
		v.t.Helper()
		for {
			line, err := lines.ReadString('\n')
			must(v.t, err)
			if data, ok := strings.CutPrefix(line, "data: "); ok {
				must(v.t, json.Unmarshal([]byte(data), &next))
				return next
			}
		}
	}
}

func (v view) in(key string) []messageView {
	for _, channel := range v.Channels {
		if channel.Key == key {
			return channel.Messages
		}
	}
	return nil
}

func TestSetUpDailyLeavesOnlyThePost(t *testing.T) {
	v := startVisit(t)
	done := make(chan error)
	go func() { done <- v.SetUpDaily(t.Context(), "/bell channel:#daily") }()
	v.bot.answer(v.bot.hear(), `{"type": 4, "data": {"content": "All set", "flags": 64}}`)
	v.bot.post(v.daily, `{"content": "Tea time"}`)
	must(t, <-done)
	if seen := v.watch("1")(); len(seen.in("play")) != 0 || len(seen.in("daily")) != 1 {
		t.Errorf("Player 1 starts with %+v", seen.Channels)
	}
}
