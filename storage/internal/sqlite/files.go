package sqlite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"spiderbot/storage/internal/disk"
)

// SideFiles are the endings of the files that SQLite keeps beside a database.
// They belong to that one database, and corrupt any other that takes its name.
var SideFiles = []string{"-wal", "-shm", "-journal"}

// openHere counts this process's open [File] values on each real path. Closing any handle
// on a file drops all of the process's locks on it, so while there is a File,
// only SQLite may close its files.
var openHere = struct {
	sync.Mutex
	count   map[string]int
	handles map[string][]*os.File // to be closed with the last File
}{count: map[string]int{}, handles: map[string][]*os.File{}}

func countOpen(path string, change int) {
	openHere.Lock()
	defer openHere.Unlock()
	if openHere.count[path] += change; openHere.count[path] == 0 {
		for _, handle := range openHere.handles[path] {
			_ = handle.Close() // It was only read.
		}
		delete(openHere.count, path)
		delete(openHere.handles, path)
	}
}

// keepOpen opens a database for reading, until the last File on it closes.
func keepOpen(path string) (io.ReaderAt, error) {
	openHere.Lock()
	defer openHere.Unlock()
	handle, err := os.Open(path)
	if err == nil {
		openHere.handles[path] = append(openHere.handles[path], handle)
	}
	return handle, err
}

// InUse reports whether any program has the database open.
func InUse(path string) bool {
	openHere.Lock()
	defer openHere.Unlock()
	return openHere.count[path] > 0 || disk.LockedElsewhere(path) || disk.LockedElsewhere(path+"-shm")
}

// CheckFiles refuses what SQLite would misreport or make worse: something that
// is not a file, and a write-ahead log that another database left.
func CheckFiles(path string) error {
	logged := disk.SizeOf(path+"-wal") > 0
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s may not enter its folder", disk.ThisUser())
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
	if openHere.count[path] > 0 {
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
	number  int32 // the random one that is part of its identity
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

// CheckWritable says why this user cannot write the database, if that is so.
// SQLite would open it all the same, and refuse each change.
func CheckWritable(path string) error {
	if err := disk.CheckFolder(filepath.Dir(path)); err != nil {
		return err
	}
	for _, name := range []string{path, path + "-wal", path + "-shm"} {
		if err := disk.CheckAccess(name); err != nil {
			return err
		}
	}
	return nil
}

// checkReadable names a refusal that SQLite would call "unable to open database file".
func checkReadable(path string) error {
	openHere.Lock()
	defer openHere.Unlock()
	if openHere.count[path] > 0 {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%s cannot read it: %w", disk.ThisUser(), err)
	}
	return f.Close()
}
