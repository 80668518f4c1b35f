package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"spiderbot/storage/internal/txn"
)

// Nothing in a plain copy of a database says that it is one. So the database
// keeps a count that rises as it is written to, and the bot notes that count in
// small files outside it. A database that is behind a note has been put back.
// A note is written only after its count is committed, so a crash never leaves
// it ahead.

// progressSequence is the count's name in sqlite_sequence. There each start
// moves it on with the ids, past whatever another copy has counted to.
const progressSequence = "progress"

// progressNotes is the paths of one database's notes.
type progressNotes []string

// notesOf gives the notes beside a database and, if it is not empty, in otherFolder.
// Their name starts with a dot, so that "cp spider.db*" and "rm spider.db*" pass them by.
func notesOf(ctx context.Context, path, otherFolder string) (progressNotes, error) {
	identity, err := Identify(ctx, path)
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf(".%s.progress-%s", filepath.Base(path), identity)
	notes := progressNotes{filepath.Join(filepath.Dir(path), name)}
	if otherFolder != "" {
		notes = append(notes, filepath.Join(otherFolder, name))
	}
	return notes, nil
}

// highest counts a note that is missing or cannot be read as zero.
func (notes progressNotes) highest() (count int64) {
	for _, note := range notes {
		text, _ := os.ReadFile(note)
		noted, _ := strconv.ParseInt(string(text), 10, 64)
		count = max(count, noted)
	}
	return count
}

// write overwrites each note in place, so that a crash or a full disk cannot
// empty it. It passes over a folder that is not there.
func (notes progressNotes) write(count int64) (failures error) {
	for _, note := range notes {
		f, err := os.OpenFile(note, os.O_CREATE|os.O_WRONLY, 0o600)
		if err == nil {
			_, err = fmt.Fprintf(f, "%019d", count)
			err = errors.Join(err, f.Close())
		}
		if !errors.Is(err, fs.ErrNotExist) {
			failures = errors.Join(failures, err)
		}
	}
	return failures
}

func progress(tx *txn.Tx) (count int64, err error) {
	err = tx.Scan([]any{&count}, `SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = ?`, progressSequence)
	return count, err
}

// isRestored reports whether a SQLite database is marked as a backup, or is behind its notes.
func isRestored(tx *txn.Tx, notes progressNotes) (bool, error) {
	m, err := markOf(tx)
	if err != nil {
		return false, err
	}
	count, err := progress(tx)
	return m == backupMark || count < notes.highest(), err
}

// TrackProgress returns a function that notes the count beside the database and, if it is given, in otherFolder.
func (s *File) TrackProgress(ctx context.Context, otherFolder string) (note func(context.Context) error, err error) {
	s.notes, err = notesOf(ctx, s.files.path, otherFolder)
	return s.noteProgress, err
}

func (s *File) noteProgress(ctx context.Context) error {
	writes := s.writes.Load()
	if writes == s.writesNoted.Load() {
		return nil
	}
	var count int64
	err := s.Write(ctx, nil, func(tx *txn.Tx) (err error) {
		if err = tx.Exec(`UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = ?`, progressSequence); err == nil {
			count, err = progress(tx)
		}
		return err
	})
	if err != nil {
		return err
	}
	s.writesNoted.Store(writes + 1) // This write needs no note of its own.
	return s.notes.write(count)
}
