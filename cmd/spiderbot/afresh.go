package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"spiderbot/storage"
	"spiderbot/storage/upkeep"
)

// isMissing reports whether opening the file at path would set up a new database.
func isMissing(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Size() == 0
}

// missingDatabase is the refusal to create a database beside the copies of one that has gone.
type missingDatabase struct{ path, latestCopy string }

func (e missingDatabase) Error() string {
	return fmt.Sprintf(`%s is missing or empty, but there are backups of it, so no new one is made.
If its disk is not mounted, mount it. If its path is wrong, mend SPIDER_DB.
To go on from the latest copy, run "spiderbot restore %s".
To begin again with no games, run "spiderbot start-afresh".`, e.path, e.latestCopy)
}

func (missingDatabase) ExitCode() int { return exitNeedsHost }

// checkFreshStart refuses a missing database of which there are copies. Most
// likely its disk is not mounted, or it was deleted by mistake.
func (c copies) checkFreshStart() error {
	if !isMissing(c.database) {
		return nil
	}
	var latest string
	var made time.Time
	consider := func(path string, at time.Time) {
		if !isMissing(path) && !at.Before(made) {
			latest, made = path, at
		}
	}
	backups, _ := c.nightlyFiles() // A folder that cannot be read fails the first backup, aloud.
	for _, backup := range backups {
		consider(backup.path, backup.made)
	}
	for _, l := range upkeep.Leftovers(c.database, c.BackupDir) {
		if l.Replaced() {
			l.Made = time.Time{} // It may be the damaged one, so any other copy is better.
		}
		consider(l.Database, l.Made)
	}
	if latest == "" {
		return nil
	}
	return missingDatabase{absolute(c.database), absolute(latest)}
}

// startAfreshCmd is a command and not a setting, so that it cannot be left on.
type startAfreshCmd struct{ databaseFlag }

func (c *startAfreshCmd) Run(ctx context.Context, log *slog.Logger, given settings) error {
	database := c.database(given, log)
	switch err := storage.CanOpen(database); {
	case err != nil:
		return blameDatabase(err)
	case storage.IsURL(database):
		return blameDatabase(errors.New(`this is for SQLite: "spiderbot serve" sets up an empty PostgreSQL database`))
	case !isMissing(database):
		return blameDatabase(fmt.Errorf("%s exists, and is left as it is", absolute(database)))
	}
	store, err := storage.Open(ctx, database)
	if err != nil {
		return blameDatabase(err)
	}
	log.Info("Created a new, empty database. The copies of the old one stay until you delete them", "path", absolute(database))
	return store.Close()
}
