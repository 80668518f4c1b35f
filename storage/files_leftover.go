package storage

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// What follows a database's name in the names of its leftovers.
const (
	beforeUpgrade = ".format-"
	beforeRestore = ".before-restore-"
	rescued       = ".rescued-"
)

var leftoverEnding = regexp.MustCompile(`^(\.format-\d+(-[0-9a-f]{12})?|\.(before-restore|rescued)-\d{4}-\d\d-\d\d-\d+)$`)

// Leftover is a copy of a SQLite database that an upgrade, a restore or a rescue has left.
type Leftover struct {
	Path     string // a file, or a restore's folder
	Database string // the file, or the one in that folder
	Made     time.Time
}

// Leftovers lists those of the database at path that are beside it or, if it
// is not empty, in otherFolder.
func Leftovers(path, otherFolder string) (found []Leftover) {
	path = realPath(path)
	name, folders := filepath.Base(path), []string{filepath.Dir(path)}
	if otherFolder != "" && realPath(otherFolder) != folders[0] {
		folders = append(folders, realPath(otherFolder))
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // One that cannot be listed has none to offer.
		for _, entry := range entries {
			ending, ours := strings.CutPrefix(entry.Name(), name)
			if !ours || !leftoverEnding.MatchString(ending) {
				continue
			}
			at := filepath.Join(folder, entry.Name())
			switch info, err := entry.Info(); {
			case err != nil:
			case info.Mode().IsRegular():
				found = append(found, Leftover{at, at, info.ModTime()})
			case info.IsDir() && strings.HasPrefix(ending, beforeRestore):
				found = append(found, Leftover{at, filepath.Join(at, name), info.ModTime()})
			}
		}
	}
	return found
}

// Replaced reports whether this is a database that a restore set aside.
func (l Leftover) Replaced() bool { return l.Path != l.Database }

// Remove deletes a leftover, unless a program has it open. Anything else that
// has been put in a restore's folder stays.
func (l Leftover) Remove() error {
	if inUse(l.Database) {
		return errors.New(l.Path + ": a program has it open")
	}
	for _, ending := range append([]string{""}, sideFiles...) {
		if err := os.Remove(l.Database + ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if l.Replaced() {
		return os.Remove(l.Path)
	}
	return nil
}
