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
	Connections int      // that the server allows
	InUse       int      // of those
	PerReplica  int      // the most that one replica takes
	Led         bool     // a replica has been elected, and has not stepped down
}

func examinePostgres(ctx context.Context, url string) Condition {
	c := Condition{Path: Describe(url), Free: -1, Postgres: new(PostgresCondition)}
	p, err := connectPostgres(url)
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
	server.PerReplica = cap(p.turns) + connectionsWithoutTurn
	return p.read(ctx, func(tx *Tx) error {
		var readOnly, mayCreate bool
		err := tx.scan([]any{&server.Version, &server.Connections, &server.InUse, &c.InUse, &c.Size, &readOnly, &mayCreate}, `SELECT
			current_setting('server_version_num')::int / 10000, current_setting('max_connections')::int, (SELECT SUM(numbackends) FROM pg_stat_database),
			EXISTS (SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'spiderbot' AND pid <> pg_backend_pid()),
			pg_database_size(current_database()), pg_is_in_recovery() OR current_setting('default_transaction_read_only')::bool,
			COALESCE(has_schema_privilege(current_schema(), 'CREATE'), false)`)
		switch {
		case err != nil:
			return err
		case readOnly:
			c.Unwritable = errors.New("the server takes no writes: it is a standby, or is set to be read-only")
		case !mayCreate && c.Format < c.LatestFormat:
			c.Unwritable = errors.New("its user may not create tables, and should own the database")
		}
		server.Unsafe, err = tx.words(`SELECT name FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off' ORDER BY name`)
		if err != nil || c.Format == 0 {
			return err
		}
		if err := tx.scan([]any{&server.Led}, `SELECT holder <> '' FROM leader`); err != nil {
			return err
		}
		return c.readPosting(tx)
	})
}
