package postgres

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"strconv"
	"sync/atomic"
	"time"
)

// beatsPerLease is how often, within one lease, a replica renews or looks.
const beatsPerLease = 8

// Term is one spell of a process as the leader.
type Term struct {
	until atomic.Pointer[time.Time] // nil where there is no election
}

// Valid reports whether it is certain that no other process leads yet. It is
// false while the leader cannot reach the database, and at once when it wakes
// from a pause, so ask just before each act that only the leader may do.
func (t *Term) Valid() bool {
	until := t.until.Load()
	// The monotonic clock stops while a machine sleeps, and the wall clock can be put back.
	return until == nil || time.Now().Before(*until) && time.Now().Before(until.Round(0))
}

// Elected reports whether the term was won in an election. One that was not, on
// SQLite, does not show that no other process is at work.
func (t *Term) Elected() bool { return t.until.Load() != nil }

// Lead calls lead whenever this process is elected, until ctx ends or lead fails.
func (p *Database) Lead(ctx context.Context, lease time.Duration, log *slog.Logger, lead func(context.Context, *Term) error) error {
	c := &candidate{db: p, name: rand.Text(), lease: lease, log: log}
	defer c.stepDown()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go p.showLife(ctx)
	for ctx.Err() == nil {
		term := new(Term)
		if won, _ := c.stand(term); won {
			if err := c.serve(ctx, term, lead); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(lease / beatsPerLease):
		}
	}
	return nil
}

// candidate is a process in the election. The leader counts up the beat in the
// table's one row. Another takes the row when it has watched that stand still for
// a whole lease, so no two clocks are compared, and an outage of the database
// alone changes no leader.
type candidate struct {
	db    *Database
	name  string // letters and digits
	lease time.Duration
	log   *slog.Logger

	beat   int64     // another's, as last read
	seenAt time.Time // since when, with no failure to read it; zero after one
	failed bool

	hasWritten bool
}

// stand takes or renews the lead, if it may, and then extends term.
func (c *candidate) stand(term *Term) (won bool, err error) {
	asked, stale := time.Now(), int64(-1)
	if !c.seenAt.IsZero() && asked.Sub(c.seenAt) >= c.lease {
		stale = c.beat
	}
	won, beat, err := c.claim(stale)
	switch {
	case err != nil:
		if c.seenAt = (time.Time{}); !c.failed {
			c.log.Warn("Cannot take part in the election, and so cannot post", "error", explain(err))
		}
	case won:
		// The last third is for a request that is on its way when the term runs out.
		term.until.Store(new(asked.Add(c.lease * 2 / 3)))
		c.seenAt = time.Time{}
	case beat != c.beat || c.seenAt.IsZero():
		c.beat, c.seenAt = beat, time.Now()
	}
	c.failed = err != nil
	return won, err
}

// claim takes the row if it is free, is this candidate's, or still has the stale beat.
func (c *candidate) claim(stale int64) (won bool, beat int64, err error) {
	// A first write checks the server, and needs to see the row as the last leader left it.
	if !c.hasWritten {
		if err := c.db.Check(context.Background()); err != nil {
			return false, 0, err
		}
		c.hasWritten = true
	}
	row, err := c.db.ask(context.Background(), c.lease/3, fmt.Sprintf(`WITH taken AS (
			UPDATE election SET holder = '%[1]s', beat = beat + 1 WHERE holder IN ('%[1]s', '') OR beat = %[2]d RETURNING 1)
		SELECT EXISTS (SELECT 1 FROM taken), (SELECT beat FROM election)`, c.name, stale))
	if err != nil {
		return false, 0, err
	}
	beat, err = strconv.ParseInt(row[1], 10, 64)
	return row[0] == "t", beat, err
}

// serve runs lead, and renews its term until it has returned.
func (c *candidate) serve(ctx context.Context, term *Term, lead func(context.Context, *Term) error) error {
	c.log.Info("This replica leads")
	leading, stop := context.WithCancel(ctx)
	defer stop()
	defer term.until.Store(new(time.Time))
	done := make(chan error, 1)
	go func() { done <- lead(leading, term) }()
	for {
		select {
		case err := <-done:
			return err
		case <-time.After(c.lease / beatsPerLease):
		}
		if won, err := c.stand(term); err == nil && !won {
			c.log.Warn("Another replica has taken the lead")
			term.until.Store(new(time.Time))
			stop()
			return <-done
		}
	}
}

// stepDown spares the others the wait. If it fails, they wait.
func (c *candidate) stepDown() {
	_, _ = c.db.ask(context.Background(), time.Second, fmt.Sprintf(`UPDATE election SET holder = '', beat = beat + 1 WHERE holder = '%s'`, c.name))
}
