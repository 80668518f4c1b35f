package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// connection is one socket with a discordgo session of its own. No session is
// ever opened twice: one that is goes on running the old socket's heartbeat,
// which closes the new socket, and so on in a storm.
type connection struct {
	shard  *shard
	socket *guardedSocket // nil if dialling failed
	failed error

	mu          sync.Mutex
	over        bool
	established bool // READY or RESUMED has come
}

// open returns when the handshake has succeeded or failed.
func (sh *shard) open(ctx context.Context, url string, g greeting) *connection {
	conn := &connection{shard: sh}
	if conn.socket, conn.failed = sh.dialGateway(ctx, url, g); conn.failed != nil {
		return conn
	}
	stop := context.AfterFunc(ctx, conn.socket.signOff)
	defer stop()

	session := newSession("")
	session.Client = &http.Client{Transport: noLookup{}}
	session.Dialer = &websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) { return conn.socket, nil }}
	session.AddHandler(conn.receive)
	if err := session.Open(); err != nil {
		conn.socket.end(err)
	}
	return conn
}

// noLookup answers discordgo's request for the gateway's address, which it
// does not need: it is handed a socket that is already open.
type noLookup struct{}

func (noLookup) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://gateway.invalid"}`))}, nil
}

// wait returns why the connection ended. After that no more of its events are
// taken, so that none is handled again when a resume replays it.
func (c *connection) wait(ctx context.Context) error {
	if c.socket == nil {
		return c.failed
	}
	select {
	case <-c.socket.ended:
	case <-ctx.Done():
		c.socket.signOff()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.over = true
	c.shard.up.Store(false)
	return c.socket.cause
}

type guildStub struct {
	ID          string `json:"id"`
	Unavailable bool   `json:"unavailable,omitempty"`
}

// receive runs on discordgo's reading goroutine, so it only hands work on.
func (c *connection) receive(_ *discordgo.Session, e *discordgo.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.over {
		return
	}
	sh := c.shard
	sh.session.sequence = e.Sequence
	var err error
	switch e.Type {
	case rawInteraction:
		sh.takeInteraction(c.socket.interaction)
	case "GUILD_CREATE", "GUILD_DELETE":
		err = sh.guildChanged(e.Type == "GUILD_CREATE", e.RawData)
	case "READY", "RESUMED":
		if e.Type == "READY" {
			err = sh.ready(e.RawData)
		}
		c.established = true
		sh.up.Store(true)
		sh.log.Info("Connected to the gateway", "shard", sh.id, "shards", sh.count, "resumed", e.Type == "RESUMED")
	}
	if err != nil {
		sh.log.Error("A gateway event could not be read", "event", e.Type, "error", err)
	}
}

func (sh *shard) ready(raw []byte) error {
	var ready struct {
		SessionID string      `json:"session_id"`
		ResumeURL string      `json:"resume_gateway_url"`
		Guilds    []guildStub `json:"guilds"`
	}
	if err := json.Unmarshal(raw, &ready); err != nil {
		return err
	}
	sh.session.id, sh.session.url = ready.SessionID, cmp.Or(ready.ResumeURL, sh.session.url)
	ids := make([]string, len(ready.Guilds))
	for i, g := range ready.Guilds {
		ids[i] = g.ID
	}
	sh.tell("Ready", func() { sh.handler.Ready(sh.work, sh.id, sh.count, ids) })
	return nil
}

func (sh *shard) guildChanged(created bool, raw []byte) error {
	var guild guildStub
	if err := json.Unmarshal(raw, &guild); err != nil {
		return err
	}
	switch {
	case guild.Unavailable:
	case created:
		sh.tell("Joined", func() { sh.handler.Joined(sh.work, guild.ID) })
	default:
		sh.tell("Removed", func() { sh.handler.Removed(sh.work, guild.ID) })
	}
	return nil
}
