package storage

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// Backup writes a consistent copy of the database at path to target, which must
// not exist. The bot may be running meanwhile.
func Backup(ctx context.Context, path, target string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("no database to back up: %w", err)
	}
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s exists: a backup never overwrites a file", target)
	}
	db, err := connectReader(path, 1)
	if err != nil {
		return err
	}
	if err := errors.Join(copyTo(ctx, db, target), db.Close()); err != nil {
		return fmt.Errorf("back up %s: %w", path, err)
	}
	return nil
}

// copyTo gives the copy its name only once it is whole and on disk.
func copyTo(ctx context.Context, db *pool, target string) error {
	partial := fmt.Sprintf("%s.partial-%d", target, os.Getpid())
	_ = os.Remove(partial) // Left by a crash, or more likely not there.
	if err := createPrivate(partial); err != nil {
		return err
	}
	defer os.Remove(partial)
	if _, err := db.ExecContext(ctx, `VACUUM INTO ?`, partial); err != nil {
		return err
	}
	f, err := os.OpenFile(partial, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(partial, target)
}
