package discord

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha1"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

var (
	errReconnect      = errors.New("asked to reconnect")
	errInvalidSession = errors.New("the session is no longer valid")
	errLibraryGaveUp  = errors.New("heartbeats went unanswered")
)

// guardedSocket stands between the gateway and discordgo, to which it is the
// network connection. From there it can watch without the library's locks, and
// keep from it the frames that it mishandles:
//
//   - Ops 7 and 9 end the socket instead. During a handshake op 7 deadlocks the
//     library, and on op 9 it identifies without regard to the allowance.
//   - Until the first event, op 11 is dropped, which deadlocks it too.
//   - The guard sends the heartbeats. The library's start only after the first
//     event and with no jitter, and until then it ignores a request for one.
//   - Every read has a deadline. The library sets none.
//   - The library's identify is replaced by the shard's identify or resume,
//     which is how a session carries on in a new discordgo.Session.
//   - Its close frame, whose code would end the session, is not sent.
type guardedSocket struct {
	// interaction is the data of the latest INTERACTION_CREATE. One is enough,
	// since the library handles each event before it reads the next.
	interaction []byte

	net.Conn // beneath gateway
	gateway  *websocket.Conn
	greeting greeting
	ackGrace time.Duration

	// The library's handshake is sequential, and afterwards it has one reader
	// and takes a lock to write, so these need none.
	upgraded, greeted bool
	unread            bytes.Buffer
	heartbeat         time.Duration // 0 until HELLO
	flowing           bool          // an event has come
	deadline          time.Time

	sending  sync.Mutex   // held to write a frame
	sequence atomic.Int64 // of the last event

	ending sync.Once
	ended  chan struct{}
	cause  error
}

func (c *Client) dialGateway(ctx context.Context, address string, g greeting) (*guardedSocket, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	u.RawQuery = "v=10&encoding=json"
	deadline := time.Now().Add(c.timings.Handshake)
	dialling, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()

	// The dialer heeds a context's deadline but not its cancellation.
	stop := func() bool { return false }
	dialer := websocket.Dialer{Proxy: c.transport.Proxy}
	dialer.NetDialContext = func(dialling context.Context, network, address string) (net.Conn, error) {
		conn, err := c.dial(dialling, network, address)
		if err == nil {
			stop = context.AfterFunc(ctx, func() { conn.Close() })
		}
		return conn, err
	}
	gateway, resp, err := dialer.DialContext(dialling, u.String(), http.Header{"User-Agent": {c.rest.UserAgent}})
	stop()
	if resp != nil {
		resp.Body.Close()
	}
	if err != nil {
		return nil, fmt.Errorf("dial the gateway: %w", err)
	}
	// Echoing a close code of 1000 or 1001 would end a session that can resume.
	gateway.SetCloseHandler(func(int, string) error { return nil })
	return &guardedSocket{
		Conn: gateway.NetConn(), gateway: gateway, greeting: g,
		ackGrace: c.timings.Ack, deadline: deadline, ended: make(chan struct{}),
	}, nil
}

// end closes the socket with no close frame, which leaves the session open to
// a resume. The library's goroutines then fail to read, and exit.
func (s *guardedSocket) end(cause error) {
	s.ending.Do(func() {
		s.cause = cause
		close(s.ended)
		// Closing a TLS connection writes, and so can wait on a dead network.
		go s.Conn.Close()
	})
}

// signOff ends the session too, so that the bot shows as offline at once.
func (s *guardedSocket) signOff() {
	goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
	_ = s.gateway.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(time.Second)) // It may be gone already.
	s.end(net.ErrClosed)
}

// Close is called by the library, and does nothing: whatever made it give up
// ends the socket too, and knows the cause.
func (s *guardedSocket) Close() error { return nil }

func (s *guardedSocket) Read(p []byte) (int, error) {
	for s.unread.Len() == 0 {
		message, err := s.next()
		if err != nil {
			s.end(err)
			return 0, err
		}
		if message != nil {
			// A final text frame, its length in the 64-bit form.
			s.unread.Write(binary.BigEndian.AppendUint64([]byte{0x81, 127}, uint64(len(message))))
			s.unread.Write(message)
		}
	}
	return s.unread.Read(p)
}

// next reads one message from the gateway, and returns what the library is to
// see of it, which may be nothing.
func (s *guardedSocket) next() ([]byte, error) {
	if s.flowing {
		// A live gateway at least acknowledges each heartbeat.
		s.deadline = time.Now().Add(s.heartbeat + s.ackGrace)
	}
	if err := s.gateway.SetReadDeadline(s.deadline); err != nil {
		return nil, err
	}
	_, message, err := s.gateway.ReadMessage()
	if e, ok := errors.AsType[net.Error](err); ok && e.Timeout() {
		return nil, fmt.Errorf("the gateway is silent: %w", os.ErrDeadlineExceeded)
	}
	if err != nil {
		return nil, err
	}
	var frame gatewayFrame
	if err := json.Unmarshal(message, &frame); err != nil {
		return nil, fmt.Errorf("a gateway frame could not be read: %w", err)
	}
	switch {
	case frame.Op == opReconnect, frame.Op == opInvalidSession && frame.mayResume():
		return nil, errReconnect
	case frame.Op == opInvalidSession:
		return nil, errInvalidSession
	case frame.Op == opHello && s.heartbeat == 0 && frame.heartbeat() > 0:
		s.heartbeat = frame.heartbeat()
		s.sequence.Store(s.greeting.Data.Sequence)
		go s.keepBeating(s.heartbeat)
		return message, nil
	case frame.Op == opDispatch && frame.Type != "" && s.heartbeat > 0:
		s.flowing = true
		s.sequence.Store(frame.Sequence)
		if frame.Type == interactionEvent {
			s.interaction = frame.Data
		}
		return frame.lighten()
	case frame.Op == opHeartbeat:
		s.beat()
	case s.flowing && frame.Op == opAck:
		return message, nil
	}
	return nil, nil
}

// Write gets the library's upgrade request, then its identify, and then one
// whole frame at a time: heartbeats, which are dropped, or its close frame.
func (s *guardedSocket) Write(p []byte) (int, error) {
	var err error
	switch {
	case !s.upgraded:
		s.upgraded = true
		err = s.acceptUpgrade(p)
	case !s.greeted:
		s.greeted = true
		err = s.send(s.greeting)
	case p[0]&0x0f == websocket.CloseMessage:
		s.end(errLibraryGaveUp)
	}
	return len(p), err
}

// acceptUpgrade plays the server's part in the WebSocket opening handshake of
// RFC 6455, the real one having been done already.
func (s *guardedSocket) acceptUpgrade(request []byte) error {
	req, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(request)))
	if err != nil {
		return err
	}
	accept := sha1.Sum([]byte(req.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	fmt.Fprintf(&s.unread, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
		base64.StdEncoding.EncodeToString(accept[:]))
	return nil
}
