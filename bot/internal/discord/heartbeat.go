package discord

import (
	"math/rand/v2"
	"time"
)

// keepBeating sends heartbeats until the socket ends. The first comes after a
// random part of the interval, so that bots that reconnect together after an
// outage do not beat together.
func (s *guardedSocket) keepBeating(interval time.Duration) {
	for wait := rand.N(interval); ; wait = interval {
		select {
		case <-time.After(wait):
			s.beat()
		case <-s.ended:
			return
		}
	}
}

// beat leaves a failure for the reader to find, since only the reader can see a close code.
func (s *guardedSocket) beat() {
	heartbeat := struct {
		Op       int    `json:"op"`
		Sequence *int64 `json:"d"` // null before the first event
	}{Op: opHeartbeat}
	if last := s.sequence.Load(); last > 0 {
		heartbeat.Sequence = &last
	}
	_ = s.send(heartbeat)
}

func (s *guardedSocket) send(frame any) error {
	s.sending.Lock()
	defer s.sending.Unlock()
	if err := s.gateway.SetWriteDeadline(time.Now().Add(s.ackGrace)); err != nil {
		return err
	}
	return s.gateway.WriteJSON(frame)
}
