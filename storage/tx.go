package storage

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"time"
)

// Tx is a transaction. It is valid only inside the function that it was given to.
type Tx struct {
	conn connection
	kind error  // what a failure of the database means to the caller
	held []Lock // none in a read
}

// connection runs the statements of one transaction. They are written once for
// both databases, with ? or ?N for an argument and 0 or 1 for a boolean.
type connection interface {
	// query's caller must close the rows, and then call done.
	query(query string, args []any) (rows *sql.Rows, done func(), err error)
	exec(query string, args []any) (sql.Result, error)
	lock(locks []Lock) error
	// skipLocked ends a SELECT whose rows no other write may get as well.
	skipLocked() string
	// explain puts the cause in front of one of the driver's errors.
	explain(err error) error
}

func (tx *Tx) wrap(err error) error {
	switch {
	case err == nil:
		return nil
	case tx.kind != nil:
		return fmt.Errorf("%w: %w", tx.kind, tx.conn.explain(err))
	}
	return fmt.Errorf("read database: %w", tx.conn.explain(err))
}

// rows calls take for each row of a query.
func (tx *Tx) rows(query string, args []any, take func(*sql.Rows) error) error {
	rows, done, err := tx.conn.query(query, args)
	if err != nil {
		return tx.wrap(err)
	}
	defer done()
	defer rows.Close()
	for rows.Next() {
		if err := take(rows); err != nil {
			return err
		}
	}
	return tx.wrap(rows.Err())
}

// scan reads a query that gives one row at most.
func (tx *Tx) scan(into []any, query string, args ...any) error {
	found := false
	err := tx.rows(query, args, func(rows *sql.Rows) error {
		if found {
			return nil
		}
		found = true
		return tx.wrap(rows.Scan(into...))
	})
	if err == nil && !found {
		return ErrNotFound
	}
	return err
}

func (tx *Tx) exec(query string, args ...any) error {
	_, err := tx.change(query, args...)
	return err
}

// each runs statements that number their arguments from one list.
func (tx *Tx) each(statements []string, args ...any) error {
	for _, statement := range statements {
		if err := tx.exec(statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// change is exec for a caller that needs the number of rows changed.
func (tx *Tx) change(query string, args ...any) (int, error) {
	result, err := tx.conn.exec(query, args)
	if err != nil {
		return 0, tx.wrap(err)
	}
	changed, err := result.RowsAffected()
	return int(changed), tx.wrap(err)
}

func (tx *Tx) count(query string, args ...any) (n int, err error) {
	err = tx.scan([]any{&n}, query, args...)
	return n, err
}

// record is a pointer to a struct that lists its fields in the order of its
// table's columns. The same list serves to scan a row and to write one.
type record[T any] interface {
	*T
	fields() []any
}

func one[T any, P record[T]](tx *Tx, query string, args ...any) (T, error) {
	var row T
	err := tx.scan(P(&row).fields(), query, args...)
	return row, err
}

// oneOr is like one, and gives fallback where there is no row.
func oneOr[T any, P record[T]](tx *Tx, fallback T, query string, args ...any) (T, error) {
	row, err := one[T, P](tx, query, args...)
	if errors.Is(err, ErrNotFound) {
		return fallback, nil
	}
	return row, err
}

func all[T any, P record[T]](tx *Tx, query string, args ...any) (list []T, err error) {
	err = eachRow[T, P](tx, func(row T) error {
		list = append(list, row)
		return nil
	}, query, args...)
	if err != nil {
		return nil, err
	}
	return list, nil
}

// eachRow calls take with one row at a time. take must run no query.
func eachRow[T any, P record[T]](tx *Tx, take func(T) error, query string, args ...any) error {
	return tx.rows(query, args, func(rows *sql.Rows) error {
		var row T
		if err := rows.Scan(P(&row).fields()...); err != nil {
			return tx.wrap(err)
		}
		return take(row)
	})
}

// table names a table's columns once, for every statement on it.
type table struct {
	name    string
	columns []string
}

func newTable(name, columns string) table { return table{name, strings.Fields(columns)} }

func (t table) selectFrom() string {
	return "SELECT " + strings.Join(t.columns, ", ") + " FROM " + t.name + " "
}

func (t table) insert(columns []string) string {
	return "INSERT INTO " + t.name + " (" + strings.Join(columns, ", ") + ") VALUES (?" +
		strings.Repeat(", ?", len(columns)-1) + ") "
}

// add inserts a record whose first column is an id that the database chooses.
func (t table) add(tx *Tx, fields []any) error {
	return tx.scan(fields[:1], t.insert(t.columns[1:])+"RETURNING id", fields[1:]...)
}

// put inserts or replaces a record whose first keys columns are its key.
func (t table) put(tx *Tx, keys int, fields []any) error {
	var set []string
	for _, c := range t.columns[keys:] {
		set = append(set, c+" = excluded."+c)
	}
	return tx.exec(t.insert(t.columns)+"ON CONFLICT ("+strings.Join(t.columns[:keys], ", ")+") DO UPDATE SET "+
		strings.Join(set, ", "), fields...)
}

// instant stores a time as Unix milliseconds, and the zero time as 0.
type instant time.Time

func (t *instant) Scan(value any) error {
	var ms sql.NullInt64
	if err := ms.Scan(value); err != nil {
		return err
	}
	if *t = (instant{}); ms.Int64 != 0 {
		*t = instant(time.UnixMilli(ms.Int64).UTC())
	}
	return nil
}

func (t *instant) Value() (driver.Value, error) {
	if time.Time(*t).IsZero() {
		return int64(0), nil
	}
	return time.Time(*t).UnixMilli(), nil
}

// span stores a duration as milliseconds.
type span time.Duration

func (s *span) Scan(value any) error {
	var ms sql.NullInt64
	err := ms.Scan(value)
	*s = span(time.Duration(ms.Int64) * time.Millisecond)
	return err
}

func (s *span) Value() (driver.Value, error) { return time.Duration(*s).Milliseconds(), nil }

// optional stores zero as NULL.
type optional int64

func (o *optional) Scan(value any) error {
	var n sql.NullInt64
	err := n.Scan(value)
	*o = optional(n.Int64)
	return err
}

func (o *optional) Value() (driver.Value, error) {
	return sql.NullInt64{Int64: int64(*o), Valid: *o != 0}.Value()
}

// optionalInt is optional for an int.
type optionalInt int

func (o *optionalInt) Scan(value any) error {
	var n optional
	err := n.Scan(value)
	*o = optionalInt(n)
	return err
}

func (o *optionalInt) Value() (driver.Value, error) { return new(optional(*o)).Value() }

// word is a row of one text column.
type word string

func (w *word) fields() []any { return []any{(*string)(w)} }

func (tx *Tx) words(query string, args ...any) ([]string, error) {
	rows, err := all[word](tx, query, args...)
	var list []string
	for _, row := range rows {
		list = append(list, string(row))
	}
	return list, err
}
