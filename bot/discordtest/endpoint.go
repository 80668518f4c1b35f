package discordtest

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"time"
)

// Delivery is one signed request to an interactions endpoint.
type Delivery struct {
	Body                 []byte
	Timestamp, Signature string

	token string // of its interaction, if it has one
}

// EndpointStats says how deliveries to the interactions endpoint have gone.
type EndpointStats struct {
	// Accepted got a 202 within the deadline. Failed got anything else, or nothing.
	Accepted, Failed int
	LastFailure      string
}

// endpoint is the app's key, and the way to the bot's HTTP server.
type endpoint struct {
	key    ed25519.PrivateKey
	client *http.Client

	// These are guarded by the server's lock.
	url   string // empty while interactions go by the gateway
	stats EndpointStats
}

func newEndpoint() endpoint {
	_, key, _ := ed25519.GenerateKey(nil) // The system's randomness does not fail.
	return endpoint{key: key, client: &http.Client{
		Transport:     &http.Transport{DialContext: dialLoopback, MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

func dialLoopback(ctx context.Context, network, address string) (net.Conn, error) {
	if !onLoopback(address) {
		return nil, fmt.Errorf("%s is not a loopback address", address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

func onLoopback(address string) bool {
	at, err := netip.ParseAddrPort(address)
	return err == nil && at.Addr().IsLoopback()
}

func (e *endpoint) verifyKey() string { return hex.EncodeToString(e.key.Public().(ed25519.PublicKey)) }

// SetEndpoint saves an Interactions Endpoint URL, on loopback, and so moves every
// interaction from the gateway to it. As Discord does, it first wants a PING
// answered and a wrongly signed one refused. An empty url moves them back.
func (s *Server) SetEndpoint(ctx context.Context, url string) error {
	if url != "" {
		if err := errors.Join(s.ping(ctx, url), s.probe(ctx, url)); err != nil {
			return fmt.Errorf("the interactions endpoint could not be verified: %w", err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endpoint.url = url
	return nil
}

// ProbeEndpoint sends a wrongly signed request, as Discord does from time to
// time. If the bot accepts it, the URL is cleared.
func (s *Server) ProbeEndpoint(ctx context.Context) error {
	s.mu.Lock()
	url := s.endpoint.url
	s.mu.Unlock()
	err := s.probe(ctx, url)
	if errors.Is(err, errForgeryAccepted) {
		return errors.Join(err, s.SetEndpoint(ctx, ""))
	}
	return err
}

// Endpoint returns the figures so far.
func (s *Server) Endpoint() EndpointStats {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.endpoint.stats
}

// Sign signs any body with the app's key, as of that time.
func (s *Server) Sign(body []byte, at time.Time) Delivery {
	timestamp := strconv.FormatInt(at.Unix(), 10)
	signature := ed25519.Sign(s.endpoint.key, slices.Concat([]byte(timestamp), body))
	return Delivery{Body: body, Timestamp: timestamp, Signature: hex.EncodeToString(signature)}
}

// Delivery returns the request that carried the interaction to the endpoint. It
// is the zero value for one that went by the gateway.
func (p *Pending) Delivery() Delivery {
	if p.delivery == nil {
		return Delivery{}
	}
	return p.delivery()
}

// Deliver posts d to url, on loopback, and returns the status. It is for
// replaying a request, so a second answer to it is not held against the bot.
func (s *Server) Deliver(ctx context.Context, url string, d Delivery) (status int, err error) {
	s.mu.Lock()
	if in := s.interactions[d.token]; in != nil {
		in.excused = true
	}
	s.mu.Unlock()
	answer, err := s.postSigned(ctx, url, d)
	return answer.status, err
}

type endpointAnswer struct {
	status      int
	contentType string
	body        []byte
}

func (s *Server) postSigned(ctx context.Context, url string, d Delivery) (endpointAnswer, error) {
	ctx, cancel := context.WithTimeout(ctx, s.opts.AnswerWithin)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(d.Body))
	if err != nil {
		return endpointAnswer{}, err
	}
	req.Header = http.Header{
		"Content-Type": {"application/json"}, "X-Signature-Timestamp": {d.Timestamp}, "X-Signature-Ed25519": {d.Signature},
	}
	resp, err := s.endpoint.client.Do(req)
	if err != nil {
		return endpointAnswer{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, 1<<20))
	return endpointAnswer{resp.StatusCode, resp.Header.Get("Content-Type"), body}, err
}

func (s *Server) signedPing() Delivery {
	s.mu.Lock()
	id := s.eventID()
	s.mu.Unlock()
	return s.Sign(fmt.Appendf(nil, `{"id":%q,"application_id":%q,"type":1,"token":"ping","version":1}`, id, s.bot.ID), time.Now())
}

func (s *Server) ping(ctx context.Context, url string) error {
	answer, err := s.postSigned(ctx, url, s.signedPing())
	if err != nil {
		return err
	}
	var pong struct {
		Type int `json:"type"`
	}
	mediaType, _, _ := mime.ParseMediaType(answer.contentType) // A bad one is empty.
	if answer.status != http.StatusOK || mediaType != "application/json" || json.Unmarshal(answer.body, &pong) != nil || pong.Type != 1 {
		return fmt.Errorf("a PING got %d, %q, %q", answer.status, answer.contentType, answer.body)
	}
	return nil
}

var errForgeryAccepted = errors.New("a wrongly signed request was accepted")

func (s *Server) probe(ctx context.Context, url string) error {
	forged := s.signedPing()
	forged.Signature = s.signedPing().Signature // It is another id's.
	switch answer, err := s.postSigned(ctx, url, forged); {
	case err != nil:
		return err
	case answer.status/100 == 2:
		return errForgeryAccepted
	case answer.status != http.StatusUnauthorized:
		return fmt.Errorf("a wrongly signed request got %d, not 401", answer.status)
	}
	return nil
}

// sendToEndpoint is called with the lock held. An interaction is sent once: if
// that fails before the bot has answered, the user is told so at once.
func (s *Server) sendToEndpoint(in *interaction, body []byte) {
	url, token, sent := s.endpoint.url, in.token, in.sent.Add(time.Duration(s.clockSkew.Load()))
	sign := func() Delivery {
		d := s.Sign(body, sent)
		d.token = token
		return d
	}
	in.pending.delivery = sign
	go func() {
		answer, err := s.postSigned(context.Background(), url, sign())
		if err == nil && answer.status != http.StatusAccepted {
			err = fmt.Errorf("status %d", answer.status)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		defer s.notify()
		stats := &s.endpoint.stats
		if err == nil {
			stats.Accepted++
			return
		}
		stats.Failed, stats.LastFailure, in.excused = stats.Failed+1, err.Error(), true
		if in.pending != nil && in.answer == 0 {
			in.settle(ErrNoAnswer)
		}
	}()
}
