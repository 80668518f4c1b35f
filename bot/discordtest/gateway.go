package discordtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	gatewayPath = "/gateway"
	resumePath  = "/resume"
)

const (
	opHeartbeat = 1
	opIdentify  = 2
	opPresence  = 3
	opResume    = 6
)

var (
	reconnectFrame      = []byte(`{"t":null,"s":null,"op":7,"d":null}`)
	invalidSessionFrame = []byte(`{"t":null,"s":null,"op":9,"d":false}`)
	heartbeatFrame      = []byte(`{"t":null,"s":null,"op":1,"d":null}`)
	ackFrame            = []byte(`{"t":null,"s":null,"op":11,"d":null}`)
)

const closeAuthenticationFailed = 4004

type gateway struct {
	shards          int
	sockets         map[*socket]bool
	sessions        map[string]*session
	stats           GatewayStats
	remaining       int
	resetAt         time.Time
	lastIdentify    map[int]time.Time // by concurrency bucket
	handshakeFaults map[HandshakeFault]int
}

func newGateway(shards int) gateway {
	return gateway{
		shards: shards, sockets: map[*socket]bool{}, sessions: map[string]*session{},
		lastIdentify: map[int]time.Time{}, handshakeFaults: map[HandshakeFault]int{},
	}
}

// GatewayStats describes the bot's use of the gateway.
type GatewayStats struct {
	// Online is set while every shard has a working connection.
	Online bool
	// Open is the number of sockets open now, working or not.
	Open int
	// Connections, Identifies and Resumes count attempts since the start.
	Connections, Identifies, Resumes int
	// Heartbeats counts those received.
	Heartbeats int
}

// Gateway reports on the gateway.
func (s *Server) Gateway() GatewayStats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.gateway.stats
	stats.Open = len(s.gateway.sockets)
	up := map[[2]int]bool{}
	counts := map[int]int{}
	for _, sess := range s.gateway.sessions {
		if key := [2]int{sess.shard, sess.shards}; sess.live() && !up[key] {
			up[key] = true
			counts[sess.shards]++
			stats.Online = stats.Online || counts[sess.shards] == sess.shards
		}
	}
	return stats
}

func (s *Server) describeGateway(req *request) ([]byte, *rejection) {
	url := "ws://" + s.address + gatewayPath
	if !strings.HasSuffix(req.URL.Path, "/bot") {
		return fmt.Appendf(nil, `{"url":%q}`, url), nil
	}
	g := &s.gateway
	g.renewAllowance()
	return fmt.Appendf(nil,
		`{"url":%q,"shards":%d,"session_start_limit":{"total":%d,"remaining":%d,"reset_after":%d,"max_concurrency":%d}}`,
		url, max(g.shards, s.shardsNeeded()), identifiesPerDay, g.remaining, time.Until(g.resetAt).Milliseconds(), s.opts.MaxConcurrency), nil
}

// shardsNeeded leaves room, since guilds do not spread evenly over shards.
func (s *Server) shardsNeeded() int {
	if len(s.guilds) <= guildsPerShard {
		return 1
	}
	return len(s.guilds)/1000 + 1
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.gateway.stats.Connections++
	down := s.gateway.suffers(RefuseConnection)
	s.notify()
	s.mu.Unlock()
	if down {
		http.Error(w, "Service Unavailable", http.StatusServiceUnavailable)
		return
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered.
	}
	defer conn.Close()
	k := &socket{conn: conn, resumable: strings.HasPrefix(r.URL.Path, resumePath), wake: make(chan struct{}, 1)}
	// The default handler would answer a close frame even on a silent socket.
	conn.SetCloseHandler(func(int, string) error { return nil })
	done := make(chan struct{})
	defer close(done)
	go s.write(k, done)

	s.greet(k, r)
	for err == nil {
		var frame []byte
		if _, frame, err = conn.ReadMessage(); err == nil {
			s.receive(k, frame)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if k.session != nil && !k.silent && websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
		delete(s.gateway.sessions, k.session.id)
	}
	k.detach()
	delete(s.gateway.sockets, k)
	s.notify()
}

func (s *Server) greet(k *socket, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.notify()
	s.gateway.sockets[k] = true
	select {
	case <-s.closed:
		k.conn.Close()
	default:
	}
	if query := r.URL.Query(); query.Get("v") != "10" || query.Get("encoding") != "json" {
		s.expel(k, 4012, "Invalid API version or encoding")
		return
	}
	k.silent = s.gateway.suffers(SilentBeforeHello)
	k.send(fmt.Appendf(nil, `{"t":null,"s":null,"op":10,"d":{"heartbeat_interval":%d}}`, s.opts.HeartbeatInterval.Milliseconds()))
	k.silent = k.silent || s.gateway.suffers(SilentAfterHello)
}

func (s *Server) receive(k *socket, data []byte) {
	var frame struct {
		Op int
		D  json.RawMessage
	}
	var hello greeting
	err := json.Unmarshal(data, &frame)
	greets := frame.Op == opIdentify || frame.Op == opResume
	if err == nil && greets {
		err = json.Unmarshal(frame.D, &hello)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.notify()
	switch {
	case k.silent || k.closeCode != 0:
	case err != nil || len(data) > 4096:
		s.expel(k, 4002, "Decode error")
	case frame.Op == opHeartbeat:
		s.gateway.stats.Heartbeats++
		k.send(ackFrame)
		if held := k.heldGreeting; held != nil {
			k.heldGreeting = nil
			held()
		}
	case greets && k.session != nil:
		s.expel(k, 4005, "Already authenticated")
	case greets && (s.revoked || strings.TrimPrefix(hello.Token, "Bot ") != s.opts.Token):
		k.closeWith(closeAuthenticationFailed)
	case frame.Op == opIdentify && s.gateway.suffers(HeartbeatBeforeReady):
		k.send(heartbeatFrame)
		k.heldGreeting = func() { s.identify(k, hello) }
	case frame.Op == opIdentify:
		s.identify(k, hello)
	case frame.Op == opResume:
		s.resume(k, hello)
	case frame.Op != opPresence:
		s.expel(k, 4001, "Unknown opcode")
	case k.session == nil:
		s.expel(k, 4003, "Not authenticated")
	}
}

// expel closes a socket for something that the bot did wrong.
func (s *Server) expel(k *socket, code int, reason string) {
	s.record(Violation{Request: "gateway", Code: code, Reason: reason})
	k.closeWith(code)
}
