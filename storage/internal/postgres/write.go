package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"spiderbot/storage/internal/txn"
)

// beginWrite starts a write. Each statement sees what has been committed before
// it, and so whatever the last holder of a lock did. A process that stops in the
// middle loses its locks well before those who wait for them give up.
//
// The DELETE changes nothing. It fails on a server that takes no writes, and it
// keeps pg_restore from replacing the tables while the write runs.
const beginWrite = `BEGIN ISOLATION LEVEL READ COMMITTED;
	SET LOCAL idle_in_transaction_session_timeout = '2500ms'; SET LOCAL lock_timeout = '5s'; SET LOCAL client_min_messages = warning;
	DELETE FROM home WHERE false; `

// mostRetries is how often a write runs again after a deadlock or a change of server.
const mostRetries = 4

// errNotReplicated is a commit that the server has made, without waiting any longer for its standby.
var errNotReplicated = errors.New("the synchronous standby has not confirmed the commit")

// receipt tells whether a commit took effect, when its answer has been lost.
// Each write stores the next number under its turn's name. A transaction's
// id would not do, since after a crash PostgreSQL may give it out again.
type receipt struct {
	writer string // letters and digits
	number int64
}

// lock is held by the turn's transaction, so whoever gets it knows that this has ended.
func (r *receipt) lock() txn.Lock { return txn.Lock{Level: txn.OfWriter, Name: r.writer} }

// errNewServer rolls back a write that began on a server which has not been checked yet.
var errNewServer = errors.New("the database's server keeps changing")

// Write runs fn in a transaction that holds the locks, and commits it.
func (p *Database) Write(ctx context.Context, locks []txn.Lock, fn func(*txn.Tx) error) error {
	return p.inTurn(ctx, txn.ErrNotSaved, func(turn *receipt) (err error) {
		for range 1 + mostRetries {
			err = p.attempt(turn, locks, func(tx *txn.Tx, found sighting) error {
				if p.guard.isNew(found.server) {
					return tx.Wrap(errNewServer)
				}
				return fn(tx)
			})
			if errors.Is(err, errNewServer) {
				if err := p.checkServer(turn); err != nil {
					return err
				}
			} else if serverError(err).Code != deadlockDetected {
				break
			}
		}
		return err
	})
}

func (p *Database) attempt(turn *receipt, locks []txn.Lock, fn func(*txn.Tx, sighting) error) error {
	conn, row, err := p.begin(beginWrite + locking(append(slices.Clone(locks), turn.lock())) + `; ` + selectSighting)
	defer conn.release()
	tx := &txn.Tx{Conn: conn, Kind: txn.ErrNotSaved, Postpone: conn.postpone}
	if err != nil {
		return tx.Wrap(err)
	}
	found, err := parseSighting(row)
	if err != nil {
		return tx.Wrap(err)
	}
	if err := fn(tx, found); err != nil || !conn.changed {
		return err
	}
	if err := p.commit(turn, conn); err != nil {
		return err
	}
	p.guard.noteCommit(found.at)
	return nil
}

// commit returns nil only for a write that the server, and any synchronous standby, is known to have.
func (p *Database) commit(turn *receipt, conn *connection) error {
	turn.number++
	err := turn.commit(conn)
	if err == nil {
		return nil
	}
	// A server that fails harder than ERROR may have written the commit first.
	if serverError(err).SeverityUnlocalized != "ERROR" {
		switch saved, unknown := p.confirm(turn); {
		case unknown != nil:
			return fmt.Errorf("%w: the server, or its synchronous standby, does not answer: %s", txn.ErrUnconfirmed, unknown.Error())
		case saved:
			return nil
		}
	}
	return (&txn.Tx{Conn: conn, Kind: txn.ErrNotSaved}).Wrap(err)
}

// commit stores the receipt and commits. If an earlier failure was ignored, the
// INSERT fails too, where COMMIT alone would roll back and report nothing.
func (r *receipt) commit(conn *connection) error {
	conn.waiting.Queue(`INSERT INTO receipts VALUES ($1, $2, now())
		ON CONFLICT (writer) DO UPDATE SET number = excluded.number, written_at = excluded.written_at`, r.writer, r.number)
	err := conn.commit()
	// When its wait for a standby is cancelled, PostgreSQL reports success with a warning.
	if err == nil && conn.warned {
		return errNotReplicated
	}
	return err
}

// confirm finds out whether a turn's last commit took effect. To see its receipt
// is not enough, since the server shows a commit whose wait for a standby was
// cut short. So the receipt is committed again: a standby that confirms this
// commit has all the earlier ones.
func (p *Database) confirm(turn *receipt) (saved bool, err error) {
	ask := func() (bool, error) {
		conn, _, err := p.begin(beginWrite + locking([]txn.Lock{turn.lock()}))
		defer conn.release()
		if err != nil {
			return false, err
		}
		found, err := (&txn.Tx{Conn: conn}).Count(`SELECT COUNT(*) FROM receipts WHERE writer = ? AND number = ?`, turn.writer, turn.number)
		if err != nil || found == 0 {
			return false, err
		}
		return true, turn.commit(conn)
	}
	for deadline := time.Now().Add(confirmWait); ; time.Sleep(200 * time.Millisecond) {
		if saved, err := ask(); err == nil || time.Now().After(deadline) {
			return saved, err
		}
	}
}
