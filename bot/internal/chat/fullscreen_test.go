package chat

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/web"
)

// withWeb gives the running bot a web board, until it is restarted.
func (r *rig) withWeb() *rig {
	board := web.New(web.Config{Modes: r.bot.modes, Log: r.bot.chat.Log, Failures: prometheus.NewCounter(prometheus.CounterOpts{})})
	server := httptest.NewServer(board)
	r.t.Cleanup(server.Close)
	board.URL, r.bot.chat.WebLink = server.URL+"/", board.Link
	return r
}

// browser is a page that a link has opened.
type browser struct {
	*player
	address, token string
	board          web.Board
}

// fullScreen presses Full screen, and follows the link of its answer, which must be private.
func (p *player) fullScreen() *browser {
	p.t.Helper()
	b := &browser{player: p}
	b.address, b.token, _ = strings.Cut(p.press("Full screen").button("Full screen").URL, "#")
	equal(p, "the link is private", p.sees.Ephemeral, true)
	equal(p, "the token is in the text or the log", strings.Contains(p.sees.Content+p.logged(), b.token), false)
	equal(p, "opening the link", b.sends("open", ""), http.StatusOK)
	return b
}

func (b *browser) sends(action, moves string) (status int) {
	b.t.Helper()
	body, err := json.Marshal(web.Request{Board: b.board.Ref, Moves: moves})
	must(b.t, err)
	request, err := http.NewRequestWithContext(b.t.Context(), http.MethodPost, b.address+"api/"+action, strings.NewReader(string(body)))
	must(b.t, err)
	request.Header.Set("Authorization", "Bearer "+b.token)
	response, err := http.DefaultClient.Do(request)
	must(b.t, err)
	defer response.Body.Close()
	answer := web.Answer{Token: b.token, Board: &b.board}
	must(b.t, json.NewDecoder(response.Body).Decode(&answer))
	b.token = answer.Token
	return response.StatusCode
}

func TestAGameGoesFromTheChatToTheBrowserAndBack(t *testing.T) {
	r := newRig(t).withWeb()
	p := r.player("one").shuffle(1).types("he")
	old := p.sees
	b := p.fullScreen()
	equal(p, "the link takes the board's place", p.updated, true)
	b.sends("move", "hc fe")
	equal(p, "moves, after Back", p.press("Back").figure("Moves"), 3)
	p.types("af")
	b.sends("look", "")
	equal(p, "moves in the browser", b.board.Table.Moves, 4)
	equal(p, "moves by an outdated board's button", p.looking(old).fullScreen().board.Table.Moves, 4)
}

func TestWhatFullScreenDisplacesIsUnderMore(t *testing.T) {
	r := newRig(t)
	p := r.player("one")
	offered := func() []bool { return []bool{p.offers("Full screen"), p.offers("Play"), p.offers("Scores")} }
	p.winning(1)
	equal(p, "the board, with no web board", offered(), []bool{false, true, true})
	p.press("More")
	equal(p, "More, with no web board", offered(), []bool{false, false, false})
	r.withWeb()
	p.press("Back")
	equal(p, "the board", offered(), []bool{true, false, false})
	p.press("More")
	equal(p, "More", offered(), []bool{false, true, true})
}

func TestAPuzzleGoesToTheBrowserAndBack(t *testing.T) {
	r := newRig(t).withWeb()
	p := r.player("one").run("spider puzzle")
	old, line := p.sees, p.puzzleSolution()
	p.fullScreen().sends("move", line[:1].String())
	p.looking(old).fullScreen().sends("move", line[1:].String())
	p.press("Back").reads("Solved at the first try")
}

func TestALinkIsNeverOnAPublicMessage(t *testing.T) {
	for name, start := range map[string]func(*testing.T) *rig{"at once": newRig, "deferred": deferringRig} {
		t.Run(name, func(t *testing.T) {
			r := start(t).withWeb()
			r.stock(2)
			r.admin().setUp()
			one, two := r.player("one"), r.player("two")
			public := one.shuffle(1, discordtest.Bool("public", true)).sees
			one.fullScreen()
			equal(one, "the link takes the public board's place", one.updated, false)
			two.looking(public).press("Full screen").reads("another player's game")
			one.post().press("Play").fullScreen()
			race := one.startsRace()
			two.looking(race).press("Join").fullScreen()
			table := one.laysTable()
			equal(one, "Full screen at a shared table", one.latest(table).offers("Full screen"), false)
			r.tick(time.Minute)

			for _, m := range r.channel.Messages(nil) {
				hasLink := slices.ContainsFunc(m.Buttons(), func(b discordtest.Button) bool { return b.URL != "" })
				equal(one, "a link under "+m.Content, hasLink || strings.Contains(fmt.Sprint(m), "eyJ"), false) // Every token starts so.
			}
			equal(one, "a token in the log", strings.Contains(r.logged(), "eyJ"), false)
		})
	}
}

func TestAReplayedPressOfFullScreenSignsNobodyIn(t *testing.T) {
	r := newRig(t)
	r.restartByHTTP()
	p := r.withWeb().player("one")
	presses := []discordtest.Delivery{p.shuffle(1).overhearPress("Full screen"), p.run("spider puzzle").overhearPress("Full screen")}
	p.run("spider privacy").press("Sign out")
	url := r.restartByHTTP()
	r.withWeb()
	for _, press := range presses {
		status, err := r.discord.Deliver(t.Context(), url, press)
		must(t, err)
		equal(p, "the status, and players signed in", []int{status, r.count("players WHERE pass <> 0")}, []int{http.StatusAccepted, 0})
	}
}

func TestThePrivacyPageSignsBrowsersOut(t *testing.T) {
	r := newRig(t).withWeb()
	p := r.player("one")
	b := p.shuffle(1).fullScreen()
	p.run("spider privacy").reads("IP address").press("Sign out").reads("signed out")
	equal(p, "a move, after signing out", b.sends("move", "deal"), http.StatusUnauthorized)

	b = p.run("spider resume").fullScreen()
	p.run("spider privacy").press("Delete", "Yes")
	equal(p, "a move, after a deletion", b.sends("move", "deal"), http.StatusUnauthorized)
	equal(p, "traces of the player", r.traces(p.user.ID), 0)
}

func TestWithNoWebBoardThereIsNoButtonAndAnOldOneIsAnswered(t *testing.T) {
	r := newRig(t).withWeb()
	p := r.player("one")
	old := []discordtest.Message{p.shuffle(1).sees, p.run("spider puzzle").sees}
	r.restart()
	for _, m := range old {
		again := p.looking(m).press("Full screen").reads("turned the web board off").press("Back")
		equal(p, "a table with Full screen", []bool{again.table() != "", again.offers("Full screen")}, []bool{true, false})
	}
	equal(p, "Sign out", p.run("spider privacy").readsNo("Full screen").offers("Sign out"), false)
	equal(p, "keys and passes", r.count("signing_keys")+r.count("players WHERE pass <> 0"), 0)
}

func TestThePrivacyNoticeWithItsWebLineFitsAMessage(t *testing.T) {
	for _, words := range say.Languages() {
		if with := words.Privacy(true); say.Length(with) > say.LongestMessage || len(with) <= len(words.Privacy(false)) {
			t.Errorf("%s: %d characters", words.Language(), say.Length(with))
		}
	}
}
