package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	longestReason = 512
	// banPause is how long to stay away after a ban that does not say how long it lasts.
	banPause = time.Minute
)

// request is one REST call.
type request struct {
	doing        string // names the call in errors, since its path may hold a token
	method, path string
	secret       string // the interaction's token, when the path has one
	body         any    // sent as JSON
	file         *File
	into         any        // receives the answer's JSON
	date         *time.Time // receives the time on Discord's clock
	// mayBeEmpty accepts a 204 in place of the answer meant for into.
	mayBeEmpty bool
	reason     string // for the guild's audit log
	// limits, when set, has the call paced.
	limits limits
	// patience is the longest rate limit that is waited out, if more than Timings.RateLimit.
	patience time.Duration
	// once marks a call that would take effect twice if it arrived twice.
	once bool
	// landed, when set, is called if the request succeeds.
	landed func()
}

// send makes one attempt at a request.
func (c *Client) send(ctx context.Context, req request) error {
	if req.limits.bucket != "" {
		done, err := c.pacer.admit(ctx, req.limits)
		if err != nil {
			return fmt.Errorf("%s: %w", req.doing, err)
		}
		defer done()
	}
	if err := c.exchange(ctx, req); err != nil {
		return fmt.Errorf("%s: %w", req.doing, err)
	}
	if req.landed != nil {
		req.landed()
	}
	return nil
}

func (c *Client) exchange(ctx context.Context, req request) error {
	contentType, body, err := req.encode()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, c.timings.Request)
	defer cancel()
	// discordgo's own limiter keeps a bucket for every URL it has seen, and
	// makes all users' edits queue on one of them. This one is thrown away.
	bucket := discordgo.NewRatelimiter().LockBucket("")
	head := &responseHead{transport: permitted{c.transport}}
	options := []discordgo.RequestOption{discordgo.WithContext(ctx), discordgo.WithClient(&http.Client{Transport: head})}
	if req.reason != "" {
		options = append(options, discordgo.WithAuditLogReason(url.PathEscape(clip(req.reason, longestReason))))
	}
	answer, err := c.rest.RequestWithLockedBucket(req.method, c.apiURL+req.path, contentType, body, bucket, 0, options...)

	succeeded := head.status/100 == 2
	if head.status == 0 || succeeded && err != nil && req.into != nil {
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		if errors.Is(err, ErrNoPermit) {
			return err
		}
		return networkError{err}
	}
	if req.date != nil {
		*req.date, _ = http.ParseTime(head.header.Get("Date")) // Absent is zero.
	}
	var refusal *Error
	if !succeeded {
		refusal = parseRefusal(head, c.redact(answer, req.secret))
	}
	if refusal != nil && refusal.banned {
		c.pacer.stopAll(refusal.RetryAfter)
	}
	if req.limits.bucket != "" {
		c.pacer.learn(req.limits, head.header, refusal)
	}
	if refusal != nil {
		return refusal
	}
	if req.into != nil && (len(answer) > 0 || !req.mayBeEmpty) {
		if err := json.Unmarshal(answer, req.into); err != nil {
			return fmt.Errorf("the answer from %s is not Discord's: %w", c.apiURL, err)
		}
	}
	return nil
}

func (r request) encode() (contentType string, body []byte, err error) {
	switch {
	case r.file != nil:
		return discordgo.MultipartBodyWithJSON(r.body, []*discordgo.File{
			{Name: r.file.Name, ContentType: r.file.ContentType, Reader: bytes.NewReader(r.file.Data)},
		})
	case r.body != nil:
		body, err = json.Marshal(r.body)
	}
	return "application/json", body, err
}

// responseHead keeps the status and headers, which discordgo's errors lose for
// a 502 and for a 429.
type responseHead struct {
	transport http.RoundTripper
	status    int
	header    http.Header
}

func (h *responseHead) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := h.transport.RoundTrip(req)
	if err == nil {
		h.status, h.header = resp.StatusCode, resp.Header
	}
	return resp, err
}

// redact guards against an error that quotes the request.
func (c *Client) redact(answer []byte, secret string) []byte {
	for _, token := range []string{c.token(), secret} {
		if token != "" {
			answer = bytes.ReplaceAll(answer, []byte(token), []byte("[token]"))
		}
	}
	return answer
}

func parseRefusal(head *responseHead, answer []byte) *Error {
	var body struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		Errors     json.RawMessage `json:"errors"`
		RetryAfter *float64        `json:"retry_after"`
		Global     bool            `json:"global"`
	}
	_ = json.Unmarshal(answer, &body) // The proxy in front of Discord may send a web page.
	e := &Error{
		Status:     head.status,
		Code:       body.Code,
		Message:    cmp.Or(strings.TrimPrefix(body.Message, strconv.Itoa(head.status)+": "), http.StatusText(head.status)),
		Details:    string(body.Errors),
		RetryAfter: headerSeconds(head.header, "Retry-After"),
	}
	if body.RetryAfter != nil {
		e.RetryAfter = cmp.Or(time.Duration(*body.RetryAfter*float64(time.Second)), e.RetryAfter)
	}
	if e.Status != http.StatusTooManyRequests {
		return e
	}
	e.global = body.Global || head.header.Get("X-RateLimit-Global") != ""
	// Each of the API's own limits has a wait or a code in its body.
	e.banned = body.RetryAfter == nil && body.Code == 0
	if e.banned && head.header.Get("Retry-After") == "" {
		e.RetryAfter = banPause
	}
	return e
}

func headerSeconds(h http.Header, name string) time.Duration {
	seconds, _ := strconv.ParseFloat(h.Get(name), 64) // Absent is zero.
	return time.Duration(seconds * float64(time.Second))
}
