package demo

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"spiderbot/bot/discordtest"
)

// The commands have every kind of option, and nothing to do with Spider.
const registered = `[
  {"name": "tea", "description": "Tea", "options": [
    {"type": 1, "name": "brew", "description": "Brew a pot", "options": [
      {"type": 4, "name": "size", "description": "How big", "description_localizations": {"fr": "Quelle taille"},
        "choices": [{"name": "Small", "value": 1, "name_localizations": {"fr": "Petite"}}, {"name": "Very large", "value": 4}]},
      {"type": 4, "name": "minutes", "description": "How long", "min_value": 1, "max_value": 9},
      {"type": 5, "name": "milk", "description": "With milk"},
      {"type": 6, "name": "for", "description": "Who drinks it"},
      {"type": 3, "name": "leaf", "description": "Which leaf", "autocomplete": true}]},
    {"type": 1, "name": "note", "description": "Leave a note", "options": [
      {"type": 3, "name": "text", "description": "What it says", "required": true, "max_length": 20}]},
    {"type": 1, "name": "rinse", "description": "Rinse the pot"}]},
  {"type": 2, "name": "Offer Tea", "name_localizations": {"fr": "Offrir du thé"}},
  {"name": "bell", "description": "Ring for tea", "default_member_permissions": "32", "contexts": [0], "options": [
    {"type": 7, "name": "channel", "description": "Where"},
    {"type": 8, "name": "role", "description": "For whom"}]}
]`

// scriptedBot is a bot whose every answer the test writes.
type scriptedBot struct {
	t       *testing.T
	discord *discordtest.Server
	gateway *websocket.Conn
}

type interaction struct {
	ID    string `json:"id"`
	Token string `json:"token"`
	Data  struct {
		heardOption
		CustomID string   `json:"custom_id"`
		TargetID string   `json:"target_id"`
		Values   []string `json:"values"`
	} `json:"data"`
}

type heardOption struct {
	Name    string          `json:"name"`
	Value   json.RawMessage `json:"value"`
	Options []heardOption   `json:"options"`
}

// String writes a command as the bot heard it: tea brew size=4.
func (o heardOption) String() string {
	words := []string{o.Name}
	if o.Value != nil {
		words[0] += "=" + string(o.Value)
	}
	for _, inner := range o.Options {
		words = append(words, inner.String())
	}
	return strings.Join(words, " ")
}

func connectBot(t *testing.T, discord *discordtest.Server) *scriptedBot {
	t.Helper()
	b := &scriptedBot{t: t, discord: discord}
	b.call(http.MethodPut, "/applications/"+discord.Bot().ID+"/commands", registered)
	var where struct{ URL string }
	must(t, json.Unmarshal(b.call(http.MethodGet, "/gateway", ""), &where))
	conn, response, err := websocket.DefaultDialer.Dial(where.URL+"?v=10&encoding=json", nil)
	must(t, err)
	response.Body.Close()
	t.Cleanup(func() { conn.Close() })
	b.gateway = conn
	identify := fmt.Appendf(nil, `{"op": 2, "d": {"token": %q, "intents": 0, "properties": {"os": "test"}}}`, discord.Token())
	must(t, conn.WriteMessage(websocket.TextMessage, identify))
	must(t, discord.WaitReady(t.Context()))
	return b
}

// hear waits for the next interaction.
func (b *scriptedBot) hear() (in interaction) {
	b.t.Helper()
	for {
		var frame struct {
			T string
			D json.RawMessage
		}
		must(b.t, b.gateway.ReadJSON(&frame))
		if frame.T == "INTERACTION_CREATE" {
			must(b.t, json.Unmarshal(frame.D, &in))
			return in
		}
	}
}

func (b *scriptedBot) answer(in interaction, callback string) {
	b.t.Helper()
	b.call(http.MethodPost, "/interactions/"+in.ID+"/"+in.Token+"/callback", callback)
}

func (b *scriptedBot) post(channel *discordtest.Channel, message string) {
	b.t.Helper()
	b.call(http.MethodPost, "/channels/"+channel.ID+"/messages", message)
}

func (b *scriptedBot) giveRole(guild *discordtest.Guild, p player, role *discordtest.Role) {
	b.t.Helper()
	b.call(http.MethodPut, "/guilds/"+guild.ID+"/members/"+p.user.ID+"/roles/"+role.ID, "")
}

func (b *scriptedBot) upload(channel *discordtest.Channel, name string, data []byte) {
	b.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(b.t, form.WriteField("payload_json", `{"attachments": [{"id": "0", "description": "A teapot"}]}`))
	file, err := form.CreateFormFile("files[0]", name)
	must(b.t, err)
	_, err = file.Write(data)
	must(b.t, err)
	must(b.t, form.Close())
	b.send(http.MethodPost, "/channels/"+channel.ID+"/messages", form.FormDataContentType(), &body)
}

func (b *scriptedBot) call(method, path, body string) []byte {
	b.t.Helper()
	return b.send(method, path, "application/json", strings.NewReader(body))
}

func (b *scriptedBot) send(method, path, contentType string, body io.Reader) []byte {
	b.t.Helper()
	request, err := http.NewRequestWithContext(b.t.Context(), method, b.discord.APIURL()+path, body)
	must(b.t, err)
	request.Header.Set("Authorization", "Bot "+b.discord.Token())
	request.Header.Set("User-Agent", "DiscordBot (test, 1)")
	request.Header.Set("Content-Type", contentType)
	got := roundTrip(request)
	must(b.t, got.err)
	if got.status >= http.StatusBadRequest {
		b.t.Fatalf("%s %s: %d %s", method, path, got.status, got.body)
	}
	return got.body
}
