package postgres

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"spiderbot/storage/internal/txn"
)

// connection is a transaction's connection.
type connection struct {
	conn    *sql.Conn     // nil once it has been released
	wait    time.Duration // for the answer to a statement
	changed bool          // a statement other than SELECT has run
	warned  bool          // the server sent a warning with its last answer to flush
	mode    pgx.QueryExecMode
	waiting pgx.Batch // statements that have been postponed
	lost    error     // why some of those did not run. Nothing may be committed after that.
}

const (
	// warnedKey marks a connection on which the server has sent a warning.
	warnedKey = "warned"
	// usesKey counts the uses of a connection that has a session of its own.
	usesKey = "uses"
	// usesBeforePreparing spares a quiet bot the round trips of preparing statements,
	// since its connections are soon closed. On a busy one that halves the server's work.
	usesBeforePreparing = 40
)

func noteWarning(conn *pgconn.PgConn, notice *pgconn.Notice) {
	if notice.SeverityUnlocalized == "WARNING" {
		conn.CustomData()[warnedKey] = true
	}
}

// send runs statements that have no arguments, in one round trip, and returns the last row that they give.
func (c *connection) send(ctx context.Context, statements string) (row []string, err error) {
	err = c.conn.Raw(func(driverConn any) error {
		conn := driverConn.(*stdlib.Conn).Conn().PgConn()
		c.mode = pgx.QueryExecModeExec
		if uses, own := conn.CustomData()[usesKey].(*int); own {
			if *uses++; *uses > usesBeforePreparing {
				c.mode = pgx.QueryExecModeCacheStatement
			}
		}
		results, err := conn.Exec(ctx, statements).ReadAll()
		for _, result := range results {
			for _, values := range result.Rows {
				row = row[:0]
				for _, value := range values {
					row = append(row, string(value))
				}
			}
		}
		return err
	})
	return row, err
}

// run is send with the usual wait, for statements whose rows do not matter.
func (c *connection) run(statements string) error {
	ctx, cancel := context.WithTimeout(context.Background(), c.wait)
	defer cancel()
	_, err := c.send(ctx, statements)
	return err
}

// postpone keeps a statement for the next flush.
func (c *connection) postpone(query string, args []any) error {
	s := translate(query)
	values, err := s.values(args)
	if err == nil {
		c.changed = true
		c.waiting.Queue(s.text, values...)
	}
	return err
}

// flush runs the postponed statements in one round trip. The server skips those after one that fails.
func (c *connection) flush() error {
	if c.lost != nil || c.waiting.Len() == 0 {
		return c.lost
	}
	batch := c.waiting
	c.waiting = pgx.Batch{}
	ctx, cancel := context.WithTimeout(context.Background(), c.wait)
	defer cancel()
	c.lost = c.conn.Raw(func(driverConn any) error {
		conn := driverConn.(*stdlib.Conn).Conn()
		for _, q := range batch.QueuedQueries {
			if c.mode == pgx.QueryExecModeCacheStatement && len(q.Arguments) > 0 {
				// pgx runs a batch's statement as a prepared one if that has the statement's text as its name.
				// Only the first Prepare of a name on a connection reaches the server.
				if _, err := conn.Prepare(ctx, q.SQL, q.SQL); err != nil {
					return err
				}
			}
		}
		notes := conn.PgConn().CustomData()
		delete(notes, warnedKey)
		err := conn.SendBatch(ctx, &batch).Close()
		_, c.warned = notes[warnedKey]
		return err
	})
	return c.lost
}

// commit sends the postponed statements and COMMIT together, and gives the connection back.
func (c *connection) commit() error {
	c.wait = answerWait
	c.waiting.Queue(`COMMIT`)
	err := c.flush()
	c.finish(err)
	return err
}

// finish gives the connection back, or discards it if its last statements failed.
func (c *connection) finish(failure error) {
	if failure != nil {
		c.discard()
		return
	}
	_ = c.conn.Close() // It fails only if it is closed already.
	c.conn = nil
}

// discard closes the connection, which ends what is left of its transaction.
func (c *connection) discard() {
	if c.conn != nil {
		_ = c.conn.Raw(func(any) error { return driver.ErrBadConn })
		c.conn = nil
	}
}

// release rolls back whatever has not been committed.
func (c *connection) release() {
	if c.conn != nil {
		c.wait = answerWait
		c.finish(c.run(`ROLLBACK`))
	}
}

func (c *connection) Query(query string, args []any) (*sql.Rows, func(), error) {
	s := translate(query)
	values, err := s.values(args)
	if err = cmp.Or(err, c.flush()); err != nil {
		return nil, nil, err
	}
	c.changed = c.changed || !strings.HasPrefix(query, "SELECT")
	ctx, cancel := context.WithTimeout(context.Background(), c.wait)
	rows, err := c.conn.QueryContext(ctx, s.text, append([]any{c.mode}, values...)...)
	if err != nil {
		cancel()
	}
	return rows, cancel, err
}

func (c *connection) Exec(query string, args []any) (sql.Result, error) {
	s := translate(query)
	values, err := s.values(args)
	if err = cmp.Or(err, c.flush()); err != nil {
		return nil, err
	}
	c.changed = true
	ctx, cancel := context.WithTimeout(context.Background(), c.wait)
	defer cancel()
	return c.conn.ExecContext(ctx, s.text, append([]any{c.mode}, values...)...)
}

func (c *connection) Lock(locks []txn.Lock) error {
	if err := c.flush(); err != nil {
		return err
	}
	return c.run(locking(locks))
}

func (*connection) SkipLocked() string { return ` FOR NO KEY UPDATE SKIP LOCKED` }

func (*connection) Explain(err error) error { return explain(err) }

// locking returns a statement that takes advisory locks, in their order.
func locking(locks []txn.Lock) string {
	calls := make([]string, len(locks))
	for i, l := range locks {
		if calls[i] = "pg_advisory_xact_lock"; l.IsShared {
			calls[i] += "_shared"
		}
		calls[i] += "(" + strconv.FormatInt(key(l), 10) + ")"
	}
	return "SELECT " + strings.Join(calls, ", ")
}

// key is a lock's number. Releases that run side by side must agree on it.
func key(l txn.Lock) int64 {
	sum := sha256.Sum256(append([]byte{byte(l.Level)}, l.Name...))
	return int64(binary.BigEndian.Uint64(sum[:]) >> 1)
}

// statement is a query in PostgreSQL's form.
type statement struct {
	text string
	uses []int // for $1, $2 and so on, the index of the argument
}

var (
	translations sync.Map // a statement for each query
	placeholder  = regexp.MustCompile(`'[^']*'|\?\d*`)
)

// translate turns ? and ?N into $N. PostgreSQL refuses an argument that a
// statement does not use, so those are left out and the rest renumbered.
func translate(query string) statement {
	if known, ok := translations.Load(query); ok {
		return known.(statement)
	}
	var s statement
	highest := 0
	s.text = placeholder.ReplaceAllStringFunc(query, func(match string) string {
		if match[0] == '\'' {
			return match
		}
		n, err := strconv.Atoi(match[1:])
		if err != nil {
			n = highest + 1
		}
		if highest = max(highest, n); !slices.Contains(s.uses, n-1) {
			s.uses = append(s.uses, n-1)
		}
		return "$" + strconv.Itoa(slices.Index(s.uses, n-1)+1)
	})
	translations.Store(query, s)
	return s
}

func (s statement) values(args []any) ([]any, error) {
	values := make([]any, len(s.uses))
	for i, index := range s.uses {
		if index >= len(args) {
			return nil, fmt.Errorf("argument %d is missing from: %s", index+1, s.text)
		}
		value, err := driver.DefaultParameterConverter.ConvertValue(args[index])
		if err != nil {
			return nil, err
		}
		values[i] = Value(value)
	}
	return values, nil
}

// Value makes a boolean 0 or 1, and rids text of what PostgreSQL cannot hold.
func Value(value driver.Value) driver.Value {
	switch v := value.(type) {
	case bool:
		if v {
			return int64(1)
		}
		return int64(0)
	case string:
		return strings.ToValidUTF8(strings.ReplaceAll(v, "\x00", "\uFFFD"), "\uFFFD")
	}
	return value
}
