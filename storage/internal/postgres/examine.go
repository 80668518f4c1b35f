package postgres

import (
	"context"
	"errors"
	"time"

	"spiderbot/storage/internal/txn"
	"spiderbot/storage/migrations"
)

// Condition is what [Examine] found out about a database and its server.
type Condition struct {
	Version     int // the major one
	RoundTrip   time.Duration
	Unsafe      []string // the settings that are off, and so let a crash lose an answered move
	Connections int      // that the server allows this user
	InUse       int      // of those
	PerReplica  int      // the most that one replica takes
	Empty       bool     // it has no tables, or tables that neither a bot nor a copy has filled
	NoStandby   bool     // commits wait for a synchronous standby, and none is connected

	Format, Size int64
	Running      bool  // a replica leads
	Unwritable   error // why this user cannot create or change the tables
}

// Examine looks a database over, and changes nothing. If it has the latest format, more reads it too.
func Examine(ctx context.Context, url string, more func(*txn.Tx) error) (c Condition, err error) {
	p, err := connect(ctx, url)
	if err != nil {
		return c, err
	}
	defer p.Close()
	if c.Format, err = p.format(ctx); err != nil {
		return c, err
	}
	if c.Format > migrations.Latest {
		return c, migrations.TooNew(c.Format, migrations.Latest)
	}
	began := time.Now()
	if err := p.pool.PingContext(ctx); err != nil {
		return c, explain(err)
	}
	c.RoundTrip = time.Since(began)
	c.PerReplica = p.mostConnections()
	err = p.Read(ctx, func(tx *txn.Tx) error {
		var readOnly, mayCreate bool
		err := tx.Scan([]any{&c.Version, &c.Connections, &c.InUse, &c.NoStandby, &c.Size, &readOnly, &mayCreate}, `SELECT
			current_setting('server_version_num')::int / 10000, `+allowedConnections+`, (SELECT SUM(numbackends) FROM pg_stat_database),
			current_setting('synchronous_standby_names') <> '' AND current_setting('synchronous_commit') NOT IN ('off', 'local')
				AND NOT EXISTS (SELECT 1 FROM pg_stat_replication),
			pg_database_size(current_database()), current_setting('default_transaction_read_only')::bool,
			COALESCE(has_schema_privilege(current_schema(), 'CREATE'), false)`)
		switch {
		case err != nil:
			return err
		case readOnly:
			c.Unwritable = errors.New("the server takes no writes: it is set to be read-only")
		case !mayCreate && c.Format < migrations.Latest:
			c.Unwritable = errors.New("its user may not create tables, and should own the database")
		}
		c.Unsafe, err = tx.Words(`SELECT name FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off' ORDER BY name`)
		if c.Empty = c.Format == 0; err != nil || c.Format < migrations.Latest {
			return err
		}
		// The server's list of connections would not do: a pooler keeps its own open.
		err = tx.Scan([]any{&c.Running, &c.Empty}, `SELECT
			EXISTS (SELECT 1 FROM election, receipts WHERE holder <> '' AND written_at > now() - make_interval(secs => ?)),
			NOT EXISTS (SELECT 1 FROM players UNION ALL SELECT 1 FROM places UNION ALL SELECT 1 FROM deals)`, (3 * lifeInterval).Seconds())
		if err != nil {
			return err
		}
		return more(tx)
	})
	return c, err
}
