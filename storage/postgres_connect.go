package storage

import (
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// Nothing here relies on a session: no prepared statement, setting or lock
// outlasts its transaction. Behind a pooler, the next transaction on the same
// connection may run in another session, or on another server.

const (
	// usualConnections is the most transactions that a process runs at once,
	// unless its URL has poolOption.
	usualConnections = 16
	poolOption       = "pool_max_conns"
	// sharesOfServer divides a small server's connections among a few replicas and pg_dump.
	sharesOfServer = 5
	// connectionsWithoutTurn are those of the election and of scrub.
	connectionsWithoutTurn = 2
	// idleWait is how long an unused connection is kept. It is just longer than
	// the pause between two rounds of the election, at the default lease.
	idleWait    = 2200 * time.Millisecond
	connectWait = 3 * time.Second
	// retryWait is how long to keep trying a server that is full or takes no writes.
	retryWait = 5 * time.Second
)

// beginOnPrimary starts a transaction, and fails on a standby. The failure
// leaves the transaction open, so that when the connection is closed a pooler
// closes its own connection to that standby too.
const beginOnPrimary = `BEGIN; SET TRANSACTION READ WRITE; `

// ownSearchPath undoes, for one transaction, what another client of a pooler has
// left in the session. pg_dump and pg_restore leave the search path empty.
const ownSearchPath = `SET LOCAL search_path TO DEFAULT; `

// poolConfig reads a URL. connections is zero unless the URL sets their number.
func poolConfig(url string) (config *pgx.ConnConfig, connections int, err error) {
	if config, err = parseURL(url); err != nil {
		return nil, 0, err
	}
	if text, given := config.RuntimeParams[poolOption]; given {
		if connections, err = strconv.Atoi(text); err != nil || connections < 1 || connections > 1000 {
			return nil, 0, errors.New("pool_max_conns in the URL must be a number from 1 to 1000")
		}
		delete(config.RuntimeParams, poolOption)
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectWait
	}
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "spiderbot"
	}
	if !strings.Contains(url, "default_query_exec_mode=") {
		config.DefaultQueryExecMode = pgx.QueryExecModeExec // pgx's own default prepares statements.
	}
	config.OnNotice = noteWarning
	// Of several hosts in the URL, this picks the primary.
	config.ValidateConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		return conn.Exec(ctx, beginOnPrimary+`ROLLBACK`).Close()
	}
	return config, connections, nil
}

// connector keeps the URL's options out of the errors of connecting.
type connector struct{ driver.Connector }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	return conn, withoutOptions(err)
}

// connectPostgres reaches the server, and sizes the pool to suit it.
func connectPostgres(ctx context.Context, url string) (*postgres, error) {
	config, connections, err := poolConfig(url)
	if err != nil {
		return nil, err
	}
	// A ping would cost a round trip, and start copes with a dead connection.
	neverPing := stdlib.OptionShouldPing(func(context.Context, stdlib.ShouldPingParams) bool { return false })
	p := &postgres{DB: sql.OpenDB(connector{stdlib.GetConnector(*config, neverPing)}), confirmWait: 10 * time.Second}
	p.SetConnMaxIdleTime(idleWait)
	p.most.Store(connectionsWithoutTurn)
	if connections == 0 {
		if connections, err = p.shareOfConnections(ctx); err != nil {
			return nil, errors.Join(explainPostgres(err), p.close())
		}
	}
	p.turns = make(chan *receipt, connections)
	for range connections {
		p.turns <- &receipt{writer: rand.Text()}
	}
	p.most.Store(int64(connections + connectionsWithoutTurn))
	p.limitConnections(p.mostConnections())
	return p, nil
}

// allowedConnections is how many connections the server, the database and the role all allow.
const allowedConnections = `LEAST(current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int,
	(SELECT NULLIF(datconnlimit, -1) FROM pg_database WHERE datname = current_database()),
	(SELECT NULLIF(rolconnlimit, -1) FROM pg_roles WHERE rolname = session_user))`

func (p *postgres) shareOfConnections(ctx context.Context) (int, error) {
	row, err := p.ask(ctx, answerWait, `SELECT `+allowedConnections)
	if err != nil {
		return 0, err
	}
	allowed, err := strconv.Atoi(row[0])
	return min(max(allowed/sharesOfServer, 2), usualConnections), err
}

func (p *postgres) mostConnections() int { return int(p.most.Load()) }

func (p *postgres) limitConnections(n int) {
	p.SetMaxOpenConns(n)
	p.SetMaxIdleConns(n)
}

// makeDo has transactions queue for the connections that are open, for a
// second, since the server has no more to give.
func (p *postgres) makeDo() {
	p.limitConnections(max(p.Stats().OpenConnections, 1))
	if !p.cramped.Swap(true) {
		time.AfterFunc(time.Second, func() {
			p.cramped.Store(false)
			p.limitConnections(p.mostConnections())
		})
	}
}

// start takes a connection and sends it statements that are safe to repeat. It
// returns the last row that they give. Even if it fails, the caller must
// release the connection.
func (p *postgres) start(ctx context.Context, statements string) (conn *postgresTx, row []string, err error) {
	giveUp, pause, dead := time.Now().Add(retryWait), 10*time.Millisecond, 0
	for {
		conn = &postgresTx{wait: answerWait}
		if conn.conn, err = p.Conn(ctx); err == nil {
			row, err = conn.send(ctx, ownSearchPath+statements)
		}
		if !isAway(err) {
			return conn, row, err
		}
		connected := conn.conn != nil
		conn.discard()
		switch {
		case ctx.Err() != nil:
			return conn, nil, err
		case isFull(err):
			p.makeDo()
		case takesNoWrites(err):
		case connected && dead <= p.mostConnections():
			dead++ // After a restart of the server, each connection that was kept fails once.
			continue
		default:
			return conn, nil, err
		}
		if time.Now().After(giveUp) {
			return conn, nil, err
		}
		select {
		case <-ctx.Done():
			return conn, nil, err
		case <-time.After(pause + mathrand.N(pause)):
			pause = min(2*pause, 200*time.Millisecond)
		}
	}
}

// begin is start for the statements that open a transaction.
func (p *postgres) begin(statements string) (*postgresTx, []string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), answerWait)
	defer cancel()
	return p.start(ctx, statements)
}

// ask runs one statement that is safe to repeat, and returns its last row. Its
// whole transaction is one message, so a process that is paused holds no lock.
func (p *postgres) ask(ctx context.Context, wait time.Duration, statement string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	conn, row, err := p.start(ctx, fmt.Sprintf(`BEGIN ISOLATION LEVEL READ COMMITTED; %s; END`, statement))
	conn.finish(err)
	return row, err
}
