package main

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"

	"spiderbot/storage"
)

type databaseFlag struct {
	DB string `name:"db" env:"SPIDER_DB" default:"spider.db" help:"The SQLite database, or a postgres:// URL."`
}

// database returns the database's path. If a file has the very name that the
// variable holds, quotes, comment and all, then games may have been stored in
// it, and it is not left for another.
func (f databaseFlag) database(given settings, log *slog.Logger) string {
	given.warnOfPassword("db", f.DB, log)
	o := given.origin("db")
	if info, err := os.Stat(o.verbatim); err == nil && info.Mode().IsRegular() && absolute(o.verbatim) != absolute(f.DB) {
		log.Warn("Using the database whose name is the setting's whole text. To use the other, stop the bot and rename this one",
			"database", absolute(o.verbatim), "other", absolute(f.DB), "setting", o.name+" in "+o.place())
		return o.verbatim
	}
	return f.DB
}

// absolute returns a path, or a database's URL, as it is to be shown.
func absolute(path string) string {
	if storage.IsURL(path) {
		return storage.Describe(path)
	}
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

type backupCmd struct {
	databaseFlag
	Path string `arg:"" help:"Where to write the copy. It must not exist yet."`
}

func (c *backupCmd) Run(ctx context.Context, log *slog.Logger, given settings) error {
	database := c.database(given, log)
	if err := storage.Backup(ctx, database, c.Path); err != nil {
		if info, statErr := os.Stat(database); statErr != nil || !info.Mode().IsRegular() {
			return blameDatabase(err)
		}
		return err
	}
	log.Info("Backup written", "database", absolute(database), "copy", absolute(c.Path))
	return nil
}

type restoreCmd struct {
	databaseFlag
	Path string `arg:"" help:"The backup. It is left as it is."`
}

func (c *restoreCmd) Run(ctx context.Context, log *slog.Logger, given settings) error {
	database := c.database(given, log)
	aside, err := storage.Restore(ctx, c.Path, database)
	if err != nil {
		return err
	}
	log.Info("Backup restored", "backup", absolute(c.Path), "database", absolute(database), "set_by", given.origin("db").String())
	if aside == "" {
		log.Warn("There was no database at that path. If the bot uses another, restore again with --db")
	} else {
		log.Info("The old files are kept. Delete them once you trust the restored database", "folder", aside)
	}
	return nil
}
