package main

import (
	"context"
	"log/slog"

	"spiderbot/storage"
)

type databaseFlag struct {
	DB string `name:"db" env:"SPIDER_DB" default:"spider.db" help:"The SQLite database."`
}

type backupCmd struct {
	databaseFlag
	Path string `arg:"" help:"Where to write the copy. It must not exist yet."`
}

func (c *backupCmd) Run(ctx context.Context, log *slog.Logger) error {
	if err := storage.Backup(ctx, c.DB, c.Path); err != nil {
		return err
	}
	log.Info("Backup written", "database", c.DB, "copy", c.Path)
	return nil
}
