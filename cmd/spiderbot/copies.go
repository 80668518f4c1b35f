package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"spiderbot/storage"
	"spiderbot/storage/upkeep"
)

var errNoNightly = errors.New("--backup-dir is for SQLite: back PostgreSQL up with its own tools, such as pg_dump")

type backupFlags struct {
	BackupDir  string `env:"SPIDER_BACKUP_DIR" placeholder:"PATH" help:"Make a backup in this folder each night. Off by default."`
	BackupKeep int    `env:"SPIDER_BACKUP_KEEP" default:"7" help:"How many nightly backups to keep, and for how many days the copy from an upgrade, a restore or a rescue."`
}

func (f backupFlags) check() error {
	if f.BackupKeep < 1 {
		return fmt.Errorf("--backup-keep is %d, and must be at least 1", f.BackupKeep)
	}
	if err := storage.CheckPath(f.BackupDir); err != nil {
		return fmt.Errorf("--backup-dir: %w", err)
	}
	return nil
}

// copies is those that the bot makes of one SQLite database: its nightly
// backups, and what upgrades, restores and rescues leave.
type copies struct {
	backupFlags
	database string
}

func (f backupFlags) copiesOf(database string) copies { return copies{f, database} }

// leftover is a copy that is not a nightly backup.
type leftover struct {
	files upkeep.Leftover
	// expires is zero if it may be another database's, whose only copy it would be.
	expires time.Time
}

func (c copies) leftovers(ctx context.Context) (found []leftover) {
	ours, oursErr := upkeep.Identify(ctx, c.database)
	for _, l := range upkeep.Leftovers(c.database, c.BackupDir) {
		var expires time.Time
		if theirs, err := upkeep.Identify(ctx, l.Database); oursErr == nil && (theirs == ours || errors.Is(err, upkeep.ErrNoDatabase)) {
			expires = l.Made.AddDate(0, 0, c.BackupKeep)
		}
		found = append(found, leftover{l, expires})
	}
	return found
}

func (c copies) expiredLeftovers(ctx context.Context, now time.Time) (expired []leftover) {
	for _, l := range c.leftovers(ctx) {
		if !l.expires.IsZero() && l.expires.Before(now) {
			expired = append(expired, l)
		}
	}
	return expired
}
