// Package txn is what package storage and its two drivers have in common: a
// transaction that runs plain SQL, its locks and its errors.
package txn

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// Package storage hands these on, and says what each means.
var (
	ErrNotFound    = errors.New("no such record")
	ErrNotSaved    = errors.New("the change was not saved")
	ErrBusy        = errors.New("the database stayed busy")
	ErrAway        = errors.New("the database cannot be reached")
	ErrUnconfirmed = errors.New("it is not known whether the change was saved")
)

// QueueWait is how long a transaction waits for a connection.
const QueueWait = 4 * time.Second

// Tx is a transaction. It is valid only inside the function that it was given to.
type Tx struct {
	Conn Conn
	Kind error // what a failure of the database means to the caller; nil in a read
	// Postpone is set where round trips count: see [Tx.ExecLater].
	Postpone func(query string, args []any) error
}

// Conn runs the statements of one transaction. They are written once for
// both databases, with ? or ?N for an argument and 0 or 1 for a boolean.
type Conn interface {
	// Query's caller must close the rows, and then call done.
	Query(query string, args []any) (rows *sql.Rows, done func(), err error)
	Exec(query string, args []any) (sql.Result, error)
	Lock(locks []Lock) error
	// SkipLocked ends a SELECT whose rows no other write may get as well.
	SkipLocked() string
	// Explain puts the cause in front of one of the driver's errors.
	Explain(err error) error
}

// Wrap says what an error of the database means to the caller. It passes nil on.
func (tx *Tx) Wrap(err error) error {
	switch {
	case err == nil:
		return nil
	case tx.Kind != nil:
		return fmt.Errorf("%w: %w", tx.Kind, tx.Conn.Explain(err))
	}
	return fmt.Errorf("read database: %w", tx.Conn.Explain(err))
}

// Rows calls take for each row of a query.
func (tx *Tx) Rows(query string, args []any, take func(*sql.Rows) error) error {
	rows, done, err := tx.Conn.Query(query, args)
	if err != nil {
		return tx.Wrap(err)
	}
	defer done()
	defer rows.Close()
	for rows.Next() {
		if err := take(rows); err != nil {
			return err
		}
	}
	return tx.Wrap(rows.Err())
}

// Scan reads a query that gives one row at most.
func (tx *Tx) Scan(into []any, query string, args ...any) error {
	found := false
	err := tx.Rows(query, args, func(rows *sql.Rows) error {
		if found {
			return nil
		}
		found = true
		return tx.Wrap(rows.Scan(into...))
	})
	if err == nil && !found {
		return ErrNotFound
	}
	return err
}

// Exec runs a statement.
func (tx *Tx) Exec(query string, args ...any) error {
	_, err := tx.Change(query, args...)
	return err
}

// ExecLater is Exec for one statement that may wait, to be sent before the next other
// one or with the commit. Its failure may then be reported there.
func (tx *Tx) ExecLater(query string, args ...any) error {
	if tx.Postpone == nil {
		return tx.Exec(query, args...)
	}
	return tx.Wrap(tx.Postpone(query, args))
}

// Each runs statements that number their arguments from one list.
func (tx *Tx) Each(statements []string, args ...any) error {
	for _, statement := range statements {
		if err := tx.Exec(statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// Change is Exec for a caller that needs the number of rows changed.
func (tx *Tx) Change(query string, args ...any) (int, error) {
	result, err := tx.Conn.Exec(query, args)
	if err != nil {
		return 0, tx.Wrap(err)
	}
	changed, err := result.RowsAffected()
	return int(changed), tx.Wrap(err)
}

// Count reads a query that gives one number.
func (tx *Tx) Count(query string, args ...any) (n int, err error) {
	err = tx.Scan([]any{&n}, query, args...)
	return n, err
}

// Words returns the rows of a query of one text column.
func (tx *Tx) Words(query string, args ...any) (list []string, err error) {
	err = tx.Rows(query, args, func(rows *sql.Rows) error {
		list = append(list, "")
		return tx.Wrap(rows.Scan(&list[len(list)-1]))
	})
	return list, err
}

// Both drivers skip the ids that a later state of a database may have handed out.
// A sequence moves up to the number of milliseconds since IDEpoch, which grows
// faster than ids are used. One that is there already shows that the clock is
// or was wrong, and takes an IDLeap.

// IDEpoch is when the clock that ids follow stood at zero.
var IDEpoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// IDLeap returns more ids than one run of the bot hands out. The number is random,
// so that two runs from one copy do not land together.
func IDLeap() int64 { return 1<<30 + rand.Int64N(4<<30) }

// Guard runs in the write in which a driver skips ids. restored says whether the
// driver found the database to be an older copy of itself.
type Guard func(tx *Tx, restored bool) error
