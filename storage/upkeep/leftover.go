package upkeep

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/sqlite"
)

// beforeRestore follows a database's name in that of the folder to which a restore moves it.
const beforeRestore = ".before-restore-"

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
	path = disk.RealPath(path)
	name, folders := filepath.Base(path), []string{filepath.Dir(path)}
	if otherFolder != "" && disk.RealPath(otherFolder) != folders[0] {
		folders = append(folders, disk.RealPath(otherFolder))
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
	if sqlite.InUse(l.Database) {
		return errors.New(l.Path + ": a program has it open")
	}
	for _, ending := range append([]string{""}, sqlite.SideFiles...) {
		if err := os.Remove(l.Database + ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if l.Replaced() {
		return os.Remove(l.Path)
	}
	return nil
}

// ErrNoDatabase marks a file that is missing, empty, or too damaged to identify.
var ErrNoDatabase = sqlite.ErrNoDatabase

// Identify returns what tells the SQLite database at path from any other. A database
// shares that with all of its copies, in every format.
func Identify(ctx context.Context, path string) (string, error) { return sqlite.Identify(ctx, path) }
