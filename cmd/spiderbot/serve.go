package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	_ "time/tzdata" // Servers choose their time zones, and a bare container or Windows has none.

	"spiderbot/bot"
	"spiderbot/bot/play"
	"spiderbot/storage"
)

const tokenAdvice = `Open https://discord.com/developers/applications, choose your application, then Bot, then Reset Token.
Put the new token in DISCORD_TOKEN, in the environment or in a .env file.
To try the game with no token, run "spiderbot demo".`

// tokenError is a missing, wrong or revoked token.
type tokenError string

func (e tokenError) Error() string { return string(e) + ".\n" + tokenAdvice }

// ExitCode is EX_CONFIG of sysexits.h. It lets a supervisor tell that another
// start would fail the same way.
func (tokenError) ExitCode() int { return 78 }

type serveCmd struct {
	Token  string `env:"DISCORD_TOKEN" help:"The bot's token. Prefer the variable: other users of the machine can see flags."`
	APIURL string `name:"api-url" env:"DISCORD_API_URL" default:"https://discord.com/api/v10" help:"Discord's API. The gateway's address is asked from it."`
	databaseFlag
	Listen string `env:"SPIDER_LISTEN" placeholder:"HOST:PORT" help:"Serve /healthz and /metrics here. Off by default."`
	Pprof  bool   `env:"SPIDER_PPROF" help:"Also serve Go's profiler there, under /debug/pprof/."`
}

func (c *serveCmd) Run(ctx context.Context, log *slog.Logger) error {
	if strings.TrimSpace(c.Token) == "" {
		return tokenError("no bot token is set")
	}
	if c.Pprof && c.Listen == "" {
		return errors.New("--pprof needs --listen")
	}
	err := c.serve(ctx, log)
	switch {
	case errors.Is(err, bot.ErrBadToken):
		log.Error("The token was refused", "error", err)
		return tokenError("the bot token is wrong, or has been reset")
	case err == nil, ctx.Err() != nil && errors.Is(err, context.Canceled):
		log.Info("Stopped")
		return nil
	}
	return err
}

func (c *serveCmd) serve(ctx context.Context, log *slog.Logger) (err error) {
	log.Info("Starting", "version", release(), "database", c.DB)
	store, err := storage.Open(ctx, c.DB)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	// It listens before Discord is reached, so that an outage at start-up shows as one.
	watch := newMonitor(store.Check)
	if c.Listen != "" {
		stop, err := watch.listen(c.Listen, c.Pprof, log)
		if err != nil {
			return fmt.Errorf("--listen: %w", err)
		}
		defer stop()
	}

	b, err := bot.Connect(ctx, bot.Config{
		Token: c.Token, APIURL: c.APIURL, Play: play.New(store, play.Options{Log: log}), Log: log, Metrics: watch.metrics,
	})
	if err != nil {
		return err
	}
	watch.follow(b.Connected)
	log.Info("Open this link to add the bot to a server", "invite", b.InviteURL())
	stopTelling := context.AfterFunc(ctx, func() { log.Info("Finishing the work in flight") })
	defer stopTelling()
	return b.Run(ctx)
}
