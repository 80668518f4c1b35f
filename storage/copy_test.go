package storage_test

import (
	"bytes"
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"spiderbot/storage/storagetest"
	"spiderbot/storage/upkeep"
)

func TestCopyMovesEverythingOnce(t *testing.T) {
	t.Parallel()
	for _, fixture := range sqliteFixtures() {
		t.Run(fixture, func(t *testing.T) {
			url := storagetest.Postgres(t)
			path := restoreDump(t, fixture, `UPDATE sqlite_sequence SET seq = 500 WHERE name IN ('deals', 'days', 'contests');`)
			before, err := os.ReadFile(path)
			must(t, err)
			var done, total int64
			copyIt := func() error {
				_, err := upkeep.Copy(t.Context(), path, url, func(d, t int64) { done, total = d, t })
				return err
			}
			must(t, copyIt())
			if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) || done == 0 || done != total {
				t.Errorf("after %d of %d steps, the file has changed or cannot be read: %v", done, total, err)
			}
			wantError(t, copyIt(), "has data")
			source, target := openAt(t, path), openAt(t, url)
			for _, player := range column(t, source, `SELECT id FROM players`) {
				equal(t, "the export of "+player, sortedLines(export(t, target, player)), sortedLines(export(t, source, player)))
			}
			equal(t, "the jobs", jobs(t, target), jobs(t, source))
			equal(t, "the next deal's id", addDeal(t, target), 501)
			wantColumn(t, target, `SELECT last_value FROM contests_id_seq`, "500")
			wantError(t, copyIt(), "has it open")
		})
	}
}

func sortedLines(text string) []string {
	return slices.Sorted(strings.Lines(strings.NewReplacer(",\n", "\n", "]", "").Replace(text)))
}

func TestACopyThatDiffersLeavesNothing(t *testing.T) {
	t.Parallel()
	path, url := restoreDump(t, "testdata/format-1.sql", ""), storagetest.Postgres(t)
	target := openAt(t, url)
	_, err := storagetest.Connect(t, url).Exec(`CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.score = 1; RETURN NEW; END';
		CREATE TRIGGER spoil BEFORE INSERT ON results FOR EACH ROW EXECUTE FUNCTION spoil()`)
	must(t, err)
	if _, err := upkeep.Copy(t.Context(), path, url, func(_, _ int64) {}); err == nil || !strings.Contains(err.Error(), "table results") {
		t.Errorf("got %v", err)
	}
	wantPlayers(t, target)
}

func TestAnInterruptedCopyLeavesAnEmptyTarget(t *testing.T) {
	t.Parallel()
	path, url := restoreDump(t, "testdata/format-2.sql", ""), storagetest.Postgres(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := upkeep.Copy(ctx, path, url, func(done, total int64) {
		if done > total/2 {
			interrupt()
		}
	})
	if found := upkeep.Examine(t.Context(), url); err == nil || !found.Postgres.Empty || found.InUse {
		t.Errorf("the copy ended with %v, and left %+v", err, found.Postgres)
	}
	_, err = upkeep.Copy(t.Context(), path, url, func(_, _ int64) {})
	must(t, err)
	if upkeep.Examine(t.Context(), url).Postgres.Empty {
		t.Error("the target is called empty after a whole copy")
	}
}
