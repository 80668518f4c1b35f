package storage

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// idGuard knows when used ids must be skipped. A bot outlives a restore of its
// server, or a switch to a standby that lags, so that is not only at its start:
// it is whenever a connection finds a server, or a database, that is new to it.
type idGuard struct {
	mu      sync.Mutex
	wanted  bool
	server  string // what the latest connection found
	skipped string // the server on which ids were last skipped
}

func (g *idGuard) noteServer(ctx context.Context, conn *pgx.Conn) error {
	var server string
	err := conn.QueryRow(ctx, `SELECT extract(epoch FROM pg_postmaster_start_time()) || ' ' || oid
		FROM pg_database WHERE datname = current_database()`).Scan(&server)
	if err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.server = server
	return nil
}

func (g *idGuard) due() (server string, due bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.server, g.wanted && g.server != g.skipped
}

func (p *postgres) skipUsedIDs() {
	p.ids.mu.Lock()
	defer p.ids.mu.Unlock()
	p.ids.wanted, p.ids.skipped = true, ""
}

// skipIDsIfDue moves every sequence on, by the rule of [Tx.skipUsedIDs] and the
// server's clock. No other write runs meanwhile, so none can take an id.
func (p *postgres) skipIDsIfDue(turn *receipt) error {
	if _, due := p.ids.due(); !due {
		return nil
	}
	err := p.attempt(turn, []Lock{everything}, func(tx *Tx) error {
		server, due := p.ids.due()
		if !due {
			return nil
		}
		err := tx.exec(`SELECT setval(quote_ident(sequencename), CASE WHEN COALESCE(last_value, 0) < clock THEN clock ELSE COALESCE(last_value, 0) + ?2 END)
			FROM pg_sequences, (SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint - ?1 AS clock) AS now
			WHERE schemaname = current_schema() AND sequencename NOT LIKE 'goose%'`, idEpoch.UnixMilli(), idLeap+rand.Int64N(4*idLeap))
		if err == nil {
			err = tx.guardSecrets(false, time.Now())
		}
		if err == nil {
			p.ids.setSkipped(server) // before the lock goes, so that the writes that wait for it do not skip again
		}
		return err
	})
	if err != nil {
		p.ids.setSkipped("")
	}
	return err
}

func (g *idGuard) setSkipped(server string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.skipped = server
}
