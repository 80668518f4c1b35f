package storage_test

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"spiderbot/storage"
	"spiderbot/storage/internal/txn"
)

// waitingTogether runs the writes so that each is waiting while the first has
// its turn. Each stores its own index first. A panic comes back as errPanicked.
func waitingTogether(t *testing.T, writes ...func(*storage.Tx) error) (errs []error, stored []bool, transactions int) {
	t.Helper()
	errs, stored = make([]error, len(writes)), make([]bool, len(writes))
	path := newFile(t)
	synctest.Test(t, func(t *testing.T) {
		s, err := storage.Open(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		seen, gate := map[txn.Conn]bool{}, make(chan struct{})
		var all sync.WaitGroup
		for i, write := range writes {
			all.Go(func() {
				defer func() {
					if recover() != nil {
						errs[i] = errPanicked
					}
					// This must hold the moment that the write returns.
					if err := s.Read(t.Context(), func(tx *storage.Tx) error {
						n, err := tx.SQL().Count(`SELECT COUNT(*) FROM once_keys WHERE id = ?`, fmt.Sprint(i))
						stored[i] = n == 1
						return err
					}); err != nil {
						t.Error(err)
					}
				}()
				errs[i] = s.Write(t.Context(), nil, func(tx *storage.Tx) error {
					<-gate
					seen[tx.SQL().Conn] = true
					if err := tx.SQL().Exec(`INSERT INTO once_keys (id, seen_at) VALUES (?, 0)`, fmt.Sprint(i)); err != nil {
						return err
					}
					return write(tx)
				})
			})
			synctest.Wait()
		}
		close(gate)
		all.Wait()
		transactions = len(seen)
	})
	return errs, stored, transactions
}

var errPanicked = errors.New("panicked")

func succeed(*storage.Tx) error { return nil }

func TestWaitingWritesShareACommit(t *testing.T) {
	const largestGroup = 32
	var runs atomic.Int32
	writes := make([]func(*storage.Tx) error, largestGroup+3)
	for i := range writes {
		writes[i] = func(*storage.Tx) error { runs.Add(1); return nil }
	}
	errs, stored, transactions := waitingTogether(t, writes...)
	for i := range writes {
		if errs[i] != nil || !stored[i] {
			t.Errorf("write %d: %v, stored %t", i, errs[i], stored[i])
		}
	}
	if transactions != 2 || int(runs.Load()) != len(writes) {
		t.Errorf("%d writes took %d runs in %d transactions", len(writes), runs.Load(), transactions)
	}
}

func TestAFailingWriteHarmsNoCompanion(t *testing.T) {
	refusal := errors.New("refused")
	for name, c := range map[string]struct {
		write func(*storage.Tx) error
		want  error
	}{
		"a refusal":       {func(*storage.Tx) error { return refusal }, refusal},
		"a panic":         {func(*storage.Tx) error { panic("bug") }, errPanicked},
		"a bad statement": {func(tx *storage.Tx) error { return tx.SQL().Exec(`INSERT INTO once_keys (id) VALUES ('x')`) }, storage.ErrNotSaved},
		"one that ends the whole transaction": {func(tx *storage.Tx) error {
			return tx.SQL().Exec(`INSERT OR ROLLBACK INTO once_keys (id) VALUES ('x')`)
		}, storage.ErrNotSaved},
		"one that fails only at the commit": {func(tx *storage.Tx) error {
			return errors.Join(tx.SQL().Exec(`PRAGMA defer_foreign_keys = 1`), tx.SQL().Exec(`INSERT INTO names (place_id, player_id, name) VALUES ('no', 'no', '')`))
		}, storage.ErrNotSaved},
	} {
		for at := range 3 {
			writes := []func(*storage.Tx) error{succeed, succeed, succeed}
			writes[at] = c.write
			errs, stored, _ := waitingTogether(t, writes...)
			for i := range writes {
				if failing := i == at; stored[i] == failing || failing && !errors.Is(errs[i], c.want) || !failing && errs[i] != nil {
					t.Errorf("with %s at %d, write %d got %v, and stored is %t", name, at, i, errs[i], stored[i])
				}
			}
		}
	}
}
