package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"
	_ "time/tzdata" // Servers choose their time zones, and a bare container or Windows has none.

	"github.com/KimMachineGun/automemlimit/memlimit"

	"spiderbot/bot"
	"spiderbot/storage"
)

type serveCmd struct {
	discordFlags
	databaseFlag
	backupFlags
	interactionsFlag
	webFlags
	Lease  time.Duration `env:"SPIDER_LEASE" default:"15s" help:"On PostgreSQL, how long the leader may be silent before another replica takes over."`
	Listen string        `env:"SPIDER_LISTEN" placeholder:"HOST:PORT" help:"Serve /healthz and /metrics here. Off by default."`
	Pprof  bool          `env:"SPIDER_PPROF" help:"Also serve Go's profiler there, under /debug/pprof/."`
}

type interactionsFlag struct {
	Interactions string `env:"SPIDER_INTERACTIONS" placeholder:"HOST:PORT" help:"Take interactions here, at POST /interactions, in place of from the gateway. Off by default."`
}

func (f interactionsFlag) check() error {
	if f.Interactions != "" && !hostAndPort.MatchString(f.Interactions) {
		return errors.New("--interactions needs an address to listen on, such as 127.0.0.1:8000. The public URL goes in the developer portal")
	}
	return nil
}

func (c *serveCmd) Run(ctx context.Context, log *slog.Logger, given settings) error {
	token, err := c.token(given)
	if err != nil {
		return err
	}
	if c.Pprof && c.Listen == "" {
		return errors.New("--pprof needs --listen")
	}
	if err := errors.Join(c.discordFlags.check(), c.backupFlags.check(), c.interactionsFlag.check(), checkListen(c.Listen)); err != nil {
		return err
	}
	board, err := c.parseWeb(c.Interactions, c.Listen)
	if err != nil {
		return err
	}
	if c.Lease < time.Second {
		return errors.New("--lease must be a second or more")
	}
	if err := storage.CanOpen(c.database(given, log)); err != nil {
		return blameDatabase(err)
	}
	if storage.IsURL(c.DB) && c.BackupDir != "" {
		return errNoNightly
	}
	limitMemory(memlimit.FromCgroup, log)
	log.Info("Starting", "version", release(), "database", absolute(c.DB), "token_from", token.from)
	for _, file := range c.exposedFiles() {
		log.Warn(file.problem(), "advice", file.advice())
	}

	err = c.serve(ctx, bot.Config{Token: token.value, APIURL: c.APIURL, Interactions: c.Interactions, Web: board.Web, WebURL: board.WebURL, Lease: c.Lease, Log: log})
	switch {
	case errors.Is(err, bot.ErrBadToken):
		log.Error("The token was refused", "error", err)
		return token.refused()
	case err == nil, ctx.Err() != nil && errors.Is(err, context.Canceled):
		log.Info("Stopped")
		return nil
	}
	return err
}

func (c *serveCmd) serve(ctx context.Context, config bot.Config) (err error) {
	log := config.Log
	// It listens before Discord is reached, so that an outage at start-up shows as one.
	watch := newMonitor(c.Interactions != "")
	if c.Listen != "" {
		stop, err := watch.listen(c.Listen, c.Pprof, log)
		if err != nil {
			return fmt.Errorf("--listen: %w", err)
		}
		defer stop()
	}

	if storage.IsURL(c.DB) {
		watch.followDatabase(func(context.Context) error { return errors.New("waiting for PostgreSQL") })
	}
	store, err := c.open(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	store.SkipUsedIDs(time.Now)
	if !storage.IsURL(c.DB) {
		defer c.copiesOf(c.DB).rescueIfLost(store, log)()
		stopNoting, err := c.copiesOf(c.DB).noteProgress(ctx, store, log)
		if err != nil {
			return blameDatabase(err)
		}
		defer stopNoting()
		stop, err := caretaker{c.copiesOf(c.DB), store, discordClock(c.APIURL), log}.start(ctx, watch.metrics)
		if err != nil {
			return err
		}
		defer stop()
	}
	watch.followDatabase(store.Check)
	defer verifyInBackground(ctx, store, log)()

	config.Store, config.Metrics = store, watch.metrics
	b, err := bot.Connect(ctx, config)
	if err != nil {
		return err
	}
	watch.followBot(b.Status)
	log.Info("Open this link to add the bot to a server", "invite", b.InviteURL())
	stopTelling := context.AfterFunc(ctx, func() { log.Info("Finishing the work in flight") })
	defer stopTelling()
	err = b.Run(ctx)
	if errors.Is(err, bot.ErrWebAddress) {
		return fmt.Errorf("--web: %w", err)
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "listen" {
		return fmt.Errorf("--interactions: %w", err)
	}
	return err
}

// open opens the database. It creates a file only for a token that Discord
// accepts, and never beside the copies of one that has gone.
func (c *serveCmd) open(ctx context.Context, config bot.Config) (*storage.Store, error) {
	if storage.IsURL(c.DB) {
		store, err := waitForPostgres(ctx, c.DB, config.Log)
		return store, blameDatabase(err)
	}
	isNew := isMissing(c.DB)
	if isNew {
		if err := c.copiesOf(c.DB).checkFreshStart(); err != nil {
			return nil, err
		}
		if err := bot.CheckToken(ctx, config); err != nil {
			return nil, err
		}
	}
	store, err := storage.Open(ctx, c.DB)
	if err != nil {
		return nil, blameDatabase(err)
	}
	if isNew {
		config.Log.Info("Created a new, empty database", "path", absolute(c.DB))
	}
	return store, nil
}
