package main

import (
	"context"
	"log/slog"
	"os"

	"spiderbot/storage"
	"spiderbot/storage/upkeep"
)

type backupCmd struct {
	databaseFlag
	Path string `arg:"" help:"Where to write the copy. It must not exist yet."`
}

func (c *backupCmd) Run(ctx context.Context, log *slog.Logger, given settings) error {
	database := c.database(given, log)
	if err := upkeep.Backup(ctx, database, c.Path); err != nil {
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
	if err := storage.CheckLocation(database); err != nil {
		return blameDatabase(err)
	}
	aside, err := upkeep.Restore(ctx, c.Path, database)
	if err != nil {
		return err
	}
	log.Info("Backup restored", "backup", absolute(c.Path), "database", absolute(database), "set_by", given.origin("db").String())
	if aside == "" {
		log.Warn("There was no database at that path. If the bot uses another, restore again with --db")
	} else {
		log.Info("The old files are kept, and age out as backups do", "folder", aside)
	}
	return nil
}
