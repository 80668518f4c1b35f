package discord

import (
	"context"
	"fmt"
	"time"
)

// Severity says how much a finding matters.
type Severity int

// The severities.
const (
	Sound  Severity = iota
	Notice          // worth knowing, and stops nothing from working
	Fault
)

// Finding is the result of one check of a host's set-up. It holds no secret.
type Finding struct {
	Severity Severity
	Subject  string
	Found    string
	Advice   string // how to mend it, in lines
}

const (
	checkTries = 2
	// largestSkew allows for the Date header's whole seconds, and for a slow answer.
	largestSkew = 30 * time.Second
	// unverifiedGuilds is how many servers an app may join until Discord verifies it.
	unverifiedGuilds = 100
)

const (
	outageAdvice = "Try again, and see https://discordstatus.com."
	reportAdvice = "Discord does not behave as the bot expects. Please report this output."
)

// Examine checks the token and what Discord knows of the app. It changes
// nothing, and does not connect to the gateway. Unlike Connect it gives up on an
// outage. The error is for a token that could not be checked, or [ErrBadToken].
func Examine(ctx context.Context, cfg Config) (*Client, []Finding, error) {
	c, err := newClient(cfg)
	if err != nil {
		return nil, nil, err
	}
	var app application
	var theirTime time.Time
	req := app.request()
	req.date = &theirTime
	if err := c.retry(ctx, req, checkTries); err != nil {
		return nil, nil, err
	}
	clock := clockFinding(time.Now(), theirTime)
	c.learn(app)

	found := []Finding{{Sound, "Application", fmt.Sprintf("%s (%s)", app.Name, app.ID), ""}}
	if problems := app.problems(cfg.Endpoint); len(problems) > 0 {
		found = append(found, problems...)
	} else {
		way := "by the gateway"
		if cfg.Endpoint {
			way = "by HTTP to " + app.endpointHost()
		}
		found = append(found, Finding{Sound, "Portal", "Commands come " + way + ", and the install link lacks nothing", ""})
	}
	if app.Privacy == "" {
		found = append(found, Finding{Notice, "Portal", "There is no Privacy Policy URL, which Discord's terms require", "docs/privacy.md has a notice to adopt."})
	}
	switch {
	case app.Guilds == nil:
	case *app.Guilds == 0:
		found = append(found, Finding{Notice, "Servers", "The bot is in none, by Discord's last count", "Invite it: " + c.InviteURL()})
	case *app.Guilds >= unverifiedGuilds*3/4 && *app.Guilds <= unverifiedGuilds:
		found = append(found, Finding{Notice, "Servers", fmt.Sprintf("The bot is in about %d, and can join %d until the app is verified", *app.Guilds, unverifiedGuilds), ""})
	default:
		found = append(found, Finding{Sound, "Servers", fmt.Sprint("The bot is in about ", *app.Guilds), ""})
	}
	return c, append(found, c.commandsFinding(ctx), c.allowanceFinding(ctx), clock), nil
}

func (c *Client) commandsFinding(ctx context.Context) Finding {
	var commands []registeredCommand
	if err := c.retry(ctx, c.listCommands(&commands), checkTries); err != nil {
		return Finding{Notice, "Commands", "Not checked: " + err.Error(), ""}
	}
	for _, command := range commands {
		if command.Type == entryPointCommand {
			return entryPointFinding(command.Name)
		}
	}
	if len(commands) == 0 {
		return Finding{Notice, "Commands", "None is registered yet", `"spiderbot serve" registers them when it starts.`}
	}
	return Finding{Sound, "Commands", fmt.Sprint(len(commands), " are registered"), ""}
}

func (c *Client) allowanceFinding(ctx context.Context) Finding {
	var info gatewayInfo
	if err := c.retry(ctx, info.request(), checkTries); err != nil {
		return Finding{Fault, "Gateway", err.Error(), outageAdvice}
	}
	limit := info.Limit
	found := fmt.Sprintf("%d of today's %d identifies (logins) are left", limit.Remaining, limit.Total)
	if limit.pause() == 0 {
		return Finding{Sound, "Gateway", found, ""}
	}
	renewal := (time.Duration(limit.ResetAfter) * time.Millisecond).Round(time.Minute)
	return Finding{
		Fault, "Gateway", fmt.Sprintf("Only %s, so the bot waits before it connects. They renew in %s", found, renewal),
		"Something keeps starting the bot, or another program uses its token: see the log.",
	}
}

func clockFinding(ours, theirs time.Time) Finding {
	skew, side := ours.Sub(theirs), "ahead of"
	if skew < 0 {
		side = "behind"
	}
	switch {
	case theirs.IsZero():
		return Finding{Notice, "Clock", "Not checked: Discord's answer had no date", ""}
	case skew.Abs() > largestSkew:
		return Finding{
			Fault, "Clock", fmt.Sprintf("It is %s %s Discord's, so dailies open and close at the wrong time", skew.Abs().Round(time.Second), side),
			`Turn on time synchronisation: on Linux, "timedatectl set-ntp true".`,
		}
	}
	return Finding{Sound, "Clock", "It agrees with Discord's", ""}
}
