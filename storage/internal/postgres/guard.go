package postgres

import (
	"context"
	"strconv"
	"sync"
	"time"

	"spiderbot/storage/internal/txn"
)

// lifeInterval is how often an idle replica commits something. So the newest
// receipt tells up to when the data goes, and a new server is soon noticed.
const lifeInterval = 15 * time.Second

// selectSighting is part of the start of every write, so it costs no round trip.
const selectSighting = `SELECT ` + serverStart + `, ` + dataNow + `, (extract(epoch FROM clock_timestamp()) * 1e6)::bigint`

// serverStart tells one run of a server from any other.
const serverStart = `extract(epoch FROM pg_postmaster_start_time())`

// server identifies what a write is talking to.
type server struct {
	start string // see serverStart
	data  string // see dataNow
}

// sighting is what a write found when it began.
type sighting struct {
	server server
	at     time.Time // by the server's clock
}

func parseSighting(row []string) (sighting, error) {
	microseconds, err := strconv.ParseInt(row[2], 10, 64)
	return sighting{server{start: row[0], data: row[1]}, time.UnixMicro(microseconds)}, err
}

// guard holds back a bot's writes until it has checked the server that they go
// to. A bot outlives restores and failovers, so that is not only at its start.
type guard struct {
	mu         sync.Mutex
	secrets    txn.Guard // nil until a bot has asked for the checks
	checked    server
	lastCommit time.Time // this process's, by the server's clock
}

// SkipUsedIDs has the next write, and the first on each new server, skip ids and run secrets.
func (p *Database) SkipUsedIDs(secrets txn.Guard) {
	p.guard.mu.Lock()
	defer p.guard.mu.Unlock()
	p.guard.secrets, p.guard.checked = secrets, server{}
}

func (g *guard) isNew(s server) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.secrets != nil && s != g.checked
}

func (g *guard) guardSecrets(tx *txn.Tx, restored bool) error {
	g.mu.Lock()
	secrets := g.secrets
	g.mu.Unlock()
	return secrets(tx, restored)
}

func (g *guard) setChecked(s server) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.checked = s
}

func (g *guard) noteCommit(at time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.lastCommit = at
}

func (g *guard) committedAt() time.Time {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.lastCommit
}

// checkServer makes a new server's data safe to go on from. No other write runs
// meanwhile. Two writes that find the server together may both do it, which does no harm.
func (p *Database) checkServer(turn *receipt) error {
	var checked server
	err := p.attempt(turn, []txn.Lock{txn.Everything}, func(tx *txn.Tx, found sighting) error {
		if checked = found.server; !p.guard.isNew(checked) {
			return nil
		}
		restored, data, err := noticeRestore(tx, found, p.guard.committedAt())
		if err != nil {
			return err
		}
		checked.data = data
		if err := skipSequences(tx); err != nil {
			return err
		}
		return p.guard.guardSecrets(tx, restored)
	})
	if err == nil {
		p.guard.setChecked(checked)
	}
	return err
}

// skipSequences moves every sequence on, by the server's clock.
func skipSequences(tx *txn.Tx) error {
	return tx.Exec(`SELECT setval(quote_ident(sequencename), CASE WHEN COALESCE(last_value, 0) < clock THEN clock ELSE COALESCE(last_value, 0) + ?2 END)
		FROM pg_sequences, (SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint - ?1 AS clock) AS now
		WHERE schemaname = current_schema() AND sequencename NOT LIKE 'goose%'`, txn.IDEpoch.UnixMilli(), txn.IDLeap())
}

// showLife commits an empty write at every lifeInterval, until ctx ends.
func (p *Database) showLife(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(lifeInterval):
			_ = p.Check(ctx) // The election and the health check report an outage.
		}
	}
}
