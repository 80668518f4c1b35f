package main

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"time"

	"spiderbot/storage"
)

type databaseFlag struct {
	DB string `name:"db" env:"SPIDER_DB" default:"spider.db" help:"The SQLite database, or a postgres:// URL."`
}

// database returns the database's path or URL.
func (f databaseFlag) database(given settings, log *slog.Logger) string {
	given.warnOfPassword("db", f.DB, log)
	return f.DB
}

// absolute returns a path, or a database's URL, as it is to be shown.
func absolute(path string) string {
	if storage.CheckPath(path) != nil {
		return storage.Describe(path)
	}
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// waitForPostgres opens a database whose server may be starting too.
func waitForPostgres(ctx context.Context, url string, log *slog.Logger) (*storage.Store, error) {
	for tries := 0; ; tries++ {
		store, err := storage.Open(ctx, url)
		if !errors.Is(err, storage.ErrAway) {
			return store, err
		}
		if tries%60 == 0 {
			log.Warn("Waiting for the database", "error", err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(time.Second):
		}
	}
}

// verifyInBackground looks for damage, which in a large database would hold up the start.
func verifyInBackground(ctx context.Context, store *storage.Store, log *slog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := inBackground(func() {
		if err := store.Verify(ctx); err != nil && ctx.Err() == nil {
			log.Error(`The database failed its check: stop the bot, and run "spiderbot doctor"`, "error", err)
		}
	})
	return func() {
		cancel()
		<-done
	}
}
