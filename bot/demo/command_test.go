package demo

import (
	"net/http"
	"testing"
	"time"
)

func TestTypedCommandsReachTheBot(t *testing.T) {
	v := startVisit(t)
	for _, c := range []struct{ line, heard string }{
		{"/tea brew", `tea brew`},
		{"  /Tea   BREW  Size: 4 ", `tea brew size=4`},
		{"/tea brew size:very large minutes:3 milk:True", `tea brew size=4 minutes=3 milk=true`},
		{"/tea brew milk:no for:@Player 2", `tea brew milk=false for="` + v.players[1].user.ID + `"`},
		{"/tea brew leaf:Earl Grey size:Small", `tea brew leaf="Earl Grey" size=1`},
		{"/tea note text:at 9:00 ps: hot", `tea note text="at 9:00 ps: hot"`},
		{"/tea note two\nsugars", `tea note text="two sugars"`},
		{"/tea brew minutes:#3", `tea brew minutes=3`},
		{"/tea rinse", `tea rinse`},
		{"/bell channel:daily role:@everyone", `bell channel="` + v.daily.ID + `" role="` + v.guild.ID + `"`},
	} {
		done := post(v, "/api/1/run", commandLine{"play", c.line})
		in := v.bot.hear()
		if got := in.Data.String(); got != c.heard {
			t.Errorf("%q was heard as %s, want %s", c.line, got, c.heard)
		}
		v.bot.answer(in, `{"type": 4, "data": {"content": "Done"}}`)
		decode[view](t, done, http.StatusOK)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	v := startVisit(t)
	for _, c := range []struct{ line, want string }{
		{"tea brew", "The bot reads only commands. Type / to see them."},
		{"/coffee", "There is no command /coffee. Type / to see the commands."},
		{"/tea", "After /tea comes brew, note or rinse."},
		{"/tea brewed", "After /tea comes brew, note or rinse."},
		{"/tea brew 4", `/tea brew has no option "4". Write name:value, where the name is size, minutes, milk, for or leaf.`},
		{"/bell channel:play rol:x", `/bell has no option "rol". Write name:value, where the name is channel or role.`},
		{"/tea rinse twice", "/tea rinse takes no options."},
		{"/tea brew size:3", `The option size takes Small or Very large, not "3".`},
		{"/tea brew size:1 size:4", "The option size is given twice."},
		{"/tea brew size: milk:no", "The option size needs a value."},
		{"/tea brew minutes:few", `The option minutes takes a whole number, not "few".`},
		{"/tea brew minutes:0", "The option minutes must be at least 1."},
		{"/tea brew minutes:10", "The option minutes must be at most 9."},
		{"/tea note", "/tea note needs the option text: What it says"},
		{"/tea note this is far too long a note", "The option text takes at most 20 characters."},
		{"/bell channel:#kitchen", `The option channel takes #play or #daily, not "#kitchen".`},
	} {
		v.wantRefusal(post(v, "/api/1/run", commandLine{"play", c.line}), c.want)
	}
	v.wantRefusal(post(v, "/api/2/run", commandLine{"play", "/bell"}), "/bell needs a permission that Player 2 does not have.")
	v.wantRefusal(post(v, "/api/1/run", commandLine{"dm", "/bell"}), "/bell does not work in direct messages.")
	v.wantRefusal(post(v, "/api/1/run", commandLine{"group", "/bell"}), "/bell does not work in group chats.")
	v.wantRefusal(post(v, "/api/1/run", commandLine{"general", "/bell channel:#play"}), `The option channel takes #general, not "#play".`)
	v.wantRefusal(post(v, "/api/1/run", commandLine{"kitchen", "/bell"}), `There is no channel "kitchen".`)
}

func TestSilentBot(t *testing.T) {
	v := startVisitWithin(t, time.Millisecond)
	v.wantRefusal(post(v, "/api/1/run", commandLine{"play", "/tea brew"}), "The application did not respond.")
}
