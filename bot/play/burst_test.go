package play

import (
	"fmt"
	"sync"
	"testing"

	"spiderbot/engine"
	"spiderbot/storage"
)

func TestEveryoneInABurstGetsADeal(t *testing.T) {
	if testing.Short() {
		t.Skip("it solves 140 deals")
	}
	t.Parallel()
	s, ctx := newService(t), t.Context()
	defer occupy(t, s, &s.queue.searches, s.queue.searches.capacity)()
	var players sync.WaitGroup
	for i := range 100 {
		players.Go(func() {
			_, err := s.Start(ctx, Actor{Player: fmt.Sprint("new ", i)}, Order{Difficulty: engine.Beginner})
			wantErr(t, "a new game", err, nil)
		})
	}
	// Three players in each of 40 servers.
	for i := range 120 {
		players.Go(func() {
			_, err := s.Daily(ctx, Actor{Player: fmt.Sprint("daily ", i), Server: fmt.Sprint(i % 40)})
			wantErr(t, "a daily", err, nil)
		})
	}
	players.Wait()
	must(t, s.store.Read(ctx, func(tx *storage.Tx) error {
		for server := range 40 {
			if day, err := tx.LastDay(fmt.Sprint(server)); err != nil || day.Number != 1 {
				t.Errorf("server %d is at daily %d (error %v)", server, day.Number, err)
			}
		}
		return nil
	}))
}
