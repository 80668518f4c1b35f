package storage

import (
	"os"
	"testing"

	"spiderbot/storage/storagetest"
)

// The two fixtures of format 2 hold the same play, so each is the other's check.
func TestAReleasedPostgresDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	url := storagetest.Postgres(t)
	dump, err := os.ReadFile("testdata/postgres-2.sql")
	must(t, err)
	_, err = storagetest.Connect(t, url).Exec(string(dump))
	must(t, err)
	file, server := openAt(t, restoreDump(t, "testdata/format-2.sql", "")), openAt(t, url)
	wantSameDossiers(t, file, server)
	if got, want := addDeal(t, server), addDeal(t, file); got != want {
		t.Errorf("the next deal's id is %d, want %d", got, want)
	}
}
