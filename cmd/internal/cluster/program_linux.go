package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"time"
)

// ErrNotInstalled means that a program is missing.
var ErrNotInstalled = errors.New("it is not installed")

// Find looks for a program on the path, and then where Debian keeps servers.
func Find(name string) (string, error) {
	if path, err := exec.LookPath(name); err == nil {
		return path, nil
	}
	for _, folder := range []string{"/usr/sbin", "/usr/lib/postgresql/*/bin"} {
		if found, _ := filepath.Glob(filepath.Join(folder, name)); len(found) > 0 { // The patterns are valid.
			return found[len(found)-1], nil
		}
	}
	return "", fmt.Errorf("%s: %w", name, ErrNotInstalled)
}

// Installed reports what is missing, if anything.
func Installed() error {
	_, postgres := Find("initdb")
	_, pooler := Find("pgbouncer")
	_, proxy := Find("haproxy")
	return errors.Join(postgres, pooler, proxy)
}

// FreeAddress returns a port of loopback that nothing listens on. It is below
// those that outgoing connections take, so it stays free while its server is down.
func FreeAddress() (string, error) {
	for range 1000 {
		port := 20_000 + (os.Getpid()*16+int(portsTried.Add(1)))%10_000
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			return listener.Addr().String(), listener.Close()
		}
	}
	return "", errors.New("no port is free")
}

var portsTried atomic.Int32

// child is a running program, whose output goes to a file.
type child struct {
	*os.Process
	exited chan struct{}
	log    string
}

func start(cmd *exec.Cmd, log string) (*child, error) {
	output, err := os.OpenFile(log, os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	defer output.Close()
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	c := &child{Process: cmd.Process, exited: make(chan struct{}), log: log}
	go func() {
		_ = cmd.Wait() // Its log says why.
		close(c.exited)
	}()
	return c, nil
}

// stop kills the program, and waits for its end.
func (c *child) stop() {
	_ = c.Kill() // It fails only if it has ended already.
	<-c.exited
}

// waitForPort returns once something listens at address.
func (c *child) waitForPort(ctx context.Context, address string) error {
	return c.waitUntil(ctx, func() error {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	})
}

// waitUntil returns once ready does not fail.
func (c *child) waitUntil(ctx context.Context, ready func() error) error {
	for ready() != nil {
		select {
		case <-time.After(50 * time.Millisecond):
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-c.exited:
			said, err := os.ReadFile(c.log)
			return errors.Join(fmt.Errorf("it ended:\n%s", said), err)
		}
	}
	return nil
}
