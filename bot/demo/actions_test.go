package demo

import (
	"net/http"
	"slices"
	"testing"

	"spiderbot/bot/discordtest"
)

const controls = `"components": [
  {"type": 1, "components": [{"type": 2, "style": 3, "custom_id": "pour", "label": "Pour", "emoji": {"name": "⭐"}}]},
  {"type": 1, "components": [{"type": 3, "custom_id": "cup", "options": [{"label": "Mug", "value": "mug"}]}]}]`

func TestPressEditsInPlace(t *testing.T) {
	v := startVisit(t)
	before := v.reply("play", `{"content": "Ready", `+controls+`}`)
	if want := []discordtest.Button{{ID: "pour", Label: "Pour", Emoji: "⭐", Style: 3}}; !slices.Equal(before.Rows[0].Buttons, want) {
		t.Errorf("the buttons are %+v, want %+v", before.Rows[0].Buttons, want)
	}
	done := post(v, "/api/2/press", messageUse{Message: before.ID, Component: "pour"})
	in := v.bot.hear()
	v.bot.answer(in, `{"type": 7, "data": {"content": "Poured", "components": []}}`)
	after := decode[view](t, done, http.StatusOK).in("play")
	if in.Data.CustomID != "pour" || len(after) != 1 || after[0].ID != before.ID || after[0].Content != "Poured" || after[0].Edits != 1 {
		t.Errorf("the bot heard %q, and the channel holds %+v", in.Data.CustomID, after)
	}
	v.wantRefusal(post(v, "/api/1/press", messageUse{Message: before.ID, Component: "pour"}), string(errMessageEdited))
}

func TestPickReachesTheBot(t *testing.T) {
	v := startVisit(t)
	m := v.reply("play", `{`+controls+`}`)
	done := post(v, "/api/1/pick", messageUse{Message: m.ID, Component: m.Rows[1].Menu.ID, Values: []string{m.Rows[1].Menu.Options[0].Value}})
	in := v.bot.hear()
	v.bot.answer(in, `{"type": 7, "data": {"content": "A mug"}}`)
	decode[view](t, done, http.StatusOK)
	if in.Data.CustomID != "cup" || !slices.Equal(in.Data.Values, []string{"mug"}) {
		t.Errorf("the bot heard %q %q", in.Data.CustomID, in.Data.Values)
	}
}

func TestOnlyItsOwnerHasAPrivateMessage(t *testing.T) {
	v := startVisit(t)
	private := v.reply("play", `{"flags": 64, `+controls+`}`)
	public := v.reply("play", `{"content": "For all"}`)
	v.reply("dm", `{"content": "Between us"}`)

	if other := v.watch("2")(); len(other.in("play")) != 1 || other.in("play")[0].ID != public.ID || len(other.in("dm")) != 0 {
		t.Errorf("Player 2 sees %+v", other.Channels)
	}
	v.wantRefusal(post(v, "/api/2/press", messageUse{Message: private.ID, Component: "pour"}), string(errMessageGone))
	v.wantRefusal(post(v, "/api/2/dismiss", messageUse{Message: private.ID}), string(errMessageGone))
	v.wantRefusal(post(v, "/api/1/dismiss", messageUse{Message: public.ID}), "Only a private message can be dismissed.")

	left := decode[view](t, post(v, "/api/1/dismiss", messageUse{Message: private.ID}), http.StatusOK).in("play")
	if !private.Private || len(left) != 1 || left[0].ID != public.ID {
		t.Errorf("after dismissing %+v, Player 1 sees %+v", private, left)
	}
}

func TestStreamShowsThinkingAndThenTheAnswer(t *testing.T) {
	v := startVisit(t)
	next := v.watch("1")
	next()
	done := post(v, "/api/1/run", commandLine{"play", "/tea brew"})
	in := v.bot.hear()
	v.bot.answer(in, `{"type": 5}`)
	thinking := next()
	if m := thinking.in("play"); len(m) != 1 || !m[0].Thinking || m[0].Command != "tea brew" {
		t.Fatalf("while the bot thinks, the channel holds %+v", m)
	}
	v.bot.call(http.MethodPatch, "/webhooks/"+v.config.Discord.Bot().ID+"/"+in.Token+"/messages/@original", `{"content": "Brewed"}`)
	for _, answered := range []view{next(), decode[view](t, done, http.StatusOK)} {
		if m := answered.in("play")[0]; m.Thinking || m.Content != "Brewed" || answered.Serial <= thinking.Serial {
			t.Errorf("view %d, after %d, has %+v", answered.Serial, thinking.Serial, m)
		}
	}
}

func TestASecondTapOnTheSameScreenReachesTheBot(t *testing.T) {
	v := startVisit(t)
	m := v.reply("play", `{`+controls+`}`)
	for range 2 {
		done := post(v, "/api/1/press", messageUse{Message: m.ID, Component: "pour", Edits: &m.Edits})
		in := v.bot.hear()
		v.bot.answer(in, `{"type": 7, "data": {"content": "Poured", "components": []}}`)
		if decode[view](t, done, http.StatusOK); in.Data.CustomID != "pour" {
			t.Errorf("the bot heard %q", in.Data.CustomID)
		}
	}
	v.wantRefusal(post(v, "/api/1/press", messageUse{Message: m.ID, Component: "spill", Edits: &m.Edits}), string(errMessageEdited))

	// If the first tap has had the message deleted, the second brings no notice.
	v.config.Discord.DeleteMessage(m.ID)
	decode[view](t, post(v, "/api/1/press", messageUse{Message: m.ID, Component: "pour", Edits: &m.Edits}), http.StatusOK)
}

func TestAUserCommandRunsOnAPlayerInTheGroupChat(t *testing.T) {
	v := startVisit(t)
	done := post(v, "/api/1/run-on", userCommand{"group", "Offer Tea", 3})
	in := v.bot.hear()
	v.bot.answer(in, `{"type": 4, "data": {"content": "Tea?"}}`)
	decode[view](t, done, http.StatusOK)
	if seen := v.watch("2")().in("group"); in.Data.TargetID != v.players[2].user.ID || len(seen) != 1 {
		t.Errorf("the bot heard of user %s, and Player 2 sees %+v", in.Data.TargetID, seen)
	}
	v.wantRefusal(post(v, "/api/1/run-on", userCommand{"group", "Offer Tea", 4}), `There is no player "4".`)
}

func TestRolesAndDirectMessagesAreShown(t *testing.T) {
	v := startVisit(t)
	v.bot.giveRole(v.guild, v.players[1], v.roles[v.guild][1])
	v.bot.post(v.players[2].user.DM(), `{"content": "Your tea is getting cold"}`)
	seen := v.watch("1")()
	if roles := seen.Channels[0].Members[1].Roles; !slices.Equal(roles, []string{"Champion"}) || seen.Channels[3].Members[1].Roles != nil {
		t.Errorf("the members are %+v, and in the second server %+v", seen.Channels[0].Members, seen.Channels[3].Members)
	}
	if dm := v.watch("3")().in("dm"); seen.Players[2].LastDM != dm[0].ID || seen.Players[1].LastDM != "" {
		t.Errorf("the players are %+v, after %+v", seen.Players, dm)
	}
}
