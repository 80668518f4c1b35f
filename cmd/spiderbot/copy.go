package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"spiderbot/storage"
	"spiderbot/storage/upkeep"
)

type copyCmd struct {
	databaseFlag
	To string `required:"" env:"SPIDER_COPY_TO" placeholder:"URL" help:"An empty PostgreSQL database, as postgres://user@host/database. Give its password in PGPASSWORD."`
}

func (c *copyCmd) Run(ctx context.Context, log *slog.Logger, given settings) error {
	given.warnOfPassword("to", c.To, log)
	database := c.database(given, log)
	bar := progressbar.NewOptions64(1,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetDescription("copying and checking"),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
	var sized sync.Once
	// Failures to draw the bar must not stop the work.
	tables, err := upkeep.Copy(ctx, database, c.To, func(done, total int64) {
		sized.Do(func() { bar.ChangeMax64(total) })
		_ = bar.Set64(done)
	})
	_ = bar.Clear()
	if err != nil {
		return err
	}
	for _, table := range tables {
		fmt.Printf("%s\t%d\n", table.Name, table.Rows)
	}
	log.Info("Every table was copied and checked. Set SPIDER_DB to the URL, and start the bot", "from", absolute(database), "to", storage.Describe(c.To))
	return nil
}
