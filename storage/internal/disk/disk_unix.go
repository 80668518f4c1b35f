//go:build unix

package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// ThisUser names the user of this process, for an error.
func ThisUser() string { return fmt.Sprint("user ", os.Geteuid()) }

// CheckAccess says why this user cannot read and write a file or folder. One
// that is not there passes.
func CheckAccess(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	need, mend := uint32(unix.R_OK|unix.W_OK), "chmod u+rw"
	if info.IsDir() {
		need, mend = unix.W_OK|unix.X_OK, "chmod u+rwx"
	}
	switch err := unix.Access(path, need); {
	case err == nil, errors.Is(err, unix.ENOENT):
		return nil
	case errors.Is(err, unix.EROFS):
		return fmt.Errorf("%s is not writable: it is on a read-only file system", path)
	}
	owner := int(info.Sys().(*syscall.Stat_t).Uid)
	if owner != os.Geteuid() {
		mend = fmt.Sprint("chown ", os.Geteuid())
	}
	return fmt.Errorf("%s is not writable: it belongs to user %d and has permissions %o, and this is %s. Run \"%s %s\"",
		path, owner, info.Mode().Perm(), ThisUser(), mend, path)
}

// LockedElsewhere reports whether another process has a lock on the file.
// SQLite holds one on a database for as long as it has it open.
func LockedElsewhere(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	lock := unix.Flock_t{Type: unix.F_WRLCK}
	return unix.FcntlFlock(f.Fd(), unix.F_GETLK, &lock) == nil && lock.Type != unix.F_UNLCK
}

// IsRunning reports whether a process has that id.
func IsRunning(pid int) bool { return !errors.Is(unix.Kill(pid, 0), unix.ESRCH) }

// FreeSpace returns the bytes that an ordinary user can still write in dir.
func FreeSpace(dir string) (bytes int64, known bool) {
	var disk unix.Statfs_t
	if unix.Statfs(dir, &disk) != nil || disk.Blocks == 0 {
		return 0, false
	}
	return int64(disk.Bavail) * int64(disk.Bsize), true //nolint:unconvert // The fields' types differ between systems.
}

// GiveTo gives a file that root has made to the owner of like, so that a bot
// that runs as that user can open it.
func GiveTo(like fs.FileInfo, path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	owner := like.Sys().(*syscall.Stat_t)
	return os.Chown(path, int(owner.Uid), int(owner.Gid))
}
