package chat

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver"
)

// startingPoint is a screen from which the walk finds others, by
// pressing buttons. prepare runs once on a new rig. It returns a function that
// brings a new player to the screen, which is called for many players.
type startingPoint struct {
	name    string
	prepare func(r *rig) func(p *player) *player
}

// simply is a starting point that needs nothing prepared.
func simply(name string, arrive func(p *player) *player) startingPoint {
	return startingPoint{name, func(*rig) func(*player) *player { return arrive }}
}

// where is the starting point of a Winning Deal, played until wanted holds.
func where(name string, wanted func(engine.View) bool) startingPoint {
	return startingPoint{name, func(r *rig) func(*player) *player {
		number, opening, _ := reach(r.t, wanted)
		return func(p *player) *player { return p.winning(number).types(opening.String()) }
	}}
}

// startingPoints needs a row for each screen that no button of another leads
// to. A feature's own test file can append to it in an init function.
var startingPoints = []startingPoint{
	simply("an untouched game", func(p *player) *player { return p.winning(12) }),
	simply("just dealt", func(p *player) *player { return p.shuffle(12).types("deal") }),
	simply("a public game", func(p *player) *player { return p.winning(12, discordtest.Bool("public", true)).types("deal") }),
	simply("a typed question", func(p *player) *player { return p.winning(12).types("deal").winning(13) }),
	simply("a lost game", func(p *player) *player { return p.loses(12) }),
	simply("the privacy notice", func(p *player) *player { return p.loses(12).run("spider privacy") }),
	simply("help with no game", func(p *player) *player { return p.run("spider help") }),
	simply("statistics in a direct message", func(p *player) *player { return p.at(p.user.DM()).loses(12).run("spider stats") }),
	simply("a won game", func(p *player) *player { return p.wins(12, 4) }),
	simply("a solution that begins earlier", func(p *player) *player {
		return p.winning(12).types("ag").press("More", "Show Me", "Yes", "Show from the start")
	}),
	simply("a table that waits for agreement", func(p *player) *player {
		p = p.at(p.guild.AddChannel("table"))
		table := p.player("starter").at(p.in).laysTable()
		p.player("proposer").at(p.in).looking(table).press("More", "Give up")
		return p.awaits(table, "wants to give up")
	}),
	where("a good move left", func(v engine.View) bool { _, ok := solver.Pressing(v); return ok && v.DealsLeft == 4 }),
	where("an empty column", func(v engine.View) bool { return v.EmptyColumns() != 0 && v.DealsLeft > 0 }),
	where("Finish", func(v engine.View) bool { line, _ := solver.Finish(v); return len(line) > 1 }),
	where("the last move", func(v engine.View) bool { line, _ := solver.Finish(v); return len(line) == 1 }),
	{"stuck", func(r *rig) func(*player) *player {
		r.plant(7, hopeless(), nil)
		return func(p *player) *player { return p.shuffle(7).types("deal deal deal deal deal") }
	}},
	{"nine cards", func(r *rig) func(*player) *player {
		deal, line := staged(r.t, 2, 5)
		r.plant(7, deal, nil)
		return func(p *player) *player { return p.shuffle(7).types(line.String()) }
	}},
	{"a ranked attempt", func(r *rig) func(*player) *player {
		r.admin().setUp()
		return func(p *player) *player { return p.run("spider daily").types("deal") }
	}},
	{"no hints left", func(r *rig) func(*player) *player {
		r.admin().setUp(discordtest.Int("hints", 0))
		return func(p *player) *player { return p.run("spider daily").types("deal") }
	}},
	{"the post, with yesterday's game open", func(r *rig) func(*player) *player {
		r.admin().setUp()
		deal, line := easy(r.t, 12)
		return func(p *player) *player {
			p.plant(0, deal, line)
			p.run("spider daily").types("deal").tick(day)
			return p.post()
		}
	}},
}

// TestEveryScreen uses each button and menu of each screen that it finds. It checks every
// answer's shape, and that a second tap on it does nothing. It then asks for each new
// screen in every language, and in a long run lays them all out on a phone.
func TestEveryScreen(t *testing.T) {
	if testing.Short() {
		t.Skip("presses thousands of buttons")
	}
	t.Parallel()
	// The walk finds about a tenth more screens than it must.
	starts, fewestScreens := startingPoints[:1], 72
	if enginetest.Long() {
		starts, fewestScreens = startingPoints, 200
	}
	found := &findings{screens: map[string]bool{}, tappedTwice: map[string]bool{}}
	for i, start := range starts {
		t.Run(start.name, func(t *testing.T) {
			r := patientRig(t, discordtest.Options{})
			if i%2 == 1 { // Half of the walks are on a bot that has a web board.
				r.withWeb()
			}
			w := &walk{rig: r, findings: found, name: start.name, arrive: start.prepare(r), changed: true, used: map[widget.ID]bool{}}
			for w.queue = []path{nil}; len(w.queue) > 0; w.queue = w.queue[1:] {
				w.visit(w.queue[0])
			}
		})
	}
	if len(found.screens) < fewestScreens {
		t.Errorf("the walk reached %d screens, want %d or more", len(found.screens), fewestScreens)
	}
	t.Logf("%d screens", len(found.screens))
	t.Run("on a phone", func(t *testing.T) {
		enginetest.SkipUnlessLong(t)
		checkOnPhone(t, slices.Concat(found.samples, typedSamples(t), wholeGameSamples(t), widestMoves(t), widestControls()))
	})
}

// findings are shared by the walks from all the starting points.
type findings struct {
	screens     map[string]bool // by screenKey
	tappedTwice map[string]bool // by the verb that was pressed, and the shapes before and after
	samples     []sample
}

// walk explores the screens that follow from one starting point.
type walk struct {
	*rig
	*findings
	name   string
	arrive func(*player) *player

	queue   []path // to the screens that are still to visit
	used    map[widget.ID]bool
	players int

	p       *player // in front of the screen at the end of path
	path    path
	changed bool // p's data is no longer as it was there
}

// use is a press of a button or a pick from a menu. It is the same for any player, in any language.
type use struct {
	row, index int // of the button or option
	verb       widget.Verb
}

type path []use

func idOf(customID string) widget.ID {
	id, _ := widget.Parse(customID)
	return id
}

func isCardMove(b discordtest.Button) bool {
	id := idOf(b.ID)
	return id.Verb == doMove && id.Arg != "deal" && id.Arg != "undo" || id.Verb == doPick && id.Arg != ""
}

// usesOf lists what can be done on a screen. One card move stands for its row, and one
// setting for its menu. An animation is slow to make, and has no buttons.
func usesOf(m discordtest.Message) (uses []use) {
	for y, r := range m.Rows {
		for x, b := range r.Buttons {
			verb := idOf(b.ID).Verb
			if !b.Disabled && b.URL == "" && verb != doWatch && verb != doFilm && (!isCardMove(b) || x == slices.IndexFunc(r.Buttons, isLiveMove)) {
				uses = append(uses, use{y, x, verb})
			}
		}
		if r.Menu != nil {
			for x := range r.Menu.Options {
				if id := idOf(r.Menu.ID); id.Verb != doSettings || id.Arg == switchesMenu || x == 0 {
					uses = append(uses, use{y, x, id.Verb})
				}
			}
		}
	}
	return uses
}

// idAt returns the id of a button, or that of a menu with the option's value added.
func idAt(m discordtest.Message, u use) widget.ID {
	r := m.Rows[u.row]
	if r.Menu == nil {
		return idOf(r.Buttons[u.index].ID)
	}
	id := idOf(r.Menu.ID)
	id.Arg += r.Menu.Options[u.index].Value
	return id
}

func isLiveMove(b discordtest.Button) bool { return isCardMove(b) && !b.Disabled }

// shape is the same for screens with the same kinds of buttons in the same rows.
func shape(m discordtest.Message) string {
	var rows [][]widget.Verb
	for _, r := range m.Rows {
		var verbs []widget.Verb
		for _, b := range r.Buttons {
			if verb := idOf(b.ID).Verb; verb != idle {
				verbs = append(verbs, verb)
			}
		}
		if r.Menu != nil {
			verbs = append(verbs, idOf(r.Menu.ID).Verb)
		}
		if len(verbs) > 0 {
			rows = append(rows, slices.Compact(verbs))
		}
	}
	return fmt.Sprint(m.Ephemeral, slices.CompactFunc(rows, slices.Equal))
}

// particulars are the names, times, cards, moves and figures in a text.
var particulars = regexp.MustCompile("«[^»]*»|<[^>]*>|`[^`]*`|.→.|[^A-Za-z]")

// boardMarks tell a daily, a race, a puzzle, a hint and a switch that is on.
var boardMarks = regexp.MustCompile(`⭐ Daily|⭐ Race|🧩|💡|: on\*\*`)

// screenKey tells screens apart: boards by their shape and marks, and others by their last line too.
func screenKey(m discordtest.Message) string {
	if isBoard(m) || isSettings(m) {
		return fmt.Sprint(shape(m), len(m.Attachments), boardMarks.FindAllString(m.Content, -1))
	}
	key := shape(m) + particulars.ReplaceAllString(lastLine(m), "")
	for _, menu := range m.Menus() {
		if idOf(menu.ID).Verb == doLeaderboard {
			key += fmt.Sprint(slices.IndexFunc(menu.Options, func(o discordtest.MenuOption) bool { return o.Default }))
		}
	}
	return key
}

func lastLine(m discordtest.Message) string {
	return m.Content[strings.LastIndexByte(m.Content, '\n')+1:]
}

// uses does u on the player's screen, and returns its label. That is empty if the screen does not offer it.
func (p *player) uses(u use) (label string) {
	if !slices.Contains(usesOf(p.sees), u) {
		return ""
	}
	r := p.sees.Rows[u.row]
	if r.Menu != nil {
		p.got(p.user.Pick(p.sees, r.Menu.ID, r.Menu.Options[u.index].Value))
		return r.Menu.Options[u.index].Label
	}
	p.got(p.user.Press(p.sees, r.Buttons[u.index].ID))
	return r.Buttons[u.index].Label
}

// at returns a player in front of the screen at the end of a path, or nil if
// the path has gone another way for them, as it can on a random deal.
func (w *walk) at(to path) *player {
	if w.changed || !slices.Equal(w.path, to) {
		w.players++
		w.p = w.arrive(w.player(fmt.Sprint("walker", w.players)))
		for _, u := range to {
			if w.changed = w.p.uses(u) == ""; w.changed {
				return nil
			}
		}
		w.path, w.changed = to, false
	}
	return w.p.looking(w.p.sees)
}

// answerTo returns a player who has done u at the end of a path, in a language, or else nil.
func (w *walk) answerTo(from path, u use, language string) (p *player, label string) {
	if p = w.at(from); p == nil {
		return nil, ""
	}
	before := w.holdings()
	if language != "" {
		p.chooses(language)
	}
	if label = p.uses(u); label == "" {
		return nil, ""
	}
	w.changed = w.holdings() != before || !p.sees.Ephemeral && !p.updated || len(p.sees.Rows) == 0
	return p, label
}

func (w *walk) visit(at path) {
	start := w.at(at)
	if start == nil {
		return
	}
	if len(at) == 0 {
		checkShape(w.t, w.name, start.sees)
		w.samples = append(w.samples, sample{w.name, "en", start.sees})
	}
	for _, u := range usesOf(start.sees) {
		// The tabs of the help, or a leaderboard's menu, do the same on every page.
		if id := idAt(start.sees, u); id.Game.ID == 0 && len(at) > 0 {
			if w.used[id] {
				continue
			}
			w.used[id] = true
		}
		p, label := w.answerTo(at, u, "")
		if p == nil {
			continue
		}
		next := append(slices.Clone(at), u)
		name := fmt.Sprintf("%s, %s", w.name, label)
		checkShape(w.t, name, p.sees)
		w.tapAgain(name, w.p.sees, u, p)
		key := screenKey(p.sees)
		// More looks the same in every game, but the questions behind it do not.
		if !w.screens[key] && u.verb != doStart || len(at) == 0 && u.verb == doMore {
			w.queue = append(w.queue, next)
		}
		if !w.screens[key] {
			w.screens[key] = true
			w.samples = append(w.samples, sample{name, "en", p.sees})
			w.translate(name, at, u)
		}
	}
}

// holdings is what a tap could change of the player's games and settings.
func (w *walk) holdings() (held string) {
	must(w.t, w.sql().QueryRow(`SELECT
		(SELECT COALESCE(GROUP_CONCAT(revision || status || touch), '') FROM games
			WHERE player_id = ?1 OR id IN (SELECT game_id FROM shared_games WHERE starter_id = ?1)) ||
		(SELECT COALESCE(GROUP_CONCAT(revision), '') FROM puzzle_attempts WHERE player_id = ?1) ||
		(SELECT COUNT(*) FROM marks WHERE player_id = ?1 AND assisted = 1) ||
		(SELECT COALESCE(GROUP_CONCAT(hints || frozen), '') FROM entries WHERE player_id = ?1) ||
		(SELECT COALESCE(SUM(won + lost), 0) FROM stats WHERE player_id = ?1) ||
		(SELECT COUNT(*) FROM races WHERE ?1 IN (starter_id, opponent_id) AND early_end <> '')`, w.p.user.ID).Scan(&held))
	settings, err := w.bot.modes.Games.Settings(w.t.Context(), w.p.actor())
	must(w.t, err)
	settings.Language = ""
	return held + fmt.Sprint(settings)
}

func (p *player) sets(change func(*play.Settings)) *player {
	p.t.Helper()
	_, err := p.bot.modes.Games.ChangeSettings(p.t.Context(), p.actor(), change)
	must(p.t, err)
	return p
}
