package web

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/solver"
)

// record is a game as the engine plays it, with actions that it refuses among the rest.
type record struct {
	Start *Board `json:"start"`
	Tries []try  `json:"tries"`

	game  *engine.Game
	rules engine.Rules
	seen  map[string]int
}

type try struct {
	Action   string   `json:"action"`
	Moves    []string `json:"moves"` // all that are legal before it, each with its count
	Pressing bool     `json:"pressing"`
	After    *Board   `json:"after"` // nil if it is refused
}

func (r *record) try(a engine.Action) (played bool) {
	v, next := r.game.View(), try{Action: a.String()}
	for _, move := range v.Moves() {
		move.Count = uint8(len(v.Moving(move)))
		next.Moves = append(next.Moves, move.String())
	}
	_, next.Pressing = solver.Pressing(v)
	step, err := r.game.Apply(a, r.rules)
	if err == nil {
		next.After = boardOfEngine(r.game, r.rules)
	}
	r.Tries = append(r.Tries, next)
	for kind, happened := range map[string]bool{
		"a refusal": err != nil, "a win": r.game.Won(), "part of a run moved": step.Action.Count > 0,
		"a run finished by a deal": a.Kind == engine.DealRow && step.Completed != 0, "a deal onto an empty column": a.Kind == engine.DealRow && step.Relaxed,
		"a deal undone": step.Undid.Kind == engine.DealRow, "a run undone": len(r.game.View().Runs) < len(v.Runs),
	} {
		if r.seen[kind] += 0; happened {
			r.seen[kind]++
		}
	}
	return err == nil
}

func (r *record) wander(random *rand.Rand, tries int) {
	for range tries {
		a := engine.Action{Kind: engine.Move, From: engine.Column(random.IntN(10)), To: engine.Column(random.IntN(10)), Count: uint8(random.IntN(3))}
		switch moves, roll := r.game.View().Moves(), random.IntN(100); {
		case roll < 6:
			a = engine.Action{Kind: engine.DealRow}
		case roll < 26:
			a = engine.Action{Kind: engine.Undo}
		case roll < 85 && len(moves) > 0:
			a = moves[random.IntN(len(moves))]
		}
		r.try(a)
	}
}

func TestThePagesModules(t *testing.T) {
	browser := launchChromium(t)
	blank := func(p *tab) { p.do(chromedp.Navigate(p.net.url)) }

	browser.run(t, "the rules agree with the engine", func(t *testing.T, p *tab) {
		blank(p)
		seen, win := map[string]int{}, p.line(dealOneWin)
		for seed := range 36 {
			random := rand.New(rand.NewPCG(uint64(seed), 23))
			deal, lead := enginetest.Numbered(t, []engine.Difficulty{1, 2, 4}[seed%3], seed+1), engine.Line{}
			start := deal.Position()
			switch seed / 4 % 3 {
			case 1: // Random play seldom finishes a run, so it starts somewhere along a win.
				deal, lead = enginetest.Numbered(t, engine.Beginner, 1), win[:min(len(win), 40+random.IntN(2*len(win)-80))]
				start = deal.Position()
			case 2:
				start = enginetest.Position(t, "a: [9♦] K♥..2♥", "b: K♠..2♠", "c: 4♣ K♦..2♦", "d: [5♣] A♦", "e: 9♣..5♣", "rest: 7♥", "stock: A♥ A♠ A♠", "stock: 3♣")
				lead = p.line("deal")
			}
			r := &record{game: engine.NewGame(start), rules: engine.Rules{UnrestrictedDeal: seed&1 != 0, UnrestrictedUndo: seed&2 != 0}, seen: seen}
			r.Start = boardOfEngine(r.game, r.rules)
			for _, a := range lead {
				if r.try(a) && random.IntN(4) == 0 && r.try(engine.Action{Kind: engine.Undo}) {
					r.try(a)
				}
			}
			r.wander(random, 100)
			p.equal(fmt.Sprint("the tries checked for seed ", seed), p.inModule("rules.js", "agreesWithTheEngine", r), strconv.Itoa(len(r.Tries)))
		}
		for kind, times := range seen {
			if times == 0 {
				t.Errorf("no game had %s", kind)
			}
		}
	})

	browser.run(t, "a tap's places are in order", func(t *testing.T, p *tab) {
		blank(p)
		position := enginetest.Position(t, "a: 9♦ 5♠..A♠", "b:", "c: 8♥..6♥", "d: 6♦", "e: 6♠", "f: K♠..6♠", "g: 5♣", "rest: K♦")
		type tap struct {
			Table Table `json:"table"`
			From  int   `json:"from"`
			Count int   `json:"count"`
		}
		table := tableOf(play.Frame{View: position.View()})
		p.equal("the places of a run", p.inModule("rules.js", "placesOf", tap{table, 0, 5}), "fedcb")
		p.equal("the places of a whole column", p.inModule("rules.js", "placesOf", tap{table, 6, 1}), "edcf")
	})

	script, err := os.ReadFile("testdata/sync.js")
	if err != nil {
		t.Fatal(err)
	}
	browser.run(t, "the queue of moves", func(t *testing.T, p *tab) {
		blank(p)
		for i, export := range regexp.MustCompile(`export async function (\w+)`).FindAllSubmatch(script, -1) {
			t.Log(string(export[1]))
			m := p.club.member(strconv.Itoa(i + 1))
			p.inModule("sync.js", string(export[1]), map[string]string{"link": m.opens(m.freeGame()).link, "line": p.line(dealOneWin).String()})
		}
	})
}
