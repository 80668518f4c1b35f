package discordtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"spiderbot/bot/discordtest/openapi"

	"github.com/gorilla/websocket"
)

const testCommands = `[
 {"name":"toy","description":"d","contexts":[0,1],"options":[
  {"type":1,"name":"show","description":"d"},
  {"type":1,"name":"set","description":"d","options":[
   {"type":3,"name":"text","description":"d","required":true,"max_length":5},
   {"type":4,"name":"suits","description":"d","choices":[{"name":"One","value":1}]},
   {"type":4,"name":"number","description":"d","min_value":1,"max_value":9,"autocomplete":true},
   {"type":7,"name":"channel","description":"d","channel_types":[0]}]}]},
 {"name":"admin","description":"d","contexts":[0],"default_member_permissions":"32"}]`

const tapRow = `"components":[{"type":1,"components":[{"type":2,"style":1,"label":"Tap","custom_id":"tap"}]}]`

// rawBot speaks the wire by hand, so that it can say what no library would.
type rawBot struct {
	t       *testing.T
	server  *Server
	guild   *Guild
	channel *Channel
	ann     *User
	conn    *websocket.Conn
	ahead   atomic.Int64 // how far the injected clock has been moved
}

func newRawBot(t *testing.T, opts Options) *rawBot {
	t.Helper()
	b := &rawBot{t: t}
	start := time.Now()
	opts.Now = func() time.Time { return start.Add(time.Duration(b.ahead.Load())) }
	if opts.AnswerWithin == 0 {
		opts.AnswerWithin = time.Minute
	}
	if opts.RequestsPerSecond == 0 {
		opts.RequestsPerSecond = 10_000
	}
	opts.CheckSchema = openapi.Check
	var err error
	b.server, err = Start(opts)
	must(t, err)
	t.Cleanup(b.server.Close)
	b.guild, b.ann = b.server.AddGuild("Club"), b.server.AddUser("ann")
	b.channel = b.guild.AddChannel("general")
	b.register(testCommands).wantStatus(200, 0)
	b.dial(gatewayPath + "?v=10&encoding=json")
	b.identify("")
	b.await("GUILD_CREATE")
	return b
}

func (b *rawBot) advance(d time.Duration) { b.ahead.Add(int64(d)) }

func (b *rawBot) dial(path string) {
	b.t.Helper()
	conn, resp, err := websocket.DefaultDialer.Dial("ws://"+b.server.address+path, nil)
	must(b.t, err)
	resp.Body.Close()
	b.t.Cleanup(func() { conn.Close() })
	must(b.t, conn.SetReadDeadline(time.Now().Add(time.Minute)))
	b.conn = conn
}

// identify's extra fields override the usual ones.
func (b *rawBot) identify(extra string) {
	b.say(`{"op":2,"d":{"token":%q,"intents":1,"properties":{}%s}}`, b.server.Token(), extra)
}

func (b *rawBot) say(format string, args ...any) {
	b.t.Helper()
	must(b.t, b.conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)))
}

type event struct {
	ID, Token string
	SessionID string `json:"session_id"`
}

// await skips to an event, an op such as "op 9", or a close such as "close 4004".
func (b *rawBot) await(name string) event {
	b.t.Helper()
	for {
		var frame struct {
			Op int
			T  string
			D  json.RawMessage
		}
		err := b.conn.ReadJSON(&frame)
		if err != nil && strings.Contains(err.Error(), name) {
			return event{}
		}
		must(b.t, err)
		if frame.T == name || fmt.Sprint("op ", frame.Op) == name {
			var e event
			_ = json.Unmarshal(frame.D, &e) // An op's data is not an event.
			return e
		}
	}
}

type response struct {
	t            *testing.T
	status       int
	header       http.Header
	text         string
	ID           string
	Code         int
	RetryAfter   float64 `json:"retry_after"`
	requestedFor string
}

func (r response) wantStatus(status, code int) {
	r.t.Helper()
	if r.status != status || r.Code != code {
		r.t.Errorf("%.300s: got %d %s, want %d with code %d", r.requestedFor, r.status, r.text, status, code)
	}
}

// call sends JSON, or a multipart body when there are files.
func (b *rawBot) call(method, path, payload string, files ...string) response {
	b.t.Helper()
	body, contentType := bytes.NewBufferString(payload), "application/json"
	if len(files) > 0 {
		body.Reset()
		form := multipart.NewWriter(body)
		must(b.t, form.WriteField("payload_json", payload))
		for i, data := range files {
			part, err := form.CreateFormFile(fmt.Sprintf("files[%d]", i), "t.png")
			must(b.t, err)
			_, err = io.WriteString(part, data)
			must(b.t, err)
		}
		must(b.t, form.Close())
		contentType = form.FormDataContentType()
	}
	if !strings.HasPrefix(path, "/api/") {
		path = apiPrefix + path
	}
	req, err := http.NewRequest(method, "http://"+b.server.address+path, body)
	must(b.t, err)
	req.Header.Set("Content-Type", contentType)
	req.Header.Set("Authorization", "Bot "+b.server.Token())
	req.Header.Set("User-Agent", "DiscordBot (test, 1)")
	resp, err := http.DefaultClient.Do(req)
	must(b.t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	must(b.t, err)
	r := response{t: b.t, status: resp.StatusCode, header: resp.Header, text: string(text), requestedFor: payload}
	_ = json.Unmarshal(text, &r) // Not every answer is an object.
	return r
}

func (b *rawBot) register(commands string) response {
	return b.call(http.MethodPut, "/applications/"+b.server.Bot().ID+"/commands", commands)
}

func (b *rawBot) post(payload string, files ...string) response {
	return b.call(http.MethodPost, "/channels/"+b.channel.ID+"/messages", payload, files...)
}

func (b *rawBot) edit(id, payload string, files ...string) response {
	return b.call(http.MethodPatch, "/channels/"+b.channel.ID+"/messages/"+id, payload, files...)
}

func (b *rawBot) answer(e event, payload string, files ...string) response {
	return b.call(http.MethodPost, "/interactions/"+e.ID+"/"+e.Token+"/callback", payload, files...)
}

func (b *rawBot) followUp(e event, payload string) response {
	return b.call(http.MethodPost, "/webhooks/"+b.server.Bot().ID+"/"+e.Token, payload)
}

func (b *rawBot) editReply(e event, payload string) response {
	return b.call(http.MethodPatch, "/webhooks/"+b.server.Bot().ID+"/"+e.Token+"/messages/@original", payload)
}

func (b *rawBot) run() (*Pending, event) {
	return b.ann.StartRun(b.channel, "toy show"), b.await("INTERACTION_CREATE")
}

func (b *rawBot) message(id string) Message {
	m, _ := b.server.Message(id)
	return m
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func want[T comparable](t *testing.T, what string, got, expected T) {
	t.Helper()
	if got != expected {
		t.Errorf("%s: got %v, want %v", what, got, expected)
	}
}
