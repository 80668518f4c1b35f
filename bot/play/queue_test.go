package play

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

// occupy fills a lane with jobs of players "0", "1" and so on, until release is called.
func occupy(t *testing.T, s *Service, l *lane, jobs int32) (release func()) {
	var running sync.WaitGroup
	done := make(chan struct{})
	for i := range jobs {
		running.Go(func() {
			err := s.queue.run(t.Context(), l, fmt.Sprint(i), func(context.Context) error { <-done; return nil })
			wantErr(t, "a queued job", err, nil)
		})
	}
	for l.admitted.Load() < jobs || l.running() < min(jobs, int32(cap(l.slots))) {
		runtime.Gosched()
	}
	return func() { close(done); running.Wait() }
}

// endlessSearch solves one deal over and over, and counts how often it is called.
func endlessSearch(s *Service, calls *int, stop <-chan struct{}) func(context.Context) error {
	return func(ctx context.Context) error {
		*calls++
		deal, err := engine.Numbered(engine.Advanced, 2)
		for ; err == nil; _, err = s.queue.solve(ctx, deal.Position(), engine.Rules{}, 0) {
			select {
			case <-stop:
				return nil
			default:
			}
		}
		return err
	}
}

func TestLongSearchesHoldUpNothingElse(t *testing.T) {
	s, ctx := newService(t), t.Context()
	who := Actor{Player: "player"}
	defer occupy(t, s, &s.queue.searches, s.queue.searches.capacity)()

	game, err := s.Start(ctx, who, Order{Number: 12})
	must(t, err)
	_, hints, err := s.Hints(ctx, who, game.Ref)
	must(t, err)
	game, err = s.Play(ctx, who, game.Ref, hints[len(hints)-1].Action)
	must(t, err)
	_, err = s.Search(ctx, who, game.Ref, false)
	must(t, err)
	_, err = s.Export(ctx, who)
	must(t, err)

	var calls int
	wantErr(t, "one long search too many", s.search(ctx, who, endlessSearch(s, &calls, nil)), ErrBusy)
	wantErr(t, "a player's second job", s.InTurn(ctx, Actor{Player: "0"}, nil), ErrWorking)
	_, err = s.addSpare(ctx)
	wantErr(t, "the pool's search", err, ErrBusy)
}

func TestASearchThatOutlastsItsTrialStartsAgainAndIsAnnounced(t *testing.T) {
	s, stop := newService(t), make(chan struct{})
	var told []Work
	ctx := WhenWaiting(t.Context(), func(w Work) {
		if told = append(told, w); len(told) == 2 {
			close(stop)
		}
	})
	var calls int
	must(t, s.search(ctx, Actor{Player: "player"}, endlessSearch(s, &calls, stop)))
	if calls != 2 || told[0] != Searching {
		t.Errorf("the job was called %d times, and the player told %v", calls, told)
	}
}

func TestAWaitThatRunsOutIsBusyAndChangesNothing(t *testing.T) {
	s, ctx := newService(t), t.Context()
	who := Actor{Player: "player"}
	game, err := s.Start(ctx, who, Order{Source: RandomShuffle, Number: 12})
	must(t, err)
	s.queue.trials.patience = 500 * time.Millisecond
	release := occupy(t, s, &s.queue.trials, int32(cap(s.queue.trials.slots)))
	_, err = s.Search(ctx, who, game.Ref, false)
	wantErr(t, "a search", err, ErrBusy)
	if game, err = s.Game(ctx, who, game.ID); err != nil || game.Assisted {
		t.Errorf("after a refused search: assisted is %t, error %v", game.Assisted, err)
	}
	release()
	s.queue.trials.patience = time.Minute
	_, err = s.Search(ctx, who, game.Ref, false)
	must(t, err)
}

func TestThePoolGivesWayToAPlayer(t *testing.T) {
	s := newService(t)
	started, stopped := make(chan struct{}), make(chan error)
	go func() {
		stopped <- s.queue.whenIdle(t.Context(), func(ctx context.Context) error { close(started); <-ctx.Done(); return ctx.Err() })
	}()
	<-started
	must(t, s.search(t.Context(), Actor{Player: "player"}, func(context.Context) error { return nil }))
	wantErr(t, "the pool's search", <-stopped, context.Canceled)
}

func TestAPanickingJobFreesItsPlace(t *testing.T) {
	s, who := newService(t), Actor{Player: "player"}
	for range 3 {
		func() {
			defer func() { _ = recover() }()
			_ = s.InTurn(t.Context(), who, func() error { panic("a bug") })
		}()
	}
	must(t, s.InTurn(t.Context(), who, func() error { return nil }))
}

func TestSearchesAreRationed(t *testing.T) {
	s, who := newService(t), Actor{Player: "player"}
	nothing := func(context.Context) error { return nil }
	for range allowances[searches].burst {
		must(t, s.search(t.Context(), who, nothing))
	}
	wantErr(t, "one more", s.search(t.Context(), who, nothing), ErrTooManySearches)
}

func TestThePoolHoldsADealForEachPostingServer(t *testing.T) {
	s, ctx := newService(t), t.Context()
	const servers = 3
	for i := range servers {
		must(t, s.SetUpDaily(ctx, fmt.Sprint(i), DailyChange{Channel: "channel", Difficulty: engine.Beginner}))
	}
	// All but the Beginner dailies and the easy Advanced puzzles are full already.
	must(t, s.write(ctx, Actor{}, func(tx *txn) error {
		for _, d := range engine.Difficulties() {
			for i := range spareWinningDeals {
				must(t, tx.PutDeal(&storage.Deal{Difficulty: d, Number: int64(i + 1), Spare: true}))
				must(t, tx.PutDeal(&storage.Deal{Difficulty: d, Spare: d != engine.Beginner}))
			}
			for i := range sparePuzzles * int(HardPuzzle) {
				if level := 1 + i/sparePuzzles; d != engine.Advanced || i > 0 {
					must(t, tx.AddPuzzle(storage.Puzzle{Difficulty: d, Number: i + 1, Level: level, Spare: true}))
				}
			}
		}
		return nil
	}))
	added := 0
	for ; ; added++ {
		if _, err := s.addSpare(ctx); err != nil {
			wantErr(t, "the end", err, errPoolFull)
			break
		}
	}
	if added--; added != servers+spareDailyDeals {
		t.Errorf("%d deals were added beside one puzzle", added)
	}
	seen := map[string]bool{}
	must(t, s.write(ctx, Actor{}, func(tx *txn) error {
		for range added {
			deal, err := tx.TakeSpare(storage.Pool{Difficulty: engine.Beginner})
			must(t, err)
			_, game, err := replay(deal, deal.Line)
			if err != nil || !game.Won() || game.Moves() != deal.Par || seen[deal.Cards] {
				t.Errorf("deal %d is not a new one that its line wins at par (error %v)", deal.ID, err)
			}
			seen[deal.Cards] = true
		}
		return nil
	}))
}

func TestASearchEndsHoweverManyTapsAreInProgress(t *testing.T) {
	s, who := newService(t), Actor{Player: "player"}
	for range s.queue.spareCores + 1 {
		done, err := s.Admit(who)
		must(t, err)
		defer done()
	}
	game, err := s.Start(t.Context(), who, Order{Number: 12})
	if err != nil || game.Par == 0 {
		t.Errorf("par %d, error %v", game.Par, err)
	}
}

func TestADealMadeForOneDifficultyIsNotUsedForAnother(t *testing.T) {
	s, runs := newService(t), 0
	must(t, s.writeWithDeal(t.Context(), Actor{Player: "player"}, func(tx *txn, deals *supply) error {
		wanted := engine.Beginner
		if runs++; runs > 2 { // The Beginner deal has been made by now.
			wanted = engine.Intermediate
		}
		deal, err := deals.spare(tx, storage.Pool{Difficulty: wanted})
		if err == nil && deal.Difficulty != wanted {
			t.Errorf("got a deal of %d suits", deal.Difficulty)
		}
		return err
	}))
}
