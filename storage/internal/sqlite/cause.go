package sqlite

import (
	"errors"
	"fmt"
	"path/filepath"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"spiderbot/storage/internal/disk"
)

// nearlyFull is the free space below which a failed write is put down to the disk.
const nearlyFull = 1 << 20

// The causes of a failure, as a host reads them. SQLite's own words for most of
// them are "disk I/O error".
var (
	errDamaged  = errors.New("the database is damaged")
	errDiskFull = errors.New("the disk is full")
	errNoWrites = errors.New("the disk refused a read or a write: it may be over a quota or a file size limit, or failing")
	errLocked   = errors.New("another program holds the database's lock")
)

// resultCode returns SQLite's primary code for an error, or 0 if it is not SQLite's.
func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

// explain puts the cause in front of an error that arose on the file at path.
func explain(path string, err error) error {
	if cause := causeOf(path, err); cause != nil && !errors.Is(err, cause) {
		return fmt.Errorf("%w: %w", cause, err)
	}
	return err
}

func causeOf(path string, err error) error {
	switch resultCode(err) {
	case sqlite3.SQLITE_CORRUPT:
		return errDamaged
	case sqlite3.SQLITE_FULL:
		return errDiskFull
	case sqlite3.SQLITE_BUSY:
		return errLocked
	case sqlite3.SQLITE_READONLY:
		return CheckWritable(path)
	case sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN:
		if free, known := disk.FreeSpace(filepath.Dir(path)); known && free < nearlyFull {
			return errDiskFull
		}
		if err := CheckWritable(path); err != nil {
			return err
		}
		return errNoWrites
	}
	if errors.Is(err, syscall.ENOSPC) {
		return errDiskFull
	}
	return nil
}
