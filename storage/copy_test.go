package storage

import (
	"bytes"
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"spiderbot/storage/storagetest"
)

func TestCopyMovesEverythingOnce(t *testing.T) {
	t.Parallel()
	path, url := restoreDump(t, "testdata/format-1.sql", `UPDATE sqlite_sequence SET seq = 500 WHERE name = 'deals';`), storagetest.Postgres(t)
	before, err := os.ReadFile(path)
	must(t, err)
	var done, total int64
	copyIt := func() error {
		_, err := Copy(t.Context(), path, url, func(d, t int64) { done, total = d, t })
		return err
	}
	must(t, copyIt())
	if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) || done == 0 || done != total {
		t.Errorf("after %d of %d steps, the file has changed or cannot be read: %v", done, total, err)
	}
	if err := copyIt(); err == nil || !strings.Contains(err.Error(), "has data") {
		t.Errorf("a second copy: %v", err)
	}
	source, target := openAt(t, path), openAt(t, url)
	wantSameDossiers(t, source, target)
	if id := addDeal(t, target); id != 501 {
		t.Errorf("the next deal's id is %d", id)
	}
	if err := copyIt(); err == nil || !strings.Contains(err.Error(), "has it open") {
		t.Errorf("with the source in use: %v", err)
	}
}

func wantSameDossiers(t *testing.T, source, target *Store) {
	t.Helper()
	for player := range strings.SplitSeq(column(t, source, `SELECT id FROM players`), ",") {
		var want, got strings.Builder
		must(t, source.Read(t.Context(), func(tx *Tx) error { return tx.WriteDossier(&want, player) }))
		must(t, target.Read(t.Context(), func(tx *Tx) error { return tx.WriteDossier(&got, player) }))
		if sortedLines(got.String()) != sortedLines(want.String()) {
			t.Errorf("player %s was\n%s\nand is\n%s", player, &want, &got)
		}
	}
}

func sortedLines(text string) string {
	return strings.Join(slices.Sorted(strings.Lines(strings.NewReplacer(",\n", "\n", "]", "").Replace(text))), "")
}

func TestACopyThatDiffersLeavesNothing(t *testing.T) {
	t.Parallel()
	path, url := restoreDump(t, "testdata/format-1.sql", ""), storagetest.Postgres(t)
	target := openAt(t, url)
	_, err := storagetest.Connect(t, url).Exec(`CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.score = 1; RETURN NEW; END';
		CREATE TRIGGER spoil BEFORE INSERT ON results FOR EACH ROW EXECUTE FUNCTION spoil()`)
	must(t, err)
	if _, err := Copy(t.Context(), path, url, func(_, _ int64) {}); err == nil || !strings.Contains(err.Error(), "table results") {
		t.Errorf("got %v", err)
	}
	if got := column(t, target, `SELECT COUNT(*) FROM players`); got != "0" {
		t.Errorf("%s players were left", got)
	}
}

func TestAnInterruptedCopyLeavesAnEmptyTarget(t *testing.T) {
	t.Parallel()
	path, url := restoreDump(t, "testdata/format-2.sql", ""), storagetest.Postgres(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := Copy(ctx, path, url, func(done, total int64) {
		if done > total/2 {
			interrupt()
		}
	})
	if found := Examine(t.Context(), url); err == nil || !found.Postgres.Empty || found.InUse {
		t.Errorf("the copy ended with %v, and left %+v", err, found.Postgres)
	}
	_, err = Copy(t.Context(), path, url, func(_, _ int64) {})
	must(t, err)
	if Examine(t.Context(), url).Postgres.Empty {
		t.Error("the target is called empty after a whole copy")
	}
}
