// Package postgres is the driver for a database on a server, which several replicas may share.
package postgres

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"

	"spiderbot/storage/internal/txn"
)

const (
	// answerWait is how long a statement may go unanswered before the server is
	// taken to be away. It is longer than the wait for a lock.
	answerWait = 6 * time.Second
	// longReadWait is answerWait for a statement of a read, which may be an export.
	longReadWait = 30 * time.Second
	// confirmWait is how long to keep asking about a commit whose answer was lost.
	confirmWait = 10 * time.Second
)

// Database is a database on a server, which several processes may share.
type Database struct {
	pool *sql.DB
	// turns is a fair queue for the connections. Each turn has its own receipt.
	turns chan *receipt
	// most is how many connections it may have open.
	most atomic.Int64
	// cramped is set while the pool is kept small because the server is full.
	cramped atomic.Bool
	guard   guard
}

// Open connects to a database, and brings it to the latest format.
func Open(ctx context.Context, url string) (*Database, error) {
	p, err := connect(ctx, url)
	if err != nil {
		return nil, err
	}
	if err := p.migrate(ctx); err != nil {
		return nil, errors.Join(explain(err), p.Close())
	}
	return p, nil
}

// Close closes the connections.
func (p *Database) Close() error { return p.pool.Close() }

// inTurn lets ctx end only the wait for a turn, as on SQLite.
func (p *Database) inTurn(ctx context.Context, kind error, fn func(*receipt) error) error {
	var err error
	select {
	case turn := <-p.turns:
		defer func() { p.turns <- turn }()
		return fn(turn)
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(txn.QueueWait):
		err = txn.ErrBusy
	}
	return (&txn.Tx{Conn: new(connection), Kind: kind}).Wrap(err)
}

// Read runs fn on a snapshot.
func (p *Database) Read(ctx context.Context, fn func(*txn.Tx) error) error {
	return p.inTurn(ctx, nil, func(*receipt) error {
		conn, _, err := p.begin(beginOnPrimary + `SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
			SET LOCAL idle_in_transaction_session_timeout = '1min'`)
		defer conn.release()
		conn.wait = longReadWait
		tx := &txn.Tx{Conn: conn}
		if err != nil {
			return tx.Wrap(err)
		}
		return fn(tx)
	})
}

// Check commits a write that changes nothing.
func (p *Database) Check(ctx context.Context) error {
	return p.Write(ctx, nil, func(tx *txn.Tx) error {
		return tx.Exec(`DELETE FROM once_keys WHERE id = ''`) // It changes no row, but leaves a receipt.
	})
}

// Scrub vacuums each table that has had dead rows for a day. Autovacuum waits
// for a fifth of a table to die, which one player's deletion never does.
func (p *Database) Scrub(ctx context.Context) error {
	var due []string
	err := p.Write(ctx, nil, func(tx *txn.Tx) (err error) {
		if err := tx.Exec(`DELETE FROM receipts WHERE written_at < now() - interval '1 day' OR written_at > now() + interval '1 day'`); err != nil {
			return err
		}
		due, err = tx.Words(`SELECT format('%I.%I', schemaname, relname) FROM pg_stat_user_tables WHERE schemaname = current_schema()
			AND n_dead_tup > 0 AND COALESCE(last_vacuum, '-infinity') < now() - interval '1 day'`)
		return err
	})
	for i := 0; i < len(due) && err == nil; i++ {
		// ANALYZE renews the planner's samples, which hold ids and names too.
		_, err = p.pool.ExecContext(ctx, `VACUUM (ANALYZE, INDEX_CLEANUP ON, TRUNCATE OFF, SKIP_LOCKED) `+due[i])
	}
	return err
}
