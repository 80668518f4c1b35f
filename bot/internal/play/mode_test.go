package play_test

import (
	"errors"
	"log/slog"
	"slices"
	"testing"
	"time"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/queue"
	"spiderbot/engine"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// This file is a whole mode, and uses only what package play exports. A strict game
// has no undo and one hint, cannot be given up before its second move,
// and stays out of the statistics.

const (
	strict     play.Kind    = "strict"
	errNoUndo  play.Refusal = "no-undo"
	errTooSoon play.Refusal = "too-soon"
)

type strictMode struct{}

func (strictMode) Kind() play.Kind                            { return strict }
func (strictMode) Open(g *play.Session) (play.Referee, error) { return strictReferee{g}, nil }

type strictReferee struct{ game *play.Session }

func (strictReferee) Policy() play.Policy  { return play.Policy{Hints: 1} }
func (strictReferee) After(play.Act) error { return nil }

func (r strictReferee) Before(act play.Act) error {
	if act.Type == play.GiveUp && r.game.Row.Revision < 2 {
		return errTooSoon
	}
	if slices.Contains(act.Line, engine.Action{Kind: engine.Undo}) {
		return errNoUndo
	}
	return nil
}

func (r strictReferee) Details() (play.Details, error) {
	return strictDetails{Unaided: r.game.Row.Hints == 0}, nil
}

type strictDetails struct{ Unaided bool }

func (strictDetails) Kind() play.Kind { return strict }

func TestANewModeNeedsOnlyItsOwnFile(t *testing.T) {
	ctx, who := t.Context(), play.Actor{Player: "player"}
	store, err := storage.Open(ctx, storagetest.Location(t))
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	q := queue.New()
	s := play.New(store, time.Now, q, dealer.New(store, q, slog.Default(), nil))
	s.Register(strictMode{})
	ok := func(game play.Game, err error) play.Game {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return game
	}

	order := play.Order{Source: play.RandomShuffle, Number: 1}
	ok(s.Start(ctx, who, order))
	order.Kind = strict
	game := ok(s.Start(ctx, who, order))
	if game.Kind != strict || game.HintsLeft != 1 || game.Details != (strictDetails{Unaided: true}) {
		t.Fatalf("a %s game with %d hints, and %+v", game.Kind, game.HintsLeft, game.Details)
	}
	game = ok(s.Play(ctx, who, game.Ref, game.View.Moves()[0]))
	if _, err := s.Play(ctx, who, game.Ref, engine.Action{Kind: engine.Undo}); !errors.Is(err, errNoUndo) {
		t.Errorf("an undo: %v", err)
	}
	if _, err := s.Start(ctx, who, play.Order{Source: play.RandomShuffle, Replace: game.Ref}); !errors.Is(err, errTooSoon) {
		t.Errorf("replacing it: %v", err)
	}
	game, _, err = s.Hints(ctx, who, game.Ref)
	if ok(game, err).Details != (strictDetails{Unaided: false}) {
		t.Errorf("after a hint: %+v", game.Details)
	}
	game = ok(s.PlayTyped(ctx, who, engine.Line{{Kind: engine.DealRow}}))
	if _, _, err := s.Hints(ctx, who, game.Ref); !errors.Is(err, play.ErrNoHintsLeft) {
		t.Errorf("a second hint: %v", err)
	}
	ok(s.GiveUp(ctx, who, game.Ref))
	err = s.Read(ctx, who, func(txn *play.Txn) error {
		levels, err := txn.Levels()
		if err == nil && levels[0].Played() != 0 {
			t.Errorf("the statistics count it: %+v", levels[0])
		}
		return err
	})
	if again := ok(s.Start(ctx, who, play.Order{Source: play.Replay, From: game.ID})); err != nil || again.Kind != strict {
		t.Errorf("its replay is a %s game, error %v", again.Kind, err)
	}
}
