package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"time"

	"spiderbot/storage"
)

const (
	oldestPostgres = 15
	// slowRoundTrip is where the dozen that a tap can make start to show.
	slowRoundTrip = 10 * time.Millisecond
)

// password finds one in a URL, or in its options.
var password = regexp.MustCompile(`(://[^:/\s]*:)\S*(@)|(password=)[^&\s]+`)

// hidePasswords is for errors that quote the command line.
func hidePasswords(err error) error { return withoutPasswords{err} }

// withoutPasswords changes only an error's words, so that its exit status stays.
type withoutPasswords struct{ error }

func (e withoutPasswords) Error() string {
	return password.ReplaceAllString(e.error.Error(), "$1$3…$2")
}

func (e withoutPasswords) Unwrap() error { return e.error }

func (s settings) warnOfPassword(flag, url string, log *slog.Logger) {
	if s.origin(flag).source == fromFlag && password.MatchString(url) {
		log.Warn("Other users of this machine can read a password on the command line: leave it out of --" + flag + ", and set PGPASSWORD or PGPASSFILE")
	}
}

// waitForPostgres opens a database whose server may be starting too.
func waitForPostgres(ctx context.Context, url string, log *slog.Logger) (*storage.Store, error) {
	for tries := 0; ; tries++ {
		store, err := storage.Open(ctx, url)
		if !errors.Is(err, storage.ErrAway) {
			return store, err
		}
		if tries%60 == 0 {
			log.Warn("Waiting for the database", "error", err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(time.Second):
		}
	}
}

func (r *report) postgres(c storage.Condition, from origin, byHTTP bool, backupDir string) {
	where, server := fmt.Sprintf("%s (from %s)", c.Path, from), c.Postgres
	if problem := errors.Join(c.Unusable, c.Unwritable); problem != nil {
		r.fail("Database", where+": "+problem.Error(), "Check that the server runs, and the URL's host, user, password and database: see docs/replicas.md.")
		return
	}
	use := "no bot is running on it"
	switch {
	case c.InUse && server.Led:
		use = "in use, with a leader"
	case c.InUse:
		use = "in use, with no leader just now"
	}
	if c.Format == 0 {
		r.note("Database", where+" is empty", `"spiderbot serve" sets it up. To keep a SQLite database's games, run "spiderbot copy" first.`)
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
		r.note("PostgreSQL", found, "A tap makes seven round trips or more. Put the bot nearer.")
	default:
		r.ok("PostgreSQL", found)
	}
	for _, setting := range server.Unsafe {
		r.fail("PostgreSQL", setting+" is off, so a crash can lose moves that were answered", "Turn it on.")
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

var errNoNightly = errors.New("--backup-dir is for SQLite: back PostgreSQL up with its own tools, such as pg_dump")
