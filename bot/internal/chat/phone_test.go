package chat

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"spiderbot/bot/demo"
	"spiderbot/bot/demo/demotest"
	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
)

var screenshots = flag.String("screenshots", "", "a folder in which a long TestEveryScreen saves a picture of each English screen")

// sample is a screen in one language.
type sample struct {
	name, language string
	message        discordtest.Message
}

// typedSamples are the answers to commands, and the screens that a crowd with long names fills.
func typedSamples(t *testing.T) (samples []sample) {
	r := crowdedRig(t, "n")
	for _, words := range realLanguages() {
		samples = append(samples, r.typedScreens(words)...)
	}
	host := r.player("host").at(r.guild.AddChannel("races"))
	race := host.startsRace(discordtest.Int("difficulty", 1))
	for i := range 11 {
		r.player(longName(i, "n")).at(host.in).looking(race).press("Join").firstRun()
		r.player(longName(i, "n")).wins(12, 2*i)
	}
	for _, words := range realLanguages() {
		p := r.player(longName(0, "n")).at(host.in).chooses(words.Language())
		keep := func(name string, p *player) { samples = append(samples, sample{name, words.Language(), p.sees}) }
		tap := func(phrase say.Phrase) *player { return p.looking(p.sees).press(words.Say(phrase)) }
		keep("a race's board", p.got(p.user.Press(race, race.Buttons()[0].ID)))
		keep("a race's scores", tap(say.Scores))
		keep("a race's goal reached", p.firstRun())
		r.tick(time.Minute)
		keep("a race's standings", p.latest(race).press("Standings"))
		_, line := p.run("spider daily").secret()
		keep("a daily won", p.finishes(line))
		keep("a daily's scores", tap(say.Scores))
		keep("a deal's scores", p.winning(12).looking(p.sees).press(words.Say(say.Scores)))

		p.dealsFiveTimes().press(words.Say(say.More), words.Say(say.GiveUp), words.Say(say.ReallyGiveUp))
		keep("a lost game's review", p.press(words.Say(say.Review)))
		keep("a mistake", p.looking(p.sees).press(words.MistakeLabel(1)))
		keep("a clumsy win's review", p.winsClumsily().press(words.Say(say.Review)))
		keep("a won game's review", p.winsTheLongWay().press(words.Say(say.Review)))
		keep("the shortcuts", p.press(words.Say(say.Shortcuts)))
		keep("a shortcut", p.press(words.ShortcutLabel(0)))
	}
	return samples
}

// wholeGameSamples are the boards of a won game with each kind of label, and some of its hints in every language.
func wholeGameSamples(t *testing.T) (samples []sample) {
	r := patientRig(t, discordtest.Options{})
	line := solve(t, enginetest.Numbered(t, engine.Intermediate, 1))
	for _, byCard := range []bool{false, true} {
		p := r.player(fmt.Sprint(byCard)).sets(func(s *play.Settings) { s.CardLabels = byCard })
		p.run("spider new", discordtest.Int("difficulty", 2), discordtest.Int("number", 1), discordtest.String("deal", "random"))
		for i, action := range line[:len(line)-1] {
			name := fmt.Sprintf("step %d with card labels %v", i+1, byCard)
			r.advance(day) // No limit on a player's pace is reached.
			samples = append(samples, sample{name, "", p.chooses("").types(action.String()).sees})
			for _, words := range realLanguages() {
				if byCard && i%10 == 0 {
					samples = append(samples, sample{"a hint at " + name, words.Language(), p.chooses(words.Language()).run("spider hint").sees})
				}
			}
		}
	}
	return samples
}

// widestMoves are rows of five moves of tens, of queens and of both, to the columns with the widest letters.
func widestMoves(t *testing.T) (samples []sample) {
	for _, cards := range []string{"10♠ 10♥ 10♦ 10♣ 10♠", "Q♠ Q♥ Q♦ Q♣ Q♠", "10♠ 10♥ 10♦ Q♣ Q♠", "10♠ 10♥ Q♦ Q♣ Q♠"} {
		board, moves := play.Board{Settings: play.Settings{CardLabels: true}}, []engine.Action{}
		for from, card := range enginetest.Cards(t, cards) {
			board.View.Columns[from] = engine.Pile{Cards: []engine.Card{card}}
			moves = append(moves, engine.Action{Kind: engine.Move, From: engine.Column(from), To: 'g' - 'a'})
		}
		var row discordtest.Row
		for _, b := range widget.Layout(pad{board: board}.rowOf(moves))[0].Buttons {
			row.Buttons = append(row.Buttons, discordtest.Button{ID: b.ID, Label: b.Label})
		}
		samples = append(samples, sample{"moves of " + cards, "", discordtest.Message{Ephemeral: true, Rows: []discordtest.Row{row}}})
	}
	return samples
}

// widestControls are the rows under a board's moves, with each label that can stand in each place.
func widestControls() (samples []sample) {
	for _, words := range realLanguages() {
		keep := func(labels ...string) {
			var row discordtest.Row
			for _, label := range labels {
				label, icon := strings.CutPrefix(label, widget.IconStar)
				row.Buttons = append(row.Buttons, discordtest.Button{Label: label, Emoji: map[bool]string{true: widget.IconStar}[icon]})
			}
			samples = append(samples, sample{"a board's controls", words.Language(), discordtest.Message{Ephemeral: true, Rows: []discordtest.Row{row}}})
		}
		undo, hintsLeft := words.Say(say.Undo), words.HintLabel(play.Game{HintsLimited: true, HintsLeft: 3})
		for _, extra := range []string{words.Finish(10), words.Say(say.CloseRace), words.PlanLabel(8), words.OtherGames(2)} {
			for _, pick := range []say.Phrase{say.Pick, say.OneTap} {
				keep(undo, words.Say(pick), hintsLeft, extra)
				if extra != words.OtherGames(2) {
					keep(undo, words.Say(pick), words.NextHint(3, 5), extra)
				}
				if extra == words.OtherGames(2) || extra == words.Say(say.CloseRace) {
					keep(undo, words.Say(pick), words.Say(say.GiveUp), extra)
				}
			}
			if extra == words.Finish(10) || extra == words.Say(say.CloseRace) {
				keep(undo, words.Say(say.Cancel), hintsLeft, extra)
			}
		}
		keep(words.Say(say.FullScreen), words.Say(say.More), words.DealsLeft(5))
		for _, corner := range []say.Phrase{say.Play, say.Bump, say.Agree} {
			keep(words.Say(corner), widget.IconStar+words.Say(say.Scores), words.Say(say.More), words.DealsLeft(5))
		}
	}
	return samples
}

// phoneScript draws messages on the demo's page, and measures them.
//
//go:embed testdata/phone.js
var phoneScript string

// pageMessage is a message as the demo's page takes it.
type pageMessage struct {
	Language    string            `json:"language"`
	Content     string            `json:"content"`
	Private     bool              `json:"private"`
	Created     int64             `json:"created"`
	Rows        []discordtest.Row `json:"rows"`
	Attachments []pagePicture     `json:"attachments"`
}

type pagePicture struct {
	URL    string `json:"url"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// forPage gives each picture its size. The page's icon stands in for its pixels.
func (s sample) forPage() pageMessage {
	m := pageMessage{Language: s.language, Content: s.message.Content, Private: s.message.Ephemeral, Created: s.message.Created.UnixMilli(), Rows: s.message.Rows}
	for _, a := range s.message.Attachments {
		if size, err := png.DecodeConfig(bytes.NewReader(a.Data)); err == nil {
			m.Attachments = append(m.Attachments, pagePicture{"icon.svg", size.Width, size.Height})
		}
	}
	return m
}

// fit is how a message lies on the screen when its end is in view.
type fit struct {
	Text, Picture float64 // how many pixels of each are above the screen
	// Wrapped lists the rows that take more than one line, or cut a label short.
	Wrapped []string
}

// openDemo shows the demo's page, with no bot behind it, on a small phone.
func openDemo(t *testing.T) context.Context {
	server, err := discordtest.Start(discordtest.Options{})
	must(t, err)
	t.Cleanup(server.Close)
	listener, err := demo.Listen("127.0.0.1:0")
	must(t, err)
	served := make(chan error)
	go func() {
		served <- demo.New(demo.Config{Discord: server, Clock: new(demo.Clock)}).Serve(t.Context(), listener)
	}()
	t.Cleanup(func() { must(t, <-served) })
	page := demotest.OpenOnPhone(t, "http://"+listener.Addr().String(), 360, 640)
	inPage[bool](page, t, phoneScript+"; true")
	return page
}

func inPage[T any](page context.Context, t *testing.T, script string) T {
	t.Helper()
	result, err := chromedp.Run(page, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	must(t, err)
	return result
}

func measure(page context.Context, t *testing.T, messages ...pageMessage) []fit {
	t.Helper()
	list, err := json.Marshal(messages)
	must(t, err)
	return inPage[[]fit](page, t, fmt.Sprintf("measure(%s)", list))
}

func has(m discordtest.Message, verb widget.Verb) bool {
	return slices.ContainsFunc(m.Buttons(), func(b discordtest.Button) bool { return idOf(b.ID).Verb == verb })
}

// status is the head of a game's text: its figures, which its picture repeats, and any small print.
var status = regexp.MustCompile(`^\*\*\S+ [\d\pZ.]+\*\* · .*(\n-# .*)?\n?`)

// mayScroll is for what is read like a document: a post, the privacy notice and a board in text.
func mayScroll(m discordtest.Message) bool {
	ofGame := func(b discordtest.Button) bool { return idOf(b.ID).Game.ID != 0 }
	return !m.Ephemeral && !slices.ContainsFunc(m.Buttons(), ofGame) || has(m, doExport) || strings.Contains(m.Content, "\n**j")
}

// checkOnPhone wants each screen's rows unwrapped, and what must be read in view together with its buttons.
func checkOnPhone(t *testing.T, samples []sample) {
	page := openDemo(t)
	var messages []pageMessage
	for _, s := range samples {
		m := s.forPage()
		if len(m.Attachments) > 0 {
			m.Content = status.ReplaceAllString(m.Content, "")
		}
		messages = append(messages, m)
	}
	for i, f := range measure(page, t, messages...) {
		s, m := samples[i], samples[i].message
		hidden := f.Text
		switch {
		case mayScroll(m):
			continue
		case len(m.Attachments) > 0 && (isBoard(m) || isSettings(m)):
			hidden = f.Picture // Its foot repeats what must be read.
		}
		if hidden > 0 {
			t.Errorf("%s (%s): %.0f px of what must be read are above the screen:\n%s", s.name, s.language, hidden, m.Content)
		}
		for _, row := range f.Wrapped {
			t.Errorf("%s (%s): this row wraps: %s", s.name, s.language, row)
		}
	}
	if *screenshots != "" {
		saveScreenshots(page, t, samples)
	}
}

func saveScreenshots(page context.Context, t *testing.T, samples []sample) {
	saved, notWords := map[string]bool{}, regexp.MustCompile(`[^a-z0-9]+`)
	for _, s := range samples {
		m := s.forPage()
		// One picture stands for a screen and its public twin, and for a page whatever its buttons.
		s.message.Ephemeral = true
		key := screenKey(s.message)
		if text := particulars.ReplaceAllString(status.ReplaceAllString(lastLine(s.message), ""), ""); text != "" && !isBoard(s.message) && !isSettings(s.message) {
			key = text
		}
		if s.language == "en" && s.message.Content != "" && !saved[key] {
			saved[key] = true
			if measure(page, t, m); len(m.Attachments) > 0 {
				inPage[bool](page, t, fmt.Sprintf("paint(%q)", base64.StdEncoding.EncodeToString(s.message.Attachments[0].Data)))
			}
			picture, err := chromedp.Run(page, chromedp.CaptureScreenshot())
			must(t, err)
			name := fmt.Sprintf("%03d-%s.png", len(saved), strings.Trim(notWords.ReplaceAllString(strings.ToLower(s.name), "-"), "-"))
			must(t, os.WriteFile(filepath.Join(*screenshots, name), picture, 0o644))
		}
	}
}
