package demo

import (
	"net/http"
	"slices"
	"testing"
	"time"
)

const controls = `"components": [
  {"type": 1, "components": [{"type": 2, "style": 3, "custom_id": "pour", "label": "Pour", "emoji": {"name": "⭐"}}]},
  {"type": 1, "components": [{"type": 3, "custom_id": "cup", "options": [{"label": "Mug", "value": "mug"}]}]}]`

func TestPressEditsInPlace(t *testing.T) {
	v := startVisit(t)
	before := v.reply("play", `{"content": "Ready", `+controls+`}`)
	if want := []buttonView{{ID: "pour", Label: "Pour", Emoji: "⭐", Style: 3}}; !slices.Equal(before.Rows[0].Buttons, want) {
		t.Errorf("the buttons are %+v, want %+v", before.Rows[0].Buttons, want)
	}
	done := post(v, "/api/2/press", touch{Message: before.ID, Component: "pour"})
	in := v.bot.hear()
	v.bot.answer(in, `{"type": 7, "data": {"content": "Poured", "components": []}}`)
	after := decode[view](t, done, http.StatusOK).in("play")
	if in.Data.CustomID != "pour" || len(after) != 1 || after[0].ID != before.ID || after[0].Content != "Poured" || after[0].Edits != 1 {
		t.Errorf("the bot heard %q, and the channel holds %+v", in.Data.CustomID, after)
	}
	v.wantRefusal(post(v, "/api/1/press", touch{Message: before.ID, Component: "pour"}), string(errMessageEdited))
}

func TestPickReachesTheBot(t *testing.T) {
	v := startVisit(t)
	m := v.reply("play", `{`+controls+`}`)
	done := post(v, "/api/1/pick", touch{m.ID, m.Rows[1].Menu.ID, []string{m.Rows[1].Menu.Options[0].Value}})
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
	v.wantRefusal(post(v, "/api/2/press", touch{Message: private.ID, Component: "pour"}), string(errMessageGone))
	v.wantRefusal(post(v, "/api/2/dismiss", touch{Message: private.ID}), string(errMessageGone))
	v.wantRefusal(post(v, "/api/1/dismiss", touch{Message: public.ID}), "Only a private message can be dismissed.")

	left := decode[view](t, post(v, "/api/1/dismiss", touch{Message: private.ID}), http.StatusOK).in("play")
	if !private.Private || len(left) != 1 || left[0].ID != public.ID {
		t.Errorf("after dismissing %+v, Player 1 sees %+v", private, left)
	}
}

func TestStreamShowsThinkingAndThenTheAnswer(t *testing.T) {
	v := startVisit(t)
	next := v.watch("1")
	next()
	done := post(v, "/api/1/run", typed{"play", "/tea brew"})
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

func TestNextDayReachesTheBotAndEveryPage(t *testing.T) {
	v := startVisit(t)
	next := v.watch("3")
	next()
	tomorrow := time.Now().Add(24 * time.Hour)
	decode[view](t, post(v, "/api/1/next-day", struct{}{}), http.StatusOK)
	if tick := <-v.ticks; tick.Before(tomorrow) {
		t.Errorf("the bot was woken at %v, before %v", tick, tomorrow)
	}
	if ahead := next().ClockAhead; ahead != (24 * time.Hour).Milliseconds() {
		t.Errorf("another player's clock is %d ms ahead", ahead)
	}
}
