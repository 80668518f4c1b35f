package discordtest

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
)

// list joins n copies of a format, each given its index.
func list(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

func TestMessageLimits(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	long := func(n int) string { return strings.Repeat("♠", n) }
	row := func(inner string) string { return `{"components":[{"type":1,"components":[` + inner + `]}]}` }
	button := func(fields string) string { return row(`{"type":2,"style":2,` + fields + `}`) }
	link := func(fields string) string { return row(`{"type":2,"style":5,"label":"x",` + fields + `}`) }
	const numbered = `{"type":2,"style":2,"label":"x","custom_id":"%d"}`
	rows := func(n int) string {
		return `{"components":[` + list(n, `{"type":1,"components":[`+numbered+`]}`) + `]}`
	}
	menu := func(n int) string {
		return `{"type":3,"custom_id":"m","options":[` + list(n, `{"label":"x","value":"%d"}`) + `]}`
	}
	// Each pair is a body at a limit, and one just past it.
	pairs := [][2]string{
		{`{"content":"` + long(2000) + `"}`, `{"content":"` + long(2001) + `"}`},
		{rows(5), rows(6)},
		{row(list(5, numbered)), row(list(6, numbered))},
		{row(list(1, numbered)), row("")},
		{row(list(2, numbered)), row(list(1, numbered) + "," + list(1, numbered))},
		{row(menu(25)), row(menu(26))},
		{row(menu(1)), row(menu(1) + "," + list(1, numbered))},
		{button(`"label":"x","custom_id":"` + long(100) + `"`), button(`"label":"x","custom_id":"` + long(101) + `"`)},
		{button(`"custom_id":"a","label":"` + long(80) + `"`), button(`"custom_id":"a","label":"` + long(81) + `"`)},
		{button(`"label":"x","custom_id":"a"`), button(`"label":"x"`)},
		{button(`"custom_id":"a","emoji":{"name":"⭐"}`), button(`"custom_id":"a"`)},
		{button(`"custom_id":"a","label":"x","emoji":null`), button(`"custom_id":"a","label":"x","emoji":{}`)},
		{`{"content":"x"}`, `{"content":"x","embeds":[{"title":"x"}]}`},
		{button(`"label":"x","custom_id":"a"`), button(`"label":"x","custom_id":"a","url":"https://a.invalid"`)},
		{link(`"url":"https://a.invalid/#` + long(493) + `"`), link(`"url":"https://a.invalid/#` + long(494) + `"`)},
		{link(`"url":"http://127.0.0.1:8080/"`), link(`"url":"javascript://a.invalid/"`)},
		{link(`"url":"https://a.invalid"`), link(`"url":"https://a.invalid","custom_id":"a"`)},
		{row(list(2, `{"type":2,"style":5,"label":"%d","url":"https://a.invalid"}`)), link(`"disabled":false`)},
		{row(menu(2)), row(`{"max_values":2,` + menu(2)[1:])},
		{`{"content":"x","nonce":"` + long(25) + `"}`, `{"content":"x","nonce":"` + long(26) + `"}`},
		{`{"content":"x","flags":0}`, `{"content":"x","flags":32768}`},
		{`{"content":"x","allowed_mentions":{"parse":[],"roles":["1"]}}`, `{"content":"x","allowed_mentions":{"parse":["roles"],"roles":["1"]}}`},
		{`{"content":"x","attachments":[]}`, `{"content":"x","attachments":[{"id":"0"}]}`},
	}
	for _, pair := range pairs {
		b.post(pair[0]).wantStatus(200, 0)
		b.post(pair[1]).wantStatus(400, 50035)
	}
	want(t, "violations", len(b.server.Violations()), len(pairs))

	b.post(`{"content":" "}`).wantStatus(400, 50006)
	b.post(`{"content":`).wantStatus(400, 50109)
	b.post(`{"attachments":[{"id":0,"description":"`+long(1024)+`"}]}`, "png").wantStatus(200, 0)
	b.post(`{"attachments":[{"id":0,"description":"`+long(1025)+`"}]}`, "png").wantStatus(400, 50035)
	b.post(`{}`, strings.Repeat("x", largestFile+1)).wantStatus(413, 40005)
	b.call(http.MethodGet, "/api/v9/gateway", "").wantStatus(400, 50041)
}

func TestEmoji(t *testing.T) {
	t.Parallel()
	for _, name := range strings.Fields("⭐ 💡 🃏 ↩️ ▶️ ⚙️ ♠️ 🕷️ 🏳️ 1️⃣ 🇩🇪 👍🏽 🧑‍💻 ⏩ ❓") {
		want(t, name, emojiPattern().MatchString(name), true)
	}
	for _, name := range strings.Fields("→ ★ · ⋯ ↶ ✓ 🂡 ♠ 1 a :star: ⭐⭐ ⭐\ufe0f") {
		want(t, name, emojiPattern().MatchString(name), false)
	}
}

func TestCommandRules(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	with := func(options string) string { return `[{"name":"a","description":"d","options":[` + options + `]}]` }
	const text = `{"type":3,"name":"t","description":"d"`
	invalid := []string{
		`[{"name":"Caps","description":"d"}]`,
		`[{"name":"two words","description":"d"}]`,
		`[{"name":"a"}]`,
		`[{"name":"a","description":"` + strings.Repeat("d", 101) + `"}]`,
		`[{"name":"a","description":"d"},{"name":"a","description":"d"}]`,
		`[{"name":"a","description":"d","integration_types":[1]}]`,
		with(list(26, `{"type":3,"name":"t%d","description":"d"}`)),
		with(text + `},{"type":3,"name":"r","description":"d","required":true}`),
		with(text + `},{"type":1,"name":"s","description":"d"}`),
		with(text + `,"choices":[{"name":"n","value":1}]}`),
		with(text + `,"autocomplete":true,"choices":[{"name":"n","value":"v"}]}`),
		with(text + `,"min_value":1}`),
		with(`{"type":4,"name":"n","description":"d","max_value":9007199254740992}`),
		with(`{"type":1,"name":"s","description":"d","options":[{"type":1,"name":"s","description":"d"}]}`),
	}
	for _, commands := range invalid {
		b.register(commands).wantStatus(400, 50035)
	}
	want(t, "commands kept", len(b.server.Commands()), 2)

	b.register("["+list(100, `{"name":"a%d","description":"d"}`)+"]").wantStatus(200, 0)
	b.register("["+list(100, `{"name":"a%d","description":"e"}`)+"]").wantStatus(200, 0)
	b.register("["+list(100, `{"name":"b%d","description":"d"}`)+"]").wantStatus(429, 30034)
}

func TestTheSchemaCatchesWhatTheRulesDoNot(t *testing.T) {
	t.Parallel()
	if os.Getenv("DISCORD_OPENAPI") == "" {
		t.Skip("DISCORD_OPENAPI does not name Discord's OpenAPI description")
	}
	b := newRawBot(t, Options{})
	// A body that passed must not let a wrong one through, nor may a second try.
	b.post(`{"content":"x","tts":true}`).wantStatus(200, 0)
	for range 2 {
		b.post(`{"content":"x","tts":"true"}`).wantStatus(400, 50035)
	}
	_, e := b.run()
	b.answer(e, `{"type":4,"data":{"content":"x","tts":"loud"}}`).wantStatus(400, 50035)
	b.register(`[{"name":"a","description":"d","contexts":[]}]`).wantStatus(400, 50035)
}
