package storage

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// postgresTx is a transaction's connection.
type postgresTx struct {
	conn    *sql.Conn     // nil once it has been released
	wait    time.Duration // for the answer to a statement
	changed bool          // a statement other than SELECT has run
}

// run sends statements that have no arguments, in one round trip.
func (c *postgresTx) run(statements string) error {
	ctx, cancel := context.WithTimeout(context.Background(), c.wait)
	defer cancel()
	_, err := c.conn.ExecContext(ctx, statements)
	return err
}

// end finishes the transaction and gives the connection back.
func (c *postgresTx) end(statements string) error {
	c.wait = answerWait
	err := c.run(statements)
	if err != nil {
		// Its state is not known, so it is closed, which ends what is left of the transaction.
		_ = c.conn.Raw(func(any) error { return driver.ErrBadConn })
	}
	_ = c.conn.Close() // It fails only if it is closed already.
	c.conn = nil
	return err
}

// release rolls back whatever has not been committed.
func (c *postgresTx) release() {
	if c.conn != nil {
		_ = c.end(`ROLLBACK`)
	}
}

func (c *postgresTx) query(query string, args []any) (*sql.Rows, func(), error) {
	s := translate(query)
	values, err := s.values(args)
	if err != nil {
		return nil, nil, err
	}
	c.changed = c.changed || !strings.HasPrefix(query, "SELECT")
	ctx, cancel := context.WithTimeout(context.Background(), c.wait)
	rows, err := c.conn.QueryContext(ctx, s.text, values...)
	if err != nil {
		cancel()
	}
	return rows, cancel, err
}

func (c *postgresTx) exec(query string, args []any) (sql.Result, error) {
	s := translate(query)
	values, err := s.values(args)
	if err != nil {
		return nil, err
	}
	c.changed = true
	ctx, cancel := context.WithTimeout(context.Background(), c.wait)
	defer cancel()
	return c.conn.ExecContext(ctx, s.text, values...)
}

func (c *postgresTx) lock(locks []Lock) error { return c.run(locking(locks)) }

func (*postgresTx) skipLocked() string { return ` FOR NO KEY UPDATE SKIP LOCKED` }

func (*postgresTx) explain(err error) error { return explainPostgres(err) }

// locking returns a statement that takes advisory locks, in their order.
func locking(locks []Lock) string {
	calls := make([]string, len(locks))
	for i, l := range locks {
		if calls[i] = "pg_advisory_xact_lock"; l.shared {
			calls[i] += "_shared"
		}
		calls[i] += "(" + strconv.FormatInt(l.key(), 10) + ")"
	}
	return "SELECT " + strings.Join(calls, ", ")
}

// key is the lock's number. Releases that run side by side must agree on it.
func (l Lock) key() int64 {
	sum := sha256.Sum256(append([]byte{byte(l.level)}, l.name...))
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
		values[i] = forPostgres(value)
	}
	return values, nil
}

// forPostgres makes a boolean 0 or 1, and rids text of what PostgreSQL cannot hold.
func forPostgres(value driver.Value) driver.Value {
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

// sqlState returns PostgreSQL's code for an error, or "" if it did not come from the server.
func sqlState(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}

// isAway reports whether an error means that the server could not be talked to.
func isAway(err error) bool {
	if state := sqlState(err); state != "" {
		// A failed connection, a server that is stopping or starting, or one with no connection to spare.
		return strings.HasPrefix(state, "08") || strings.HasPrefix(state, "57P") || state == "53300"
	}
	_, network := errors.AsType[net.Error](err)
	return network || slices.ContainsFunc([]error{driver.ErrBadConn, sql.ErrConnDone, io.EOF, io.ErrUnexpectedEOF, pgconn.ErrConnClosed},
		func(sign error) bool { return errors.Is(err, sign) })
}

func explainPostgres(err error) error {
	if isAway(err) && !errors.Is(err, ErrAway) {
		return fmt.Errorf("%w: %w", ErrAway, err)
	}
	return err
}
