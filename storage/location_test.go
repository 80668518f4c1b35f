package storage_test

import (
	"os"
	"path/filepath"
	"testing"

	"spiderbot/storage"
)

func TestOrdinaryPathsAreAcceptedAndShown(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "ann@example.org", "shard=1")
	must(t, os.MkdirAll(folder, 0o700))
	old := filepath.Join(folder, "my%40games -old")
	must(t, os.WriteFile(old, nil, 0o600))
	for _, path := range []string{
		"spider.db", "postgres.db", "games.sqlite3", "../my games/spider (2).db", "Ann’s bot/паук 蜘蛛🕷.db", "100% #1 & Bob's - Copy.db", old,
		`C:\bots\spider.db`, `c:/bots/spider.db`, `\\nas\bots\spider.db`, `\\?\C:\bots\spider.db`,
		"backups/spider-2027-01-31T03:00:00+01:00.db", folder, filepath.Join(folder, "new", "spider.db"),
	} {
		if err := storage.CheckLocation(path); err != nil || storage.IsURL(path) || storage.Describe(path) != path {
			t.Errorf("%s is shown as %s (error %v)", path, storage.Describe(path), err)
		}
	}
}

func TestAWellFormedURLIsShownFromItsParts(t *testing.T) {
	t.Setenv("PGPORT", "")
	t.Setenv("PGDATABASE", "my games")
	for url, want := range map[string]struct {
		shown    string
		password bool
	}{
		"postgres://spider:hunter2@db.internal/games?sslmode=disable":    {"postgres://spider@db.internal:5432/games", true},
		"postgresql://spider@[::1]:6432/games?password=hunter2":          {"postgres://spider@[::1]:6432/games", true},
		"postgres://ann%40corp:a%40b;c=d$e@one:1,two:2/my-games":         {"postgres://ann@corp@one:1/my-games", true},
		"postgres:///games?user=spider&host=/run/postgresql":             {"postgres://spider@/run/postgresql:5432/games", false},
		"postgres://spider@db:5432?options=-c%20search_path%3Dsolitaire": {"postgres://spider@db:5432/my games", false},
	} {
		if err := storage.CheckLocation(url); err != nil || storage.Describe(url) != want.shown || storage.HasPassword(url) != want.password {
			t.Errorf("%s is shown as %s, and has a password: %t (error %v)", url, storage.Describe(url), storage.HasPassword(url), err)
		}
	}
}
