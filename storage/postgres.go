package storage

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// usualConnections is how many transactions a process runs at once, unless
	// its URL has poolOption.
	usualConnections = 16
	poolOption       = "pool_max_conns"
	// connectionsWithoutTurn are those of the election and of scrub.
	connectionsWithoutTurn = 2
	connectWait            = 3 * time.Second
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
	ids   idGuard
	// confirmWait is how long to keep asking about a commit whose answer was lost.
	confirmWait time.Duration
}

func openPostgres(ctx context.Context, url string) (*Store, error) {
	p, err := connectPostgres(url)
	if err != nil {
		return nil, err
	}
	if err := p.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open database %s: %w", Describe(url), explainPostgres(err)), p.close())
	}
	return &Store{p}, nil
}

// poolConfig reads a URL, with the option that sets the number of connections.
func poolConfig(url string) (config *pgx.ConnConfig, connections int, err error) {
	if config, err = parseURL(url); err != nil {
		return nil, 0, err
	}
	text, given := config.RuntimeParams[poolOption]
	if !given {
		return config, usualConnections, nil
	}
	if connections, err = strconv.Atoi(text); err != nil || connections < 1 || connections > 1000 {
		return nil, 0, errors.New("pool_max_conns in the URL must be a number from 1 to 1000")
	}
	delete(config.RuntimeParams, poolOption)
	return config, connections, nil
}

// connectPostgres does not reach the server yet.
func connectPostgres(url string) (*postgres, error) {
	config, connections, err := poolConfig(url)
	if err != nil {
		return nil, err
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectWait
	}
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "spiderbot"
	}
	p := &postgres{turns: make(chan *receipt, connections), confirmWait: 10 * time.Second}
	for range connections {
		p.turns <- &receipt{writer: rand.Text()}
	}
	p.DB = stdlib.OpenDB(*config, stdlib.OptionAfterConnect(p.ids.noteServer))
	p.SetMaxIdleConns(connections + connectionsWithoutTurn)
	return p, nil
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
		conn, err := p.begin(`BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL idle_in_transaction_session_timeout = '1min'`)
		defer conn.release()
		conn.wait = longReadWait
		tx := &Tx{conn: conn}
		if err != nil {
			return tx.wrap(err)
		}
		return fn(tx)
	})
}

// begin takes a connection and runs the statements that start a transaction.
// Even if it fails, the caller must release what it returns.
func (p *postgres) begin(statements string) (conn *postgresTx, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), answerWait)
	defer cancel()
	// After a restart of the server, each connection that was kept fails once.
	for range cap(p.turns) + connectionsWithoutTurn + 1 {
		conn = &postgresTx{wait: answerWait}
		if conn.conn, err = p.Conn(ctx); err != nil {
			break
		}
		if _, err = conn.conn.ExecContext(ctx, statements); !isAway(err) || ctx.Err() != nil {
			break
		}
		conn.release()
	}
	return conn, err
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
		if err := tx.exec(`DELETE FROM receipts WHERE written_at < now() - interval '1 day'`); err != nil {
			return err
		}
		due, err = tx.words(`SELECT relid::regclass::text FROM pg_stat_user_tables WHERE schemaname = current_schema()
			AND n_dead_tup > 0 AND COALESCE(last_vacuum, '-infinity') < now() - interval '1 day'`)
		return err
	})
	for i := 0; i < len(due) && err == nil; i++ {
		// ANALYZE renews the planner's samples, which hold ids and names too.
		_, err = p.ExecContext(ctx, `VACUUM (ANALYZE, INDEX_CLEANUP ON, TRUNCATE OFF, SKIP_LOCKED) `+due[i])
	}
	return err
}
