package discord

import (
	"context"
	"fmt"
)

// retry sends a request up to tries times. It gives up at once on a rate limit
// too long to wait out.
func (c *Client) retry(ctx context.Context, req request, tries int) error {
	for try := 0; ; try++ {
		err := c.send(ctx, req)
		if try == tries-1 || !transient(err) || req.once && mayHaveLanded(err) || retryAfter(err) > c.timings.RateLimit {
			return err
		}
		if stopped := sleep(ctx, max(retryAfter(err), c.timings.Retry<<try)); stopped != nil {
			return fmt.Errorf("%w after: %w", stopped, err)
		}
	}
}

// persist is for requests that the bot cannot run without: it outlasts an
// outage of any length, and stops only for a refusal or the end of ctx.
func (c *Client) persist(ctx context.Context, req request) error {
	for failures := 0; ; failures++ {
		err := c.send(ctx, req)
		if !transient(err) || HasCode(err, CodeTooManyCommands) {
			return err
		}
		pause := max(retryAfter(err), c.timings.backoff(failures))
		if ctx.Err() == nil {
			c.log.Warn("Discord is not answering; trying again", "error", err, "in", pause)
		}
		if stopped := sleep(ctx, pause); stopped != nil {
			return fmt.Errorf("%w after: %w", stopped, err)
		}
	}
}
