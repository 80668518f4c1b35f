package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"spiderbot/storage/upkeep"
)

// backupGrace is how long after it falls due a backup may still be under way.
const backupGrace = time.Hour

const deleteByHand = "The bot never deletes such a copy. Delete it once you do not need it: it may hold players who have deleted their data."

func (r *report) backups(ctx context.Context, c copies, database upkeep.Condition, from origin) {
	const subject = "Backups"
	if c.BackupDir == "" {
		r.note(subject, "No nightly backups are made", "Set SPIDER_BACKUP_DIR to a folder, best on another disk.")
		return
	}
	now, where := time.Now(), fmt.Sprintf("%s (from %s)", absolute(c.BackupDir), from)
	backups, err := c.nightly(ctx, now)
	if err == nil {
		err = checkBackupFolder(ctx, absolute(c.BackupDir), database.Size)
	}
	if err != nil {
		r.fail(subject, where+": "+err.Error(), "Mend that, or choose another folder. The bot tries every 15 minutes.")
		return
	}
	for _, file := range backups.unreadable {
		if err := upkeep.VerifyBackup(ctx, file.path); err != nil {
			r.fail(subject, err.Error(), "Mend that, or delete it.")
		}
	}
	if others := backups.others; len(others) > 0 {
		r.note(subject, fmt.Sprintf("%d in %s cannot be matched with this database, or are dated in the future; the last is %s",
			len(others), where, filepath.Base(others[len(others)-1].path)), "If it has the games that you expect, restore it.\n"+deleteByHand)
	}
	if failure, err := os.ReadFile(c.failureNote()); err == nil {
		r.fail(subject, "The last attempt failed: "+string(failure), "Mend that. The bot tries every 15 minutes, and at each start.")
		return
	}
	switch {
	case len(backups.ours) > 0:
		r.latestBackup(ctx, backups.latest(), fmt.Sprintf("%d of %d in %s", len(backups.ours), c.BackupKeep, where))
	case database.Unusable != nil:
	case database.InUse && !isMissing(database.Path):
		r.fail(subject, "There is none in "+where+", though a bot is running", "Restart it with this setting. If it has just started, wait for its first backup.")
	default:
		r.note(subject, "There is none yet in "+where, "The bot makes the first when it starts.")
	}
}

func (r *report) latestBackup(ctx context.Context, latest nightlyBackup, count string) {
	const subject = "Backups"
	found := count + "; the last is " + filepath.Base(latest.path)
	if err := upkeep.VerifyBackup(ctx, latest.path); err != nil {
		r.fail(subject, err.Error(), "Delete it, and the bot makes another.")
	} else if latest.night.Before(lastNight(time.Now().Add(-backupGrace))) {
		r.fail(subject, found+", which is out of date", "Keep the bot running with this setting, and look in its log for the cause.")
	} else {
		r.ok(subject, found+", and whole")
	}
}

// checkBackupFolder says why a backup of that size cannot go in dir. The bot
// makes a missing folder, so the nearest one above it is what counts.
func checkBackupFolder(ctx context.Context, dir string, need int64) error {
	for _, err := os.Stat(dir); err != nil && dir != filepath.Dir(dir); _, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	place := upkeep.Examine(ctx, filepath.Join(dir, "a backup to come"))
	if place.Unwritable == nil && place.Free >= 0 && place.Free < need {
		return fmt.Errorf("its disk has %s free, and a backup takes up to %s", size(place.Free), size(need))
	}
	return place.Unwritable
}

func (r *report) leftovers(ctx context.Context, c copies) {
	for _, l := range c.leftovers(ctx) {
		found := fmt.Sprintf("%s, from %s", l.files.Path, l.files.Made.UTC().Format(timeInReport))
		if l.expires.IsZero() {
			r.note("Old copy", found+", cannot be matched with this database", deleteByHand)
		} else {
			r.note("Old copy", found, fmt.Sprintf("The bot deletes it after %s, if the database is whole.", l.expires.UTC().Format(timeInReport)))
		}
	}
}
