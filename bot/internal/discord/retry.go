package discord

import (
	"context"
	"fmt"
	"time"
)

// retry sends a request up to tries times. It gives up at once on a rate limit
// too long to wait out.
func (c *Client) retry(ctx context.Context, req request, tries int) error {
	limited := false
	for try := 0; ; try++ {
		err := c.send(ctx, req)
		if try == tries-1 || !worthRepeating(err) || req.once && mayHaveLanded(err) || RetryAfter(err) > max(c.timings.RateLimit, req.patience) {
			return err
		}
		if mayHaveLanded(err) && !limited {
			// A repeat must not wait in a long queue until its nonce is forgotten.
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, time.Minute)
			defer cancel()
			limited = true
		}
		if stopped := sleep(ctx, max(RetryAfter(err), c.timings.Retry<<try)); stopped != nil {
			return fmt.Errorf("%w after: %w", stopped, err)
		}
	}
}

// persist is for requests that the bot cannot run without: it outlasts an
// outage of any length, and stops only for a final error or the end of ctx.
func (c *Client) persist(ctx context.Context, req request, final func(error) bool) error {
	for failures := 0; ; failures++ {
		err := c.send(ctx, req)
		if err == nil || final(err) {
			return err
		}
		pause := max(RetryAfter(err), c.timings.backoff(failures))
		if ctx.Err() == nil {
			c.log.Warn("Discord is not answering; trying again", "error", err, "in", pause)
		}
		if stopped := sleep(ctx, pause); stopped != nil {
			return fmt.Errorf("%w after: %w", stopped, err)
		}
	}
}

// refusedForGood is final at start-up, when someone is there to read it. The
// limit on new commands lifts only after a day.
func refusedForGood(err error) bool { return !worthRepeating(err) || HasCode(err, CodeTooManyCommands) }
