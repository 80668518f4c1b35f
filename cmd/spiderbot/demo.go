package main

import (
	"context"
	"fmt"
	"log/slog"

	"spiderbot/bot/demo"
	"spiderbot/bot/discordtest"
)

// demoCmd runs the bot on the local Discord, behind a chat page.
type demoCmd struct {
	Listen string `default:"127.0.0.1:8080" env:"SPIDER_DEMO_LISTEN" help:"Loopback address of the page. Port 0 picks a free port."`
}

// Run serves the page until ctx ends.
func (c *demoCmd) Run(ctx context.Context, log *slog.Logger) error {
	listener, err := demo.Listen(c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	clock := new(demo.Clock)
	discord, err := discordtest.Start(discordtest.Options{Now: clock.Now})
	if err != nil {
		return err
	}
	defer discord.Close()
	chat := demo.New(demo.Config{Discord: discord, Clock: clock, ClockMoved: func(context.Context) { log.Info("next day") }})
	fmt.Printf("Open http://%s\n", listener.Addr())
	return chat.Serve(ctx, listener)
}
