package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/procfs"
)

// Postgres is a server with the settings that it comes with, fsync among them.
type Postgres struct {
	Address  string
	Password string

	dir    string
	owner  *syscall.Credential // nil unless this is root, which PostgreSQL refuses
	server *child
}

// StartPostgres makes a server in a new folder under parent. The caller must Close it.
func StartPostgres(ctx context.Context, parent string) (_ *Postgres, err error) {
	p := &Postgres{Password: rand.Text()}
	if p.Address, err = FreeAddress(); err != nil {
		return nil, err
	}
	if p.dir, err = os.MkdirTemp(parent, "spiderload-postgres-"); err != nil {
		return nil, err
	}
	if err = p.create(); err == nil {
		err = p.Start(ctx)
	}
	if err != nil {
		p.Close()
		return nil, fmt.Errorf("start PostgreSQL: %w", err)
	}
	return p, nil
}

func (p *Postgres) create() error {
	passwordFile := filepath.Join(p.dir, "password")
	if err := os.WriteFile(passwordFile, []byte(p.Password), 0o644); err != nil {
		return err
	}
	if os.Getuid() == 0 {
		account, err := user.Lookup("postgres")
		if err != nil {
			return err
		}
		p.owner = new(syscall.Credential)
		if _, err := fmt.Sscan(account.Uid+" "+account.Gid, &p.owner.Uid, &p.owner.Gid); err != nil {
			return err
		}
		if err := os.Chown(p.dir, int(p.owner.Uid), int(p.owner.Gid)); err != nil {
			return err
		}
	}
	initdb, err := p.command("initdb", "-U", "spider", "--pwfile", passwordFile, "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync")
	if err != nil {
		return err
	}
	if output, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, output)
	}
	return nil
}

func (p *Postgres) command(name string, args ...string) (*exec.Cmd, error) {
	path, err := find(name)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(path, append([]string{"-D", filepath.Join(p.dir, "data")}, args...)...)
	cmd.Dir, cmd.SysProcAttr = p.dir, &syscall.SysProcAttr{Credential: p.owner}
	return cmd, nil
}

// URL names the server's database, at that address.
func (p *Postgres) URL(address string) string {
	return "postgres://spider:" + p.Password + "@" + address + "/postgres?sslmode=disable"
}

// Start starts the server, as after Kill, and waits until it takes connections.
func (p *Postgres) Start(ctx context.Context) (err error) {
	host, port, _ := net.SplitHostPort(p.Address) // FreeAddress made it.
	// It will not start while the processes of the last run are still dying.
	for range 20 {
		cmd, failure := p.command("postgres", "-h", host, "-p", port, "-k", "", "-c", "dynamic_shared_memory_type=mmap")
		if failure == nil {
			p.server, failure = start(cmd, filepath.Join(p.dir, "log"))
		}
		if failure != nil {
			return failure
		}
		err = p.server.waitUntil(ctx, func() error {
			conn, err := pgx.Connect(ctx, p.URL(p.Address))
			if err != nil {
				return err
			}
			return conn.Close(ctx)
		})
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
