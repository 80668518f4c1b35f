package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

const (
	// answerWait is how long a statement may go unanswered before the server is
	// taken to be away. It is longer than the wait for a lock.
	answerWait = 6 * time.Second
	// longReadWait is answerWait for a statement of a read, which may be an export.
	longReadWait = 30 * time.Second
)

// postgres is a database on a server, which several processes may share.
type postgres struct {
	*sql.DB
	// turns is a fair queue for the connections. Each turn has its own receipt.
	turns chan *receipt
	// most is how many connections it may have open.
	most atomic.Int64
	// cramped is set while the pool is kept small because the server is full.
	cramped atomic.Bool
	guard   guard
	// confirmWait is how long to keep asking about a commit whose answer was lost.
	confirmWait time.Duration
}

func openPostgres(ctx context.Context, url string) (*Store, error) {
	p, err := connectPostgres(ctx, url)
	if err == nil {
		if err = p.migrate(ctx); err == nil {
			return &Store{p}, nil
		}
		err = errors.Join(explainPostgres(err), p.close())
	}
	return nil, fmt.Errorf("open database %s: %w", Describe(url), err)
}

func (p *postgres) close() error { return p.Close() }

// inTurn lets ctx end only the wait for a turn, as on SQLite.
func (p *postgres) inTurn(ctx context.Context, kind error, fn func(*receipt) error) error {
	var err error
	select {
	case turn := <-p.turns:
		defer func() { p.turns <- turn }()
		return fn(turn)
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(queueWait):
		err = ErrBusy
	}
	return (&Tx{conn: new(postgresTx), kind: kind}).wrap(err)
}

func (p *postgres) read(ctx context.Context, fn func(*Tx) error) error {
	return p.inTurn(ctx, nil, func(*receipt) error {
		conn, _, err := p.begin(beginOnPrimary + `SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
			SET LOCAL idle_in_transaction_session_timeout = '1min'`)
		defer conn.release()
		conn.wait = longReadWait
		tx := &Tx{conn: conn}
		if err != nil {
			return tx.wrap(err)
		}
		return fn(tx)
	})
}

func (p *postgres) check(ctx context.Context) error {
	return p.write(ctx, nil, func(tx *Tx) error {
		return tx.exec(`DELETE FROM requests WHERE id = ''`) // It changes no row, but leaves a receipt.
	})
}

func (*postgres) verify(context.Context) error { return nil }

// scrub vacuums each table that has had dead rows for a day. Autovacuum waits
// for a fifth of a table to die, which one player's deletion never does.
func (p *postgres) scrub(ctx context.Context) error {
	var due []string
	err := p.write(ctx, nil, func(tx *Tx) (err error) {
		if err := tx.exec(`DELETE FROM receipts WHERE written_at < now() - interval '1 day' OR written_at > now() + interval '1 day'`); err != nil {
			return err
		}
		due, err = tx.words(`SELECT format('%I.%I', schemaname, relname) FROM pg_stat_user_tables WHERE schemaname = current_schema()
			AND n_dead_tup > 0 AND COALESCE(last_vacuum, '-infinity') < now() - interval '1 day'`)
		return err
	})
	for i := 0; i < len(due) && err == nil; i++ {
		// ANALYZE renews the planner's samples, which hold ids and names too.
		_, err = p.ExecContext(ctx, `VACUUM (ANALYZE, INDEX_CLEANUP ON, TRUNCATE OFF, SKIP_LOCKED) `+due[i])
	}
	return err
}
