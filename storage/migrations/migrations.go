// Package migrations holds the SQL that brings a database from each format to the next.
package migrations

import (
	"embed"
	"errors"
	"fmt"
)

// Latest is this release's format: the number of the last file for each database.
const Latest = 3

// SQLite has a file for each format.
//
//go:embed *.sql
var SQLite embed.FS

// Postgres has, in the folder postgres, a file for each format from 2 on.
//
//go:embed postgres/*.sql
var Postgres embed.FS

// ErrForeign marks a database that these migrations did not make.
var ErrForeign = errors.New("it is another program's database")

// TooNew is the error for a database whose format is beyond the latest that is known.
func TooNew(format, latest int64) error {
	return fmt.Errorf("a newer release wrote it (format %d, and this release knows up to %d): "+
		"run that release, or restore a backup made by this one", format, latest)
}
