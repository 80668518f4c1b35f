package engine_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"spiderbot/engine"
)

func TestMain(m *testing.M) {
	// Set before the command line is parsed, so that -rapid.seed and -rapid.checks still override these.
	checks := "25"
	if os.Getenv("SPIDER_TEST_LONG") != "" {
		checks = "100"
	}
	if err := errors.Join(flag.Set("rapid.seed", "104"), flag.Set("rapid.checks", checks)); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// wander plays legal actions at random and calls check before each. It favours
// same-suit joins, so that games get as far as finished runs.
func wander(t *rapid.T, check func(*engine.Game, engine.Action)) (engine.Deal, *engine.Game) {
	deal, err := engine.Numbered(rapid.SampledFrom(engine.Difficulties()).Draw(t, "difficulty"),
		rapid.IntRange(1, engine.MaxDealNumber).Draw(t, "number"))
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	game := engine.NewGame(deal.Position())
	for range 250 {
		view := game.View()
		choices := view.Moves()
		joins := slices.DeleteFunc(slices.Clone(choices), func(a engine.Action) bool {
			moving := view.Moving(a)
			return !moving[0].Follows(view.Columns[a.To].Top()) || len(moving) < len(view.Columns[a.From].Run())
		})
		if view.CanDeal(unrestricted) {
			choices = append(choices, engine.Action{Kind: engine.DealRow})
		}
		if game.CanUndo(unrestricted) {
			choices = append(choices, engine.Action{Kind: engine.Undo})
		}
		if len(joins) > 0 && random.IntN(10) > 0 {
			choices = joins
		}
		if len(choices) == 0 {
			break
		}
		next := choices[random.IntN(len(choices))]
		check(game, next)
		if _, err := game.Apply(next, unrestricted); err != nil {
			t.Fatalf("%s: %v", next, err)
		}
	}
	return deal, game
}

func TestThePackStaysWhole(t *testing.T) {
	runs := 0
	rapid.Check(t, func(t *rapid.T) {
		var pack []engine.Card
		_, game := wander(t, func(game *engine.Game, _ engine.Action) {
			position := game.Position()
			layout := position.Layout()
			cards := layout.Stock
			for c, pile := range layout.Columns {
				cards = slices.Concat(cards, layout.Hidden[c], pile.Cards)
			}
			for _, suit := range layout.Runs {
				for rank := engine.Ace; rank <= engine.King; rank++ {
					cards = append(cards, engine.NewCard(rank, suit))
				}
			}
			slices.Sort(cards)
			if pack == nil {
				pack = cards
			}
			if len(cards) != engine.Cards || !slices.Equal(cards, pack) {
				t.Fatalf("%d cards after %s", len(cards), game.Log())
			}
		})
		runs += len(game.View().Runs)
	})
	if runs == 0 {
		t.Error("no game finished a run, so the properties did not cover that")
	}
}

func TestUndoRestoresExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		wander(t, func(game *engine.Game, next engine.Action) {
			if next.Kind == engine.Undo {
				return
			}
			before := game.Position()
			if after := before; func() bool { _, _ = after.Apply(next, unrestricted); return after.Won() }() {
				return // A win takes no undo.
			}
			if _, err := game.Play(engine.Line{next, {Kind: engine.Undo}}, unrestricted); err != nil || game.Position() != before {
				t.Fatalf("%s and undo: error %v, log %s", next, err, game.Log())
			}
		})
	})
}

func TestALogReplaysToTheSameGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		deal, game := wander(t, func(*engine.Game, engine.Action) {})
		log, err := engine.ParseLine(game.Log().String())
		if err != nil {
			t.Fatal(err)
		}
		again, err := engine.Replay(deal, log)
		if err != nil || again.Position() != game.Position() || again.Score() != game.Score() || again.Last() != game.Last() {
			t.Fatalf("the log replays differently (error %v)", err)
		}
		direct, err := engine.Replay(deal, game.Path())
		if err != nil || direct.Position() != game.Position() {
			t.Fatalf("the path leads elsewhere (error %v)", err)
		}
	})
}

func TestAViewIgnoresHiddenCards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		other := engine.NewCard(engine.Rank(rapid.IntRange(1, 13).Draw(t, "rank")), engine.Clubs)
		wander(t, func(game *engine.Game, _ engine.Action) {
			position := game.Position()
			layout := position.Layout()
			for _, cards := range append(layout.Hidden[:], layout.Stock) {
				for i := range cards {
					cards[i] = other
				}
			}
			changed, err := layout.Position()
			if err != nil || !reflect.DeepEqual(changed.View(), game.View()) {
				t.Fatalf("the view changed with the hidden cards (error %v)", err)
			}
		})
	})
}

func TestMovesListsExactlyTheLegalOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, game := wander(t, func(*engine.Game, engine.Action) {})
		listed, legal := game.View().Moves(), map[engine.Action]bool{}
		for i := range engine.Columns * engine.Columns * engine.RunLength {
			a := engine.Action{Kind: engine.Move, From: engine.Column(i % 10), To: engine.Column(i / 10 % 10), Count: uint8(i / 100)}
			position := game.Position()
			if step, err := position.Apply(a, standard); err == nil {
				legal[step.Action] = true
			}
		}
		if len(listed) != len(legal) || slices.ContainsFunc(listed, func(a engine.Action) bool { return !legal[a] }) {
			t.Fatalf("listed %v, legal %v", listed, legal)
		}
	})
}
