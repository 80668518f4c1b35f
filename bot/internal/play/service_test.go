package play

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"testing"
	"time"

	"spiderbot/bot/internal/dealer"
	"spiderbot/bot/internal/queue"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantErr(t testing.TB, what string, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("%s: got %v, want %v", what, err, want)
	}
}

// newService returns a service whose clock stands still.
func newService(t *testing.T) *Service {
	store, err := storage.Open(t.Context(), storagetest.Location(t))
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	q, now := queue.New(), time.Now()
	return New(store, func() time.Time { return now }, q, dealer.New(store, q, slog.Default(), nil))
}

// fillLongSearches queues long searches until there is no room for another. They end with the test.
func fillLongSearches(t *testing.T, q *queue.Queue) {
	var searches sync.WaitGroup
	t.Cleanup(searches.Wait)
	for i, room := 0, true; room; i++ {
		admitted, waits := make(chan bool, 2), 0
		ctx := queue.WhenWaiting(t.Context(), func(queue.Work) {
			if waits++; waits == 2 {
				admitted <- true
			}
		})
		searches.Go(func() {
			_ = q.Search(ctx, fmt.Sprint(i), func(ctx context.Context) error {
				for pause := q.Pause(ctx); waits == 1 && ctx.Err() == nil; {
					pause()
				}
				<-ctx.Done()
				return ctx.Err()
			})
			admitted <- false
		})
		room = <-admitted
	}
}

func TestAPlayerPlaysOnWhileLongSearchesFillTheQueue(t *testing.T) {
	s, ctx, who := newService(t), t.Context(), Actor{Player: "player"}
	fillLongSearches(t, s.queue)
	game, err := s.Start(ctx, who, Order{Number: 12})
	must(t, err)
	_, hints, err := s.Hints(ctx, who, game.Ref)
	must(t, err)
	game, err = s.Play(ctx, who, game.Ref, hints[len(hints)-1].Action)
	must(t, err)
	outlook, err := s.Search(ctx, who, game.Ref, false)
	if err != nil || outlook.Verdict != CanWin {
		t.Errorf("verdict %v, error %v", outlook.Verdict, err)
	}
	must(t, s.Export(ctx, who, io.Discard))
}

func TestSearchesAreRationedAndARefusedOneChangesNothing(t *testing.T) {
	s, ctx, who := newService(t), t.Context(), Actor{Player: "player"}
	game, err := s.Start(ctx, who, Order{Source: RandomShuffle, Number: 12})
	must(t, err)
	must(t, s.InTurn(ctx, who, func() error {
		_, err := s.Search(ctx, who, game.Ref, false)
		wantErr(t, "beside another job", err, queue.ErrWorking)
		return nil
	}))
	for range Searches.Burst - 1 {
		must(t, s.search(ctx, who, func(context.Context) error { return nil }))
	}
	_, err = s.Search(ctx, who, game.Ref, false)
	wantErr(t, "one too many", err, Searches)
	if game, err = s.Game(ctx, who, game.ID); err != nil || game.Assisted {
		t.Errorf("assisted is %t, error %v", game.Assisted, err)
	}
}
