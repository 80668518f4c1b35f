package storage

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// sideFiles are the endings of the files that SQLite keeps beside a database.
// They belong to that one database, and corrupt any other that takes its name.
var sideFiles = []string{"-wal", "-shm", "-journal"}

// realPath is where SQLite keeps a database and its side files: it follows links.
func realPath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// sizeOf returns zero for a file that is not there.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// createPrivate makes an empty file that only its owner can read, and fails if
// there is one. SQLite gives its side files the same mode.
func createPrivate(path string) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

// openHere counts this process's Stores on each real path. Closing any handle
// on a file drops all of the process's locks on it, so while there is a Store,
// only SQLite may close its files.
var openHere = struct {
	sync.Mutex
	stores  map[string]int
	handles map[string][]*os.File // to be closed with the last Store
}{stores: map[string]int{}, handles: map[string][]*os.File{}}

func countStore(path string, change int) {
	openHere.Lock()
	defer openHere.Unlock()
	if openHere.stores[path] += change; openHere.stores[path] == 0 {
		for _, handle := range openHere.handles[path] {
			_ = handle.Close() // It was only read.
		}
		delete(openHere.stores, path)
		delete(openHere.handles, path)
	}
}

// openWithStore opens a Store's file for reading, until the last Store on it closes.
func openWithStore(path string) (io.ReaderAt, error) {
	openHere.Lock()
	defer openHere.Unlock()
	handle, err := os.Open(path)
	if err == nil {
		openHere.handles[path] = append(openHere.handles[path], handle)
	}
	return handle, err
}

// inUse reports whether any program has the database open.
func inUse(path string) bool {
	openHere.Lock()
	defer openHere.Unlock()
	return openHere.stores[path] > 0 || lockedElsewhere(path) || lockedElsewhere(path+"-shm")
}

// checkFiles refuses what SQLite would misreport or make worse: something that
// is not a file, and a write-ahead log that another database left.
func checkFiles(path string) error {
	logged := sizeOf(path+"-wal") > 0
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s may not enter its folder", thisUser())
	case err == nil && info.IsDir():
		return errors.New("it is a folder, and must be a file. Docker makes such a folder when it mounts a file that does not exist: mount the folder above it instead")
	case err == nil && !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case logged && (err != nil || info.Size() == 0):
		return fmt.Errorf(`it is missing, but %s-wal is still there with its latest changes. Put the database back beside that file, or run "spiderbot restore" with a backup`, path)
	case logged && isFreshCopy(path):
		return fmt.Errorf(`it is a copy, and %s-wal belongs to the database that it replaced, so it would corrupt this one. Move the -wal and -shm files away, or run "spiderbot restore" with the backup`, path)
	}
	return nil
}

// isFreshCopy reports whether a database has never had a write-ahead log, as is
// true of a backup until a bot opens it.
func isFreshCopy(path string) bool {
	openHere.Lock()
	defer openHere.Unlock()
	if openHere.stores[path] > 0 {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	h, err := readHeader(f)
	return err == nil && h.journal == rollbackJournal
}

// header is some of the first bytes of a database. It is zero for any other file.
type header struct {
	journal byte
	number  int32 // the random one that is part of its [Identity]
}

// The kinds of journal.
const (
	rollbackJournal = 1
	writeAheadLog   = 2
)

func readHeader(file io.ReaderAt) (header, error) {
	var start [72]byte
	if _, err := file.ReadAt(start[:], 0); err != nil || string(start[:15]) != "SQLite format 3" {
		return header{}, err
	}
	return header{start[18], int32(binary.BigEndian.Uint32(start[68:]))}, nil
}

// checkFolder says why no file can be made in dir, if that is so.
func checkFolder(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("its folder must exist, and there is no %s", dir)
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("its folder must exist, and %s is a file", dir)
	}
	return checkAccess(dir)
}

// checkWritable says why this user cannot write the database, if that is so.
// SQLite would open it all the same, and refuse each change.
func checkWritable(path string) error {
	if err := checkFolder(filepath.Dir(path)); err != nil {
		return err
	}
	for _, name := range []string{path, path + "-wal", path + "-shm"} {
		if err := checkAccess(name); err != nil {
			return err
		}
	}
	return nil
}

// CanOpen says what would stop [Open] at path, as far as a URL's form, or the
// files' names and permissions, show. It creates nothing.
func CanOpen(path string) error {
	if err := CheckLocation(path); err != nil {
		return err
	}
	if IsURL(path) {
		_, _, err := poolConfig(path)
		return err
	}
	file := realPath(path)
	err := checkFiles(file)
	if err == nil {
		err = checkWritable(file)
	}
	if err != nil {
		return fmt.Errorf("open database %s: %w", path, err)
	}
	return nil
}

// syncFolder makes a change of names in dir last. Not every system can.
func syncFolder(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}
