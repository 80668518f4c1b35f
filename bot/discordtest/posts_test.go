package discordtest

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestAttachmentsPileUpUnlessNamed(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	id := b.post(`{"content":"x"}`, "a").ID
	files := func() (data string) {
		for _, a := range b.message(id).Attachments {
			data += string(a.Data)
		}
		return data
	}
	before := b.message(id)
	b.edit(id, `{"content":"y"}`, "b")
	want(t, "with no array", files(), "ab")
	b.edit(id, `{"attachments":[{"id":"`+before.Attachments[0].ID+`"},{"id":"0"}]}`, "c")
	want(t, "with one kept", files(), "ac")
	b.edit(id, `{"attachments":[{"id":"0","filename":"n.png","description":"alt"}]}`, "d")
	want(t, "replaced", files(), "d")
	want(t, "alt text", b.message(id).Attachments[0].Description, "alt")
	b.edit(id, `{}`, strings.Split("0123456789", "")...).wantStatus(400, 30015)
	b.edit(id, `{"attachments":[]}`)
	want(t, "cleared", files(), "")
	want(t, "the old snapshot", before.Content+string(before.Attachments[0].Data), "xa")
}

func TestAttachmentDataCanBeDropped(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{DropAttachmentData: true})
	a := b.message(b.post(`{}`, "12345").ID).Attachments[0]
	want(t, "size and bytes kept", [2]int{a.Size, len(a.Data)}, [2]int{5, 0})
}

func TestWhoIsPinged(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	open, closed := b.guild.AddRole("open", true), b.guild.AddRole("closed", false)
	content := `"content":"<@` + b.ann.ID + `> <@&` + open.ID + `> <@&` + closed.ID + `> @everyone"`
	check := func(m Message, ids ...string) {
		t.Helper()
		want(t, "pinged", strings.Join(m.Pinged, " "), strings.Join(ids, " "))
	}
	post := func(extra string) Message { return b.message(b.post(`{` + content + extra + `}`).ID) }
	check(post(""), b.ann.ID, open.ID)
	b.channel.SetBotPermissions(DefaultPermissions | MentionEveryone)
	check(post(""), b.ann.ID, open.ID, closed.ID, b.guild.ID)
	check(post(`,"allowed_mentions":{"roles":["`+closed.ID+`"]}`), closed.ID)
	quiet := post(`,"allowed_mentions":{"parse":[]}`)
	check(quiet)
	b.edit(quiet.ID, `{"content":"@here"}`)
	check(b.message(quiet.ID), b.guild.ID)

	pending, e := b.run()
	b.answer(e, `{"type":4,"data":{`+content+`}}`)
	result, _ := pending.Wait()
	check(result.Message, b.ann.ID)
}

func TestANonceHoldsForAFewMinutes(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	const enforced = `{"content":"x","nonce":"n","enforce_nonce":true}`
	first := b.post(enforced).ID
	want(t, "a repeat", b.post(enforced).ID, first)
	b.advance(5 * time.Minute)
	b.post(enforced)
	b.post(`{"content":"x","nonce":"n"}`)
	want(t, "messages", len(b.channel.Messages(nil)), 3)
}

func TestEditsOfOldMessagesAreLimited(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	const body = `{"content":"x"}`
	id := b.post(body).ID
	for range 4 {
		b.edit(id, body).wantStatus(200, 0)
	}
	b.advance(61 * time.Minute)
	for range 3 {
		b.edit(id, body).wantStatus(200, 0)
	}
	b.edit(id, body).wantStatus(429, 30046)
	b.advance(6 * time.Second)
	b.edit(id, body).wantStatus(200, 0)
}

func TestWhatOthersDidIsNotTheBotsFault(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	const body = `{"content":"x"}`
	id := b.post(body).ID
	b.server.DeleteMessage(id)
	b.edit(id, body).wantStatus(404, 10008)
	b.channel.SetBotPermissions(ViewChannel | SendMessages)
	b.post(body, "png").wantStatus(403, 50013)
	b.channel.SetBotPermissions(SendMessages)
	b.post(body).wantStatus(403, 50001)
	b.channel.Delete()
	b.post(body).wantStatus(404, 10003)

	b.channel = b.guild.AddChannelOfType("thread", ThreadChannel)
	id = b.post(body).ID
	b.channel.Archive(true)
	b.edit(id, body).wantStatus(400, 50083)
	b.post(body).wantStatus(403, 160005)
	b.server.RevokeToken()
	b.post(body).wantStatus(401, 0)
	b.await("close 4004")
	want(t, "violations", len(b.server.Violations()), 0)
}

func TestTheGlobalLimitSparesReplies(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{RequestsPerSecond: 2})
	_, e := b.run()
	var limited response
	for try := 0; try < 100 && limited.status != http.StatusTooManyRequests; try++ {
		limited = b.post(`{"content":"x"}`)
	}
	limited.wantStatus(429, 0)
	want(t, "headers", limited.header.Get("X-RateLimit-Scope")+" "+limited.header.Get("Retry-After"), "global 1")
	want(t, "retry_after is given", limited.RetryAfter > 0, true)
	b.answer(e, `{"type":5}`).wantStatus(204, 0)
	want(t, "violations", len(b.server.Violations()), 1)
}

func TestAFaultHitsOnlyWhatItIsAimedAt(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	const body = `{"content":"x"}`
	b.server.Inject(Fault{ChannelID: b.guild.AddChannel("other").ID, Status: 500})
	b.server.Inject(Fault{Route: ChannelEdit, Status: 500})
	b.server.Inject(Fault{Times: 1, Status: 502, AfterEffect: true})
	cure := b.server.Inject(Fault{UploadsOnly: true, Status: 413, Code: 40005})
	b.post(body).wantStatus(502, 0)
	b.post(body).wantStatus(200, 0)
	b.post(body, "png").wantStatus(413, 40005)
	cure()
	b.post(body, "png").wantStatus(200, 0)
	want(t, "messages", len(b.channel.Messages(nil)), 3)
	want(t, "requests", b.server.Requests(ChannelPost), 4)
}
