package storage

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

// waitingTogether runs the writes so that each is waiting while the first has
// its turn. Each stores its own index first. A panic comes back as errPanicked.
func waitingTogether(t *testing.T, writes ...func(*Tx) error) (errs []error, stored []bool, transactions int) {
	t.Helper()
	errs, stored = make([]error, len(writes)), make([]bool, len(writes))
	path := filepath.Join(t.TempDir(), "spider.db")
	synctest.Test(t, func(t *testing.T) {
		s, err := Open(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		seen, gate := map[connection]bool{}, make(chan struct{})
		var all sync.WaitGroup
		for i, write := range writes {
			all.Go(func() {
				defer func() {
					if recover() != nil {
						errs[i] = errPanicked
					}
					// This must hold the moment that the write returns.
					if err := s.Read(t.Context(), func(tx *Tx) error {
						n, err := tx.count(`SELECT COUNT(*) FROM requests WHERE id = ?`, fmt.Sprint(i))
						stored[i] = n == 1
						return err
					}); err != nil {
						t.Error(err)
					}
				}()
				errs[i] = s.WriteLocking(t.Context(), nil, func(tx *Tx) error {
					<-gate
					seen[tx.conn] = true
					if err := tx.exec(`INSERT INTO requests (id, seen_at) VALUES (?, 0)`, fmt.Sprint(i)); err != nil {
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

func succeed(*Tx) error { return nil }

func TestWaitingWritesShareACommit(t *testing.T) {
	var runs atomic.Int32
	writes := make([]func(*Tx) error, largestGroup+3)
	for i := range writes {
		writes[i] = func(*Tx) error { runs.Add(1); return nil }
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
		write func(*Tx) error
		want  error
	}{
		"a refusal":       {func(*Tx) error { return refusal }, refusal},
		"a panic":         {func(*Tx) error { panic("bug") }, errPanicked},
		"a bad statement": {func(tx *Tx) error { return tx.exec(`INSERT INTO requests (id) VALUES ('x')`) }, ErrNotSaved},
		"one that ends the whole transaction": {func(tx *Tx) error {
			return tx.exec(`INSERT OR ROLLBACK INTO requests (id) VALUES ('x')`)
		}, ErrNotSaved},
		"one that fails only at the commit": {func(tx *Tx) error {
			return errors.Join(tx.exec(`PRAGMA defer_foreign_keys = 1`), tx.exec(`INSERT INTO names (server_id, player_id, name) VALUES ('no', 'no', '')`))
		}, ErrNotSaved},
	} {
		for place := range 3 {
			writes := []func(*Tx) error{succeed, succeed, succeed}
			writes[place] = c.write
			errs, stored, _ := waitingTogether(t, writes...)
			for i := range writes {
				if failing := i == place; stored[i] == failing || failing && !errors.Is(errs[i], c.want) || !failing && errs[i] != nil {
					t.Errorf("with %s in place %d, write %d got %v, and stored is %t", name, place, i, errs[i], stored[i])
				}
			}
		}
	}
}
