package discordtest

import (
	"time"

	"github.com/gorilla/websocket"
)

// socket is one gateway connection. Its fields are under the server's lock.
type socket struct {
	conn      *websocket.Conn
	session   *session
	resumable bool // dialled at resume_gateway_url
	silent    bool
	outbox    [][]byte
	closeCode int // sent once the outbox is empty
	wake      chan struct{}
	// heldGreeting answers the identify once a heartbeat has come.
	heldGreeting func()
}

func (k *socket) send(frame []byte) {
	if !k.silent && k.closeCode == 0 {
		k.outbox = append(k.outbox, frame)
		k.nudge()
	}
}

func (k *socket) closeWith(code int) {
	k.detach()
	if k.closeCode == 0 {
		k.closeCode = code
		k.nudge()
	}
}

// detach leaves the session to collect events for a resume.
func (k *socket) detach() {
	if k.session != nil {
		k.session.socket, k.session = nil, nil
	}
}

func (k *socket) nudge() {
	select {
	case k.wake <- struct{}{}:
	default:
	}
}

// write empties the outbox, so that a bot that reads slowly holds up nobody.
func (s *Server) write(k *socket, done <-chan struct{}) {
	for {
		select {
		case <-k.wake:
		case <-done:
			return
		}
		s.mu.Lock()
		frames, code := k.outbox, k.closeCode
		k.outbox = nil
		s.mu.Unlock()
		for _, frame := range frames {
			if k.conn.WriteMessage(websocket.TextMessage, frame) != nil {
				return // The reader fails too, and cleans up.
			}
		}
		if code != 0 {
			// Closing at once could reset the connection before the bot has
			// read the code, so the bot gets a moment to hang up first.
			deadline := time.Now().Add(time.Second)
			_ = k.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), deadline)
			select {
			case <-done:
			case <-time.After(time.Until(deadline)):
				k.conn.Close()
			}
			return
		}
	}
}
