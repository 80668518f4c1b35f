// Package chat is Spider in Discord's messages: the commands, the buttons and the posts.
//
// Each feature has a file with its routes, handlers and screens. A handler turns one
// interaction into one reply value. It asks the game service for any change, which is
// committed by the time it returns, and then draws the result. Package discord
// delivers the reply, and package say holds its words.
package chat

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"

	"spiderbot/bot/internal/courier"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/modes"
)

// lookupTimeout bounds what a reply or a post asks of Discord on its way.
const lookupTimeout = 5 * time.Second

// Config is what a Chat runs on. All of it but WebLink is required.
type Config struct {
	Modes   *modes.Set
	Client  *discord.Client
	Courier *courier.Courier
	Log     *slog.Logger
	// WebLink returns an address at which the actor can play a board in a browser. It is nil if there is no web board.
	WebLink func(context.Context, play.Actor, play.BoardID) (string, error)

	Failures prometheus.Counter     // of requests that failed in the bot or its database
	Posts    *prometheus.CounterVec // of tries at a daily post, by outcome
}

// Chat answers interactions. It is a [discord.Handler].
type Chat struct {
	Config
	// Losing these costs only some requests, or leaves a message for the next press to refresh.
	raceTokens  *lru.Cache[int64, raceToken]     // by race
	drawnShared *lru.Cache[int64, drawn]         // by game
	questions   *lru.Cache[string, discord.Sent] // by message
	presses     *lru.Cache[pressKey, time.Time]
	// remindersFrom is when reminders may go on, after Discord has called the bot too fast.
	remindersFrom atomic.Pointer[time.Time]
}

// New returns a chat, and gives the courier the senders of its unprompted messages.
func New(config Config) *Chat {
	const remembered = 2000
	c := &Chat{Config: config}
	// These fail only for a size below one.
	c.raceTokens, _ = lru.New[int64, raceToken](remembered)
	c.drawnShared, _ = lru.New[int64, drawn](remembered)
	c.questions, _ = lru.New[string, discord.Sent](remembered)
	c.presses, _ = lru.New[pressKey, time.Time](remembered)
	c.Courier.Add(c.senders()...)
	return c
}

// report logs an error that no player is told of, unless a shutdown caused it.
func (c *Chat) report(ctx context.Context, what, server string, err error) {
	if err != nil && ctx.Err() == nil {
		c.Log.Error(what, "server", server, "error", err)
	}
}
