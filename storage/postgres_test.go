package storage_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"spiderbot/storage"
	"spiderbot/storage/storagetest"
	"spiderbot/storage/upkeep"
)

func TestNoErrorShowsThePassword(t *testing.T) {
	for _, url := range []string{
		"postgres://u:%s@127.0.0.1:x/d", "postgres://u:1/%s@127.0.0.1:1/d", "postgres://u:a@%s@127.0.0.1:1/d", "postgres://u:%s#@127.0.0.1:1/d",
		"postgres://u:%s%%zz@127.0.0.1:1/d", "postgress://u:%s@127.0.0.1:1/d", "POSTGRES://u:%s@127.0.0.1:1/d", "postgres:/u:%s@127.0.0.1:1/d",
		"host=127.0.0.1 port=1 password=%s", "u:%s@127.0.0.1:1/d", `"postgres://u:%s@127.0.0.1:1/d"`,
		"postgres://u@127.0.0.1:1/d?password=%s&sslmode=never", "postgres://u:%s@127.0.0.1:1/d?pool_max_conns=0",
	} {
		const password = "hunter2"
		url := fmt.Sprintf(url, password)
		if !storage.IsURL(url) || storage.CanOpen(url) == nil {
			t.Fatalf("%s is not refused as it stands", url)
		}
		_, opening := storage.Open(t.Context(), url)
		_, restoring := upkeep.Restore(t.Context(), "backup.db", url)
		found := upkeep.Examine(t.Context(), url)
		said := fmt.Sprint(opening, restoring, upkeep.Backup(t.Context(), url, "backup.db"), found.Path, found.Unusable, storage.Describe(url))
		if opening == nil || strings.Contains(said, password) {
			t.Errorf("%s: %s", url, said)
		}
	}
	for _, path := range []string{"spider.db", `C:\bots\spider.db`, "postgres.db"} {
		if storage.IsURL(path) {
			t.Errorf("%s is taken for a URL", path)
		}
	}
}

func TestAServersRefusalDoesNotQuoteTheURLsOptions(t *testing.T) {
	t.Parallel()
	base := storagetest.MigratedPostgres(t)
	path := storagetest.SQLite(t)
	for _, options := range []string{"&password=ab&hunter2=1", "&work_mem=hunter2", "&options=hunter2"} {
		url := base + options
		_, opening := storage.Open(t.Context(), url)
		_, copying := upkeep.Copy(t.Context(), path, url, func(_, _ int64) {})
		for _, err := range []error{opening, copying, upkeep.Examine(t.Context(), url).Unusable} {
			if err == nil || errors.Is(err, storage.ErrAway) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("with %s: %v", options, err)
			}
		}
	}
}

func TestAChangeWithoutItsLockIsRefused(t *testing.T) {
	s := openAny(t)
	for lock, allowed := range map[storage.Lock]bool{storage.PlaceLock("s"): true, storage.PlaceLock("s").Shared(): false, storage.PlaceLock("other"): false, storage.PlayerLock("s"): false} {
		err := s.Write(t.Context(), []storage.Lock{lock}, func(tx *storage.Tx) error { return tx.PutPlace(storage.Place{ID: "s"}) })
		if (err == nil) != allowed {
			t.Errorf("with %v: %v", lock, err)
		}
	}
}

func TestALostCommitIsLookedInto(t *testing.T) {
	t.Parallel()
	url := storagetest.MigratedPostgres(t)
	w := storagetest.NewWire(t, url)
	s, direct := openAt(t, w.URL), openAt(t, url)
	for i, c := range []struct {
		fault storagetest.CommitFault
		want  error
	}{{storagetest.CommitFault{Arrives: true}, nil}, {storagetest.CommitFault{}, storage.ErrNotSaved}, {storagetest.CommitFault{Arrives: true, StayDown: true}, storage.ErrUnconfirmed}} {
		w.OnCommit.Store(&c.fault)
		err := addPlayer(t, s, fmt.Sprint(i))
		if !errors.Is(err, c.want) || errors.Is(err, storage.ErrNotSaved) == c.fault.Arrives {
			t.Errorf("%+v: got %v, want %v", c.fault, err, c.want)
		}
	}
	if err := addPlayer(t, s, "away"); !errors.Is(err, storage.ErrNotSaved) || !errors.Is(err, storage.ErrAway) || s.Check(t.Context()) == nil {
		t.Errorf("while the server is away: %v", err)
	}
	w.Down.Store(false)
	must(t, addPlayer(t, s, "back"))
	wantPlayers(t, direct, "0", "2", "back")
}

func TestChangesTravelWithTheirCommit(t *testing.T) {
	t.Parallel()
	w := storagetest.NewWire(t, storagetest.MigratedPostgres(t))
	s := openAt(t, w.URL)
	s.SkipUsedIDs(time.Now)
	must(t, s.Check(t.Context()))
	before := w.Requests.Load()
	must(t, s.Write(t.Context(), []storage.Lock{storage.PlayerLock("1"), storage.PlaceLock("s").Shared()}, func(tx *storage.Tx) error {
		_, err := tx.Player("1")
		return errors.Join(err, tx.PutPlayer(storage.Player{ID: "1"}), tx.PutName(storage.Name{Place: "s", Player: "1"}))
	}))
	if trips := w.Requests.Load() - before; trips != 3 {
		t.Errorf("a write of one query and two changes made %d round trips", trips)
	}
}

func TestAWriteSeesItsOwnChangesAndOneThatFailsKeepsNone(t *testing.T) {
	t.Parallel()
	s := openAt(t, storagetest.MigratedPostgres(t))
	for touches := range int64(60) { // By the end its statements are prepared.
		must(t, s.WriteAlone(t.Context(), func(tx *storage.Tx) error {
			must(t, tx.PutPlayer(storage.Player{ID: "1", Touches: touches}))
			p, err := tx.Player("1")
			if p.Touches != touches {
				t.Errorf("read %d after storing %d", p.Touches, touches)
			}
			return err
		}))
	}
	err := s.WriteAlone(t.Context(), func(tx *storage.Tx) error {
		return errors.Join(tx.PutPlayer(storage.Player{ID: "2"}), tx.PutMark(storage.Mark{Player: "nobody"}))
	})
	if !errors.Is(err, storage.ErrNotSaved) {
		t.Errorf("a change that fails along with its commit: %v", err)
	}
	err = s.Read(t.Context(), func(tx *storage.Tx) error { return tx.PutPlayer(storage.Player{ID: "3"}) })
	if wantPlayers(t, s, "1"); err == nil {
		t.Error("a read took a change")
	}
}

func TestAnIgnoredFailureIsNotTakenForACommit(t *testing.T) {
	t.Parallel()
	err := openAt(t, storagetest.MigratedPostgres(t)).WriteAlone(t.Context(), func(tx *storage.Tx) error {
		must(t, tx.PutPlayer(storage.Player{ID: "1"}))
		_ = tx.PutMark(storage.Mark{Player: "nobody"})
		_, _ = tx.Player("1") // The change is sent by now.
		return nil
	})
	if !errors.Is(err, storage.ErrNotSaved) {
		t.Errorf("got %v", err)
	}
}

func TestWritesWaitOnlyForTheirOwnLocks(t *testing.T) {
	t.Parallel()
	s, ctx := openAt(t, storagetest.MigratedPostgres(t)), t.Context()
	var inside atomic.Bool
	var waiting errgroup.Group
	alone := func(*storage.Tx) error {
		if inside.Load() {
			return errors.New("a write did not wait for its lock")
		}
		return nil
	}
	must(t, s.Write(ctx, []storage.Lock{storage.PlayerLock("a"), storage.PlaceLock("s").Shared()}, func(*storage.Tx) error {
		inside.Store(true)
		defer inside.Store(false)
		must(t, s.Write(ctx, []storage.Lock{storage.PlayerLock("b"), storage.PlaceLock("s").Shared()}, func(*storage.Tx) error { return nil }))
		waiting.Go(func() error { return s.Write(ctx, []storage.Lock{storage.PlayerLock("a")}, alone) })
		waiting.Go(func() error { return s.Write(ctx, []storage.Lock{storage.PlaceLock("s")}, alone) })
		waiting.Go(func() error { return s.WriteAlone(ctx, alone) })
		time.Sleep(300 * time.Millisecond)
		return nil
	}))
	must(t, waiting.Wait())
}

func TestADeadlockIsRunAgain(t *testing.T) {
	t.Parallel()
	s := openAt(t, storagetest.MigratedPostgres(t))
	var bothShare, writing sync.WaitGroup
	bothShare.Add(2)
	for range 2 {
		meet := sync.OnceFunc(func() { bothShare.Done(); bothShare.Wait() })
		writing.Go(func() {
			must(t, s.Write(t.Context(), []storage.Lock{storage.PlaceLock("s").Shared()}, func(tx *storage.Tx) error {
				meet()
				if err := tx.Lock(storage.PlaceLock("s")); err != nil {
					return err
				}
				place, _ := tx.Place("s")
				return tx.PutPlace(storage.Place{ID: "s", Minute: place.Minute + 1})
			}))
		})
	}
	writing.Wait()
	wantColumn(t, s, `SELECT minute FROM places`, "2")
}

func TestAStalledWriteLosesItsLocks(t *testing.T) {
	t.Parallel()
	s := openAt(t, storagetest.MigratedPostgres(t))
	err := s.WriteAlone(t.Context(), func(tx *storage.Tx) error {
		must(t, tx.PutPlayer(storage.Player{ID: "stalled"}))
		must(t, addPlayer(t, s, "waiting"))
		return nil
	})
	if wantPlayers(t, s, "waiting"); !errors.Is(err, storage.ErrNotSaved) {
		t.Errorf("the stalled write: %v", err)
	}
}

func TestIDsSkipAgainOnAServerThatIsNew(t *testing.T) {
	t.Parallel()
	url := storagetest.MigratedPostgres(t)
	s := openAt(t, url)
	s.SkipUsedIDs(time.Now)
	used := addDeal(t, s)
	// As after a restore: the database is behind, and its rows have been written afresh.
	_, err := storagetest.Connect(t, url).Exec(`DELETE FROM deals; SELECT setval('deals_id_seq', 1); UPDATE home SET found = found`)
	must(t, err)
	if id := addDeal(t, s); used < 1e6 || id <= used {
		t.Errorf("id %d follows %d", id, used)
	}
}

func TestPostgresRefusesWhatIsNotItsOwn(t *testing.T) {
	t.Parallel()
	url := storagetest.Postgres(t)
	db := storagetest.Connect(t, url)
	refused := func(says, change, undo string) {
		_, err := db.Exec(change)
		must(t, err)
		if _, err := storage.Open(t.Context(), url); err == nil || !strings.Contains(err.Error(), says) || upkeep.Examine(t.Context(), url).Unusable == nil {
			t.Errorf("got %v, want %q", err, says)
		}
		_, err = db.Exec(undo)
		must(t, err)
	}
	refused("another program's", `CREATE TABLE recipes (name TEXT)`, `DROP TABLE recipes`)
	var opening sync.WaitGroup
	for range 3 {
		opening.Go(func() { openAt(t, url) })
	}
	opening.Wait()
	refused("a newer release", `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`, `SELECT 1`)
}

func TestAnyNameCanBeStored(t *testing.T) {
	must(t, openAny(t).WriteAlone(t.Context(), func(tx *storage.Tx) error {
		return errors.Join(tx.PutPlayer(storage.Player{ID: "1"}), tx.PutPlace(storage.Place{ID: "s"}), tx.PutName(storage.Name{Place: "s", Player: "1", Name: "a\x00\xff'?$1🕷"}))
	}))
}

func TestScrubVacuumsDeletedRows(t *testing.T) {
	t.Parallel()
	url := storagetest.MigratedPostgres(t)
	s := openAt(t, url)
	must(t, addPlayer(t, s, "1"))
	_, err := storagetest.Connect(t, url).Exec(`SELECT pg_stat_force_next_flush(); DELETE FROM players`)
	must(t, err)
	eventually(t, "players is vacuumed", func() bool {
		must(t, s.Scrub(t.Context()))
		return column(t, s, `SELECT vacuum_count FROM pg_stat_user_tables WHERE relname = 'players'`)[0] == "1"
	})
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

// standFor makes a store a candidate. What it returns holds the latest term, while that runs.
func standFor(t *testing.T, s *storage.Store) (term *atomic.Pointer[storage.Term], stop func()) {
	term = new(atomic.Pointer[storage.Term])
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		must(t, s.Lead(ctx, 2*time.Second, slog.New(slog.DiscardHandler), func(ctx context.Context, elected *storage.Term) error {
			term.Store(elected)
			<-ctx.Done()
			term.Store(nil)
			return nil
		}))
	})
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return term, stop
}

func TestALeaderThatIsCutOffStopsBeforeTheNextStarts(t *testing.T) {
	t.Parallel()
	url := storagetest.MigratedPostgres(t)
	w := storagetest.NewWire(t, url)
	first, _ := standFor(t, openAt(t, w.URL))
	eventually(t, "the first leads", func() bool { return first.Load() != nil })
	cutOff := first.Load()
	second, stopSecond := standFor(t, openAt(t, url))
	w.Down.Store(true)
	eventually(t, "the second takes over", func() bool { return second.Load() != nil })
	if cutOff.Valid() {
		t.Error("two lead at once")
	}
	w.Down.Store(false)
	eventually(t, "the first finds out", func() bool { return first.Load() == nil })
	stopSecond()
	eventually(t, "the first leads again", func() bool { return first.Load() != nil && first.Load().Valid() })
	if cutOff.Valid() {
		t.Error("an old term has come back")
	}
}
