package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

var errInUse = errors.New("a bot, or another program, has it open: stop that first")

// Restore checks a backup and puts a copy of it in place of the database at
// path, which no program may have open. It moves the old database and its side
// files into a new folder, and returns that; or "", if there were none. If it
// fails, everything is as it was.
func Restore(ctx context.Context, backup, path string) (aside string, err error) {
	if err := cmp.Or(CheckLocation(path), CheckLocation(backup)); err != nil {
		return "", err
	}
	if IsURL(path) || IsURL(backup) {
		return "", errors.New(`PostgreSQL is restored with its own tools: stop every replica, and run "pg_restore --clean --if-exists --single-transaction --no-owner --dbname=DATABASE FILE". ` +
			`"spiderbot copy" moves a SQLite backup into an empty database`)
	}
	if err := VerifyBackup(ctx, backup); err != nil {
		return "", err
	}
	if aside, err = restore(ctx, realPath(backup), realPath(path)); err != nil {
		return "", fmt.Errorf("replace %s: %w", path, err)
	}
	return aside, nil
}

// VerifyBackup reports whether a file is a whole database that this release can open.
func VerifyBackup(ctx context.Context, backup string) error {
	_, err := os.Stat(backup)
	if err == nil {
		var c Condition
		if err = c.read(ctx, realPath(backup)); err == nil && c.Format == 0 {
			err = errors.New("it is empty")
		}
	}
	if err != nil {
		return fmt.Errorf("%s is not a usable backup: %w", backup, err)
	}
	return nil
}

func restore(ctx context.Context, backup, path string) (aside string, err error) {
	if err := checkFolder(filepath.Dir(path)); err != nil {
		return "", err
	}
	// The bot's user owns the old database or, if that is gone, its folder.
	owner, err := os.Stat(path)
	switch {
	case backup == path:
		return "", errors.New("the backup and the database are the same file")
	case err == nil && !owner.Mode().IsRegular():
		return "", checkFiles(path)
	case inUse(path):
		return "", errInUse
	case err != nil:
		if owner, err = os.Stat(filepath.Dir(path)); err != nil {
			return "", err
		}
	}
	db, err := connectUntouched(backup)
	if err != nil {
		return "", err
	}
	defer db.Close()
	m, err := markForRestore(ctx, db)
	if err != nil {
		return "", err
	}
	err = withCopy(ctx, db, path, m, func(whole string) error {
		if err := giveTo(owner, whole); err != nil {
			return err
		}
		if inUse(path) { // The copy may have taken minutes.
			return errInUse
		}
		aside, err = swap(whole, path)
		return err
	})
	return aside, err
}

// markForRestore takes any copy but a rescue for a backup.
func markForRestore(ctx context.Context, backup *sqlitePool) (m mark, err error) {
	err = backup.transact(ctx, nil, func(tx *Tx) error {
		m, err = tx.mark()
		return err
	})
	if m != rescueMark {
		return backupMark, err
	}
	return m, err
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
	for _, ending := range append([]string{""}, sideFiles...) {
		file := path + ending
		if !exists(file) {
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
		syncFolder(aside)
	}
	return aside, os.Rename(replacement, path)
}
