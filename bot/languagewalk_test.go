package bot

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// madeUp is English with other letters, and a fifth longer. Any Latin word that
// shows in it was left in the code.
const madeUp = "en-XA"

func init() {
	file, err := os.ReadFile("internal/say/catalogues/en.json")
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
	_, err := p.bot.play.ChangeSettings(p.t.Context(), p.actor(), func(s *play.Settings) { s.Language, s.TextBoard = language, language != madeUp })
	must(p.t, err)
	return p
}

// TestEveryScreenInEveryLanguage presses the buttons of each screen in the made-up
// language, and then goes to each screen in the real ones. The local Discord
// refuses whatever is over one of its limits.
func TestEveryScreenInEveryLanguage(t *testing.T) {
	if testing.Short() {
		t.Skip("presses thousands of buttons")
	}
	t.Parallel()
	seen := map[string]bool{}
	for _, start := range startingPoints {
		t.Run(start.name, func(t *testing.T) {
			r := patientRig(t, discordtest.Options{})
			w := &languageWalk{rig: r, arrive: start.prepare(r), seen: seen}
			for queue := [][]int{nil}; len(queue) > 0; queue = queue[1:] {
				queue = append(queue, w.visit(queue[0])...)
			}
		})
	}
}

// languageWalk explores the screens that follow from one starting point. A path
// is the places of the buttons to press.
type languageWalk struct {
	*rig
	arrive  func(*player) *player
	seen    map[string]bool // screens by shape, and buttons by shape and verb
	players int
}

// at brings a new player to the end of a path, or as far as it goes on their deal.
func (w *languageWalk) at(language string, path []int) *player {
	w.players++
	p := w.arrive(w.player(fmt.Sprint("walker", w.players)).chooses("en")).chooses(language)
	for _, i := range path {
		if buttons := p.sees.Buttons(); i < len(buttons) && !buttons[i].Disabled {
			p.got(p.user.Press(p.sees, buttons[i].ID))
		}
	}
	return p
}

// visit returns the paths to the new screens that it finds.
func (w *languageWalk) visit(path []int) (found [][]int) {
	screen := w.at(madeUp, path).sees
	for i, b := range screen.Buttons() {
		id, _ := parseButtonID(b.ID)
		key := fmt.Sprint(id.verb, len(path) == 0, screen.Ephemeral, isCardMove(b))
		if !isCardMove(b) && id.verb != doStart && (id.verb == doHelp || id.verb == doSettings || len(path) == 0) {
			key += shape(screen) + id.arg
		}
		if b.Disabled || w.seen[key] || id.verb == doWatch || id.verb == doFilm {
			continue
		}
		w.seen[key] = true
		next := append(slices.Clone(path), i)
		answer := w.at(madeUp, next).sees
		// A race or a table that began in English stays so.
		if left := englishIn(answer); len(left) > 0 && (answer.Ephemeral || screen.Ephemeral) {
			w.t.Errorf("%s leads to English: %q in\n%s", buttonName(screen, b), left, answer.Content)
		}
		if !w.seen[shape(answer)] {
			w.seen[shape(answer)] = true
			found = append(found, next)
			for _, words := range realLanguages() {
				w.at(words.Language(), next)
			}
		}
	}
	return found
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
		r.tick(postTimeout)
		answers = append(answers, admin.post().reads(words.Period(play.Today)).sees, admin.run("spider-admin status").sees)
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
