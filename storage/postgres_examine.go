package storage

import (
	"context"
	"errors"
	"time"
)

// PostgresCondition is what [Examine] found out about a database's server.
type PostgresCondition struct {
	Version     int // the major one
	RoundTrip   time.Duration
	Unsafe      []string // the settings that are off, and so let a crash lose an answered move
	Connections int      // that the server allows this user
	InUse       int      // of those
	PerReplica  int      // the most that one replica takes
	Empty       bool     // it has no tables, or tables that neither a bot nor a copy has filled
	NoStandby   bool     // commits wait for a synchronous standby, and none is connected
}

func examinePostgres(ctx context.Context, url string) Condition {
	c := Condition{Path: Describe(url), Free: -1, Postgres: new(PostgresCondition)}
	p, err := connectPostgres(ctx, url)
	if err == nil {
		err = errors.Join(c.readServer(ctx, p), p.close())
	}
	c.Unusable = err
	return c
}

func (c *Condition) readServer(ctx context.Context, p *postgres) (err error) {
	if c.LatestFormat, err = latestFormat(postgresMigrations()); err != nil {
		return err
	}
	if c.Format, err = p.format(ctx); err != nil {
		return err
	}
	if c.Format > c.LatestFormat {
		return tooNew(c.Format, c.LatestFormat)
	}
	server, began := c.Postgres, time.Now()
	if err := p.PingContext(ctx); err != nil {
		return explainPostgres(err)
	}
	server.RoundTrip = time.Since(began)
	server.PerReplica = p.mostConnections()
	return p.read(ctx, func(tx *Tx) error {
		var readOnly, mayCreate bool
		err := tx.scan([]any{&server.Version, &server.Connections, &server.InUse, &server.NoStandby, &c.Size, &readOnly, &mayCreate}, `SELECT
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
		case !mayCreate && c.Format < c.LatestFormat:
			c.Unwritable = errors.New("its user may not create tables, and should own the database")
		}
		server.Unsafe, err = tx.words(`SELECT name FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off' ORDER BY name`)
		if server.Empty = c.Format == 0; err != nil || server.Empty {
			return err
		}
		// The server's list of connections would not do: a pooler keeps its own open.
		err = tx.scan([]any{&c.InUse, &server.Empty}, `SELECT
			EXISTS (SELECT 1 FROM leader, receipts WHERE holder <> '' AND written_at > now() - make_interval(secs => ?)),
			NOT EXISTS (SELECT 1 FROM players UNION ALL SELECT 1 FROM servers UNION ALL SELECT 1 FROM deals)`, (3 * lifeInterval).Seconds())
		if err != nil {
			return err
		}
		return c.readPosting(tx)
	})
}
