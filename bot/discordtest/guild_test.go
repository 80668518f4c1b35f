package discordtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestCommandsAndTranslationsThatAreRefused(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	numbered := func(n int, format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(items, ",")
	}
	slash := func(fields string) string { return `{"name":"a","description":"d",` + fields + `}` }
	twoOptions := func(first, second string) string {
		return slash(`"options":[{"type":3,"name":"x","description":"d","name_localizations":{` + first + `}},
			{"type":3,"name":"y","description":"d","name_localizations":{` + second + `}}]`)
	}
	long := strings.Repeat("я", 100)
	choices := numbered(25, `{"name":"n","value":"%d","name_localizations":{"ru":"`+long+`","de":"`+long+`"}}`)
	withChoices := func(n int) string {
		return slash(`"options":[` + numbered(n, `{"type":3,"name":"o%d","description":"d","choices":[`+choices+`]}`) + `]`)
	}
	for _, commands := range []string{
		`{"type":2,"name":"High Five","description":"d"}`,
		`{"type":2,"name":"High Five","options":[{"type":3,"name":"x","description":"d"}]}`,
		`{"type":2,"name":"High Five","name_localizations":{"de":"` + long[:66] + `"}}`,
		numbered(16, `{"type":2,"name":"Menu %d"}`),
		slash(`"description_localizations":{"es":"d"}`),
		slash(`"description_localizations":{"fr":""}`),
		slash(`"description_localizations":{"ru":"я` + long + `"}`),
		slash(`"name_localizations":{"de":"Spinne"}`),
		slash(`"name_localizations":{"fr":"a b"}`),
		twoOptions(`"fr":"y"`, ``), twoOptions(``, `"fr":"x"`), twoOptions(`"fr":"z"`, `"fr":"z"`),
		withChoices(4),
	} {
		b.register("["+commands+"]").wantStatus(400, 50035)
	}
	for _, commands := range []string{
		numbered(15, `{"type":2,"name":"Menu %d"}`),
		`{"type":2,"name":"a"},` + slash(`"name_localizations":{"ru":"паук","fr":"a"}`),
		twoOptions(`"fr":"z"`, `"de":"z"`),
		withChoices(3),
	} {
		b.register("["+commands+"]").wantStatus(200, 0)
	}
	names := b.server.Commands()[0].Options[0].Choices[0].Names()
	want(t, "a choice's translations", names.In("ru", "n")+names.In("fr", "n"), long+"n")
	want(t, "the nearest locale", Translations{"es-ES": "araña"}.In("es-419", "spider"), "araña")
}

func TestRolesAreListedInOrder(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	high := b.guild.AddRole("high", false)
	b.guild.AddRole("middle", false)
	b.guild.AddRole("low", false)
	high.MoveAbove(b.guild.BotRole())
	var guild wireGuild
	must(t, json.Unmarshal([]byte(b.call(http.MethodGet, "/guilds/"+b.guild.ID, "").text), &guild))
	var listed string
	for _, r := range guild.Roles {
		listed += fmt.Sprint(r.Position, r.Name, " ")
	}
	want(t, "roles", listed, "0@everyone 1low 2middle 3Spider 4high ")
}

func TestAChannelsEditsAreCountedInTheHeaders(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{EditLimit: 2, EditWindow: time.Minute, UnlimitedOldEdits: true})
	const body = `{"content":"x"}`
	id := b.post(body).ID
	b.advance(2 * time.Hour)
	for range 2 {
		want(t, "left", b.edit(id, body).header.Get("X-RateLimit-Remaining"), "1")
		want(t, "left", b.edit(id, body).header.Get("X-RateLimit-Remaining"), "0")
		b.edit(id, body).wantStatus(429, 0)
		b.post(body).wantStatus(200, 0)
		b.advance(time.Minute)
	}
	want(t, "violations", len(b.server.Violations()), 2)
}

func TestTheBotsTokenReachesOnlyWhereTheBotIs(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	const body = `{"content":"x"}`
	b.channel = b.guild.AddChannelOfType("secret", PrivateThreadChannel)
	b.post(body).wantStatus(403, 50001)

	other := b.server.AddGuildWithoutBot("Other")
	b.channel = other.AddChannel("general")
	_, err := b.ann.Run(b.channel, "toy show")
	want(t, "refused before the install", errors.Is(err, ErrRefused), true)
	other.InstallWithoutBot()
	_, e := b.run()
	b.answer(e, `{"type":4,"data":`+body+`}`).wantStatus(204, 0)
	b.post(body).wantStatus(403, 50001)
	b.call(http.MethodGet, "/guilds/"+other.ID, "").wantStatus(404, 10004)
	want(t, "violations", len(b.server.Violations()), 0)

	b.channel = b.server.AddGroupChat("friends", b.ann)
	b.post(body).wantStatus(403, 50001)
	want(t, "violations", len(b.server.Violations()), 1)
}

func TestASnapshotCarriesMessagesAndRolesToANewServer(t *testing.T) {
	t.Parallel()
	build := func() (*rawBot, *Role, *Channel) {
		b := newRawBot(t, Options{UserInstalls: true})
		b.register(`[{"name":"toy","description":"d"}]`)
		b.ann.InstallApp()
		return b, b.guild.AddRole("champion", false), b.server.AddGroupChat("friends", b.ann)
	}
	first, role, chat := build()
	first.guild.GiveRole(first.ann, role)
	first.ann.StartRun(chat, "toy")
	first.answer(first.await("INTERACTION_CREATE"), `{"type":4,"data":{"content":"x","components":[{"type":1,"components":[
		{"type":3,"custom_id":"menu","options":[{"label":"A","value":"a"}]}]}]}}`, "png").wantStatus(204, 0)
	var snapshot Snapshot
	must(t, json.Unmarshal(encode(first.server.Snapshot()), &snapshot))

	second, role, chat := build()
	must(t, second.server.Restore(snapshot))
	want(t, "holder", role.Holders()[0], second.ann)
	m := chat.Messages(second.ann)[0]
	want(t, "picture", string(m.Attachments[0].Data), "png")
	pending := second.ann.StartPick(m, "menu", "a")
	second.answer(second.await("INTERACTION_CREATE"), `{"type":7,"data":{"content":"picked"}}`)
	result, err := pending.Wait()
	must(t, err)
	want(t, "content", result.Message.Content, "picked")
}
