package chat

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver"
)

// startingPoint is a screen from which the double-tap test finds others, by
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
		return func(p *player) *player { return p.shuffle(7).types(line[:len(line)-1].String()) }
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

// TestEveryScreen presses each button of each screen that it finds: in every language,
// and then twice, with each button that may have come under the same finger.
func TestEveryScreen(t *testing.T) {
	if testing.Short() {
		t.Skip("presses thousands of buttons")
	}
	t.Parallel()
	seen, harmless, translated := map[string]bool{}, map[string]bool{}, map[string]bool{}
	// The walk finds about a tenth more screens than it must.
	starts, fewestScreens := startingPoints[:1], 30
	if enginetest.Long() {
		starts, fewestScreens = startingPoints, 115
	}
	for _, start := range starts {
		t.Run(start.name, func(t *testing.T) {
			r := patientRig(t, discordtest.Options{})
			w := &walk{rig: r, db: r.sql(), arrive: start.prepare(r), seen: seen, harmless: harmless, translated: translated}
			w.begin()
			for w.queue = [][]string{nil}; len(w.queue) > 0; w.queue = w.queue[1:] {
				w.visit(w.queue[0])
			}
		})
	}
	if len(seen) < fewestScreens {
		t.Errorf("the walk reached %d screens, want %d or more", len(seen), fewestScreens)
	}
}

// walk explores the screens that follow from one starting point.
type walk struct {
	*rig
	db     *sql.DB
	arrive func(*player) *player

	queue      [][]string      // paths to the screens still to visit, as the names of buttons
	seen       map[string]bool // by shape, from all the starting points
	harmless   map[string]bool // second taps that have been tried, by shape and button
	translated map[string]bool // first taps that have been tried in the made-up language
	players    int

	p       *player // in front of the screen at the end of path
	path    []string
	changed bool // p's data is no longer as it was there
}

func idOf(b discordtest.Button) widget.ID {
	id, _ := widget.Parse(b.ID)
	return id
}

// buttonName tells a button from the others of its screen, for any player.
func buttonName(m discordtest.Message, b discordtest.Button) string {
	id := idOf(b)
	return fmt.Sprintf("%s[%s]@%d%s", b.Label, id.Verb, slices.Index(m.Buttons(), b), map[bool]string{true: " (disabled)"}[b.Disabled])
}

// shape is the same for screens with the same kinds of buttons in the same rows.
func shape(m discordtest.Message) string {
	text := fmt.Sprint(m.Ephemeral, strings.Contains(m.Content, "⭐ Daily"), strings.Contains(m.Content, "as good as won"))
	for _, r := range m.Rows {
		var verbs []widget.Verb
		for _, b := range r.Buttons {
			id := idOf(b)
			if id.Verb == "none" && len(r.Buttons) == widget.PerRow {
				id.Verb = doMove
			}
			verbs = append(verbs, id.Verb)
		}
		text += fmt.Sprint(slices.Compact(verbs))
	}
	return text
}

func (w *walk) begin() {
	w.players++
	p := w.player(fmt.Sprint("walker", w.players))
	// A text board has the same buttons, and is quicker to make.
	_, err := w.bot.modes.Games.ChangeSettings(w.t.Context(), p.actor(), func(s *play.Settings) { s.TextBoard = true })
	must(w.t, err)
	w.p, w.path, w.changed = w.arrive(p), nil, false
}

// at returns a player in front of the screen at the end of a path, or nil if
// the path has gone another way for them, as it can on a random deal.
func (w *walk) at(path []string) *player {
	if w.changed || len(w.path) > len(path) || !slices.Equal(w.path, path[:len(w.path)]) {
		w.begin()
	}
	for _, name := range path[len(w.path):] {
		buttons := w.p.sees.Buttons()
		i := slices.IndexFunc(buttons, func(b discordtest.Button) bool { return buttonName(w.p.sees, b) == name })
		if w.changed = i < 0; w.changed {
			return nil
		}
		w.p.got(w.p.user.Press(w.p.sees, buttons[i].ID))
	}
	w.path = path
	return w.p.looking(w.p.sees)
}

// tap presses a button at the end of a path. It returns the answer, and what was lost by it.
func (w *walk) tap(path []string, name string) (answer *player, lost string) {
	return w.tapIn("", path, name)
}

// tapIn is tap in a language, or for none in English.
func (w *walk) tapIn(language string, path []string, name string) (answer *player, lost string) {
	p := w.at(path)
	if p == nil {
		return nil, ""
	}
	for _, b := range p.sees.Buttons() {
		if buttonName(p.sees, b) == name {
			before := w.holdings()
			if language != "" {
				p.chooses(language)
			}
			after := p.got(p.user.Press(p.sees, b.ID))
			if language != "" {
				p.chooses("")
			}
			now := w.holdings()
			w.changed = now != before
			if !after.updated && !after.sees.Ephemeral && !strings.Contains(after.sees.Content, "Moves ") {
				w.changed, lost = true, "a public post"
			}
			return after, now.lostSince(before) + lost
		}
	}
	return nil, ""
}

func (w *walk) visit(path []string) {
	p := w.at(path)
	if p == nil {
		return
	}
	screen := p.sees
	w.seen[shape(screen)] = true
	for y, r := range screen.Rows {
		moved := false
		for x, b := range r.Buttons {
			// One card move stands for its row, and an animation has no buttons.
			id := idOf(b)
			if b.Disabled || moved && isCardMove(b) || id.Verb == doWatch || id.Verb == doFilm {
				continue
			}
			moved = moved || isCardMove(b)
			w.doubleTap(path, screen, y, x)
		}
	}
}

func (w *walk) doubleTap(path []string, screen discordtest.Message, y, x int) {
	first := screen.Rows[y].Buttons[x]
	next := append(slices.Clone(path), buttonName(screen, first))
	answer, lost := w.tap(path, next[len(path)])
	if answer == nil {
		return
	}
	// The second tap may also be on its way before the screen has changed.
	if lost != "" {
		before := w.holdings()
		for _, b := range w.p.sees.Buttons() {
			if buttonName(w.p.sees, b) == next[len(path)] {
				w.p.looking(w.p.sees).got(w.p.user.Press(w.p.sees, b.ID))
			}
		}
		if again := w.holdings().lostSince(before); again != "" {
			w.t.Errorf("%v, pressed twice, cost %s the second time", next, again)
		}
	}
	id := idOf(first)
	w.translate(path, screen, first, !w.seen[shape(answer.sees)] && id.Verb != doStart)
	// More looks the same in every game, but the questions behind it do not.
	if (!w.seen[shape(answer.sees)] || len(path) == 0 && id.Verb == doMore) && id.Verb != doStart {
		w.seen[shape(answer.sees)] = true
		w.queue = append(w.queue, next)
	}
	for _, second := range underFinger(screen, y, x, answer.sees, answer.updated) {
		secondID := idOf(second)
		name := buttonName(answer.sees, second)
		key := fmt.Sprint(shape(answer.sees), name, secondID.Arg == askFirst)
		if second.Disabled || isCardMove(second) || secondID.Verb == doWatch || secondID.Verb == doFilm || w.harmless[key] {
			continue
		}
		if secondID.Verb == doStart && answer.offers("Play again") &&
			slices.Contains([]widget.Verb{doMove, doDeal, doPlan, doFinish, doGiveUp}, id.Verb) {
			w.t.Errorf("a double tap on the last of %v ends the game, and %s puts the result away", next, name)
		} else if _, lost := w.tap(next, name); lost != "" {
			w.t.Errorf("a double tap on the last of %v lands on %s, and costs %s", next, name, lost)
		} else if secondID.Verb != doDeal && secondID.Verb != doHint && secondID.Verb != doAskTakeOver {
			w.harmless[key] = true // What those three do depends on the table.
		}
	}
}

// isCardMove reports whether a button moves cards, or picks them. Undo takes that back.
func isCardMove(b discordtest.Button) bool {
	id := idOf(b)
	return id.Verb == doMove && id.Arg != "deal" && id.Arg != "undo" || id.Verb == doPick && id.Arg != ""
}

// holdings is what a player has that a tap could change.
type holdings struct {
	deals, undos, losses, assisted, relaxed, frozen, rankedHints, figures, accounts, races int

	rest string // what may change freely
}

func (w *walk) holdings() (h holdings) {
	must(w.t, w.db.QueryRow(`SELECT
		COALESCE(SUM(LENGTH(log) - LENGTH(REPLACE(log, 'deal', 'dea'))), 0),
		COALESCE(SUM(LENGTH(log) - LENGTH(REPLACE(log, 'undo', 'und'))), 0),
		COALESCE(SUM(status IN ('lost', 'dropped')), 0),
		(SELECT COUNT(*) FROM marks WHERE player_id = ?1 AND assisted = 1), COALESCE(SUM(relaxed), 0),
		(SELECT COUNT(*) FROM entries WHERE player_id = ?1 AND frozen = 1),
		(SELECT COALESCE(SUM(hints), 0) FROM entries WHERE player_id = ?1),
		(SELECT COALESCE(SUM(won + lost), 0) FROM stats WHERE player_id = ?1),
		(SELECT COUNT(*) FROM players WHERE id = ?1),
		(SELECT COUNT(*) FROM races WHERE ?1 IN (starter_id, opponent_id) AND early_end <> ''),
		COALESCE(GROUP_CONCAT(revision || ' ' || touch), '') FROM games
		WHERE player_id = ?1 OR id IN (SELECT game_id FROM shared_games WHERE starter_id = ?1)`, w.p.user.ID).
		Scan(&h.deals, &h.undos, &h.losses, &h.assisted, &h.relaxed, &h.frozen, &h.rankedHints, &h.figures, &h.accounts, &h.races, &h.rest))
	settings, err := w.bot.modes.Games.Settings(w.t.Context(), w.p.actor())
	must(w.t, err)
	h.rest += fmt.Sprint(settings)
	return h
}

func (h holdings) lostSince(before holdings) string {
	var lost []string
	for what, changed := range map[string]bool{
		"a deal": h.deals > before.deals, "several undos": h.undos > before.undos+1, "the game": h.losses > before.losses,
		"the race":         h.races > before.races,
		"an assisted mark": h.assisted > before.assisted,
		"a relaxed mark":   h.relaxed > before.relaxed, "the ranked attempt": h.frozen > before.frozen,
		"a ranked hint": h.rankedHints > before.rankedHints, "the statistics": h.figures < before.figures, "all data": h.accounts < before.accounts,
	} {
		if changed {
			lost = append(lost, what)
		}
	}
	slices.Sort(lost)
	return strings.Join(lost, ", ")
}

// client is how one Discord client lays buttons out, in pixels.
type client struct{ width, letter, padding, narrowest int }

const linePitch, buttonHeight, privateFooter = 44, 36, 24

// box is where a button is: its left and right, and its line.
type box struct{ left, right, line int }

func (c client) layOut(m discordtest.Message) (boxes [][]box, lines int) {
	for _, r := range m.Rows {
		var laid []box
		x := 0
		for _, b := range r.Buttons {
			width := max(c.padding+c.letter*utf8.RuneCountInString(b.Label)+24*utf8.RuneCountInString(b.Emoji), c.narrowest)
			if x > 0 && x+width > c.width {
				x, lines = 0, lines+1
			}
			laid, x = append(laid, box{x, x + width, lines}), x+width+8
		}
		boxes, lines = append(boxes, laid), lines+1
	}
	return boxes, lines
}

// underFinger returns the buttons of next that, in some client, overlap the one
// at x in row y of screen. A client holds the top or the bottom of an edited
// message's buttons still, and puts a new message's end where the last one's was.
func underFinger(screen discordtest.Message, y, x int, next discordtest.Message, edited bool) (under []discordtest.Button) {
	lift := 0
	if next.Ephemeral && !screen.Ephemeral {
		lift = privateFooter
	}
	for width := 280; width <= 560; width += 8 {
		for _, c := range []client{{width, 7, 24, 36}, {width, 9, 24, 36}, {width, 7, 32, 60}} {
			before, linesBefore := c.layOut(screen)
			after, linesAfter := c.layOut(next)
			finger := before[y][x]
			for i, r := range after {
				for j, b := range r {
					fromBottom := (linesAfter-b.line-linesBefore+finger.line)*linePitch + lift
					level := edited && b.line == finger.line || max(fromBottom, -fromBottom) < buttonHeight
					if button := next.Rows[i].Buttons[j]; level && b.left < finger.right && finger.left < b.right && !slices.Contains(under, button) {
						under = append(under, button)
					}
				}
			}
		}
	}
	return under
}
