package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"spiderbot/bot"

	"spiderbot/storage/upkeep"
)

const (
	// leastFree is room for the write-ahead log at its largest, and a day's games.
	leastFree = 32_000_000
	// mostServersListed keeps the report to one screen.
	mostServersListed = 10
)

func size(bytes int64) string { return humanize.Bytes(uint64(max(bytes, 0))) }

// file reports on a SQLite database and its copies.
func (r *report) file(ctx context.Context, c copies, database upkeep.Condition, given settings) {
	if err := c.check(); err != nil {
		r.database(database, given.origin("db"))
		r.fail("Backups", given.trace(err).Error(), "Mend that setting.")
		return
	}
	if err := c.checkFreshStart(); err != nil && database.Unusable == nil {
		problem, advice, _ := strings.Cut(err.Error(), "\n")
		r.fail("Database", fmt.Sprintf("%s (from %s)", problem, given.origin("db")), advice)
		return
	}
	r.database(database, given.origin("db"))
	r.backups(ctx, c, database, given.origin("backup-dir"))
	r.leftovers(ctx, c)
}

func (r *report) database(c upkeep.Condition, from origin) {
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

func (r *report) posts(c upkeep.Condition) {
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
