package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/procfs"
)

// Postgres is a server with the settings that it comes with, fsync among them.
// As on a managed service, the user spider owns a database and is no superuser.
type Postgres struct {
	Address  string
	Password string

	home
	settings []string
	server   *child
}

// StartPostgres makes a server in a new folder under parent, with settings such
// as "max_connections=25". The caller must Close it.
func StartPostgres(ctx context.Context, parent string, settings ...string) (*Postgres, error) {
	p := &Postgres{Password: rand.Text(), settings: settings}
	if err := p.launch(ctx, parent, p.initialise); err != nil {
		return nil, err
	}
	err := p.Administer(ctx, `CREATE ROLE spider LOGIN CREATEDB PASSWORD '`+p.Password+`'`, `CREATE DATABASE spider OWNER spider`)
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// launch gives the server an address and a folder, calls fill to put its data there, and starts it.
func (p *Postgres) launch(ctx context.Context, parent string, fill func() error) (err error) {
	if p.Address, err = FreeAddress(); err != nil {
		return err
	}
	if p.home, err = newHome(parent, "spiderload-postgres-"); err != nil {
		return err
	}
	if err = fill(); err == nil {
		err = p.Start(ctx)
	}
	if err != nil {
		p.Close()
		return fmt.Errorf("start PostgreSQL: %w", err)
	}
	return nil
}

func (p *Postgres) initialise() error {
	passwordFile, err := p.write("password", p.Password)
	if err != nil {
		return err
	}
	return p.run("initdb", "-D", p.data(), "-U", "admin", "--pwfile", passwordFile, "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync")
}

func (p *Postgres) data() string { return filepath.Join(p.dir, "data") }

// URL names spider's database, at that address.
func (p *Postgres) URL(address string) string {
	return "postgres://spider:" + p.Password + "@" + address + "/spider?sslmode=disable"
}

// adminURL names the superuser's database.
func (p *Postgres) adminURL() string {
	return "postgres://admin:" + p.Password + "@" + p.Address + "/postgres?sslmode=disable"
}

// Administer runs statements as the superuser.
func (p *Postgres) Administer(ctx context.Context, statements ...string) error {
	conn, err := pgx.Connect(ctx, p.adminURL())
	if err != nil {
		return err
	}
	for i := 0; i < len(statements) && err == nil; i++ {
		_, err = conn.Exec(ctx, statements[i])
	}
	return errors.Join(err, conn.Close(ctx))
}

// Start starts the server, as after Kill, and waits until it takes connections.
func (p *Postgres) Start(ctx context.Context) (err error) {
	host, port, _ := net.SplitHostPort(p.Address) // FreeAddress made it.
	args := []string{"-D", p.data(), "-h", host, "-p", port, "-k", "", "-c", "dynamic_shared_memory_type=mmap"}
	for _, setting := range p.settings {
		args = append(args, "-c", setting)
	}
	// It will not start while the processes of the last run are still dying.
	for range 20 {
		cmd, failure := p.command("postgres", args...)
		if failure == nil {
			p.server, failure = start(cmd, filepath.Join(p.dir, "log"))
		}
		if failure != nil {
			return failure
		}
		err = p.server.waitUntil(ctx, func() error { return p.Administer(ctx) })
		if err == nil || ctx.Err() != nil {
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

// children lists the server's processes. Each has a session of its own, so one signal cannot reach them all.
func (p *Postgres) children() (pids []int) {
	list, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", p.server.Pid)) // None, if it has ended.
	for word := range strings.FieldsSeq(string(list)) {
		if pid, err := strconv.Atoi(word); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// signal stops the server first, so that it neither makes nor reaps a child meanwhile.
func (p *Postgres) signal(s syscall.Signal) {
	if p.server == nil || p.server.Signal(syscall.SIGSTOP) != nil {
		return
	}
	for _, pid := range p.children() {
		_ = syscall.Kill(pid, s) // It may have just ended.
	}
	_ = p.server.Signal(s)
}

// Pause freezes every process of the server.
func (p *Postgres) Pause() { p.signal(syscall.SIGSTOP) }

// Resume undoes Pause.
func (p *Postgres) Resume() { p.signal(syscall.SIGCONT) }

// Kill ends every process of the server at once, as kill -9 does.
func (p *Postgres) Kill() {
	if p.signal(syscall.SIGKILL); p.server != nil {
		<-p.server.exited
	}
}

// Stop shuts the server down cleanly.
func (p *Postgres) Stop() {
	_ = p.server.Signal(syscall.SIGINT) // It fails only if it has ended already.
	<-p.server.exited
}

// Close stops the server and deletes its data.
func (p *Postgres) Close() {
	if p.Resume(); p.server != nil {
		_ = p.server.Signal(syscall.SIGQUIT) // Unlike Kill, this frees its shared memory.
		<-p.server.exited
	}
	_ = os.RemoveAll(p.dir)
}

// ProcessorTime is what the server's processes have used, those that have ended included.
func (p *Postgres) ProcessorTime() (total time.Duration, err error) {
	const tick = 10 * time.Millisecond
	for _, pid := range append(p.children(), p.server.Pid) {
		process, err := procfs.NewProc(pid)
		var stat procfs.ProcStat
		if err == nil {
			stat, err = process.Stat()
		}
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			return 0, err
		}
		total += time.Duration(int(stat.UTime+stat.STime)+stat.CUTime+stat.CSTime) * tick
	}
	return total, nil
}
