package storage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// beginWrite starts a write. Each statement sees what has been committed before
// it, and so whatever the last holder of a lock did. A process that stops in the
// middle loses its locks well before those who wait for them give up.
const beginWrite = `BEGIN ISOLATION LEVEL READ COMMITTED;
	SET LOCAL idle_in_transaction_session_timeout = '2500ms'; SET LOCAL lock_timeout = '5s'; `

const (
	deadlockDetected = "40P01"
	mostDeadlocks    = 3
)

// receipt tells whether a commit took effect, when its answer has been lost.
// Each write stores the next serial number under its turn's name. A transaction's
// id would not do, since after a crash PostgreSQL may give it out again.
type receipt struct {
	writer string // letters and digits
	serial int64
}

// lock is held by the turn's transaction, so whoever gets it knows that this has ended.
func (r *receipt) lock() Lock { return Lock{level: ofWriter, name: r.writer} }

// errIDsFirst rolls back a write that began before used ids had been skipped.
var errIDsFirst = errors.New("the database's server keeps changing")

func (p *postgres) write(ctx context.Context, locks []Lock, fn func(*Tx) error) error {
	return p.inTurn(ctx, ErrNotSaved, func(turn *receipt) (err error) {
		for range 1 + mostDeadlocks {
			if err := p.skipIDsIfDue(turn); err != nil {
				return err
			}
			err = p.attempt(turn, locks, func(tx *Tx) error {
				if _, due := p.ids.due(); due { // Its connection is the first to a new server.
					return tx.wrap(errIDsFirst)
				}
				return fn(tx)
			})
			if sqlState(err) != deadlockDetected && !errors.Is(err, errIDsFirst) {
				break
			}
		}
		return err
	})
}

func (p *postgres) attempt(turn *receipt, locks []Lock, fn func(*Tx) error) error {
	conn, err := p.begin(beginWrite + locking(append(slices.Clone(locks), turn.lock())))
	defer conn.release()
	tx := &Tx{conn: conn, kind: ErrNotSaved}
	if err != nil {
		return tx.wrap(err)
	}
	if err := fn(tx); err != nil || !conn.changed {
		return err
	}
	// If fn has ignored a failure, the INSERT fails too. COMMIT alone would roll back and report nothing.
	turn.serial++
	err = conn.end(fmt.Sprintf(`INSERT INTO receipts VALUES ('%s', %d, now())
		ON CONFLICT (writer) DO UPDATE SET serial = excluded.serial, written_at = excluded.written_at; COMMIT`, turn.writer, turn.serial))
	// A server that fails harder than ERROR may have written the commit first.
	if refusal, ok := errors.AsType[*pgconn.PgError](err); err == nil || ok && refusal.SeverityUnlocalized == "ERROR" {
		return tx.wrap(err)
	}
	switch saved, unknown := p.confirm(turn); {
	case unknown != nil:
		return fmt.Errorf("%w: %s", ErrUnconfirmed, unknown.Error())
	case saved:
		return nil
	}
	return tx.wrap(err)
}

// confirm finds out whether a turn's last commit took effect.
func (p *postgres) confirm(turn *receipt) (saved bool, err error) {
	ask := func() (int, error) {
		conn, err := p.begin(beginWrite + locking([]Lock{turn.lock()}))
		defer conn.release()
		if err != nil {
			return 0, err
		}
		return (&Tx{conn: conn}).count(`SELECT COUNT(*) FROM receipts WHERE writer = ? AND serial = ?`, turn.writer, turn.serial)
	}
	for deadline := time.Now().Add(p.confirmWait); ; time.Sleep(200 * time.Millisecond) {
		if found, err := ask(); err == nil || time.Now().After(deadline) {
			return found > 0, err
		}
	}
}
