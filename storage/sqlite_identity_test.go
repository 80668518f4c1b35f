package storage

import (
	"os"
	"path/filepath"
	"testing"
)

func identityOf(t *testing.T, path string) Identity {
	t.Helper()
	identity, err := Identify(t.Context(), path)
	must(t, err)
	return identity
}

func TestADatabaseSharesItsIdentityWithItsCopiesAlone(t *testing.T) {
	seen := map[Identity]bool{}
	for _, path := range []string{restoreDump(t, "testdata/format-1.sql", ""), restoreDump(t, "testdata/format-2.sql", ""), tempPath(t), tempPath(t)} {
		if !exists(path) {
			must(t, openAt(t, path).Close())
		}
		backup, restored := tempPath(t), tempPath(t)
		must(t, Backup(t.Context(), path, backup))
		openAt(t, path) // which upgrades it
		_, err := Restore(t.Context(), backup, restored)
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
	left := Leftovers(path, filepath.Dir(path))
	if len(left) != 2 || identityOf(t, left[0].Database) != theirs || identityOf(t, left[1].Database) != identityOf(t, path) {
		t.Errorf("beside the database: %v", left)
	}
}
