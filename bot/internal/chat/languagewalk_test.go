package chat

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
)

// madeUp is English with other letters, and a fifth longer. Any Latin word that
// shows in it was left in the code.
const madeUp = "en-XA"

func init() {
	file, err := os.ReadFile("../say/catalogues/en.json")
	var messages map[string]json.RawMessage
	if err == nil {
		err = json.Unmarshal(file, &messages)
	}
	// In a message's JSON, all but these is text: plural forms' names, escapes, values and code spans.
	piece := regexp.MustCompile(`"(one|other)":|\\.|{{\.\w+}}|` + "`[^`]*`" + `|[A-Za-z]+`)
	for id, message := range messages {
		messages[id] = piece.ReplaceAllFunc(message, func(word []byte) []byte {
			if strings.ContainsRune("\"\\{`", rune(word[0])) {
				return word
			}
			return []byte(strings.Map(func(r rune) rune { return r - 'A' + 'А' }, string(word)) + strings.Repeat("ж", len(word)/4))
		})
	}
	if err == nil {
		file, err = json.Marshal(messages)
	}
	if err == nil {
		err = say.AddLanguage(madeUp, file)
	}
	if err != nil {
		panic(err)
	}
}

var (
	untranslated = regexp.MustCompile("`[^`]*`|«[^»]*»|<[^>]*>")
	latinWord    = regexp.MustCompile(`[A-Za-z]{2,}`)
)

func englishIn(m discordtest.Message) []string {
	texts := []string{m.Content}
	for _, b := range m.Buttons() {
		texts = append(texts, b.Label)
	}
	for _, r := range m.Rows {
		if r.Menu != nil {
			texts = append(texts, r.Menu.Placeholder)
			for _, o := range r.Menu.Options {
				texts = append(texts, o.Label)
			}
		}
	}
	for _, a := range m.Attachments {
		texts = append(texts, a.Description)
	}
	text := untranslated.ReplaceAllString(strings.Join(texts, "\n"), " ")
	for _, language := range say.Languages() {
		text = strings.ReplaceAll(text, language.LanguageName(), " ")
	}
	return latinWord.FindAllString(text, -1)
}

// chooses sets the player's language. The made-up one gets pictures, for their
// alt text, and the real ones get text boards, which are the longest messages.
func (p *player) chooses(language string) *player {
	p.t.Helper()
	_, err := p.bot.modes.Games.ChangeSettings(p.t.Context(), p.actor(), func(s *play.Settings) { s.Language, s.TextBoard = language, language != madeUp })
	must(p.t, err)
	return p
}

// translate presses a button at the end of a path in the made-up language, unless
// one like it has been. If it leads to a new screen, it does so in the real ones too.
// The local Discord refuses whatever is over one of its limits.
func (w *walk) translate(path []string, screen discordtest.Message, b discordtest.Button, newScreen bool) {
	id, name := idOf(b), buttonName(screen, b)
	key := fmt.Sprint(id.Verb, len(path) == 0, screen.Ephemeral, isCardMove(b))
	if !isCardMove(b) && id.Verb != doStart && (id.Verb == doHelp || id.Verb == doSettings || len(path) == 0) {
		key += shape(screen) + id.Arg
	}
	if !w.translated[key] || newScreen {
		w.translated[key] = true
		// A race or a table that began in English stays so.
		if answer, _ := w.tapIn(madeUp, path, name); answer != nil && (answer.sees.Ephemeral || screen.Ephemeral) {
			if left := englishIn(answer.sees); len(left) > 0 {
				w.t.Errorf("%s leads to English: %q in\n%s", name, left, answer.sees.Content)
			}
		}
	}
	for _, words := range realLanguages() {
		if newScreen {
			w.tapIn(words.Language(), path, name)
		}
	}
}

func realLanguages() []say.Printer {
	return slices.DeleteFunc(say.Languages()[1:], func(p say.Printer) bool { return p.Language() == madeUp })
}

func TestEveryCommandAndThePostInEveryLanguage(t *testing.T) {
	r := newRig(t)
	r.stock(3)
	r.admin().setUp()
	// Each of these characters doubles when it is escaped.
	for range 2 {
		r.tick(day)
		for i := range 11 {
			p := r.player(fmt.Sprintf("%02d%s", i, strings.Repeat("_", 28))).chooses("en")
			p.run("spider daily").types("deal")
		}
	}
	for _, words := range say.Languages()[1:] {
		admin := r.admin().chooses(words.Language())
		answers := []discordtest.Message{admin.run("spider-admin daily", discordtest.String("language", words.Language())).sees}
		r.tick(time.Minute)
		answers = append(answers, admin.post().reads(words.Period(calendar.Today)).sees, admin.run("spider-admin status").sees)
		p := r.player(words.Language()).at(r.guild.AddChannel(words.Language())).chooses(words.Language())
		answers = append(answers, p.winning(12).sees, p.types("ab ba").sees, p.types("?").sees)
		for _, command := range playerCommands(words) {
			if command.name != "move" {
				answers = append(answers, p.run("spider "+command.name).sees)
			}
		}
		for _, period := range periods {
			answers = append(answers, p.leaderboard(string(period)).sees)
		}
		for _, m := range answers {
			if left := englishIn(m); words.Language() == madeUp && len(left) > 0 {
				t.Errorf("English: %q in\n%s", left, m.Content)
			}
		}
	}
}
