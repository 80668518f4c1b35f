package storage

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"strings"
	"time"

	"spiderbot/storage/internal/txn"
)

// Tx is a transaction. It is valid only inside the function that it was given to.
type Tx struct {
	db   *txn.Tx
	held []Lock // none in a read
}

// record is a pointer to a struct that lists its fields in the order of its
// table's columns. The same list serves to scan a row and to write one.
type record[T any] interface {
	*T
	fields() []any
}

func one[T any, P record[T]](tx *Tx, query string, args ...any) (T, error) {
	var row T
	err := tx.db.Scan(P(&row).fields(), query, args...)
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
	return tx.db.Rows(query, args, func(rows *sql.Rows) error {
		var row T
		if err := rows.Scan(P(&row).fields()...); err != nil {
			return tx.db.Wrap(err)
		}
		return take(row)
	})
}

// relation names a table's columns once, for every statement on it.
type relation struct {
	name    string
	columns []string
}

func newRelation(name, columns string) relation { return relation{name, strings.Fields(columns)} }

func (t relation) selectFrom() string {
	return "SELECT " + strings.Join(t.columns, ", ") + " FROM " + t.name + " "
}

// qualified lists the columns for a join.
func (t relation) qualified() string { return t.name + "." + strings.Join(t.columns, ", "+t.name+".") }

func (t relation) insert(columns []string) string {
	return "INSERT INTO " + t.name + " (" + strings.Join(columns, ", ") + ") VALUES (?" +
		strings.Repeat(", ?", len(columns)-1) + ") "
}

// add inserts a record whose first column is an id that the database chooses.
func (t relation) add(tx *Tx, fields []any) error {
	return tx.db.Scan(fields[:1], t.insert(t.columns[1:])+"RETURNING id", fields[1:]...)
}

// put inserts or replaces a record whose first keys columns are its key.
func (t relation) put(tx *Tx, keys int, fields []any) error {
	var set []string
	for _, c := range t.columns[keys:] {
		set = append(set, c+" = excluded."+c)
	}
	return tx.db.ExecLater(t.insert(t.columns)+"ON CONFLICT ("+strings.Join(t.columns[:keys], ", ")+") DO UPDATE SET "+
		strings.Join(set, ", "), fields...)
}

// save adds a record whose id is zero, and puts any other.
func (t relation) save(tx *Tx, id int64, fields []any) error {
	if id == 0 {
		return t.add(tx, fields)
	}
	return t.put(tx, 1, fields)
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

// optional stores a field's zero value as NULL.
type optional[T comparable] struct{ field *T }

func orNull[T comparable](field *T) optional[T] { return optional[T]{field} }

func (o optional[T]) Scan(value any) error {
	var n sql.Null[T]
	err := n.Scan(value)
	*o.field = n.V
	return err
}

func (o optional[T]) Value() (driver.Value, error) {
	var zero T
	return sql.Null[T]{V: *o.field, Valid: *o.field != zero}.Value()
}
