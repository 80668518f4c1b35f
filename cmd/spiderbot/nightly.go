package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"spiderbot/storage/upkeep"
)

// backupHour is when, in UTC, each night's backup falls due. Midnight is the
// default time of the daily post.
const backupHour = 3

// nightlyBackup is a file that is named as one. Those of spider.db are called
// spider-nightly-2027-01-31.db. If another database's backup has that name, the
// database's identity follows the date.
type nightlyBackup struct {
	path  string
	night time.Time // its date
	made  time.Time
}

var nightlyEnding = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(-[0-9a-f]+)?\.db$`)

// lastNight is the date of the latest backup that has fallen due.
func lastNight(now time.Time) time.Time {
	return now.UTC().Add(-backupHour * time.Hour).Truncate(24 * time.Hour)
}

func (c copies) nightlyPrefix() string {
	return strings.TrimSuffix(filepath.Base(c.database), ".db") + "-nightly-"
}

// nightlyFiles lists the files that are named as this database's backups, the oldest first.
func (c copies) nightlyFiles() (backups []nightlyBackup, err error) {
	entries, err := os.ReadDir(c.BackupDir)
	if c.BackupDir == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		ending, ours := strings.CutPrefix(entry.Name(), c.nightlyPrefix())
		match := nightlyEnding.FindStringSubmatch(ending)
		if !ours || match == nil {
			continue
		}
		night, dateErr := time.Parse(time.DateOnly, match[1])
		if info, infoErr := entry.Info(); dateErr == nil && infoErr == nil && info.Mode().IsRegular() {
			backups = append(backups, nightlyBackup{filepath.Join(c.BackupDir, entry.Name()), night, info.ModTime()})
		}
	}
	return backups, err
}

// nightlyBackups is those files, sorted out. Only ours are ever counted or deleted.
type nightlyBackups struct {
	ours       []nightlyBackup // the oldest first
	others     []nightlyBackup // another database's, or dated in the future by a wrong clock
	unreadable []nightlyBackup
}

func (c copies) nightly(ctx context.Context, now time.Time) (n nightlyBackups, err error) {
	files, err := c.nightlyFiles()
	ours, _ := upkeep.Identify(ctx, c.database) // If it has no identity, no backup is its own.
	for _, file := range files {
		switch theirs, err := upkeep.Identify(ctx, file.path); {
		case err != nil:
			n.unreadable = append(n.unreadable, file)
		case theirs != ours || file.night.After(lastNight(now)):
			n.others = append(n.others, file)
		default:
			n.ours = append(n.ours, file)
		}
	}
	return n, err
}

// latest returns the zero value if there is no backup.
func (n nightlyBackups) latest() nightlyBackup {
	if len(n.ours) == 0 {
		return nightlyBackup{}
	}
	return n.ours[len(n.ours)-1]
}

// surplus returns all but the latest few.
func (n nightlyBackups) surplus(keep int) []nightlyBackup { return n.ours[:max(len(n.ours)-keep, 0)] }

// backUp makes the backup that fell due last before now.
func (c copies) backUp(ctx context.Context, now time.Time) (nightlyBackup, error) {
	if err := os.MkdirAll(c.BackupDir, 0o700); err != nil {
		return nightlyBackup{}, err
	}
	name := filepath.Join(c.BackupDir, c.nightlyPrefix()+lastNight(now).Format(time.DateOnly))
	if _, err := os.Lstat(name + ".db"); err == nil {
		identity, err := upkeep.Identify(ctx, c.database)
		if err != nil {
			return nightlyBackup{}, err
		}
		name += "-" + identity
	}
	backup := nightlyBackup{name + ".db", lastNight(now), now}
	return backup, upkeep.Backup(ctx, c.database, backup.path)
}

// failureNote is the file in which the bot tells doctor why the last backup
// failed. It is beside the database, since the backups' folder may be the trouble.
func (c copies) failureNote() string { return c.database + ".backup-failure" }
