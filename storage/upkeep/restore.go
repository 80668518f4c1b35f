package upkeep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"spiderbot/storage"
	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/sqlite"
)

var errInUse = errors.New("a bot, or another program, has it open: stop that first")

// Restore checks a backup and puts a copy of it in place of the database at
// path, which no program may have open. It moves the old database and its side
// files into a new folder, and returns that; or "", if there were none. If it
// fails, everything is as it was.
func Restore(ctx context.Context, backup, path string) (aside string, err error) {
	if err := cmp.Or(storage.CheckLocation(path), storage.CheckLocation(backup)); err != nil {
		return "", err
	}
	if storage.IsURL(path) || storage.IsURL(backup) {
		return "", errors.New(`PostgreSQL is restored with its own tools: stop every replica, and run "pg_restore --clean --if-exists --single-transaction --no-owner --dbname=DATABASE FILE". ` +
			`A dump of an older format needs a new, empty database. ` +
			`"spiderbot copy" moves a SQLite backup into an empty database`)
	}
	if err := VerifyBackup(ctx, backup); err != nil {
		return "", err
	}
	if aside, err = restore(ctx, disk.RealPath(backup), disk.RealPath(path)); err != nil {
		return "", fmt.Errorf("replace %s: %w", path, err)
	}
	return aside, nil
}

// VerifyBackup reports whether a file is a whole database that this release can open.
func VerifyBackup(ctx context.Context, backup string) error {
	_, err := os.Stat(backup)
	if err == nil {
		var format int64
		if format, err = sqlite.Inspect(ctx, disk.RealPath(backup)); err == nil && format == 0 {
			err = errors.New("it is empty")
		}
	}
	if err != nil {
		return fmt.Errorf("%s is not a usable backup: %w", backup, err)
	}
	return nil
}

func restore(ctx context.Context, backup, path string) (aside string, err error) {
	if err := disk.CheckFolder(filepath.Dir(path)); err != nil {
		return "", err
	}
	// The bot's user owns the old database or, if that is gone, its folder.
	owner, err := os.Stat(path)
	switch {
	case backup == path:
		return "", errors.New("the backup and the database are the same file")
	case err == nil && !owner.Mode().IsRegular():
		return "", sqlite.CheckFiles(path)
	case sqlite.InUse(path):
		return "", errInUse
	case err != nil:
		if owner, err = os.Stat(filepath.Dir(path)); err != nil {
			return "", err
		}
	}
	err = sqlite.CopyToRestore(ctx, backup, path, func(whole string) error {
		if err := disk.GiveTo(owner, whole); err != nil {
			return err
		}
		if sqlite.InUse(path) { // The copy may have taken minutes.
			return errInUse
		}
		aside, err = swap(whole, path)
		return err
	})
	return aside, err
}

// swap moves a database's files into a new folder, under their own names so
// that they still open together, and moves replacement into their place.
func swap(replacement, path string) (aside string, err error) {
	var moved []string
	within := func(file string) string { return filepath.Join(aside, filepath.Base(file)) }
	defer func() {
		if err == nil || aside == "" {
			return
		}
		for _, file := range moved {
			err = errors.Join(err, os.Rename(within(file), file))
		}
		_ = os.Remove(aside) // Only if it is empty.
	}()
	// The database goes first: if this is cut short, the log that is left stops a start.
	for _, ending := range append([]string{""}, sqlite.SideFiles...) {
		file := path + ending
		if !disk.Exists(file) {
			continue
		}
		if aside == "" {
			name := filepath.Base(path) + beforeRestore + time.Now().UTC().Format(time.DateOnly) + "-"
			if aside, err = os.MkdirTemp(filepath.Dir(path), name); err != nil {
				return "", err
			}
		}
		if err := os.Rename(file, within(file)); err != nil {
			return aside, err
		}
		moved = append(moved, file)
	}
	if aside != "" {
		disk.SyncFolder(aside)
	}
	return aside, os.Rename(replacement, path)
}
