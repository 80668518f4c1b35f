package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"spiderbot/cmd/internal/cluster"
	"spiderbot/storage"
)

// openContest stores a contest that is open, and a spare secret deal.
func (s *site) openContest(store *storage.Store) {
	s.t.Helper()
	s.must(store.WriteAlone(s.ctx, func(tx *storage.Tx) error {
		var deal storage.Deal
		if err := errors.Join(tx.PutPlace(storage.Place{ID: "club"}), tx.PutDeal(&deal), tx.PutDeal(&storage.Deal{Spare: true})); err != nil {
			return err
		}
		return tx.PutContest(&storage.Contest{Kind: "race", Place: "club", Deal: deal.ID})
	}))
}

// withContest returns a replica that has opened a contest.
func (s *site) withContest(url string) *storage.Store {
	s.t.Helper()
	store := s.replica(url)
	s.openContest(store)
	return store
}

// wantRestored lets a replica write to the database at url, and checks what it has made of the latest contest.
func (s *site) wantRestored(after string, store *storage.Store, url string, want bool) {
	s.t.Helper()
	s.recover(store)
	if got := s.count(url, `SELECT restored FROM contests WHERE settled = 0 ORDER BY id DESC LIMIT 1`) == 1; got != want {
		s.t.Errorf("after %s, the contest is marked as restored: %t", after, got)
	}
	if spares := s.count(url, `SELECT COUNT(*) FROM deals WHERE spare = 1 AND number IS NULL`); spares != 0 {
		s.t.Errorf("after %s, %d spare secret deals are left", after, spares)
	}
}

// backdate makes the data's last write ten minutes old.
func (s *site) backdate() {
	s.execute(s.url, `UPDATE receipts SET written_at = written_at - interval '10 minutes'`)
}

// replaceWith promotes a standby in place of the primary, and returns its own URL.
func (s *site) replaceWith(standby *cluster.Postgres) string {
	s.t.Helper()
	s.primary.Kill()
	s.must(standby.Promote(s.ctx))
	return standby.URL(standby.Address)
}

func TestPostgresIsRestoredByTheDocumentedCommands(t *testing.T) {
	s := newSite(t)
	bot := s.launch("SPIDER_DB=" + s.url)
	s.must(bot.WaitHealthy(s.ctx))
	p := s.seat("Ann", 3)
	s.must(bot.Stop(s.ctx))
	s.must(s.withContest(s.url).Close())
	file := s.dump(s.url)

	fresh := s.newDatabase("fresh")
	s.documented("pg_restore", fresh, file)
	s.wantRestored("a restore into a new database", s.replica(fresh), fresh, true)
	s.openContest(s.replica(fresh))
	s.wantRestored("the next start", s.replica(fresh), fresh, false)

	s.must(addPlayer(s.ctx, s.replica(s.url), "later"))
	s.documented("pg_restore", s.url, file)
	s.wantRestored("a restore over the database", s.replica(s.url), s.url, true)
	if later := s.count(s.url, `SELECT COUNT(*) FROM players WHERE id = 'later'`); later != 0 {
		t.Error("a player from after the dump is still there")
	}

	s.must(s.discord.WaitOffline(s.ctx))
	s.must(s.launch("SPIDER_DB=" + fresh).WaitHealthy(s.ctx))
	s.play(p, 3) // on the board from before the dump
}

func TestPostgresIsRestoredUnderRunningReplicas(t *testing.T) {
	onEachRoute(t, func(s *site, r route) {
		second := s.replica(r.url)
		s.must(second.Check(s.ctx))
		first := s.withContest(r.url)
		file := s.dump(r.url)
		s.openContest(first)
		used := s.count(s.url, `SELECT MAX(id) FROM contests`)
		s.documented("pg_restore", r.url, file)
		s.wantRestored("the restore", first, s.url, true)
		s.openContest(first)
		s.wantRestored("the second replica has noticed too", second, s.url, false)
		if id := s.count(s.url, `SELECT MAX(id) FROM contests`); id <= used {
			s.t.Errorf("id %d follows %d", id, used)
		}
	})
}

func TestPostgresIsRestoredFromADumpOfAnOlderFormat(t *testing.T) {
	s := newSite(t)
	fixture, err := os.ReadFile(filepath.Join("..", "..", "storage", "testdata", "postgres-2.sql"))
	s.must(err)
	s.execute(s.url, string(fixture))
	s.execute(s.url, `UPDATE days SET settled = 0`)
	s.execute(s.url, `INSERT INTO receipts VALUES ('writer', 1, now())`)
	file := s.dump(s.url)
	s.wantRestored("a migration", s.replica(s.url), s.url, false)
	// pg_restore cannot clear away a later format's tables, since the dump does not know their names.
	fresh := s.newDatabase("fresh")
	s.documented("pg_restore", fresh, file)
	s.wantRestored("a restore into a new database", s.replica(fresh), fresh, true)
}

func TestPostgresIsNotTakenForRestoredAfterUpkeep(t *testing.T) {
	s := newSite(t)
	running := s.withContest(s.url)
	s.primary.Kill()
	s.must(s.primary.Start(s.ctx))
	s.wantRestored("a crash", running, s.url, false)
	s.wantRestored("a start behind a pooler", s.replica(s.primary.URL(s.pooler().Address)), s.url, false)
	s.execute(s.url, `VACUUM (FULL, FREEZE) home`)
	s.wantRestored("VACUUM FULL", s.replica(s.url), s.url, false)
	s.execute(s.url, `UPDATE election SET holder = 'killed'`)
	s.backdate()
	s.must(s.primary.Upgrade(s.ctx))
	s.wantRestored("pg_upgrade", s.replica(s.url), s.url, false)
}

func TestPostgresStartsWhereTheTimelineIsHidden(t *testing.T) {
	s := newSite(t)
	s.must(s.primary.Administer(s.ctx, `ALTER ROLE spider SUPERUSER`))
	s.execute(s.url, `REVOKE EXECUTE ON FUNCTION pg_current_wal_lsn FROM PUBLIC; ALTER ROLE spider NOSUPERUSER`)
	s.withContest(s.url)
	s.wantRestored("a second start", s.replica(s.url), s.url, false)
}

func TestPostgresFailoverUnderRunningReplicas(t *testing.T) {
	t.Parallel()
	t.Run("to a current standby", func(t *testing.T) {
		onEachRoute(t, func(s *site, r route) {
			running, standby := s.withContest(r.url), s.standby()
			s.awaitReplay(standby)
			url := s.replaceWith(standby)
			r.pointAt(standby)
			s.wantRestored("the failover", running, url, false)
		})
	})
	t.Run("to a standby far behind", func(t *testing.T) {
		onEachRoute(t, func(s *site, r route) {
			running := s.withContest(r.url)
			s.backdate()
			standby := s.standby()
			standby.Stop()
			s.must(addPlayer(s.ctx, running, "lost"))
			s.primary.Kill()
			s.must(standby.Start(s.ctx))
			url := s.replaceWith(standby)
			// A new replica comes first. It sees no sign of a bot at work, and the one that was running knows better.
			s.wantRestored("a new replica's start", s.replica(url), url, false)
			r.pointAt(standby)
			s.wantRestored("the failover", running, url, true)
		})
	})
}

func TestPostgresPromotionThatNoReplicaSaw(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		leader   string
		old      bool
		restored bool
	}{
		"a current standby":                   {leader: "at work"},
		"a standby far behind":                {leader: "at work", old: true, restored: true},
		"long after the bot has been stopped": {old: true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.must(s.withContest(s.url).Close())
			s.execute(s.url, `UPDATE election SET holder = '`+c.leader+`'`)
			if c.old {
				s.backdate()
			}
			url := s.replaceWith(s.standby())
			s.wantRestored("the promotion", s.replica(url), url, c.restored)
		})
	}
}

func TestPostgresIsRecoveredToAPointInTime(t *testing.T) {
	s := newSite(t)
	s.must(s.withContest(s.url).Close())
	recovering := s.standby("recovery_target_name=before", "recovery_target_action=promote")
	s.must(s.primary.Administer(s.ctx, `SELECT pg_create_restore_point('before')`, `SELECT pg_switch_wal()`))
	url := recovering.URL(recovering.Address)
	s.wantRestored("the recovery", s.replica(url), url, true)
	s.openContest(s.replica(url))
	recovering.Stop()
	s.must(recovering.Start(s.ctx))
	s.wantRestored("the next restart", s.replica(url), url, false)
}

func TestPostgresCopyOfABackupIsARestore(t *testing.T) {
	s := newSite(t)
	file, err := storage.Open(s.ctx, s.database)
	s.must(err)
	s.openContest(file)
	s.must(file.Close())
	backup := filepath.Join(t.TempDir(), "backup.db")
	s.wantOutput(s.command("backup", backup), 0)

	older := filepath.Join(t.TempDir(), "older.db")
	fixture, err := os.ReadFile(filepath.Join("..", "..", "storage", "testdata", "format-2.sql"))
	s.must(err)
	s.execute(older, string(fixture)+`; UPDATE days SET settled = 0`)

	for name, c := range map[string]struct {
		file     string
		restored bool
	}{"live": {s.database, false}, "older": {older, false}, "backup": {backup, true}} {
		url := s.newDatabase(name)
		s.wantOutput(s.command("copy", "--db", c.file, "--to", url), 0)
		s.wantRestored("a copy of the "+name+" file", s.replica(url), url, c.restored)
	}
}
