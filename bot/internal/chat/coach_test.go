package chat

import (
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
)

func init() {
	startingPoints = append(startingPoints,
		simply("a puzzle", func(p *player) *player { return p.run("spider puzzle") }),
		simply("a puzzle's last move", func(p *player) *player {
			p = p.run("spider puzzle")
			line := p.puzzleSolution()
			return p.picks(line[:len(line)-1])
		}),
		simply("a missed puzzle", func(p *player) *player { return p.run("spider puzzle").misses() }),
		simply("a review", func(p *player) *player { return p.onlyDeals().run("spider review") }),
		simply("a mistake's plan", func(p *player) *player { return p.onlyDeals().press("Review", "Mistake 2") }),
		simply("a last win", func(p *player) *player { return p.loses(12).press("Review", "Last win found", "Yes") }),
	)
}

// puzzleSolution reads the stored solution of the player's newest attempt.
func (p *player) puzzleSolution() engine.Line {
	var text string
	must(p.t, p.sql().QueryRow(`SELECT solution FROM puzzles JOIN puzzle_attempts AS a ON puzzle_id = puzzles.id
		WHERE player_id = $1 ORDER BY a.id DESC`, p.user.ID).Scan(&text))
	line, err := engine.ParseLine(text)
	must(p.t, err)
	return line
}

// pressArg presses the first live button that has that verb and argument.
func (p *player) pressArg(v widget.Verb, arg string) (*player, bool) {
	for _, b := range p.sees.Buttons() {
		if id, _ := widget.Parse(b.ID); !b.Disabled && id.Verb == v && id.Arg == arg {
			return p.got(p.user.Press(p.sees, b.ID)), true
		}
	}
	return p, false
}

// picks plays a line in a puzzle through Pick.
func (p *player) picks(line engine.Line) *player {
	for _, a := range line {
		route := a.From.String() + a.To.String()
		p, _ = p.press("Pick").pressArg(doPick, a.From.String())
		p, _ = p.pressArg(doPick, route)
		var ok bool
		if p, ok = p.pressArg(doMove, a.String()); !ok {
			p = p.press(p.labels()[0]) // The first count is the whole run.
		}
	}
	return p
}

// misses spends a try on moves that finish no run: the last that each board offers.
func (p *player) misses() *player {
	for !p.offers("Try again") && !p.offers("Next puzzle") {
		var last discordtest.Button
		for _, b := range p.sees.Buttons() {
			if id, _ := widget.Parse(b.ID); id.Verb == doMove && strings.Contains(b.Label, "→") {
				last = b
			}
		}
		p = p.got(p.user.Press(p.sees, last.ID))
	}
	return p
}

func TestPuzzlesAreSolvedCountedAndNeverRepeated(t *testing.T) {
	r := newRig(t)
	p := r.player("ann").shuffle(12).types("deal")
	game, tables := p.game().Ref, map[string]bool{}
	p = p.run("spider puzzle")
	for range 3 {
		p.reads("Easy", "Finish a run in")
		tables[p.table()] = true
		p = p.picks(p.puzzleSolution()).reads("Solved at the first try")
		p.looking(p.sees).press("Next puzzle")
		p = p.run("spider puzzle")
	}
	p.reads("Medium")
	equal(p, "different tables", len(tables), 3)
	equal(p, "attempts", r.count("puzzle_attempts"), 4)
	equal(p, "the game", p.run("spider resume").game().Ref, game)
	equal(p, "losses", p.stats().Lost, 0)
	p.run("spider stats").inPicture().reads("solved 3 · at the first try 3 · first tries in a row 3")

	p = p.run("spider puzzle").misses().reads("No run").press("Try again").reads("Finish a run in")
	p.picks(p.puzzleSolution()).reads("at try 2").run("spider stats").inPicture().reads("solved 4 · at the first try 3 · first tries in a row 0 (best 3)")

	p = p.run("spider puzzle").reads("Easy").misses().press("Show me", "Yes").reads("**1/")
	for range len(p.puzzleSolution()) - 1 {
		p = p.press("Next")
	}
	p.reads("finishes the run")
	_, err := r.bot.modes.Games.Forget(t.Context(), p.actor())
	must(t, err)
	equal(p, "rows left", r.count("puzzle_attempts")+r.count("puzzle_stats"), 0)
}

func TestTheDaysPuzzle(t *testing.T) {
	r := newRig(t)
	r.admin().setUp()
	r.tick(day)
	ann, bob := r.player("ann").post().press("Puzzle"), r.player("bob").post().press("Puzzle")
	equal(ann, "the table", ann.table(), bob.table())
	shared := ann.picks(ann.puzzleSolution()).press("Share").reads("solved daily puzzle").readsNo("→")
	equal(shared, "private", shared.sees.Ephemeral, false)
	r.tick(time.Minute)
	bob.post().reads("1 player has solved the day's puzzle")
	ann.run("spider stats").inPicture().reads("Daily streak: 1 day")
	equal(ann, "entries and totals", []int{r.count("entries"), r.count("totals WHERE merit = 30")}, []int{0, 3})
}
