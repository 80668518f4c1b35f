// Package disk asks the operating system about files and folders.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// RealPath is where SQLite keeps a database and its side files: it follows links.
func RealPath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// Exists reports whether anything is at path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// SizeOf returns zero for a file that is not there.
func SizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// CreatePrivate makes an empty file that only its owner can read, and fails if
// there is one. SQLite gives its side files the same mode.
func CreatePrivate(path string) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

// CheckFolder says why no file can be made in dir, if that is so.
func CheckFolder(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("its folder must exist, and there is no %s", dir)
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("its folder must exist, and %s is a file", dir)
	}
	return CheckAccess(dir)
}

// SyncFolder makes a change of names in dir last. Not every system can.
func SyncFolder(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}

// NameIfFree gives a file another name too, unless that name is taken.
func NameIfFree(whole, target string) error {
	// A link fails if a file has taken the name meanwhile, but not every disk has links.
	if err := os.Link(whole, target); err == nil || Exists(target) {
		return err
	}
	return os.Rename(whole, target)
}
