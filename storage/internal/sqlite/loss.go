package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"spiderbot/storage/internal/disk"
	"spiderbot/storage/internal/txn"
)

// SQLite goes on writing to files that have been moved, replaced or deleted, and
// the next start finds none of it. So every write looks at the files, before and
// after its commit. Once they are lost, the File takes no more writes.

// ErrOverwritten marks a database whose own file was written over, so that nothing of it is left to save.
var ErrOverwritten = errors.New("has been emptied or overwritten")

// openFiles is the files that SQLite opened, whatever is at their paths now.
type openFiles struct {
	path      string
	main, log fs.FileInfo
	contents  io.ReaderAt // of the main file
	headers   []header    // that it may have: a new database's is still in the log
	loss      atomic.Pointer[error]
}

// watchFiles is for a database that this process has open, and tx is reading.
func watchFiles(path string, tx *txn.Tx) (files *openFiles, err error) {
	files = &openFiles{path: path}
	if files.contents, err = keepOpen(path); err != nil {
		return nil, err
	}
	first, err := readHeader(files.contents)
	if err != nil {
		return nil, err
	}
	latest := header{journal: writeAheadLog}
	if err := tx.Scan([]any{&latest.number}, `SELECT application_id FROM pragma_application_id`); err != nil {
		return nil, err
	}
	files.headers = []header{first, latest}
	if files.main, err = os.Stat(path); err != nil {
		return nil, err
	}
	files.log, err = os.Stat(path + "-wal")
	return files, err
}

// knownLoss returns what check has found so far.
func (f *openFiles) knownLoss() error {
	if f == nil || f.loss.Load() == nil {
		return nil
	}
	return *f.loss.Load()
}

// check says how the files were lost, if they were.
func (f *openFiles) check() error {
	if f == nil || f.knownLoss() != nil {
		return f.knownLoss()
	}
	var loss error
	switch {
	case f.overwritten():
		loss = fmt.Errorf("%s %w", f.path, ErrOverwritten)
	case !isAt(f.path, f.main):
		loss = fmt.Errorf("%s has been moved, replaced or deleted", f.path)
	case !isAt(f.path+"-wal", f.log):
		loss = fmt.Errorf("%s-wal has been moved, replaced or deleted", f.path)
	default:
		return nil
	}
	f.loss.CompareAndSwap(nil, &loss)
	return f.knownLoss()
}

// overwritten notices a backup, another database or any other file being copied onto the main file.
func (f *openFiles) overwritten() bool {
	now, err := readHeader(f.contents)
	return errors.Is(f.knownLoss(), ErrOverwritten) || errors.Is(err, io.EOF) || err == nil && !slices.Contains(f.headers, now)
}

// isAt takes a file in a folder that may not be entered to be there still.
func isAt(path string, file fs.FileInfo) bool {
	now, err := os.Stat(path)
	return errors.Is(err, fs.ErrPermission) || err == nil && os.SameFile(file, now)
}

// Lost says how the database's files were lost, if they were.
func (s *File) Lost() error { return s.files.check() }

// Rescue copies a lost database into its own folder, or else into otherFolder if that is given.
func (s *File) Rescue(otherFolder string) (string, error) {
	saved, err := s.rescue(filepath.Dir(s.files.path))
	if err != nil && otherFolder != "" {
		return s.rescue(otherFolder)
	}
	return saved, err
}

func (s *File) rescue(folder string) (string, error) {
	if s.files.overwritten() {
		return "", fmt.Errorf("%s %w", s.files.path, ErrOverwritten)
	}
	// A statement that is cut short may close its connection, and with it the only way to the data.
	ctx := context.Background()
	s.writer.turns <- struct{}{}
	defer func() { <-s.writer.turns }()
	s.emptyLog(ctx)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	name := filepath.Base(s.files.path) + ".rescued-" + time.Now().UTC().Format("2006-01-02-150405")
	target := filepath.Join(disk.RealPath(folder), name)
	return target, withCopy(ctx, s.writer, target, rescueMark, func(whole string) error { return disk.NameIfFree(whole, target) })
}

// emptyLog folds the log into the main file, which SQLite does not do for one
// that has moved. That file is then whole wherever it is, and the log cannot
// corrupt one that has taken its name. It may fail, as on a full disk.
func (s *File) emptyLog(ctx context.Context) {
	_, _ = s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
}
