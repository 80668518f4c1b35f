package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"spiderbot/bot"
	"spiderbot/bot/demo"
	"spiderbot/bot/discordtest"
	"spiderbot/bot/play"
	"spiderbot/storage"
)

const demoWelcome = `# Spider Solitaire
This is the real bot, on a stand-in for Discord. Choose a command below, or type / to see them all.
-# Switch player to see what others see. Player 1 can also use /spider-admin. Games last until you stop the demo.`

var demoSuggestions = []string{"/spider new", "/spider help", "/spider daily", "/spider stats", "/spider leaderboard"}

// demoSetUpLimit leaves a slow machine time to solve the first daily deal.
const demoSetUpLimit = 2 * time.Minute

// demoCmd runs the bot on the local Discord, behind a chat page.
type demoCmd struct {
	Listen string `default:"127.0.0.1:8080" env:"SPIDER_DEMO_LISTEN" placeholder:"127.0.0.1:8080" help:"The page's address, on loopback only. Port 0 picks a free port."`
}

// Run serves the page until ctx ends, and leaves nothing behind.
func (c *demoCmd) Run(ctx context.Context, log *slog.Logger) error {
	listener, err := demo.Listen(c.Listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	defer listener.Close()
	dir, err := os.MkdirTemp("", "spiderbot-demo-")
	if err != nil {
		return err
	}
	err = runDemo(ctx, listener, filepath.Join(dir, "spider.db"), log)
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = nil // stopped while it was starting
	}
	return errors.Join(err, os.RemoveAll(dir))
}

func runDemo(ctx context.Context, listener net.Listener, database string, log *slog.Logger) error {
	store, err := storage.Open(ctx, database)
	if err != nil {
		return err
	}
	defer store.Close()
	clock := new(demo.Clock)
	discord, err := discordtest.Start(discordtest.Options{Now: clock.Now})
	if err != nil {
		return err
	}
	defer discord.Close()
	spider, err := bot.Connect(ctx, bot.Config{
		Token: discord.Token(), APIURL: discord.APIURL(), Log: log,
		Play: play.New(store, play.Options{Now: clock.Now, Log: log}),
	})
	if err != nil {
		return err
	}
	chat := demo.New(demo.Config{
		Discord: discord, Clock: clock, ClockMoved: spider.Tick,
		Welcome: demoWelcome, Suggested: demoSuggestions,
	})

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
	return group.Wait()
}
