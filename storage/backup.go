package storage

import (
	"cmp"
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
)

// Backup writes a consistent copy of the database at path to target, which must
// not exist, and verifies it. The bot may be running meanwhile.
func Backup(ctx context.Context, path, target string) error {
	if err := cmp.Or(CheckLocation(path), checkPathOrURL(target)); err != nil {
		return err
	}
	if IsURL(path) || IsURL(target) {
		return errors.New(`PostgreSQL is backed up with its own tools, such as "pg_dump --format=custom --file=FILE DATABASE": see docs/replicas.md`)
	}
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("no database to back up: %w", err)
	}
	if err := checkTarget(realPath(path), target); err != nil {
		return err
	}
	if err := backUp(ctx, realPath(path), target); err != nil {
		return fmt.Errorf("back up %s: %w", path, err)
	}
	return nil
}

func checkTarget(path, target string) error {
	if exists(target) {
		return fmt.Errorf("%s exists: a backup never overwrites a file", target)
	}
	for _, ending := range sideFiles {
		if exists(target + ending) {
			return fmt.Errorf(`%s is left from another database, and would corrupt a copy called %s. To put a backup in a database's place, run "spiderbot restore"`,
				target+ending, target)
		}
		if filepath.Join(realPath(filepath.Dir(target)), filepath.Base(target)) == path+ending {
			return fmt.Errorf("%s is a name that the database itself needs", target)
		}
	}
	if err := checkFolder(realPath(filepath.Dir(target))); err != nil {
		return fmt.Errorf("write %s: %w", target, err)
	}
	return nil
}

func backUp(ctx context.Context, path, target string) error {
	if err := checkFiles(path); err != nil {
		return err
	}
	if sizeOf(path) == 0 {
		return errors.New("the file is empty")
	}
	db, err := connectReader(path, 1)
	if err != nil {
		return err
	}
	defer db.Close()
	return withCopy(ctx, db, target, backupMark, func(whole string) error { return nameIfFree(whole, target) })
}

func nameIfFree(whole, target string) error {
	// A link fails if a file has taken the name meanwhile, but not every disk has links.
	if err := os.Link(whole, target); err == nil || exists(target) {
		return err
	}
	return os.Rename(whole, target)
}

// copyTo writes a copy in place of any file at target.
func copyTo(ctx context.Context, db *sqlitePool, target string) error {
	return withCopy(ctx, db, target, backupMark, func(whole string) error { return os.Rename(whole, target) })
}

// copying lets this process make one copy at a time, so that any other partial
// copy with its id was left by an earlier process that had the same id.
var copying sync.Mutex

// withCopy writes a copy beside target. Once that is whole, verified and on
// disk, it calls name, which gives it its name.
func withCopy(ctx context.Context, db *sqlitePool, target string, m mark, name func(whole string) error) error {
	copying.Lock()
	defer copying.Unlock()
	removePartialCopies(target)
	partial := fmt.Sprintf("%s.partial-%d", target, os.Getpid())
	if err := createPrivate(partial); err != nil {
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
	defer syncFolder(filepath.Dir(target))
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
		abandoned := pid == os.Getpid() || !isRunning(pid) || err == nil && time.Since(info.ModTime()) > time.Hour
		if abandoned && entry.Type().IsRegular() && !lockedElsewhere(strings.TrimSuffix(path, "-journal")) {
			_ = os.Remove(path)
		}
	}
}
