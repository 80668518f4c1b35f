package cluster

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"syscall"
)

// home is a server's folder, and the user that it runs as.
type home struct {
	dir   string
	owner *syscall.Credential // nil unless this is root, which PostgreSQL and PgBouncer refuse
}

func newHome(parent, prefix string) (h home, err error) {
	if os.Getuid() == 0 {
		account, err := user.Lookup("postgres")
		if err != nil {
			return h, err
		}
		h.owner = new(syscall.Credential)
		if _, err := fmt.Sscan(account.Uid+" "+account.Gid, &h.owner.Uid, &h.owner.Gid); err != nil {
			return h, err
		}
	}
	if h.dir, err = os.MkdirTemp(parent, prefix); err != nil || h.owner == nil {
		return h, err
	}
	if err := os.Chown(h.dir, int(h.owner.Uid), int(h.owner.Gid)); err != nil {
		return h, errors.Join(err, os.Remove(h.dir))
	}
	return h, nil
}

// write makes a file in the folder, which only the folder's owner can enter.
func (h home) write(name, text string) (path string, err error) {
	path = filepath.Join(h.dir, name)
	return path, os.WriteFile(path, []byte(text), 0o644)
}

func (h home) command(name string, args ...string) (*exec.Cmd, error) {
	path, err := Find(name)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.SysProcAttr = h.dir, &syscall.SysProcAttr{Credential: h.owner}
	return cmd, nil
}

func (h home) run(name string, args ...string) error {
	cmd, err := h.command(name, args...)
	if err != nil {
		return err
	}
	return finish(cmd)
}

// finish runs a program to its end. Its output is in the error.
func finish(cmd *exec.Cmd) error {
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, output)
	}
	return nil
}
