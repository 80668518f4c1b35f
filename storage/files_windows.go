package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

func thisUser() string { return "this user" }

// checkAccess knows only of the read-only attribute.
func checkAccess(path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && info.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("%s is not writable: clear its read-only attribute", path)
	}
	return nil
}

// lockedElsewhere reports whether a program has the file open.
func lockedElsewhere(path string) bool {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return false
	}
	alone, err := windows.CreateFile(name, windows.GENERIC_READ, 0, nil, windows.OPEN_EXISTING, 0, 0)
	if err == nil {
		_ = windows.CloseHandle(alone)
	}
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

func isRunning(pid int) bool {
	process, err := os.FindProcess(pid)
	if err == nil {
		_ = process.Release()
	}
	return err == nil
}

// freeSpace returns the bytes that this user can still write in dir.
func freeSpace(dir string) (bytes int64, known bool) {
	var free uint64
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return int64(free), err == nil
}

// giveTo has nothing to do: a new file takes its rights from its folder.
func giveTo(fs.FileInfo, string) error { return nil }
