package storage_test

import (
	"os"
	"path/filepath"
	"testing"

	"spiderbot/storage/internal/disk"
	"spiderbot/storage/upkeep"
)

func identityOf(t *testing.T, path string) string {
	t.Helper()
	identity, err := upkeep.Identify(t.Context(), path)
	must(t, err)
	return identity
}

func TestADatabaseSharesItsIdentityWithItsCopiesAlone(t *testing.T) {
	seen := map[string]bool{}
	for _, path := range []string{restoreDump(t, "testdata/format-1.sql", ""), restoreDump(t, "testdata/format-2.sql", ""), tempPath(t), tempPath(t)} {
		if !disk.Exists(path) {
			must(t, openAt(t, path).Close())
		}
		backup, restored := tempPath(t), tempPath(t)
		must(t, upkeep.Backup(t.Context(), path, backup))
		openAt(t, path) // which upgrades it
		_, err := upkeep.Restore(t.Context(), backup, restored)
		must(t, err)
		identity := identityOf(t, path)
		if seen[identity] || identityOf(t, backup) != identity || identityOf(t, restored) != identity {
			t.Errorf("it is %s, its backup %s, and the others %v", identity, identityOf(t, backup), seen)
		}
		seen[identity] = true
	}
}

func TestAnUpgradeKeepsAnotherDatabasesCopy(t *testing.T) {
	path, other := restoreDump(t, "testdata/format-1.sql", ""), restoreDump(t, "testdata/format-2.sql", "")
	theirs := identityOf(t, other)
	must(t, os.Rename(other, path+".format-1"))
	openAt(t, path)
	left := upkeep.Leftovers(path, filepath.Dir(path))
	if len(left) != 2 || identityOf(t, left[0].Database) != theirs || identityOf(t, left[1].Database) != identityOf(t, path) {
		t.Errorf("beside the database: %v", left)
	}
}
