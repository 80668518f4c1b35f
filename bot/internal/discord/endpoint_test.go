package discord

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/gate"
)

// replica is a client that takes a rig's interactions by HTTP.
type replica struct {
	address, url string
	stop         context.CancelFunc
	served       func() error
}

func (r *rig) replica() replica {
	r.t.Helper()
	r.config.Endpoint = true
	if r.config.Timings.Leave == 0 {
		r.config.Timings.Leave = time.Millisecond
	}
	client := r.connect()
	must(r.t, client.Register(r.t.Context(), testCommands))
	listener, err := gate.NewBudget().Listen("127.0.0.1:0")
	must(r.t, err)
	ctx, stop := context.WithCancel(r.t.Context())
	done := make(chan error, 1)
	go func() { done <- client.ServeEndpoint(ctx, listener, r, nil) }()
	address := listener.Addr().String()
	p := replica{address, "http://" + address + EndpointPath, stop, sync.OnceValue(func() error { return <-done })}
	r.t.Cleanup(func() { must(r.t, p.served()) })
	must(r.t, r.discord.SetEndpoint(r.t.Context(), p.url))
	return p
}

func (r *rig) deliver(url string, d discordtest.Delivery) int {
	r.t.Helper()
	status, err := r.discord.Deliver(r.t.Context(), url, d)
	must(r.t, err)
	return status
}

func TestTheEndpointAnswersWithNoGateway(t *testing.T) {
	r := newRig(t, discordtest.Options{})
	r.replica()
	want(t, "a tap updates the board", r.tap(r.show().Message).Updated, true)
	must(t, r.discord.ProbeEndpoint(t.Context()))
	eventually(t, "both have their 202", func() bool { return r.discord.Endpoint().Accepted == 2 })
	want(t, "identifies", r.discord.Gateway().Identifies, 0)
}

func TestThe202FollowsTheFirstAnswer(t *testing.T) {
	r := newRig(t, discordtest.Options{})
	r.config.Timings.Defer = 20 * time.Millisecond
	r.replica()
	r.onHandle(func(ctx context.Context, _ *Interaction) Reply {
		_ = r.discord.WaitUntil(ctx, func() bool { return r.discord.Endpoint().Accepted == 1 })
		return Reply{Message: board(fmt.Sprint(r.discord.Requests(discordtest.Callback)))}
	})
	want(t, "callbacks before the 202", r.show().Message.Content, "1")
}

func TestTheEndpointRefusesWhatDiscordDidNotJustSign(t *testing.T) {
	r := newRig(t, discordtest.Options{})
	p, stranger := r.replica(), newRig(t, discordtest.Options{}).discord
	command, now := []byte(`{"id":"1","type":2,"token":"t"}`), time.Now()
	altered := func(change func(*discordtest.Delivery)) discordtest.Delivery {
		d := r.discord.Sign(command, now)
		change(&d)
		return d
	}
	ping := func(size int) discordtest.Delivery {
		return r.discord.Sign(append(bytes.Repeat([]byte(" "), size-10), `{"type":1}`...), now)
	}
	for name, c := range map[string]struct {
		delivery discordtest.Delivery
		status   int
	}{
		"unsigned":         {discordtest.Delivery{Body: command}, 401},
		"another app's":    {stranger.Sign(command, now), 401},
		"forged nonsense":  {stranger.Sign([]byte("{"), now), 401},
		"another body":     {altered(func(d *discordtest.Delivery) { d.Body = []byte(`{"type":1}`) }), 401},
		"another time":     {altered(func(d *discordtest.Delivery) { d.Timestamp = fmt.Sprint(now.Unix() + 1) }), 401},
		"half a signature": {altered(func(d *discordtest.Delivery) { d.Signature = d.Signature[:64] }), 401},
		"old":              {r.discord.Sign(command, now.Add(-2*oldestSignature)), 401},
		"from the future":  {r.discord.Sign(command, now.Add(2*oldestSignature)), 401},
		"signed nonsense":  {r.discord.Sign([]byte("{"), now), 400},
		"the largest":      {ping(largestBody), 200},
	} {
		want(t, name, r.deliver(p.url, c.delivery), c.status)
	}
	for _, path := range []string{"/healthz", "/metrics", "/"} {
		want(t, path, r.deliver("http://"+p.address+path, ping(10)), 404)
	}
	want(t, "handled", r.handledCount(), 0)
	want(t, "advice about the clock", strings.Count(r.logged(), "clock is wrong"), 1)
}

func TestTheEndpointBoundsWhatAClientCanHold(t *testing.T) {
	r := newRig(t, discordtest.Options{})
	p := r.replica()
	r.config.Timings.Read = 500 * time.Millisecond
	hasty := r.replica()
	head := "POST /interactions HTTP/1.1\r\nHost: bot\r\nX-Signature-Timestamp: 1\r\nX-Signature-Ed25519: " + strings.Repeat("0", 128) + "\r\n"
	for name, c := range map[string]struct{ address, request, answer string }{
		"silence":        {hasty.address, "", ""},
		"a slow body":    {hasty.address, head + "Content-Length: 9\r\n\r\n{", "HTTP/1.1 408"},
		"a long body":    {p.address, head + fmt.Sprintf("Content-Length: %d\r\n\r\n", largestBody+1), "HTTP/1.1 413"},
		"long in chunks": {p.address, head + fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%*s\r\n0\r\n\r\n", largestBody+1, largestBody+1, ""), "HTTP/1.1 413"},
		"a long header":  {p.address, head + "Filler: " + strings.Repeat("x", 2*gate.LargestHeader) + "\r\n\r\n", "HTTP/1.1 431"},
		"many headers":   {p.address, head + strings.Repeat("A: b\r\n", gate.MostHeaderLines), ""},
		"not a POST":     {p.address, "GET /interactions HTTP/1.1\r\nHost: bot\r\n\r\n", "HTTP/1.1 405"},
	} {
		conn, err := net.Dial("tcp", c.address)
		must(t, err)
		must(t, conn.SetDeadline(time.Now().Add(never)))
		_, err = io.WriteString(conn, c.request)
		must(t, err)
		answer, err := io.ReadAll(conn)
		if os.IsTimeout(err) || !strings.HasPrefix(string(answer), c.answer) {
			t.Errorf("%s: got %q and %v, want %q and a hang-up", name, answer, err, c.answer)
		}
		conn.Close()
	}
}

func TestAReplayChangesNoMessage(t *testing.T) {
	r := newRig(t, discordtest.Options{})
	other, first := r.replica(), r.replica()
	tap := r.ann.StartPress(r.show().Message, "tap")
	_, err := tap.Wait()
	must(t, err)
	r.outcome(2)

	want(t, "the status", r.deliver(first.url, tap.Delivery()), http.StatusAccepted)
	want(t, "at the same process", r.outcome(3), Repeated)
	want(t, "handled", r.handledCount(), 2)
	r.deliver(other.url, tap.Delivery())
	want(t, "at another", r.outcome(4), Repeated)
	want(t, "edits and follow-ups", r.discord.Requests(discordtest.ReplyEdit)+r.discord.Requests(discordtest.FollowUp), 0)

	callbacks := r.discord.Requests(discordtest.Callback)
	r.replyWith(Reply{Repeat: true})
	r.deliver(r.replica().url, tap.Delivery())
	want(t, "when the handler knows it", r.outcome(5), Repeated)
	want(t, "callbacks", r.discord.Requests(discordtest.Callback), callbacks)
}

func TestRepeatsAreRememberedWhileTheirSignatureHolds(t *testing.T) {
	var seen repeats
	start := time.Now()
	seen.add("other", start)
	late := start.Add(repeatWindow)
	want(t, "at first", seen.add("id", late), true)
	want(t, "a window later", seen.add("id", late.Add(repeatWindow)), false)
	want(t, "a much older one", seen.add("other", late.Add(3*repeatWindow)), true)
}

func TestTheEndpointDrains(t *testing.T) {
	r := newRig(t, discordtest.Options{})
	r.config.Timings.Leave, r.config.Timings.Drain = 2*time.Second, never
	p := r.replica()
	p.stop()
	r.onHandle(func(context.Context, *Interaction) Reply {
		eventually(t, "the listener is closed", func() bool {
			conn, err := net.Dial("tcp", p.address)
			return err != nil || conn.Close() != nil
		})
		return Reply{Message: board("late")}
	})
	want(t, "a command that came after the signal", r.show().Message.Content, "late")
	must(t, p.served())
	eventually(t, "it has its 202", func() bool { return r.discord.Endpoint().Accepted == 1 })
}

func TestUnfinishedRequestsMakeWayForSignedOnes(t *testing.T) {
	r := newRig(t, discordtest.Options{})
	r.config.Timings.Read = never
	p := r.replica()
	head := "POST /interactions HTTP/1.1\r\nHost: bot\r\nX-Signature-Timestamp: 1\r\nX-Signature-Ed25519: " + strings.Repeat("0", 128) + "\r\n"
	for name, unfinished := range map[string]string{
		"headers":     head + "Filler: " + strings.Repeat("x", gate.LargestHeader-1000),
		"a body":      head + "Content-Length: 99999\r\n\r\n" + strings.Repeat(" ", 16<<10),
		"a long body": head + fmt.Sprintf("Content-Length: %d\r\n\r\n%*s", largestBody, largestBody-1, ""),
	} {
		conns := make([]net.Conn, gate.UsualBytes/len(unfinished)+16)
		hungUp := make(chan struct{}, len(conns))
		for i := range conns {
			conn, err := net.Dial("tcp", p.address)
			must(t, err)
			conns[i] = conn
			go func() {
				_, _ = io.WriteString(conn, unfinished) // The endpoint may hang up at any point.
				_, _ = io.Copy(io.Discard, conn)
				hungUp <- struct{}{}
			}()
		}
		eventually(t, "what is over the budget is cut off: "+name, func() bool { return len(hungUp) >= 8 })
		want(t, "a command beside "+name, r.show().Message.Content, "command")
		for _, conn := range conns {
			conn.Close()
		}
	}
}

func TestSignedRequestsUseUpNoBudget(t *testing.T) {
	r := newRig(t, discordtest.Options{})
	p := r.replica()
	ping := r.discord.Sign([]byte(strings.Repeat("\n", 100<<10)+`{"type":1}`), time.Now())
	for range 2 * gate.LongBytes / len(ping.Body) {
		want(t, "the status", r.deliver(p.url, ping), http.StatusOK)
	}
}
