// Package upkeep works on a database as a whole: it backs one up, restores, copies and
// examines it, and finds the copies that were left beside it.
package upkeep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"spiderbot/storage"
	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/sqlite"
)

// Backup writes a consistent copy of the database at path to target, which must
// not exist, and verifies it. The bot may be running meanwhile.
func Backup(ctx context.Context, path, target string) error {
	if err := cmp.Or(storage.CheckLocation(path), storage.CheckPathOrURL(target)); err != nil {
		return err
	}
	if storage.IsURL(path) || storage.IsURL(target) {
		return errors.New(`PostgreSQL is backed up with its own tools, such as "pg_dump --format=custom --file=FILE DATABASE": see docs/replicas.md`)
	}
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("no database to back up: %w", err)
	}
	if err := checkTarget(disk.RealPath(path), target); err != nil {
		return err
	}
	if err := sqlite.Backup(ctx, disk.RealPath(path), target); err != nil {
		return fmt.Errorf("back up %s: %w", path, err)
	}
	return nil
}

func checkTarget(path, target string) error {
	if disk.Exists(target) {
		return fmt.Errorf("%s exists: a backup never overwrites a file", target)
	}
	for _, ending := range sqlite.SideFiles {
		if disk.Exists(target + ending) {
			return fmt.Errorf(`%s is left from another database, and would corrupt a copy called %s. To put a backup in a database's place, run "spiderbot restore"`,
				target+ending, target)
		}
		if filepath.Join(disk.RealPath(filepath.Dir(target)), filepath.Base(target)) == path+ending {
			return fmt.Errorf("%s is a name that the database itself needs", target)
		}
	}
	if err := disk.CheckFolder(disk.RealPath(filepath.Dir(target))); err != nil {
		return fmt.Errorf("write %s: %w", target, err)
	}
	return nil
}
