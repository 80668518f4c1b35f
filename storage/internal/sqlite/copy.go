package sqlite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/txn"
	"spiderbot/storage/migrations"
)

// Backup writes a verified copy to target, unless a file is there. The database may be in use.
func Backup(ctx context.Context, path, target string) error {
	if err := CheckFiles(path); err != nil {
		return err
	}
	if disk.SizeOf(path) == 0 {
		return errors.New("the file is empty")
	}
	db, err := connectReader(path, 1)
	if err != nil {
		return err
	}
	defer db.Close()
	return withCopy(ctx, db, target, backupMark, func(whole string) error { return disk.NameIfFree(whole, target) })
}

// copyTo writes a copy in place of any file at target.
func copyTo(ctx context.Context, db *pool, target string) error {
	return withCopy(ctx, db, target, backupMark, func(whole string) error { return os.Rename(whole, target) })
}

// copying lets this process make one copy at a time, so that any other partial
// copy with its id was left by an earlier process that had the same id.
var copying sync.Mutex

// withCopy writes a copy beside target. Once that is whole, verified and on
// disk, it calls name, which gives it its name.
func withCopy(ctx context.Context, db *pool, target string, m mark, name func(whole string) error) error {
	copying.Lock()
	defer copying.Unlock()
	removePartialCopies(target)
	partial := fmt.Sprintf("%s.partial-%d", target, os.Getpid())
	if err := disk.CreatePrivate(partial); err != nil {
		return explain(partial, err)
	}
	defer os.Remove(partial)
	if _, err := db.ExecContext(ctx, `VACUUM INTO ?`, partial); err != nil {
		return explain(partial, err)
	}
	if err := markCopy(ctx, partial, m); err != nil {
		return explain(partial, err)
	}
	f, err := os.OpenFile(partial, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return explain(partial, err)
	}
	written, err := connectUntouched(partial)
	if err != nil {
		return err
	}
	if err := errors.Join(verify(ctx, written, "integrity_check"), written.Close()); err != nil {
		return fmt.Errorf("verify the copy: %w", err)
	}
	defer disk.SyncFolder(filepath.Dir(target))
	return name(partial)
}

var partialCopy = regexp.MustCompile(`^(.+)\.partial-(\d{1,9})(-journal)?$`)

// removePartialCopies clears target's folder of what killed backups have left.
func removePartialCopies(target string) {
	dir := filepath.Dir(target)
	entries, _ := os.ReadDir(dir) // A folder that cannot be listed may still take the copy.
	for _, entry := range entries {
		match := partialCopy.FindStringSubmatch(entry.Name())
		if match == nil || match[1] != filepath.Base(target) && !strings.Contains(match[1], ".db") {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		pid, _ := strconv.Atoi(match[2]) // The pattern admits only numbers.
		info, err := entry.Info()
		// A process in another container has an id that means nothing here, but its lock shows.
		abandoned := pid == os.Getpid() || !disk.IsRunning(pid) || err == nil && time.Since(info.ModTime()) > time.Hour
		if abandoned && entry.Type().IsRegular() && !disk.LockedElsewhere(strings.TrimSuffix(path, "-journal")) {
			_ = os.Remove(path)
		}
	}
}

// CopyMigrated writes a copy of the latest format to target.
func CopyMigrated(ctx context.Context, path, target string) error {
	db, err := connectUntouched(path)
	if err != nil {
		return err
	}
	if err := errors.Join(copyTo(ctx, db, target), db.Close()); err != nil {
		return err
	}
	migrated, err := open(ctx, target, migrations.SQLite)
	if err != nil {
		return err
	}
	return migrated.Close()
}

// CopyToRestore writes a verified copy of a backup beside target, and calls name to give it
// its name. The copy is marked as a backup, unless it is of a rescue.
func CopyToRestore(ctx context.Context, backup, target string, name func(whole string) error) error {
	db, err := connectUntouched(backup)
	if err != nil {
		return err
	}
	defer db.Close()
	var m mark
	err = db.transact(ctx, nil, func(tx *txn.Tx) error {
		m, err = markOf(tx)
		return err
	})
	if err != nil {
		return err
	}
	if m != rescueMark {
		m = backupMark
	}
	return withCopy(ctx, db, target, m, name)
}
