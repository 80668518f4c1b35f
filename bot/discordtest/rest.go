package discordtest

import (
	"net/http"
	"strings"
	"time"
)

const apiPrefix = "/api/v10"

// Route is a kind of REST request, for aiming faults and counting requests.
type Route int

// The routes.
const (
	AnyRoute     Route = iota
	Lookup             // the bot's application or commands, or the gateway's address
	Registration       // the bulk overwrite of commands
	Callback           // an interaction's first answer
	ReplyEdit          // editing, reading or deleting a reply by its token
	FollowUp           // a further message by an interaction's token
	ChannelPost
	ChannelEdit // editing or deleting a post
	GuildLookup // a guild or one of its members
	RoleChange  // giving or taking a role
	OpenDM      // opening the chat with a user; what is said there is a ChannelPost
	History     // listing a channel's messages, or reading one
	routeCount
)

// Requests counts the requests received on a route, whatever became of them.
func (s *Server) Requests(route Route) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests[route]
}

// action runs under the server's lock. A nil body is a 204.
type action func(*request) ([]byte, *rejection)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	handle := func(method, path string, route Route, act action) {
		mux.HandleFunc(method+" "+apiPrefix+path, func(w http.ResponseWriter, r *http.Request) {
			s.serve(w, &request{Request: r, route: route}, act)
		})
	}
	handle(http.MethodGet, "/applications/@me", Lookup, s.describeApplication)
	handle(http.MethodGet, "/gateway", Lookup, s.describeGateway)
	handle(http.MethodGet, "/gateway/bot", Lookup, s.describeGateway)
	handle(http.MethodGet, "/applications/{application}/commands", Lookup, s.listCommands)
	handle(http.MethodPut, "/applications/{application}/commands", Registration, s.overwriteCommands)
	handle(http.MethodPost, "/interactions/{interaction}/{token}/callback", Callback, s.callback)
	for _, method := range []string{http.MethodGet, http.MethodPatch, http.MethodDelete} {
		handle(method, "/webhooks/{application}/{token}/messages/{message}", ReplyEdit, s.tokenMessage)
	}
	handle(http.MethodPost, "/webhooks/{application}/{token}", FollowUp, s.followUp)
	handle(http.MethodGet, "/channels/{channel}/messages", History, s.listMessages)
	handle(http.MethodGet, "/channels/{channel}/messages/{message}", History, s.readMessage)
	handle(http.MethodPost, "/channels/{channel}/messages", ChannelPost, s.post)
	handle(http.MethodPatch, "/channels/{channel}/messages/{message}", ChannelEdit, s.editPost)
	handle(http.MethodDelete, "/channels/{channel}/messages/{message}", ChannelEdit, s.deletePost)
	handle(http.MethodPost, "/users/@me/channels", OpenDM, s.openDM)
	handle(http.MethodGet, "/guilds/{guild}", GuildLookup, s.describeGuild)
	handle(http.MethodGet, "/guilds/{guild}/members/{user}", GuildLookup, s.describeMember)
	for _, method := range []string{http.MethodPut, http.MethodDelete} {
		handle(method, "/guilds/{guild}/members/{user}/roles/{role}", RoleChange, s.changeRole)
	}
	for _, path := range []string{gatewayPath, resumePath} {
		mux.HandleFunc(path, s.serveGateway)
		mux.HandleFunc(path+"/", s.serveGateway)
	}
	mux.HandleFunc("/", s.unknownRoute)
	return mux
}

func (s *Server) unknownRoute(w http.ResponseWriter, req *http.Request) {
	r := blame(http.StatusNotFound, 0, "404: Not Found")
	if strings.HasPrefix(req.URL.Path, "/api/") && !strings.HasPrefix(req.URL.Path, apiPrefix+"/") {
		r = blame(http.StatusBadRequest, 50041, "Invalid API version")
	}
	// A token comes no earlier than the fifth segment of a path.
	segments := strings.Split(req.URL.Path, "/")
	s.mu.Lock()
	s.record(Violation{req.Method + " " + strings.Join(segments[:min(len(segments), 5)], "/"), r.status, r.code, r.reason()})
	s.mu.Unlock()
	r.write(w)
}

func (s *Server) serve(w http.ResponseWriter, req *request, act action) {
	malformed := s.read(w, req)
	if req.abandoned {
		return
	}
	fault := s.arrive(req)
	var body []byte
	var r *rejection
	if fault.AfterEffect {
		body, r = s.perform(req, malformed, act)
	}
	if !s.pause(req.Context(), fault.delay()) || fault.HangUp {
		panic(http.ErrAbortHandler)
	}
	if fault.Status != 0 {
		r = fault.rejection()
	} else if !fault.AfterEffect {
		body, r = s.perform(req, malformed, act)
	}
	req.quota.writeHeaders(w.Header())
	w.Header().Set("Date", time.Now().Add(time.Duration(s.clockSkew.Load())).UTC().Format(http.TimeFormat))
	switch {
	case r != nil:
		r.write(w)
	case body == nil:
		w.WriteHeader(http.StatusNoContent)
	default:
		writeJSON(w, http.StatusOK, body)
	}
}

func (s *Server) perform(req *request, malformed *rejection, act action) (body []byte, r *rejection) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.notify()
	if r = s.admit(req); r == nil {
		r = malformed
	}
	if r == nil {
		body, r = act(req)
	}
	if r != nil && r.botsFault {
		s.record(Violation{req.Pattern, r.status, r.code, r.reason()})
	}
	return body, r
}

func (s *Server) admit(req *request) *rejection {
	if !strings.HasPrefix(req.UserAgent(), "DiscordBot (") {
		return blame(http.StatusForbidden, 40333, "A User-Agent of the form DiscordBot (url, version) is required")
	}
	if req.byToken() || req.URL.Path == apiPrefix+"/gateway" {
		return nil
	}
	if s.revoked || req.Header.Get("Authorization") != "Bot "+s.opts.Token {
		return reject(http.StatusUnauthorized, 0, "401: Unauthorized")
	}
	return s.window.admit(s.opts.RequestsPerSecond)
}

func writeJSON(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // A client that has gone needs no answer.
}
