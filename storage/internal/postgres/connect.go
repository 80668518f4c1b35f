package postgres

import (
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// No setting or lock outlasts its transaction. Behind a pooler, the next transaction
// on the same connection may run in another session, or on another server. So only a
// connection that has a session of its own prepares statements.

const (
	// usualConnections is the most transactions that a process runs at once,
	// unless its URL has poolOption.
	usualConnections = 16
	poolOption       = "pool_max_conns"
	// sharesOfServer divides a small server's connections among a few replicas and pg_dump.
	sharesOfServer = 5
	// connectionsWithoutTurn are those of the election and of Scrub.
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
	if config, err = ParseURL(url); err != nil {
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
	config.DefaultQueryExecMode = pgx.QueryExecModeExec
	config.OnNotice = noteWarning
	// Of several hosts in the URL, this picks the primary.
	config.ValidateConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		results, err := conn.Exec(ctx, beginOnPrimary+`SELECT pg_backend_pid(); ROLLBACK`).ReadAll()
		// A pooler makes up the process id that it gives at the start.
		if err == nil && string(results[len(results)-2].Rows[0][0]) == fmt.Sprint(conn.PID()) {
			conn.CustomData()[usesKey] = new(int)
		}
		return err
	}
	return config, connections, nil
}

// connector keeps the URL's options out of the errors of connecting.
type connector struct{ driver.Connector }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	return conn, withoutOptions(err)
}

// connect reaches the server, and sizes the pool to suit it.
func connect(ctx context.Context, url string) (*Database, error) {
	config, connections, err := poolConfig(url)
	if err != nil {
		return nil, err
	}
	// A ping would cost a round trip, and start copes with a dead connection.
	neverPing := stdlib.OptionShouldPing(func(context.Context, stdlib.ShouldPingParams) bool { return false })
	p := &Database{pool: sql.OpenDB(connector{stdlib.GetConnector(*config, neverPing)})}
	p.pool.SetConnMaxIdleTime(idleWait)
	p.most.Store(connectionsWithoutTurn)
	if connections == 0 {
		if connections, err = p.shareOfConnections(ctx); err != nil {
			return nil, errors.Join(explain(err), p.Close())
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

func (p *Database) shareOfConnections(ctx context.Context) (int, error) {
	row, err := p.ask(ctx, answerWait, `SELECT `+allowedConnections)
	if err != nil {
		return 0, err
	}
	allowed, err := strconv.Atoi(row[0])
	return min(max(allowed/sharesOfServer, 2), usualConnections), err
}

func (p *Database) mostConnections() int { return int(p.most.Load()) }

func (p *Database) limitConnections(n int) {
	p.pool.SetMaxOpenConns(n)
	p.pool.SetMaxIdleConns(n)
}

// makeDo has transactions queue for the connections that are open, for a
// second, since the server has no more to give.
func (p *Database) makeDo() {
	p.limitConnections(max(p.pool.Stats().OpenConnections, 1))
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
func (p *Database) start(ctx context.Context, statements string) (conn *connection, row []string, err error) {
	giveUp, pause, dead := time.Now().Add(retryWait), 10*time.Millisecond, 0
	for {
		conn = &connection{wait: answerWait}
		if conn.conn, err = p.pool.Conn(ctx); err == nil {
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
func (p *Database) begin(statements string) (*connection, []string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), answerWait)
	defer cancel()
	return p.start(ctx, statements)
}

// ask runs one statement that is safe to repeat, and returns its last row. Its
// whole transaction is one message, so a process that is paused holds no lock.
func (p *Database) ask(ctx context.Context, wait time.Duration, statement string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	conn, row, err := p.start(ctx, fmt.Sprintf(`BEGIN ISOLATION LEVEL READ COMMITTED; %s; END`, statement))
	conn.finish(err)
	return row, err
}
