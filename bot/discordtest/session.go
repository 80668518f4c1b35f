package discordtest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"strconv"
	"time"
)

const (
	identifiesPerDay = 1000
	guildsPerShard   = 2500
	// replayLength is how far behind a session can be and still resume.
	replayLength = 512

	guildsIntent      = 1
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
)

// session is a stream of events, which outlives the socket that carries it.
type session struct {
	id            string
	shard, shards int
	intents       int
	socket        *socket
	sequence      int
	replay        [replayLength][]byte // by sequence number, in a ring
}

// greeting is an identify or a resume.
type greeting struct {
	Token      string
	Intents    *int
	Properties *struct{}
	Shard      *[2]int
	SessionID  string `json:"session_id"`
	Seq        int
}

func (sess *session) live() bool { return sess.socket != nil && !sess.socket.silent }

// covers reports whether a guild's events come here. DMs go to shard 0.
func (sess *session) covers(g *Guild) bool {
	if g == nil {
		return sess.shard == 0
	}
	id, _ := strconv.ParseUint(g.ID, 10, 64)
	return int((id>>timestampShift)%uint64(sess.shards)) == sess.shard
}

func (sess *session) emit(event string, data json.RawMessage) {
	sess.sequence++
	frame := fmt.Appendf(nil, `{"t":%q,"s":%d,"op":0,"d":%s}`, event, sess.sequence, data)
	sess.replay[sess.sequence%replayLength] = frame
	if sess.socket != nil {
		sess.socket.send(frame)
	}
}

// dispatch sends an event to every session on the guild's shard, and returns
// how many of them are listening now.
func (s *Server) dispatch(g *Guild, event string, data json.RawMessage) (listening int) {
	for _, sess := range s.gateway.sessions {
		if sess.covers(g) && (event == "INTERACTION_CREATE" || sess.intents&guildsIntent != 0) {
			sess.emit(event, data)
			if sess.live() {
				listening++
			}
		}
	}
	return listening
}

func (g *gateway) renewAllowance() {
	if now := time.Now(); !now.Before(g.resetAt) {
		g.remaining, g.resetAt = identifiesPerDay, now.Add(24*time.Hour)
	}
}

func (s *Server) identify(k *socket, hello greeting) {
	g := &s.gateway
	g.stats.Identifies++
	g.renewAllowance()
	if g.remaining--; g.remaining <= 0 {
		g.remaining = 0
		s.expel(k, closeAuthenticationFailed, "The identify allowance ran out, so the token was reset")
		s.revoke()
		return
	}
	sess := &session{id: rand.Text(), shards: 1, intents: valueOr(hello.Intents, 0)}
	if hello.Shard != nil {
		sess.shard, sess.shards = hello.Shard[0], hello.Shard[1]
	}
	bucket := sess.shard % s.opts.MaxConcurrency
	switch {
	case hello.Intents == nil || hello.Properties == nil:
		s.expel(k, 4002, "An identify needs intents and properties")
	case sess.intents&privilegedIntents != 0:
		s.expel(k, 4014, "Disallowed intent(s)")
	case sess.shard < 0 || sess.shard >= sess.shards:
		s.expel(k, 4010, "Invalid shard")
	case sess.shards < g.shards || len(s.guildsOf(sess)) > guildsPerShard:
		k.closeWith(4011)
	case time.Since(g.lastIdentify[bucket]) < s.opts.IdentifyInterval:
		s.record(Violation{Request: "gateway", Reason: "Identified faster than max_concurrency allows"})
		k.send(invalidSessionFrame)
	default:
		g.lastIdentify[bucket] = time.Now()
		s.open(k, sess)
	}
}

func (s *Server) guildsOf(sess *session) []*Guild {
	var guilds []*Guild
	for _, g := range s.guilds {
		if g.install == withBot && sess.covers(g) {
			guilds = append(guilds, g)
		}
	}
	return guilds
}

func (s *Server) open(k *socket, sess *session) {
	// Sessions that a killed bot left behind would otherwise gather for ever.
	maps.DeleteFunc(s.gateway.sessions, func(_ string, old *session) bool {
		return old.socket == nil && old.shard == sess.shard
	})
	s.gateway.sessions[sess.id] = sess
	sess.socket, k.session = k, sess

	guilds := s.guildsOf(sess)
	stubs := make([]wireGuildStub, len(guilds))
	for i, g := range guilds {
		stubs[i] = wireGuildStub{ID: g.ID, Unavailable: true}
	}
	sess.emit("READY", fmt.Appendf(nil,
		`{"v":10,"user":%s,"guilds":%s,"session_id":%q,"resume_gateway_url":%q,"shard":[%d,%d],"application":{"id":%q,"flags":0}}`,
		encode(s.bot.wire()), encode(stubs), sess.id, "ws://"+s.address+resumePath, sess.shard, sess.shards, s.bot.ID))
	if s.gateway.suffers(ReconnectAfterReady) {
		k.askToReconnect()
	}
	for _, g := range guilds {
		if !g.outage && sess.intents&guildsIntent != 0 {
			sess.emit("GUILD_CREATE", encode(g.wire()))
		}
	}
}

func (s *Server) resume(k *socket, hello greeting) {
	g := &s.gateway
	g.stats.Resumes++
	sess := g.sessions[hello.SessionID]
	switch {
	case g.suffers(ReconnectOnResume):
		k.send(reconnectFrame)
	case g.suffers(AckOnResume):
		k.send(ackFrame)
	case g.suffers(RefuseResume) || sess == nil || !k.resumable || sess.sequence-hello.Seq > replayLength:
		k.send(invalidSessionFrame)
	case hello.Seq < 0 || hello.Seq > sess.sequence:
		s.expel(k, 4007, "Invalid seq")
	default:
		if sess.socket != nil {
			sess.socket.detach()
		}
		sess.socket, k.session = k, sess
		for n := hello.Seq + 1; n <= sess.sequence; n++ {
			k.send(sess.replay[n%replayLength])
		}
		sess.emit("RESUMED", []byte("{}"))
		if g.suffers(ReconnectAfterReady) {
			k.askToReconnect()
		}
	}
}
