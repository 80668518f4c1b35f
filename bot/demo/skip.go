package demo

import (
	"context"
	"time"
)

const day = 24 * time.Hour

// clockSkip is how far to move the clock on.
type clockSkip struct {
	Minutes int `json:"minutes"`
}

// openChannel is the channel on the screen, by its key. It may be empty.
type openChannel struct {
	Channel string `json:"channel"`
}

func (c *Chat) skip(ctx context.Context, _ player, by clockSkip) error {
	if most := int(day.Minutes()); by.Minutes < 1 || by.Minutes > most {
		return problemf("The clock moves on by 1 to %d minutes.", most)
	}
	c.skipping.Lock()
	defer c.skipping.Unlock()
	// The clock moves for everyone, so a closed tab must not cut the bot short.
	return c.pass(context.WithoutCancel(ctx), time.Duration(by.Minutes)*time.Minute)
}

// nextDay moves the clock past exactly one post of the guild on the screen. It
// moves 24 hours if that does so; a day can be longer or shorter when its
// posting time has been moved, or the clocks change.
func (c *Chat) nextDay(ctx context.Context, p player, w openChannel) error {
	guild := c.guild
	if at, err := c.seat(p, w.Channel); err == nil && at.channel.Guild != nil {
		guild = at.channel.Guild
	}
	c.skipping.Lock()
	defer c.skipping.Unlock()
	ctx = context.WithoutCancel(ctx)
	if c.config.Daily == nil {
		return c.pass(ctx, day)
	}
	next, _, err := c.config.Daily(ctx, guild.ID)
	if err != nil {
		return err
	}
	toPost := max(next.Sub(c.config.Clock.Now()), 0)
	if err := c.pass(ctx, toPost); err != nil {
		return err
	}
	if next, _, err = c.config.Daily(ctx, guild.ID); err != nil {
		return err
	}
	// The margin leaves the visitor time to play the day that they asked for.
	const margin = 15 * time.Minute
	rest := day - toPost
	if left := next.Sub(c.config.Clock.Now()); rest >= left {
		rest = left - margin
	}
	return c.pass(ctx, rest)
}

// pass moves the clock on an hour at a time, and lets the bot catch up after
// each, so that what falls due on the way happens, and in order.
func (c *Chat) pass(ctx context.Context, length time.Duration) error {
	for ; length > 0; length -= time.Hour {
		c.config.Clock.advance(min(length, time.Hour))
		// After a crash, the clock must not be behind what the bot has stored.
		if err := c.saveSettings(); err != nil {
			return err
		}
		c.config.ClockMoved(ctx)
	}
	return nil
}
