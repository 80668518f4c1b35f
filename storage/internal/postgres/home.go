package postgres

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"time"

	"spiderbot/storage/internal/txn"
)

// This file tells a restore from a restart or a failover. The table home says
// where a bot last found the data, and goes wherever the data goes.

const (
	// dataNow identifies this copy of the data: the database, the table home,
	// and the transaction that wrote its row. pg_restore changes it. A standby,
	// a physical backup, VACUUM FULL and pg_upgrade keep it.
	dataNow = `concat_ws(' ', ` + databaseID + `, (SELECT MAX(tableoid || ' ' || xmin) FROM home))`
	// dataOnceStored is what dataNow will be once this transaction has written the row.
	dataOnceStored = `concat_ws(' ', ` + databaseID + `, 'home'::regclass::oid, pg_current_xact_id()::xid)`
	databaseID     = `(SELECT oid FROM pg_database WHERE datname = current_database())`
)

const (
	// mostLost is how much of its latest work a replica may find missing after an ordinary failover.
	mostLost = time.Minute
	// longestFailover is how old the data may be after an ordinary failover.
	longestFailover = 3 * time.Minute
)

// home is the table's one row. It is the zero value before a bot's first write.
type home struct {
	Data     string    `json:"data"`     // see dataNow
	Start    string    `json:"start"`    // see serverStart
	Timeline int64     `json:"timeline"` // it rises at each promotion or recovery; 0 if the server does not say
	Found    time.Time `json:"found"`    // when the data was first found here
	Until    time.Time `json:"until"`    // the last write that it had then
	Restored bool      `json:"restored"` // coming here has been treated as a restore
}

func (h home) Value() (driver.Value, error) {
	text, err := json.Marshal(h)
	return string(text), err
}

// arrival is what the server shows when the data is first found on it.
type arrival struct {
	home
	reloaded  bool // the newest receipt was loaded from a dump
	recovered bool // the server has a point in time to recover to
	stopped   bool // the last leader stepped down
}

// lacks reports whether the data came without much of what was committed up to that time.
func (h home) lacks(committed time.Time) bool { return committed.Sub(h.Until) > mostLost }

// isRestore reports whether the data has been put back to an earlier state.
// lastCommit is zero unless this process has written to it before.
func (a arrival) isRestore(before home, lastCommit time.Time) bool {
	promoted := before.Timeline > 0 && a.Timeline > before.Timeline
	switch {
	case before.Data == "": // It may be a dump of a format that had no home.
		return a.reloaded
	case before.Data != a.Data, promoted && a.recovered:
		return true
	case !lastCommit.IsZero():
		return a.lacks(lastCommit)
	}
	// No replica remembers. The data breaks off long ago, with a bot at work on it.
	return promoted && !a.stopped && a.Found.Sub(a.Until) > longestFailover
}

// noticeRestore brings home up to date, and reports a restore that no replica
// has reported yet. data is what dataNow gives from then on.
func noticeRestore(tx *txn.Tx, found sighting, lastCommit time.Time) (restored bool, data string, err error) {
	h, err := readHome(tx)
	if err != nil {
		return false, "", err
	}
	if h.Start != found.server.start || h.Data != found.server.data {
		a, err := readArrival(tx, found)
		if err != nil {
			return false, "", err
		}
		a.Restored = a.isRestore(h, lastCommit)
		h = a.home
	} else {
		// Another replica came first. This one may know of later work, done on the server before.
		if h.Restored || !h.lacks(lastCommit) || !lastCommit.Before(h.Found) {
			return false, h.Data, nil
		}
		h.Restored = true
	}
	if err := tx.Scan([]any{&h.Data}, `SELECT `+dataOnceStored); err != nil {
		return false, "", err
	}
	return h.Restored, h.Data, tx.Each([]string{`DELETE FROM home`, `INSERT INTO home VALUES (?1)`}, h)
}

func readHome(tx *txn.Tx) (h home, err error) {
	var text string
	if err := tx.Scan([]any{&text}, `SELECT COALESCE(MAX(found), '') FROM home`); err != nil {
		return h, err
	}
	if json.Unmarshal([]byte(text), &h) != nil {
		return home{}, nil //nolint:nilerr // The row is empty at first.
	}
	return h, nil
}

func readArrival(tx *txn.Tx, found sighting) (arrival, error) {
	a := arrival{home: home{Data: found.server.data, Start: found.server.start, Found: found.at}}
	var until sql.NullInt64
	// A bot writes each receipt in a transaction of its own, and pg_restore all in one.
	err := tx.Scan([]any{&until, &a.reloaded, &a.recovered, &a.stopped}, `SELECT
		(SELECT (extract(epoch FROM MAX(written_at)) * 1000)::bigint FROM receipts),
		(SELECT COUNT(*) > 1 FROM (SELECT xmin FROM receipts UNION ALL SELECT xmin FROM election) AS written
			WHERE xmin = (SELECT xmin FROM receipts ORDER BY written_at DESC LIMIT 1)),
		EXISTS (SELECT 1 FROM pg_settings WHERE setting <> '' AND name IN
			('recovery_target', 'recovery_target_lsn', 'recovery_target_name', 'recovery_target_time', 'recovery_target_xid')),
		EXISTS (SELECT 1 FROM election WHERE holder = '')`)
	if err != nil {
		return a, err
	}
	if until.Valid {
		a.Until = time.UnixMilli(until.Int64).UTC()
	}
	a.Timeline, err = timeline(tx)
	return a, err
}

// timeline returns 0 where the server will not say, as some managed ones do not.
func timeline(tx *txn.Tx) (timeline int64, err error) {
	if err := tx.Exec(`SAVEPOINT timeline`); err != nil {
		return 0, err
	}
	_ = tx.Scan([]any{&timeline}, `SELECT ('x' || left(pg_walfile_name(pg_current_wal_lsn()), 8))::bit(32)::bigint`)
	// The release matters: a row written inside a savepoint would not have the transaction's own id.
	return timeline, tx.Exec(`ROLLBACK TO timeline; RELEASE timeline`)
}
