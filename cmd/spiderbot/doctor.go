package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"regexp"
	"runtime"
	"strings"
	"time"

	"spiderbot/bot"
	"spiderbot/storage"
	"spiderbot/storage/upkeep"
)

type doctorCmd struct {
	discordFlags
	databaseFlag
	backupFlags
	interactionsFlag
	webFlags
	Listen  string `env:"SPIDER_LISTEN" placeholder:"HOST:PORT" help:"Where serve has /healthz and /metrics, which the web board must keep off."`
	Channel string `placeholder:"ID" help:"Also post a table in this channel, change it and delete it, to see that Discord behaves as the bot expects."`
}

// Validate takes a channel's link or mention for its id.
func (c *doctorCmd) Validate() error {
	if c.Channel == "" {
		return nil
	}
	match := channelID.FindStringSubmatch(strings.TrimSpace(c.Channel))
	if match == nil {
		return errors.New("--channel needs a channel's id: turn on Developer Mode in Discord's settings, then right-click the channel and choose Copy Channel ID")
	}
	c.Channel = match[1]
	return nil
}

var channelID = regexp.MustCompile(`^(?:<#|https://[\w.]+/channels/\d+/)?(\d{1,20})>?$`)

func (c *doctorCmd) Run(ctx context.Context, log *slog.Logger, given settings) error {
	r := &report{out: os.Stdout}
	fmt.Fprintf(r.out, "spiderbot %s on %s/%s, %s\n\n", release(), runtime.GOOS, runtime.GOARCH, time.Now().UTC().Format(timeInReport))
	c.checkDiscord(ctx, r, given, log)
	for _, file := range c.exposedFiles() {
		r.note("Secrets", file.problem(), file.advice())
	}
	path := c.database(given, log)
	if err := storage.CheckLocation(path); err != nil {
		r.fail("Database", given.trace(blameDatabase(err)).Error(), "Mend that setting.")
		return r.verdict()
	}
	database := upkeep.Examine(ctx, path)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if database.Postgres != nil {
		r.postgres(database, given.origin("db"), c.Interactions != "", c.BackupDir)
	} else {
		r.file(ctx, c.copiesOf(path), database, given)
	}
	r.posts(database)
	c.checkWebBoard(ctx, r, given, database)
	return r.verdict()
}

func (r *report) verdict() error {
	if r.faults > 0 {
		return fmt.Errorf("%d of the checks failed", r.faults)
	}
	fmt.Fprintln(r.out, "\nNothing is wrong.")
	return nil
}

func (c *doctorCmd) checkDiscord(ctx context.Context, r *report, given settings, log *slog.Logger) {
	token, err := c.token(given)
	if problem, ok := errors.AsType[tokenError](err); ok {
		r.fail("Token", string(problem), tokenAdvice)
		return
	}
	if err := c.discordFlags.check(); err != nil {
		r.fail("Discord", given.trace(err).Error(), "Remove that setting.")
		return
	}
	if err := c.interactionsFlag.check(); err != nil {
		r.fail("Interactions", given.trace(err).Error(), "")
	}
	findings, err := bot.Examine(ctx, bot.Config{Token: token.value, APIURL: c.APIURL, Interactions: c.Interactions, Log: log}, c.Channel)
	switch {
	case errors.Is(err, bot.ErrBadToken):
		r.fail("Token", string(token.refused()), tokenAdvice)
	case err != nil:
		r.note("Token", "From "+token.from+", and not checked", "")
		r.fail("Discord", fmt.Sprintf("It cannot be reached at the address from %s: %v", given.origin("api-url"), err),
			"Check this machine's network, DNS, proxy, CA certificates and clock, and https://discordstatus.com.")
	default:
		r.ok("Token", "From "+token.from+", and accepted")
	}
	for _, f := range findings {
		switch {
		case f.Fault:
			r.fail(f.Subject, f.Found, f.Advice)
		case f.Notice:
			r.note(f.Subject, f.Found, f.Advice)
		default:
			r.ok(f.Subject, f.Found)
		}
	}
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
