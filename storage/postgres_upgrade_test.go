package storage_test

import (
	"database/sql"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"spiderbot/storage"
	"spiderbot/storage/storagetest"
	"spiderbot/storage/upkeep"
)

// everythingKey is the advisory lock that each write of a replica of format 2 shares.
const everythingKey = "3970492405946891596"

// commitOfFormat2 is how such a replica ends every write.
const commitOfFormat2 = `INSERT INTO receipts VALUES ('old', 1, now())
	ON CONFLICT (writer) DO UPDATE SET serial = excluded.serial, written_at = excluded.written_at`

func TestAnUpgradeWaitsForAnOlderReplicaAndThenShutsItOut(t *testing.T) {
	t.Parallel()
	url := restorePostgres(t, "testdata/postgres-2.sql", "")
	old := storagetest.Connect(t, url)
	begin := func(statement string) *sql.Tx {
		tx, err := old.BeginTx(t.Context(), nil)
		must(t, err)
		_, err = tx.Exec(statement)
		must(t, err)
		return tx
	}
	finish := func(tx *sql.Tx, lock string, statements ...string) {
		eventually(t, "the upgrade waits for a lock of type "+lock, func() bool {
			return old.QueryRow(`SELECT 1 FROM pg_locks JOIN pg_database ON oid = database
				WHERE datname = current_database() AND NOT granted AND locktype = $1`, lock).Scan(new(int)) == nil
		})
		for _, statement := range statements {
			_, err := tx.Exec(statement)
			must(t, err)
		}
		must(t, tx.Commit())
	}
	write, read := begin(`SELECT pg_advisory_xact_lock_shared(`+everythingKey+`)`), begin(`SELECT * FROM totals`)
	var upgrade errgroup.Group
	upgrade.Go(func() error {
		s, err := storage.Open(t.Context(), url)
		if err != nil {
			return err
		}
		return s.Close()
	})
	finish(write, "advisory", `UPDATE players SET table_style = 'saved in time'`, commitOfFormat2)
	finish(read, "relation", `SELECT * FROM days, entries, bests`) // It wants tables that the upgrade may have locked.
	must(t, upgrade.Wait())
	wantColumn(t, openAt(t, url), `SELECT DISTINCT felt FROM players`, "saved in time")

	for _, statement := range []string{commitOfFormat2, `UPDATE leader SET holder = 'old', beat = beat + 1`} {
		_, err := old.Exec(statement)
		wantError(t, err, "does not exist")
	}
}

func TestAnUpgradeIsNotTakenForARestoreButAnOlderDumpIs(t *testing.T) {
	t.Parallel()
	for statements, want := range map[string][]string{
		commitOfFormat2: nil,
		// pg_restore writes every row in one transaction.
		commitOfFormat2 + `; UPDATE leader SET beat = beat`: {"2", "4"},
	} {
		s := openAt(t, restorePostgres(t, "testdata/postgres-2.sql", statements))
		s.SkipUsedIDs(time.Now)
		must(t, s.Check(t.Context()))
		wantColumn(t, s, `SELECT id FROM contests WHERE restored = 1 ORDER BY id`, want...)
		wantColumn(t, s, `SELECT sequencename FROM pg_sequences WHERE last_value > 1000000 ORDER BY 1`, "announcements_id_seq",
			"contests_id_seq", "deals_id_seq", "games_id_seq", "puzzle_attempts_id_seq", "puzzles_id_seq", "results_id_seq", "solutions_id_seq")
	}
}

func TestAnOlderDumpThatWasForcedOverTheTablesIsRefused(t *testing.T) {
	t.Parallel()
	url := storagetest.MigratedPostgres(t)
	_, err := storagetest.Connect(t, url).Exec(`DELETE FROM goose_db_version WHERE version_id > 2`)
	must(t, err)
	_, err = storage.Open(t.Context(), url)
	wantError(t, err, "into a new, empty database")
	wantError(t, upkeep.Examine(t.Context(), url).Unusable, "into a new, empty database")
}
