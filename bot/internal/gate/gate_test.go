package gate

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	never = time.Minute
	get   = "GET / HTTP/1.1\r\nHost: bot\r\n\r\n"
	trust = "GET /trust HTTP/1.1\r\nHost: bot\r\n\r\n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// port is a server on loopback.
type port struct {
	t       *testing.T
	address string
	stop    func()
	served  func() error
}

func answer(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/trust" {
		Trust(r)
	}
	_, _ = io.Copy(w, r.Body) // The client checks what it gets.
}

func open(t *testing.T, b *Budget, h http.HandlerFunc, drain time.Duration) port {
	l, err := b.Listen("127.0.0.1:0")
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() {
		done <- l.Serve(ctx, h, Timings{Read: never, Write: never, Drain: drain, Leave: time.Millisecond}, slog.New(slog.DiscardHandler))
	}()
	p := port{t, l.Addr().String(), stop, sync.OnceValue(func() error { return <-done })}
	t.Cleanup(func() { must(t, p.served()) })
	return p
}

// client is one connection.
type client struct {
	net.Conn
	answers *bufio.Reader
}

func (p port) dial() client {
	c, err := net.Dial("tcp", p.address)
	must(p.t, err)
	p.t.Cleanup(func() { c.Close() })
	must(p.t, c.SetDeadline(time.Now().Add(never)))
	return client{c, bufio.NewReader(c)}
}

// ask sends text, and reports whether the next answer is a 200.
func (c client) ask(text string) bool {
	_, _ = io.WriteString(c, text) // The server may have hung up.
	response, err := http.ReadResponse(c.answers, nil)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return err == nil && response.StatusCode == http.StatusOK
}

func (c client) isHungUp() bool {
	_, err := io.Copy(io.Discard, c.answers)
	return !os.IsTimeout(err)
}

func post(bytes int) string {
	return fmt.Sprintf("POST / HTTP/1.1\r\nHost: bot\r\nContent-Length: %d\r\n\r\n%s", bytes, strings.Repeat("\n", bytes))
}

func TestAConnectionIsKeptAndEachAnswerRefundsIt(t *testing.T) {
	c := open(t, &Budget{newShare(1), newShare(1000), newShare(1000)}, answer, time.Millisecond).dial()
	for i := range 2 * MostHeaderLines {
		if !c.ask(get) || !c.ask(post(500)) {
			t.Fatalf("round %d was not answered", i)
		}
	}
}

func TestEveryRequestOfAConnectionHasItsLinesCounted(t *testing.T) {
	p := open(t, NewBudget(), answer, time.Millisecond)
	crowded := "GET / HTTP/1.1\r\nHost: bot\r\n" + strings.Repeat("A: b\r\n", MostHeaderLines) + "\r\n"
	for name, c := range map[string]struct{ first, second string }{
		"after an answer":                   {get, crowded},
		"after a trusted request":           {trust, crowded},
		"after blank lines":                 {post(1), "\r\n\r\n" + crowded},
		"sent before the answer":            {get + crowded, ""},
		"sent with a body":                  {post(10) + crowded, ""},
		"sent with a body of unsaid length": {"POST / HTTP/1.1\r\nHost: bot\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n" + crowded, ""},
	} {
		conn := p.dial()
		if !conn.ask(c.first) {
			t.Errorf("%s: the first request was not answered", name)
		}
		if conn.ask(c.second) || !conn.isHungUp() {
			t.Errorf("%s: too many lines were taken", name)
		}
	}
}

func TestTheIdlestStrangerMakesWayOnAnyPort(t *testing.T) {
	budget := &Budget{newShare(2), newShare(UsualBytes), newShare(LongBytes)}
	p, other := open(t, budget, answer, time.Millisecond), open(t, budget, answer, time.Millisecond)
	use := func(what string, c client, request string) client {
		t.Helper()
		// The second answer shows that the first has been accounted for.
		if !c.ask(request) || !c.ask(get) {
			t.Fatalf("%s was not answered", what)
		}
		return c
	}
	discord := use("Discord", p.dial(), trust)
	busy := use("the first stranger", p.dial(), get)
	idle := p.dial()
	for deadline := time.Now().Add(never); budget.connections.count() < 2 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	use("the first stranger", busy, get)
	use("a newcomer", other.dial(), get)
	if !idle.isHungUp() {
		t.Error("three strangers are connected")
	}
	use("the busy stranger", busy, get)
	use("Discord", discord, trust)
}

func (s *share) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.holdings.Len()
}

func TestStoppingFinishesWhatIsUnderWayAndCutsOffWhatIsTooSlow(t *testing.T) {
	for drain, finishes := range map[time.Duration]bool{never: true, 10 * time.Millisecond: false} {
		began, finish, ended := make(chan bool), make(chan bool), false
		p := open(t, NewBudget(), func(_ http.ResponseWriter, r *http.Request) {
			close(began)
			select {
			case <-finish:
			case <-r.Context().Done():
			}
			ended = true
		}, drain)
		c := p.dial()
		go func() {
			<-began
			if p.stop(); finishes {
				time.Sleep(50 * time.Millisecond)
				close(finish)
			}
		}()
		if answered := c.ask(get); answered != finishes {
			t.Errorf("with %s to drain, answered is %t", drain, answered)
		}
		if must(t, p.served()); !ended {
			t.Errorf("with %s to drain, Serve returned before its handler", drain)
		}
	}
}
