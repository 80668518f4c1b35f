package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"spiderbot/bot"
	"spiderbot/bot/demo"
	"spiderbot/bot/discordtest"
	"spiderbot/storage"
)

const demoWelcome = `# Spider Solitaire
This is the real bot, on a stand-in for Discord. Choose a command below, or type / to see them all.
-# Switch player to see what others see. Player 1 can also use /spider-admin.`

var demoSuggestions = []string{"/spider new", "/spider help", "/spider daily", "/spider stats", "/spider leaderboard"}

// demoSetUpLimit leaves a slow machine time to solve the first daily deal.
const demoSetUpLimit = 2 * time.Minute

// demoCmd runs the bot on the local Discord, behind a chat page.
type demoCmd struct {
	Listen string `default:"127.0.0.1:8080" env:"SPIDER_DEMO_LISTEN" placeholder:"127.0.0.1:8080" help:"The page's address, on loopback only. Port 0 picks a free port."`
	DB     string `name:"db" env:"SPIDER_DEMO_DB" placeholder:"PATH" help:"Keep the games in this database, and the chat and the clock in the folder PATH.demo. Never a real bot's database. By default nothing is kept."`
}

// Run serves the page until ctx ends. Without --db it leaves nothing behind.
func (c *demoCmd) Run(ctx context.Context, log *slog.Logger) (err error) {
	if storage.IsURL(c.DB) {
		return errors.New("--db: the demo keeps its games in a file, not at a URL")
	}
	listener, err := demo.Listen(c.Listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	defer listener.Close()

	signals := catchStopSignals()
	defer signal.Stop(signals)
	database, cleanUp := c.DB, func() error { return nil }
	if c.DB == "" {
		dir, err := os.MkdirTemp("", "spiderbot-demo-")
		if err != nil {
			return err
		}
		database, cleanUp = filepath.Join(dir, "spider.db"), func() error { return os.RemoveAll(dir) }
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		<-signals
		stop()
		<-signals
		_ = cleanUp() // There is no time left to do anything about a failure.
		os.Exit(1)
	}()

	err = c.serve(ctx, listener, database, log)
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = nil // stopped while it was starting
	}
	return errors.Join(err, cleanUp())
}

// catchStopSignals takes over the signals that would end the process before it
// had cleaned up: a second interrupt, a closed terminal, and a closed pipe.
func catchStopSignals() chan os.Signal {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	signal.Ignore(syscall.SIGPIPE)
	return signals
}

// chatFolder is where the chat of --db is kept.
func (c *demoCmd) chatFolder() string { return c.DB + ".demo" }

// checkChatFolder catches a database and a chat that do not belong together.
func (c *demoCmd) checkChatFolder(log *slog.Logger) error {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return !errors.Is(err, fs.ErrNotExist)
	}
	switch database, chat := exists(c.DB), exists(c.chatFolder()); {
	case chat && !database:
		return fmt.Errorf("--db: %s is gone, but its chat is still in %s: put the database back, or delete that folder to start again", c.DB, c.chatFolder())
	case database && !chat:
		log.Warn("This database has no demo chat beside it. Any other servers in it will count as having removed the bot", "database", c.DB)
	}
	return nil
}

func (c *demoCmd) serve(ctx context.Context, listener net.Listener, database string, log *slog.Logger) error {
	welcome := demoWelcome + " Games last until you stop the demo."
	if c.DB != "" {
		welcome = demoWelcome + " Games are kept when you stop the demo."
		if err := c.checkChatFolder(log); err != nil {
			return err
		}
	}
	store, err := storage.Open(ctx, database)
	if err != nil {
		return err
	}
	defer store.Close()
	clock := new(demo.Clock)
	discord, err := discordtest.Start(discordtest.Options{Now: clock.Now, UserInstalls: true, EditLimit: 5, LiveUsers: true})
	if err != nil {
		return err
	}
	defer discord.Close()
	spider, err := bot.Connect(ctx, bot.Config{
		Token: discord.Token(), APIURL: discord.APIURL(), Log: log, Store: store, Now: clock.Now,
		WebURL: "http://" + listener.Addr().String() + demo.WebBoardPath,
	})
	if err != nil {
		return err
	}
	chat := demo.New(demo.Config{
		Discord: discord, Clock: clock, ClockMoved: spider.Tick,
		Welcome: welcome, Suggested: demoSuggestions,
		Daily: spider.NextDaily, WebBoard: spider.WebBoard(),
	})
	if c.DB != "" {
		if err := chat.KeepIn(c.chatFolder()); err != nil {
			return fmt.Errorf("--db: %w", err)
		}
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return spider.Run(ctx) })
	group.Go(func() error {
		settingUp, cancel := context.WithTimeout(ctx, demoSetUpLimit)
		defer cancel()
		if err := chat.SetUpDaily(settingUp, "/spider-admin daily channel:#daily"); err != nil {
			return err
		}
		fmt.Printf("Open http://%s to play. Ctrl+C stops the demo.\n", listener.Addr())
		return chat.Serve(ctx, listener)
	})
	return errors.Join(group.Wait(), chat.Save())
}
