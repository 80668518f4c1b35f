package discord

import (
	"context"
	"errors"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

func TestConnectTakesAPastedToken(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{Token: "a.b.c"})
	for _, pasted := range []string{"a.b.c", " a.b.c\r\n", `"a.b.c"`, "'Bot a.b.c'", `bot  "a.b.c"`, "“a.b.c”"} {
		r.config.Token = pasted
		want(t, pasted, r.connect().InviteURL(), "https://discord.com/oauth2/authorize?client_id="+
			r.discord.Bot().ID+"&scope=bot+applications.commands&permissions=274878008320")
	}
}

func TestConnectRefusesAWrongToken(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	for _, token := range []string{"", `""`, "wrong.token", "two\nlines"} {
		r.config.Token = token
		if _, err := Connect(t.Context(), r.config); !errors.Is(err, ErrBadToken) {
			t.Errorf("%q: %v", token, err)
		}
	}
	want(t, "requests", r.discord.Requests(discordtest.AnyRoute), 1)
}

func TestConnectRefusesAWrongAddress(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.sinful = true
	for _, address := range []string{"127.0.0.1/api", strings.Replace(r.discord.APIURL(), "v10", "v9", 1)} {
		r.config.APIURL = address
		if _, err := Connect(t.Context(), r.config); err == nil || errors.Is(err, ErrBadToken) {
			t.Errorf("%q: %v", address, err)
		}
	}
}

func TestStartUpOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	var dials atomic.Int32
	r.config.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		if dials.Add(1) <= 2 {
			return nil, errors.New("network is unreachable")
		}
		return dialLoopback(ctx, network, address)
	}
	r.discord.Inject(discordtest.Fault{Route: discordtest.Lookup, Times: 2, Status: 503, NotJSON: true})
	r.discord.Inject(discordtest.Fault{Route: discordtest.Registration, Times: 1, Status: 429, RetryAfter: time.Millisecond})
	r.discord.Inject(discordtest.Fault{Route: discordtest.Registration, Times: 1, Status: 500, AfterEffect: true})
	r.serve()
	r.waitOnline()
	want(t, "the reason is logged", strings.Contains(r.logged(), "network is unreachable"), true)
	commands := r.discord.Commands()
	want(t, "commands", len(commands), 2)
	want(t, "permissions", *commands[1].DefaultMemberPermissions, discordtest.ManageServer)
	want(t, "a minimum of zero", *commands[0].Options[1].Options[2].MinValue, 0)
}

func TestConnectStopsWithItsContext(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.discord.Inject(discordtest.Fault{Status: 429, RetryAfter: time.Hour})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Connect(ctx, r.config); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}

func TestRegisterReportsAnInvalidCommand(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.sinful = true
	err := r.connect().Register(t.Context(), []Command{{Name: "Shout", Description: "x"}})
	want(t, "an invalid body", HasCode(err, 50035), true)
	want(t, "requests", r.discord.Requests(discordtest.Registration), 1)
}
