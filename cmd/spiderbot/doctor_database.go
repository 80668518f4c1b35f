package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"

	"spiderbot/bot"
	"spiderbot/storage"
)

const (
	// leastFree is room for the write-ahead log at its largest, and a day's games.
	leastFree = 32_000_000
	// backupGrace is how long after it falls due a backup may still be under way.
	backupGrace = time.Hour
	// mostServersListed keeps the report to one screen.
	mostServersListed = 10
)

func size(bytes int64) string { return humanize.Bytes(uint64(max(bytes, 0))) }

func (r *report) database(c storage.Condition, from origin) {
	where := fmt.Sprintf("%s (from %s)", c.Path, from)
	switch {
	case c.Unusable != nil:
		r.fail("Database", where+": "+c.Unusable.Error(), `If it is the right file and cannot be mended, stop the bot and run "spiderbot restore" with the latest backup.`)
	case c.Format == 0 && c.Unwritable != nil:
	case c.Format == 0:
		r.note("Database", where+" does not exist yet", `"spiderbot serve" creates it. If the bot has run before, it uses another path.`)
	default:
		use := "no bot is running on it"
		if c.InUse {
			use = "in use"
		}
		r.ok("Database", fmt.Sprintf("%s: %s, whole, format %d, %s", where, size(c.Size), c.Format, use))
		if c.Format < c.LatestFormat {
			r.note("Format", fmt.Sprintf("The next start copies it aside and migrates it to format %d", c.LatestFormat), "")
		}
	}
	if c.Unwritable != nil {
		r.fail("Database", where+": "+c.Unwritable.Error(), "Mend that, or run doctor as the user that the bot runs as.")
	}
	switch {
	case c.Free < 0:
	case c.Free < leastFree:
		r.fail("Disk", "Full, or nearly: "+size(c.Free)+" free", "Free some space. The bot needs no restart.")
	case c.Free < c.Size+leastFree:
		r.note("Disk", size(c.Free)+" free, too little for the copy that an upgrade or a restore makes", "Free some space.")
	default:
		r.ok("Disk", size(c.Free)+" free")
	}
}

func (r *report) backups(ctx context.Context, n nightlyBackups, database storage.Condition, from origin) {
	const subject = "Backups"
	if n.BackupDir == "" {
		r.note(subject, "No nightly backups are made", "Set SPIDER_BACKUP_DIR to a folder, best on another disk.")
		return
	}
	if err := n.check(); err != nil {
		r.fail(subject, fmt.Sprintf("%v (the folder is from %s)", err, from), "Mend that setting.")
		return
	}
	now, where := time.Now(), fmt.Sprintf("%s (from %s)", absolute(n.BackupDir), from)
	backups, err := n.list(now)
	if err == nil {
		err = checkBackupFolder(ctx, absolute(n.BackupDir), database.Size)
	}
	if err != nil {
		r.fail(subject, where+": "+err.Error(), "Mend that, or choose another folder. The bot tries every 15 minutes.")
		return
	}
	if failure, err := os.ReadFile(n.failureNote()); err == nil {
		r.fail(subject, "The last attempt failed: "+string(failure), "Mend that. The bot tries every 15 minutes, and at each start.")
		return
	}
	if len(backups) == 0 {
		if info, err := os.Stat(database.Path); database.InUse && err == nil && info.Size() > 0 {
			r.fail(subject, "There is none in "+where+", though a bot is running", "Restart it with this setting. If it has just started, wait for its first backup.")
		} else {
			r.note(subject, "There is none yet in "+where, "The bot makes the first when it starts.")
		}
		return
	}
	latest := backups[len(backups)-1]
	found := fmt.Sprintf("%d of %d in %s; the last is %s", len(backups), n.BackupKeep, where, filepath.Base(latest.path))
	if err := storage.VerifyBackup(ctx, latest.path); err != nil {
		r.fail(subject, err.Error(), "Delete it, and the bot makes another.")
	} else if latest.night.Before(lastNight(now.Add(-backupGrace))) {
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
	place := storage.Examine(ctx, filepath.Join(dir, "a backup to come"))
	if place.Unwritable == nil && place.Free >= 0 && place.Free < need {
		return fmt.Errorf("its disk has %s free, and a backup takes up to %s", size(place.Free), size(need))
	}
	return place.Unwritable
}

func (r *report) posts(c storage.Condition) {
	const subject = "Daily posts"
	troubled := 0
	for _, server := range c.Posting {
		if server.Problem == "" {
			continue
		}
		if troubled++; troubled > mostServersListed {
			continue
		}
		found := fmt.Sprintf("Server %s, channel %s, at %s: %s", server.ID, server.Channel, server.ProblemAt.Format(timeInReport), bot.DescribeProblem(server.Problem))
		if server.Failures > 0 {
			r.fail(subject, fmt.Sprintf("%s (failures in a row: %d)", found, server.Failures), `Only an admin of that server can mend it. They see this in "/spider-admin status".`)
		} else {
			r.note(subject, found+" (its posts are going out)", "")
		}
	}
	switch {
	case troubled > mostServersListed:
		r.note(subject, fmt.Sprintf("%d more servers have had a problem", troubled-mostServersListed), "")
	case troubled == 0 && c.Format > 0 && c.Unusable == nil:
		r.ok(subject, fmt.Sprintf("Servers that post: %d, and none has had a problem", len(c.Posting)))
	}
}
