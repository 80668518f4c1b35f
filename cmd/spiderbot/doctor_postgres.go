package main

import (
	"errors"
	"fmt"
	"time"

	"spiderbot/storage/upkeep"
)

const (
	oldestPostgres = 15
	// slowRoundTrip is the delay at which players notice, since each tap waits
	// for several round trips to the database.
	slowRoundTrip = 10 * time.Millisecond
)

func (r *report) postgres(c upkeep.Condition, from origin, byHTTP bool, backupDir string) {
	where, server := fmt.Sprintf("%s (from %s)", c.Path, from), c.Postgres
	if problem := errors.Join(c.Unusable, c.Unwritable); problem != nil {
		r.fail("Database", where+": "+problem.Error(), "Check that the server runs, and the URL's host, user, password and database: see docs/replicas.md.")
		return
	}
	use := "no bot is running on it"
	if c.InUse {
		use = "in use, with a leader"
	}
	if server.Empty && !c.InUse {
		r.note("Database", where+" is empty", `"spiderbot serve" starts afresh on it. To keep a SQLite database's games, first run "spiderbot copy" to its end.`)
	} else {
		r.ok("Database", fmt.Sprintf("%s: %s, format %d, %s", where, size(c.Size), c.Format, use))
	}
	if c.Format > 0 && c.Format < c.LatestFormat {
		r.note("Format", fmt.Sprintf("The next start migrates it to format %d", c.LatestFormat), "Run pg_dump first: no copy is made.")
	}
	found := fmt.Sprintf("Version %d, %s away", server.Version, server.RoundTrip.Round(10*time.Microsecond))
	switch {
	case server.Version < oldestPostgres:
		r.fail("PostgreSQL", found, fmt.Sprintf("Use version %d or later.", oldestPostgres))
	case server.RoundTrip > slowRoundTrip:
		r.note("PostgreSQL", found, "A tap makes three round trips or more. Put the bot nearer.")
	default:
		r.ok("PostgreSQL", found)
	}
	for _, setting := range server.Unsafe {
		r.fail("PostgreSQL", setting+" is off, so a crash can lose moves that were answered", "Turn it on.")
	}
	if server.NoStandby {
		r.fail("PostgreSQL", "Its synchronous standby is not connected, so no move can be confirmed", "Start the standby, or clear synchronous_standby_names.")
	}
	if server.Connections-server.InUse < server.PerReplica {
		r.note("Connections", fmt.Sprintf("%d of %d are in use, and a replica takes up to %d", server.InUse, server.Connections, server.PerReplica),
			"Before you add one, raise max_connections, or lower pool_max_conns in the URL.")
	}
	if !byHTTP {
		r.note("Replicas", "Without SPIDER_INTERACTIONS only the leader answers players", "Set it before you run a second process.")
	}
	if backupDir != "" {
		r.fail("Backups", errNoNightly.Error(), "Remove that setting.")
	} else {
		r.note("Backups", "The bot makes none of PostgreSQL", "Run pg_dump each night, or use your provider's.")
	}
}
