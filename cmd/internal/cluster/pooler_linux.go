package cluster

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// poolerSettings are PgBouncer's defaults, but for transaction pooling and a
// shorter wait after its server has been away.
const poolerSettings = `[databases]
* = host=%s port=%s
[pgbouncer]
listen_addr = %s
listen_port = %s
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
server_login_retry = 1
%s
`

// Pooler is PgBouncer, with transaction pooling.
type Pooler struct {
	Address string

	home
	settings []string
	program  *child
}

// StartPooler puts a pooler in front of the server, with further settings such
// as "default_pool_size = 1". The caller must Close it.
func (p *Postgres) StartPooler(ctx context.Context, settings ...string) (_ *Pooler, err error) {
	pooler := &Pooler{settings: settings}
	if pooler.Address, err = FreeAddress(); err != nil {
		return nil, err
	}
	if pooler.home, err = newHome(filepath.Dir(p.dir), "spiderload-pooler-"); err != nil {
		return nil, err
	}
	if err := pooler.launch(ctx, p); err != nil {
		pooler.Close()
		return nil, fmt.Errorf("start PgBouncer: %w", err)
	}
	return pooler, nil
}

func (p *Pooler) launch(ctx context.Context, server *Postgres) error {
	if _, err := p.write("users", fmt.Sprintf("%q %q\n", "spider", server.Password)); err != nil {
		return err
	}
	file, err := p.configure(server.Address)
	if err != nil {
		return err
	}
	cmd, err := p.command("pgbouncer", file)
	if err != nil {
		return err
	}
	if p.program, err = start(cmd, filepath.Join(p.dir, "log")); err != nil {
		return err
	}
	return p.program.waitForPort(ctx, p.Address)
}

func (p *Pooler) configure(server string) (file string, err error) {
	serverHost, serverPort, _ := net.SplitHostPort(server) // FreeAddress made both.
	host, port, _ := net.SplitHostPort(p.Address)
	return p.write("pgbouncer.ini", fmt.Sprintf(poolerSettings, serverHost, serverPort, host, port, strings.Join(p.settings, "\n")))
}

// PointAt sends the pooler's clients to the server at that address, and keeps their connections open.
func (p *Pooler) PointAt(server string) error {
	if _, err := p.configure(server); err != nil {
		return err
	}
	return p.program.Signal(syscall.SIGHUP)
}

// Close stops the pooler.
func (p *Pooler) Close() {
	if p.program != nil {
		p.program.stop()
	}
	_ = os.RemoveAll(p.dir)
}
