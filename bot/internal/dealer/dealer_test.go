package dealer

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"testing"

	"spiderbot/bot/internal/queue"
	"spiderbot/engine"
	"spiderbot/solver/grade"
	"spiderbot/solver/puzzle"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newDealer(t *testing.T) *Dealer {
	store, err := storage.Open(t.Context(), storagetest.Location(t))
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	return New(store, queue.New(), slog.Default(), rand.NewPCG(1, 2))
}

// supplying runs a transaction as the game service does.
func (d *Dealer) supplying(ctx context.Context, owner string, fn func(*storage.Tx, *Supply) error) error {
	return d.Supplying(ctx, owner, func() error { return nil }, func(s *Supply) error {
		return d.store.Write(ctx, nil, func(tx *storage.Tx) error { return fn(tx, s) })
	})
}

func TestTheSameSeedGivesTheSameDeals(t *testing.T) {
	var secret, shuffle [2]storage.Deal
	for i := range 2 {
		must(t, newDealer(t).supplying(t.Context(), "player", func(tx *storage.Tx, s *Supply) (err error) {
			if secret[i], err = s.Secret(tx, engine.Beginner, engine.Ungraded); err == nil {
				shuffle[i], err = s.Shuffle(tx, engine.Beginner, 0)
			}
			return err
		}))
	}
	if secret[0] != secret[1] || shuffle[0] != shuffle[1] {
		t.Errorf("secret deals %v, shuffles %v", secret, shuffle)
	}
}

func TestThePoolsFillUpWithADealForEachPlaceThatPosts(t *testing.T) {
	d, ctx := newDealer(t), t.Context()
	const places = 2 // one of hard dailies, and one of dailies that rise
	const made = 4   // so two hard deals, and one of each other grade
	// Only the secret Beginner deals and the easy Beginner puzzles are short.
	must(t, d.store.WriteAlone(ctx, func(tx *storage.Tx) (err error) {
		for i := range places {
			err = errors.Join(err, tx.PutPlace(storage.Place{ID: fmt.Sprint(i), Posting: true, Difficulty: engine.Beginner, Grade: engine.Grade(i) * engine.Hard}))
		}
		for _, difficulty := range engine.Difficulties() {
			for i := range 3 * spareWinningDeals {
				err = errors.Join(err, tx.PutDeal(&storage.Deal{Difficulty: difficulty, Number: int64(i + 1), Grade: engine.Grades()[i%3], Spare: true}))
			}
			for range spareSecretDeals {
				err = errors.Join(err, storagetest.AddSecret(tx, storage.Deal{Difficulty: difficulty}))
			}
			for range sparePuzzles {
				err = errors.Join(err, tx.AddPuzzle(storage.Puzzle{Difficulty: difficulty, Level: int(DayLevel), Daily: true, Spare: true}))
			}
			for i := range sparePuzzles * int(puzzle.Hard) {
				spare := difficulty != engine.Beginner || i > 0
				err = errors.Join(err, tx.AddPuzzle(storage.Puzzle{Difficulty: difficulty, Number: i + 1, Level: 1 + i/sparePuzzles, Spare: spare}))
			}
		}
		return err
	}))
	for range made + 1 {
		_, err := d.addSpare(ctx)
		must(t, err)
	}
	if _, err := d.addSpare(ctx); !errors.Is(err, errPoolsFull) {
		t.Fatalf("after %d deals and a puzzle: %v", made, err)
	}
	var spares []storage.Deal
	must(t, d.store.WriteAlone(ctx, func(tx *storage.Tx) (err error) {
		spares = make([]storage.Deal, 3*spareSecretDeals+made)
		for i := 0; i < len(spares) && err == nil; i++ {
			spares[i], err = tx.TakeSpare(storage.Pool{Difficulty: engine.Beginner})
		}
		return err
	}))
	won := map[string]bool{}
	for _, deal := range spares {
		if deal.Cards == "" {
			continue
		}
		cards, err := engine.ParseDeal(deal.Cards)
		must(t, err)
		if g, _ := grade.Of(cards); g != deal.Grade {
			t.Errorf("a %s deal is stored as %q", g, deal.Grade)
		}
		line, err := engine.ParseLine(deal.Line)
		must(t, err)
		if game, err := engine.Replay(cards, line); err == nil && game.Won() && game.Moves() == deal.Par {
			won[deal.Cards] = true
		}
	}
	if len(won) != made {
		t.Errorf("%d different deals are won at par by their lines, want %d", len(won), made)
	}
}

func TestThePoolsWorkerIsWokenWhenAPoolMayBeShort(t *testing.T) {
	d := newDealer(t)
	must(t, d.store.WriteAlone(t.Context(), func(tx *storage.Tx) error {
		return errors.Join(tx.PutDeal(&storage.Deal{Difficulty: engine.Beginner, Spare: true}),
			tx.PutDeal(&storage.Deal{Difficulty: engine.Beginner, Number: 1, Spare: true}))
	}))
	only := func(_ any, err error) error { return err }
	for name, c := range map[string]struct {
		use   func(*storage.Tx, *Supply) error
		wakes bool
	}{
		"a shuffle":     {func(tx *storage.Tx, s *Supply) error { return only(s.Shuffle(tx, engine.Beginner, 2)) }, false},
		"a secret deal": {func(tx *storage.Tx, s *Supply) error { return only(s.Secret(tx, engine.Beginner, engine.Ungraded)) }, true},
		"a Winning Deal": {func(tx *storage.Tx, s *Supply) error {
			return only(s.Winning(tx, engine.Beginner, engine.Ungraded, 0, "player"))
		}, true},
		"a recount": {func(_ *storage.Tx, s *Supply) error { s.Recount(); return nil }, true},
		"a puzzle": {func(_ *storage.Tx, s *Supply) error {
			return only(s.Puzzle(engine.Beginner, puzzle.Easy, func() (storage.Puzzle, error) { return storage.Puzzle{}, nil }))
		}, true},
	} {
		d.taken = make(chan struct{}, 1)
		must(t, d.supplying(t.Context(), "player", c.use))
		if woken := len(d.taken) > 0; woken != c.wakes {
			t.Errorf("%s: woken is %t", name, woken)
		}
	}
}

func TestADealMadeForOneDifficultyIsNotUsedForAnother(t *testing.T) {
	var deal storage.Deal
	must(t, newDealer(t).supplying(t.Context(), "player", func(tx *storage.Tx, s *Supply) (err error) {
		if s.made.Line == "" {
			_, err = s.Secret(tx, engine.Beginner, engine.Ungraded)
		} else if err = tx.PutDeal(&storage.Deal{Difficulty: engine.Intermediate, Spare: true}); err == nil {
			deal, err = s.Secret(tx, engine.Intermediate, engine.Ungraded)
		}
		return err
	}))
	if deal.Difficulty != engine.Intermediate {
		t.Errorf("got a deal of %d suits", deal.Difficulty)
	}
}

func TestThoseWhoWaitForAPuzzleShareTheFirstThatIsMade(t *testing.T) {
	d := newDealer(t)
	var players sync.WaitGroup
	for i := range 30 {
		players.Go(func() {
			err := d.supplying(t.Context(), fmt.Sprint(i), func(tx *storage.Tx, s *Supply) error {
				_, err := s.Puzzle(engine.Beginner, puzzle.Easy, func() (storage.Puzzle, error) {
					return tx.NextPuzzle(fmt.Sprint(i), engine.Beginner, int(puzzle.Easy))
				})
				return err
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	players.Wait()
	must(t, d.store.Read(t.Context(), func(tx *storage.Tx) error {
		const mostWorkers = 2
		made, err := tx.SparePuzzles(engine.Beginner, int(puzzle.Easy), false)
		if made < 1 || made > mostWorkers {
			t.Errorf("%d puzzles were made", made)
		}
		return err
	}))
}

func TestEachGradeComesAsOftenWhateverThePoolsHold(t *testing.T) {
	const taken = 60
	var got map[engine.Grade]int
	must(t, newDealer(t).supplying(t.Context(), "player", func(tx *storage.Tx, s *Supply) (err error) {
		got = map[engine.Grade]int{}
		for i := 0; i < 3*taken && err == nil; i++ {
			err = tx.PutDeal(&storage.Deal{Difficulty: engine.Beginner, Grade: engine.Grades()[i/taken], Spare: true})
		}
		for i := 0; i < taken && err == nil; i++ {
			var deal storage.Deal
			deal, err = s.Secret(tx, engine.Beginner, engine.Ungraded)
			got[deal.Grade]++
		}
		return err
	}))
	if min(got[engine.Easy], got[engine.Medium], got[engine.Hard]) < taken/5 {
		t.Errorf("got %v", got)
	}
}

func TestDealsThatWereStoredWithoutAGradeGetTheirs(t *testing.T) {
	d := newDealer(t)
	stored := []storage.Deal{{Cards: "damaged", Line: "ab"}}
	for number := range gradedAtOnce + 2 {
		deal, err := numberedDeal(engine.Advanced, number+1)
		must(t, err)
		if number > 0 { // The first is a Random Shuffle.
			deal.Line = "ab"
		}
		stored = append(stored, deal)
	}
	must(t, d.store.WriteAlone(t.Context(), func(tx *storage.Tx) (err error) {
		for i := range stored {
			err = errors.Join(err, tx.PutDeal(&stored[i]))
		}
		return err
	}))
	d.GradeStoredDeals(t.Context())
	for i, before := range stored {
		want := before
		if cards, err := engine.ParseDeal(want.Cards); err == nil && want.Line != "" {
			want.Grade, _ = grade.Of(cards)
		}
		must(t, d.store.WriteAlone(t.Context(), func(tx *storage.Tx) error {
			err := tx.PutDeal(&before) // as by one who read it before it was graded
			got, readErr := tx.Deal(want.ID)
			if got != want {
				t.Errorf("deal %d is %+v, want %+v", i, got, want)
			}
			return errors.Join(err, readErr)
		}))
	}
}
