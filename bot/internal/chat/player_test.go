package chat

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/storage"
)

// player is a user in a channel, looking at the last message that they got.
type player struct {
	*rig
	user    *discordtest.User
	in      *discordtest.Channel
	sees    discordtest.Message
	updated bool
	timed   func(time.Duration) // told how long each reply took, if set
}

func (r *rig) player(name string) *player {
	user := r.discord.AddUser(name)
	user.SetDisplayName(displayName(name))
	return &player{rig: r, user: user, in: r.channel}
}

// at is the same person somewhere else.
func (p *player) at(c *discordtest.Channel) *player { return &player{rig: p.rig, user: p.user, in: c} }

// looking is the same person with another message, or an old copy of one, in front of them.
func (p *player) looking(m discordtest.Message) *player {
	return &player{rig: p.rig, user: p.user, in: p.in, sees: m}
}

func (p *player) actor() play.Actor {
	who := play.Actor{Player: p.user.ID, Name: p.name(), Channel: p.in.ID}
	if p.in.Guild != nil {
		who.Place = p.in.Guild.ID
	} else if p.in.Type != discordtest.DMChannel {
		who.Place = "chat:" + p.in.ID
	}
	return who
}

func (p *player) name() string { return displayName(p.user.Name) }

// displayName has marks around it, so that it is not found inside other words.
func displayName(name string) string { return "«" + name + "»" }

func (p *player) got(result discordtest.Result, err error) *player {
	p.t.Helper()
	must(p.t, err)
	p.sees, p.updated = result.Message, result.Updated
	if p.timed != nil {
		p.timed(result.Took)
	}
	return p
}

func (p *player) run(command string, args ...discordtest.Arg) *player {
	p.t.Helper()
	return p.got(p.user.Run(p.in, command, args...))
}

func (p *player) types(moves string) *player {
	p.t.Helper()
	return p.run("spider move", discordtest.String("moves", moves))
}

func (p *player) button(label string) discordtest.Button {
	p.t.Helper()
	b, ok := p.sees.Button(label)
	if !ok {
		p.t.Fatalf("no button %q among %v under:\n%s", label, p.labels(), p.sees.Content)
	}
	return b
}

func (p *player) press(labels ...string) *player {
	p.t.Helper()
	for _, label := range labels {
		p.got(p.user.Press(p.sees, p.button(label).ID))
	}
	return p
}

// option finds the first line of a menu that has those words.
func (p *player) option(words string) (discordtest.Menu, discordtest.MenuOption) {
	p.t.Helper()
	for _, menu := range p.sees.Menus() {
		for _, o := range menu.Options {
			if strings.Contains(o.Label, words) {
				return menu, o
			}
		}
	}
	p.t.Fatalf("no menu has %q: %v", words, p.sees.Menus())
	return discordtest.Menu{}, discordtest.MenuOption{}
}

func (p *player) selects(words string) *player {
	p.t.Helper()
	menu, o := p.option(words)
	return p.got(p.user.Pick(p.sees, menu.ID, o.Value))
}

func (p *player) labels() (labels []string) {
	for _, b := range p.sees.Buttons() {
		labels = append(labels, b.Label+b.Emoji)
	}
	return labels
}

func (p *player) offers(label string) bool {
	b, ok := p.sees.Button(label)
	return ok && !b.Disabled
}

// tap plays a move with buttons alone, by one tap or through Pick.
func (p *player) tap(a engine.Action) *player {
	p.t.Helper()
	if a.Kind == engine.DealRow {
		if p.press("Deal"); p.offers("Deal anyway") {
			p.press("Deal anyway")
		}
		return p
	}
	pair := a.From.String() + "→" + a.To.String()
	label := pair + strings.TrimPrefix(a.String(), a.From.String()+a.To.String())
	if b, ok := p.sees.Button(label); ok && b.Label == label {
		return p.press(label)
	}
	if p.press("Pick", a.From.String(), pair); !strings.Contains(p.sees.Content, "How many") {
		return p
	}
	if a.Count == 0 {
		return p.press(p.labels()[0])
	}
	return p.press(label)
}

// rush plays on the current game without Discord, for a test that is about
// what comes after.
func (p *player) rush(line engine.Line) *player {
	p.t.Helper()
	g := p.game()
	for _, a := range line {
		var err error
		g, err = p.bot.modes.Games.Play(p.t.Context(), p.actor(), g.Ref, a)
		must(p.t, err)
	}
	return p
}

// finishes rushes through a line, and types its last action so that the player sees the ending.
func (p *player) finishes(line engine.Line) *player {
	p.t.Helper()
	last := len(line) - 1
	return p.rush(line[:last]).types(line[last].String())
}

func (p *player) game() play.Game {
	p.t.Helper()
	g, err := p.bot.modes.Games.Current(p.t.Context(), p.actor())
	must(p.t, err)
	return g
}

// stats returns the player's counts, scores and streaks at Beginner.
func (p *player) stats() (s storage.Stats) {
	p.t.Helper()
	p.write(func(tx *storage.Tx) (err error) {
		s, err = tx.Stats(p.user.ID, engine.Beginner)
		return err
	})
	s.Player, s.Difficulty, s.BestTime, s.ScoreSum, s.ScoredGames, s.HintlessWins = "", 0, 0, 0, 0, 0
	return s
}

func (p *player) reads(texts ...string) *player {
	p.t.Helper()
	for _, text := range texts {
		if !strings.Contains(p.sees.Content, text) {
			p.t.Fatalf("%q is not in:\n%s", text, p.sees.Content)
		}
	}
	return p
}

func (p *player) readsNo(texts ...string) *player {
	p.t.Helper()
	for _, text := range texts {
		if strings.Contains(p.sees.Content, text) {
			p.t.Fatalf("%q is in:\n%s", text, p.sees.Content)
		}
	}
	return p
}

// figure reads the number after a word, as in "Moves 13".
func (p *player) figure(word string) int {
	p.t.Helper()
	m := regexp.MustCompile(word + ` ?(-?\d+)`).FindStringSubmatch(p.sees.Content)
	if m == nil {
		p.t.Fatalf("no %s in:\n%s", word, p.sees.Content)
	}
	n, err := strconv.Atoi(m[1])
	must(p.t, err)
	return n
}

// table returns the alt text of the message's one picture.
func (p *player) table() string {
	p.t.Helper()
	if len(p.sees.Attachments) != 1 {
		p.t.Fatalf("%d attachments under:\n%s", len(p.sees.Attachments), p.sees.Content)
	}
	return p.sees.Attachments[0].Description
}

// inPicture has the player read the picture's alt text in place of the message's own.
func (p *player) inPicture() *player {
	p.t.Helper()
	return p.looking(discordtest.Message{Content: p.table()})
}

func equal[T any](p *player, what string, got, want T) {
	p.t.Helper()
	if !reflect.DeepEqual(got, want) {
		p.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
