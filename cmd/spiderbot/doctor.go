package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime"
	"strings"
	"time"

	"spiderbot/storage"
)

type doctorCmd struct {
	discordFlags
	databaseFlag
	backupFlags
}

func (c *doctorCmd) Run(ctx context.Context, log *slog.Logger, given settings) error {
	r := &report{out: os.Stdout}
	fmt.Fprintf(r.out, "spiderbot %s on %s/%s, %s\n\n", release(), runtime.GOOS, runtime.GOARCH, time.Now().UTC().Format(timeInReport))
	path := c.database(given, log)
	database := storage.Examine(ctx, path)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	r.database(database, given.origin("db"))
	r.backups(ctx, nightlyBackups{c.backupFlags, path}, database, given.origin("backup-dir"))
	r.posts(database)
	if r.faults > 0 {
		return fmt.Errorf("%d of the checks failed", r.faults)
	}
	fmt.Fprintln(r.out, "\nNothing is wrong.")
	return nil
}

const timeInReport = "2006-01-02 15:04 UTC"

// report prints doctor's findings as they come.
type report struct {
	out    io.Writer
	faults int
}

func (r *report) ok(subject, found string) { r.print("ok", subject, found, "") }

// note is for what is worth knowing, and stops nothing from working.
func (r *report) note(subject, found, advice string) { r.print("note", subject, found, advice) }

func (r *report) fail(subject, found, mend string) {
	r.faults++
	r.print("FAIL", subject, found, mend)
}

func (r *report) print(mark, subject, found, advice string) {
	const row = "%-4s  %-12s  %s\n"
	fmt.Fprintf(r.out, row, mark, subject, strings.Join(strings.Fields(found), " "))
	for line := range strings.Lines(advice) {
		fmt.Fprintf(r.out, row, "", "", "> "+strings.TrimSpace(line))
	}
}
