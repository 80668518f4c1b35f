package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// ThisUser names the user of this process, for an error.
func ThisUser() string { return "this user" }

// CheckAccess knows only of the read-only attribute.
func CheckAccess(path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && info.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("%s is not writable: clear its read-only attribute", path)
	}
	return nil
}

// LockedElsewhere reports whether a program has the file open.
func LockedElsewhere(path string) bool {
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

// IsRunning reports whether a process has that id.
func IsRunning(pid int) bool {
	process, err := os.FindProcess(pid)
	if err == nil {
		_ = process.Release()
	}
	return err == nil
}

// FreeSpace returns the bytes that this user can still write in dir.
func FreeSpace(dir string) (bytes int64, known bool) {
	var free uint64
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return int64(free), err == nil
}

// GiveTo has nothing to do: a new file takes its rights from its folder.
func GiveTo(fs.FileInfo, string) error { return nil }
