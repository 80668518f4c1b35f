package discordtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

func (b *rawBot) list(query string) response {
	return b.call(http.MethodGet, "/channels/"+b.channel.ID+"/messages?"+query, "")
}

// listed gives each message as its text, with who wrote it unless it is a post.
func (b *rawBot) listed(query string) string {
	b.t.Helper()
	var messages []struct {
		Content string
		Author  wireUser
		Origin  *wireOrigin `json:"interaction_metadata"`
	}
	must(b.t, json.Unmarshal([]byte(b.list(query).text), &messages))
	var texts []string
	for _, m := range messages {
		switch {
		case m.Origin != nil:
			m.Content = "reply:" + m.Content
		case !m.Author.Bot:
			m.Content = "person:" + m.Content
		}
		texts = append(texts, m.Content)
	}
	return strings.Join(texts, " ")
}

func TestHistoryIsListedNewestFirstFromAnIDOrAMoment(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	first := b.post(`{"content":"a"}`).ID
	b.post(`{"content":"b"}`)
	b.post(`{"content":"c"}`)
	between := b.server.opts.Now().Add(time.Hour)
	b.advance(2 * time.Hour)
	b.post(`{"content":"d"}`)
	want(t, "all", b.listed(""), "d c b a")
	want(t, "the latest", b.listed("limit=2"), "d c")
	want(t, "after an id", b.listed("limit=2&after="+first), "c b")
	want(t, "after a moment", b.listed(fmt.Sprint("after=", (between.UnixMilli()-discordEpochMillis)<<timestampShift)), "d")
	for _, query := range []string{"limit=0", "limit=101", "after=x", "before=1"} {
		b.list(query).wantStatus(400, 50035)
	}
}

func TestWhatHistoryShowsTheBot(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	mention := "<@" + b.server.Bot().ID + ">"
	post := "/channels/" + b.channel.ID + "/messages/" + b.post(`{"content":"post"}`).ID
	b.ann.Write(b.channel, "hello")
	b.ann.Write(b.channel, mention)
	for _, data := range []string{`{"content":"public"}`, `{"content":"private","flags":64}`} {
		_, e := b.run()
		b.answer(e, `{"type":4,"data":`+data+`}`)
	}
	b.channel.SetBotPermissions(InvitedPermissions &^ ReadMessageHistory)
	want(t, "without Read Message History", b.list("").text, "[]")
	b.call(http.MethodGet, post, "").wantStatus(403, 50001)
	b.channel.SetBotPermissions(InvitedPermissions)
	b.call(http.MethodGet, post, "").wantStatus(200, 0)
	want(t, "with it", b.listed(""), "reply:public person:"+mention+" person: post")
	b.channel.SetBotPermissions(ReadMessageHistory)
	b.list("").wantStatus(403, 50001)

	b.channel = b.ann.DM()
	b.ann.Write(b.channel, "hello")
	want(t, "in a DM", b.listed(""), "person:hello")
}
