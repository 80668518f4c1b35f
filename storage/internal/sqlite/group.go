package sqlite

import (
	"context"
	"errors"
	"time"

	"spiderbot/storage/internal/txn"
)

// largestGroup bounds how long the first write of a group waits for the others.
const largestGroup = 32

// group is writes that share one SQLite transaction, and so one sync to disk.
// Each runs on its own goroutine, inside a savepoint, and then hands the group to
// a write that is already waiting, or commits it if none is. So a lone write
// waits for nothing, and none returns before the commit.
type group struct {
	conn  conn
	size  int
	ended chan struct{}
	err   error // why nothing was committed; set before ended closes
}

// writeInGroup is transact for a write that may run twice. A failure of the
// database may be a companion's doing, so after one the write runs again alone.
func (p *pool) writeInGroup(ctx context.Context, fn func(*txn.Tx) error) error {
	g, err := p.joinGroup(ctx)
	if err != nil {
		return err
	}
	tx := &txn.Tx{Conn: &g.conn, Kind: txn.ErrNotSaved}
	err = p.runInGroup(g, tx, fn)
	<-g.ended // Even a refusal may rest on what a companion has changed.
	switch {
	case g.size > 1 && (g.err != nil || errors.Is(err, txn.ErrNotSaved)):
		return p.transact(context.WithoutCancel(ctx), txn.ErrNotSaved, fn)
	case err == nil:
		err = tx.Wrap(g.err)
	}
	return explain(p.path, err)
}

// joinGroup waits to be handed a group, or for the turn at which it can begin one.
func (p *pool) joinGroup(ctx context.Context) (g *group, err error) {
	select {
	case g = <-p.openGroup:
		return g, nil
	case p.turns <- struct{}{}:
		g = &group{conn: conn{pool: p}, ended: make(chan struct{})}
		if g.conn.tx, err = p.Begin(); err == nil {
			return g, nil
		}
		<-p.turns
		err = explain(p.path, err)
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(txn.QueueWait):
		err = txn.ErrBusy
	}
	return nil, (&txn.Tx{Conn: &conn{pool: p}, Kind: txn.ErrNotSaved}).Wrap(err)
}

// runInGroup runs fn, undoes it if it fails or panics, and passes the group on.
func (p *pool) runInGroup(g *group, tx *txn.Tx, fn func(*txn.Tx) error) error {
	g.size++
	hasCompanions, succeeded := g.size > 1, false
	defer func() {
		switch {
		case !hasCompanions && !succeeded:
			g.err = errUndone
		case hasCompanions:
			if !succeeded {
				// This fails if SQLite has given up the whole transaction, as on a full disk.
				g.step(`ROLLBACK TO member`)
			}
			g.step(`RELEASE member`)
		}
		p.passOn(g)
	}()
	if hasCompanions {
		if g.step(`SAVEPOINT member`); g.err != nil {
			return tx.Wrap(g.err)
		}
	}
	err := fn(tx)
	succeeded = err == nil
	return err
}

// errUndone ends a group whose only write failed.
var errUndone = errors.New("rolled back")

func (g *group) step(statement string) {
	if g.err == nil {
		_, g.err = g.conn.Exec(statement, nil)
	}
}

func (p *pool) passOn(g *group) {
	if g.err == nil && g.size < largestGroup {
		select {
		case p.openGroup <- g:
			return
		default:
		}
	}
	if g.err == nil {
		g.err = g.conn.tx.Commit()
	}
	_ = g.conn.tx.Rollback() // After a commit it does nothing.
	p.prepare(g.conn.unprepared)
	close(g.ended)
	<-p.turns
}
