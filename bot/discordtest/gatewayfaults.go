package discordtest

import "time"

// HandshakeFault is a way for a new gateway connection to go wrong.
type HandshakeFault int

// The handshake faults.
const (
	RefuseConnection     HandshakeFault = iota // 503 in place of the upgrade
	SilentBeforeHello                          // the socket opens and nothing comes
	SilentAfterHello                           // the identify or resume gets no answer
	RefuseResume                               // op 9
	ReconnectOnResume                          // op 7 answers the resume
	AckOnResume                                // op 11 answers the resume, and nothing follows
	ReconnectAfterReady                        // op 7 straight after READY or RESUMED
	HeartbeatBeforeReady                       // op 1 answers the identify, and READY waits for the heartbeat
)

// FailHandshakes applies a fault to the next handshakes that it can apply to.
// Zero times switches it off.
func (s *Server) FailHandshakes(fault HandshakeFault, times int) {
	s.change(func() { s.gateway.handshakeFaults[fault] = times })
}

func (g *gateway) suffers(fault HandshakeFault) bool {
	if g.handshakeFaults[fault] <= 0 {
		return false
	}
	g.handshakeFaults[fault]--
	return true
}

func (s *Server) eachSocket(do func(*socket)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for k := range s.gateway.sockets {
		do(k)
	}
	s.notify()
}

// DropGateway cuts every connection with no close frame. Sessions can resume.
func (s *Server) DropGateway() {
	s.eachSocket(func(k *socket) {
		k.detach()
		k.conn.Close()
	})
}

// SilenceGateway leaves every connection open, but deaf and mute for good.
func (s *Server) SilenceGateway() { s.eachSocket(func(k *socket) { k.silent = true }) }

// RequestHeartbeat sends op 1 on every connection.
func (s *Server) RequestHeartbeat() { s.eachSocket(func(k *socket) { k.send(heartbeatFrame) }) }

// RequestReconnect sends op 7 on every connection.
func (s *Server) RequestReconnect() { s.eachSocket((*socket).askToReconnect) }

func (k *socket) askToReconnect() {
	k.send(reconnectFrame)
	k.detach()
}

// InvalidateSessions ends every session with op 9. None can resume.
func (s *Server) InvalidateSessions() {
	s.eachSocket(func(k *socket) {
		k.send(invalidSessionFrame)
		k.detach()
		clear(s.gateway.sessions)
	})
}

// CloseGateway closes every connection with a close code, such as 4000.
func (s *Server) CloseGateway(code int) { s.eachSocket(func(k *socket) { k.closeWith(code) }) }

// RevokeToken resets the bot's token: the gateway closes with 4004, and REST
// answers 401.
func (s *Server) RevokeToken() {
	s.change(func() { s.revoke() })
}

func (s *Server) revoke() {
	s.revoked = true
	for k := range s.gateway.sockets {
		k.closeWith(closeAuthenticationFailed)
	}
}

// SetIdentifyAllowance sets how many identifies are left, and when, in real
// time, there will be a thousand again. Using the last one revokes the token.
func (s *Server) SetIdentifyAllowance(remaining int, resetAfter time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gateway.remaining, s.gateway.resetAt = remaining, time.Now().Add(resetAfter)
}

// SetShards changes how many shards Discord asks for. An identify with fewer
// is closed with 4011; sessions that are running go on.
func (s *Server) SetShards(n int) {
	s.change(func() { s.gateway.shards = n })
}
