package sqlite

import (
	"context"
	"database/sql"
	"net/url"
	"path/filepath"
	"sync"
	"time"

	_ "modernc.org/sqlite" // registers the "sqlite" driver

	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/txn"
)

const (
	// lockWait is how long SQLite waits for another process's lock. With txn.QueueWait,
	// it bounds the time until a player hears that a move was not saved.
	lockWait = "busy_timeout(2000)"
	readers  = 4
)

// pool is connections to a SQLite file, with a fair queue for them. database/sql serves its
// waiters at random, which under load keeps some five times as long as the rest.
type pool struct {
	*sql.DB
	path  string // absolute
	turns chan struct{}
	// openGroup passes a group, and the turn with it, to a write that is waiting.
	openGroup chan *group
	// statements holds a *sql.Stmt for each query that has been run. Parsing
	// them afresh would take a quarter of a move's transaction.
	statements sync.Map
}

func connect(path string, connections int, params url.Values) (*pool, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	params["_pragma"] = append([]string{lockWait}, params["_pragma"]...)
	db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(absolute)}).EscapedPath()+"?"+params.Encode())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &pool{DB: db, path: absolute, turns: make(chan struct{}, connections), openGroup: make(chan *group)}, nil
}

func connectWriter(path string) (*pool, error) {
	return connect(path, 1, url.Values{
		"mode":    {"rw"}, // never a new, empty file in place of one that has gone
		"_txlock": {"immediate"},
		"_pragma": {
			"journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(1)",
			"secure_delete(1)", // a player's deleted data is overwritten, not only unlinked
			"journal_size_limit(16777216)",
		},
	})
}

func connectReader(path string, connections int) (*pool, error) {
	return connect(path, connections, url.Values{"mode": {"ro"}})
}

// connectUntouched reads a database and makes no file beside it. Without a
// write-ahead log nobody has it open, and it can be read as a plain file.
func connectUntouched(path string) (*pool, error) {
	if disk.Exists(path + "-wal") {
		return connectReader(path, 1)
	}
	return connect(path, 1, url.Values{"mode": {"ro"}, "immutable": {"1"}})
}

// transact lets ctx end only the wait for a turn. A transaction that has begun
// runs to its end, so that its error always tells whether it committed.
func (p *pool) transact(ctx context.Context, kind error, fn func(*txn.Tx) error) (err error) {
	c := &conn{pool: p}
	tx := &txn.Tx{Conn: c, Kind: kind}
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return tx.Wrap(ctx.Err())
	case <-time.After(txn.QueueWait):
		return tx.Wrap(txn.ErrBusy)
	}
	defer func() {
		p.prepare(c.unprepared)
		err = explain(p.path, err)
	}()
	if c.tx, err = p.Begin(); err != nil {
		return tx.Wrap(err)
	}
	defer func() { _ = c.tx.Rollback() }() // For a failure or a panic in fn; after a commit it does nothing.
	if err := fn(tx); err != nil {
		return err
	}
	return tx.Wrap(c.tx.Commit())
}

// prepare needs a connection, and so runs once a transaction has given its own back.
func (p *pool) prepare(queries []string) {
	for _, query := range queries {
		if _, done := p.statements.Load(query); done {
			continue
		}
		// Closing the database closes these. One that fails is tried again next time.
		if statement, err := p.Prepare(query); err == nil {
			p.statements.Store(query, statement)
		}
	}
}

// conn is a transaction's connection.
type conn struct {
	tx         *sql.Tx
	pool       *pool
	unprepared []string // the queries that the pool is yet to prepare
}

// statement returns a query ready to run.
func (c *conn) statement(query string) (*sql.Stmt, error) {
	if prepared, ok := c.pool.statements.Load(query); ok {
		return c.tx.Stmt(prepared.(*sql.Stmt)), nil
	}
	c.unprepared = append(c.unprepared, query)
	return c.tx.Prepare(query)
}

func (c *conn) Query(query string, args []any) (*sql.Rows, func(), error) {
	statement, err := c.statement(query)
	if err != nil {
		return nil, nil, err
	}
	// On a failure, the end of the transaction closes the statement.
	rows, err := statement.Query(args...)
	return rows, func() { _ = statement.Close() }, err
}

func (c *conn) Exec(query string, args []any) (sql.Result, error) {
	statement, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	defer statement.Close()
	return statement.Exec(args...)
}

func (*conn) Lock([]txn.Lock) error { return nil }

func (*conn) SkipLocked() string { return "" }

// Explain leaves it to transact, which sees the errors of every step.
func (*conn) Explain(err error) error { return err }
