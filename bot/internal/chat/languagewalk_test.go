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
				texts = append(texts, o.Label, o.Description)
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

func (p *player) chooses(language string) *player {
	p.t.Helper()
	return p.sets(func(s *play.Settings) { s.Language = language })
}

// translate asks for a screen in the other languages. The local Discord refuses whatever is over one of its limits.
func (w *walk) translate(name string, from path, u use) {
	for _, words := range say.Languages()[1:] {
		switch p, _ := w.answerTo(from, u, words.Language()); {
		case p == nil:
		case words.Language() != madeUp:
			w.samples = append(w.samples, sample{name, words.Language(), p.sees})
		// A race or a table that began in English stays so, and one pick sets the language itself.
		case p.sees.Ephemeral && !strings.Contains(name, "🌐") && u.verb != doClose:
			if left := englishIn(p.sees); len(left) > 0 {
				w.t.Errorf("%s leads to English: %q in\n%s", name, left, p.sees.Content)
			}
		}
	}
	if !w.changed {
		w.p.chooses("")
	}
}

func longName(number int, letter string) string {
	return fmt.Sprintf("%02d%s", number, strings.Repeat(letter, 28))
}

// crowdedRig has had eleven players in each of two dailies. Their names are as long as can be.
func crowdedRig(t *testing.T, letter string) *rig {
	r := patientRig(t, discordtest.Options{})
	r.stock(20)
	r.admin().setUp()
	for range 2 {
		r.tick(day)
		for i := range 11 {
			p := r.player(longName(i, letter))
			if i < 7 {
				p.winsDaily(2 * i)
			} else {
				p.run("spider daily").types("deal")
			}
		}
	}
	return r
}

// typedScreens returns what a new player's commands answer, in a language.
func (r *rig) typedScreens(words say.Printer) (samples []sample) {
	language := words.Language()
	p := r.player(language).at(r.guild.AddChannel(language)).chooses(language)
	keep := func(name string, p *player) { samples = append(samples, sample{name, language, p.sees}) }
	keep("a first board", p.winning(12))
	keep("a refused move", p.types("ab ba"))
	keep("an unreadable move", p.types("?"))
	keep("a first deal", p.types("deal"))
	for _, command := range playerCommands(words) {
		if command.name != "move" {
			keep("the command "+command.name, p.run("spider "+command.name))
		}
	}
	p.run("spider daily").types("deal")
	for _, period := range periods {
		keep("the leaderboard of "+string(period), p.leaderboard(string(period)))
	}
	return samples
}

func TestEveryCommandAndThePostInEveryLanguage(t *testing.T) {
	t.Parallel()
	r := crowdedRig(t, "_") // That character doubles when it is escaped.
	for _, words := range say.Languages()[1:] {
		admin := r.admin().chooses(words.Language())
		answers := []discordtest.Message{admin.run("spider-admin daily", discordtest.String("language", words.Language())).sees}
		r.tick(time.Minute)
		answers = append(answers, admin.post().reads(words.Period(calendar.Today)).sees, admin.run("spider-admin status").sees)
		// A text board is the longest message.
		answers = append(answers, admin.sets(func(s *play.Settings) { s.TextBoard = true }).winning(12).run("spider hint").sees)
		for _, s := range r.typedScreens(words) {
			answers = append(answers, s.message)
		}
		for _, m := range answers {
			if left := englishIn(m); words.Language() == madeUp && len(left) > 0 {
				t.Errorf("English: %q in\n%s", left, m.Content)
			}
		}
	}
}

func realLanguages() []say.Printer {
	return slices.DeleteFunc(say.Languages(), func(p say.Printer) bool { return p.Language() == madeUp })
}
