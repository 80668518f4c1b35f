package demo

import (
	"net/http"
	"slices"
	"testing"
)

func (c completion) lines() (lines []string) {
	for _, s := range c.Suggestions {
		lines = append(lines, s.Line)
	}
	return lines
}

func TestCompletion(t *testing.T) {
	v := startVisit(t)
	for _, c := range []struct {
		player, channel, line string
		unfinished            bool
		want                  []string
	}{
		{"1", "play", "/", true, []string{"/tea brew ", "/tea note text:", "/tea rinse ", "/bell "}},
		{"2", "play", "/b", true, []string{"/tea brew "}},
		{"1", "dm", "/b", true, []string{"/tea brew "}},
		{"1", "play", "/rinse", true, []string{"/tea rinse "}},
		{"1", "play", "hello", false, nil},
		{"1", "play", "/bell", false, []string{"/bell channel:", "/bell role:"}},
		{"1", "play", "/bell channel:", true, []string{"/bell channel:#play ", "/bell channel:#daily "}},
		{"1", "play", "/bell channel:#play ", false, []string{"/bell channel:#play role:"}},
		{"1", "play", "/bell channel:#play role:@Players ", false, nil},
		{"1", "play", "/tea brew size:1 mi", true, []string{"/tea brew size:1 minutes:", "/tea brew size:1 milk:"}},
		{"1", "play", "/tea brew size:very l", true, []string{"/tea brew size:Very large "}},
		{"1", "play", "/tea brew size:4", false, []string{"/tea brew size:Very large "}},
		{"1", "play", "/tea brew milk: f", true, []string{"/tea brew milk: False "}},
		{"2", "dm", "/tea brew for:", true, []string{"/tea brew for:@Player 2 ", "/tea brew for:@Spider "}},
		{"1", "play", "/tea note t", false, []string{"/tea note text:"}},
		{"1", "play", "/tea note two t", false, nil},
	} {
		got := decode[completion](t, post(v, "/api/"+c.player+"/complete", commandLine{c.channel, c.line}), http.StatusOK)
		if !slices.Equal(got.lines(), c.want) || got.Unfinished != c.unfinished {
			t.Errorf("%q offers %q, unfinished %t; want %q, %t", c.line, got.lines(), got.Unfinished, c.want, c.unfinished)
		}
	}
}

func TestAutocompleteAsksTheBot(t *testing.T) {
	v := startVisit(t)
	done := post(v, "/api/1/complete", commandLine{"play", "/tea brew size:Small leaf:Ear"})
	in := v.bot.hear()
	if got, want := in.Data.String(), `tea brew size=1 leaf="Ear"`; got != want {
		t.Errorf("the bot heard %s, want %s", got, want)
	}
	v.bot.answer(in, `{"type": 8, "data": {"choices": [{"name": "Earl Grey", "value": "earl-grey"}]}}`)
	got := decode[completion](t, done, http.StatusOK)
	want := []suggestion{{Label: "Earl Grey", Line: "/tea brew size:Small leaf:earl-grey "}}
	if !slices.Equal(got.Suggestions, want) || got.Help != "Which leaf" {
		t.Errorf("got %+v, want %+v under the option's description", got, want)
	}
}

func TestCommandsAreShownInThePlayersLanguage(t *testing.T) {
	v := startVisit(t)
	seen := decode[view](t, post(v, "/api/2/language", language{Locale: "fr"}), http.StatusOK)
	if got := seen.Channels[0].UserCommands; !slices.Equal(got, []userCommandView{{"Offer Tea", "Offrir du thé"}}) {
		t.Errorf("the user commands are %+v", got)
	}
	for player, want := range map[string][2]string{"1": {"How big", "Small"}, "2": {"Quelle taille", "Petite"}} {
		got := decode[completion](t, post(v, "/api/"+player+"/complete", commandLine{"play", "/tea brew size:"}), http.StatusOK)
		if got.Help != want[0] || got.Suggestions[0].Label != want[1] {
			t.Errorf("Player %s is offered %+v, want %q", player, got, want)
		}
	}
	for _, line := range []string{"/tea brew size:Petite", "/tea brew size:Small"} {
		done := post(v, "/api/2/run", commandLine{"play", line})
		in := v.bot.hear()
		v.bot.answer(in, `{"type": 4, "data": {"content": "Voilà"}}`)
		if decode[view](t, done, http.StatusOK); in.Data.String() != "tea brew size=1" {
			t.Errorf("%q was heard as %s", line, in.Data)
		}
	}
	v.wantRefusal(post(v, "/api/2/language", language{Locale: "xx"}), `There is no language "xx".`)
}
