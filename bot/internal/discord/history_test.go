package discord

import (
	"net/http"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/engine/enginetest"
)

func historyRig(t *testing.T) (*rig, *Client) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	return r, r.connect()
}

// postInDoubt has no nonce, so only the search can keep it from making a message.
func postInDoubt(t *testing.T, r *rig, c *Client, m Message) string {
	t.Helper()
	m.InDoubtSince = time.Now()
	id, err := c.Post(t.Context(), r.channel.ID, m)
	must(t, err)
	return id
}

func TestAPostInDoubtIsKnownByItsTextOrItsButton(t *testing.T) {
	r, c := historyRig(t)
	withButton := func(text, id, knownBy string) Message {
		return Message{Content: text, Rows: []Row{{Buttons: []Button{{ID: id, Label: "Go"}}}}, KnownBy: knownBy}
	}
	plain, day := postInDoubt(t, r, c, Message{Content: "news"}), postInDoubt(t, r, c, withButton("one", "day:1:a", "day:1:"))
	want(t, "the same text", postInDoubt(t, r, c, Message{Content: "news"}), plain)
	want(t, "the same button, with other text", postInDoubt(t, r, c, withButton("two", "day:1:b", "day:1:")), day)
	postInDoubt(t, r, c, Message{Content: "other news"})
	postInDoubt(t, r, c, withButton("one", "day:2:a", "day:2:"))
	want(t, "messages", len(r.channel.Messages(nil)), 4)
}

func TestAPersonsMessageIsNotTakenForAPost(t *testing.T) {
	r, c := historyRig(t)
	text := "<@" + c.BotID() + ">"
	r.ann.Write(r.channel, text)
	postInDoubt(t, r, c, Message{Content: text})
	want(t, "posts", len(r.channel.Messages(nil)), 1)
}

func TestTheSearchOfABusyChannelHasAnEnd(t *testing.T) {
	enginetest.SkipUnlessLong(t)
	r, c := historyRig(t)
	for range historyPages*historyPage - 1 {
		r.ann.Write(r.channel, "chat")
	}
	within := postInDoubt(t, r, c, Message{Content: "within"})
	beyond := postInDoubt(t, r, c, Message{Content: "beyond"})
	want(t, "the last that is searched", postInDoubt(t, r, c, Message{Content: "within"}), within)
	want(t, "the next was found", postInDoubt(t, r, c, Message{Content: "beyond"}) == beyond, false)
}

func TestAPostWaitsForASearchThatFailsButNotForOneThatIsRefused(t *testing.T) {
	r, c := historyRig(t)
	cure := r.discord.Inject(discordtest.Fault{Route: discordtest.History, Status: http.StatusBadGateway})
	_, err := c.Post(t.Context(), r.channel.ID, Message{Content: "news", InDoubtSince: time.Now()})
	want(t, "worth trying again", Transient(err), true)
	want(t, "posts during the outage", len(r.channel.Messages(nil)), 0)
	cure()
	r.discord.Inject(discordtest.Fault{Route: discordtest.History, Status: http.StatusForbidden, Code: CodeMissingAccess})
	postInDoubt(t, r, c, Message{Content: "news"})
	want(t, "posts after the refusal", len(r.channel.Messages(nil)), 1)
}

func TestAskingAboutTheHistoryAndAMessage(t *testing.T) {
	without := func(p discordtest.Permissions) func(*rig, string) {
		return func(r *rig, _ string) { r.channel.SetBotPermissions(discordtest.InvitedPermissions &^ p) }
	}
	for name, tc := range map[string]struct {
		change         func(r *rig, id string)
		readable, gone bool
	}{
		"as posted":            {func(*rig, string) {}, true, false},
		"the only one deleted": {func(r *rig, id string) { r.discord.DeleteMessage(id) }, true, true},
		"no history":           {without(discordtest.ReadMessageHistory), false, false},
		"no view":              {without(discordtest.ViewChannel), false, false},
	} {
		t.Run(name, func(t *testing.T) {
			r, c := historyRig(t)
			id, err := c.Post(t.Context(), r.channel.ID, Message{Content: "news"})
			must(t, err)
			tc.change(r, id)
			readable, err := c.MayReadHistory(t.Context(), r.channel.ID, id)
			must(t, err)
			want(t, "readable", readable, tc.readable)
			gone, err := c.MessageIsGone(t.Context(), r.channel.ID, id)
			must(t, err)
			want(t, "gone", gone, tc.gone)
		})
	}
}

func TestAMessageIsGoneWithItsChannelButNotInAnOutage(t *testing.T) {
	r, c := historyRig(t)
	id, err := c.Post(t.Context(), r.channel.ID, Message{Content: "news"})
	must(t, err)
	cure := r.discord.Inject(discordtest.Fault{Route: discordtest.History, Status: http.StatusBadGateway})
	gone, err := c.MessageIsGone(t.Context(), r.channel.ID, id)
	want(t, "gone in an outage", gone, false)
	want(t, "worth asking again", Transient(err), true)
	cure()
	r.channel.Delete()
	gone, err = c.MessageIsGone(t.Context(), r.channel.ID, id)
	must(t, err)
	want(t, "gone with its channel", gone, true)
}
