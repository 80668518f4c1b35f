package demo

import (
	"net/http"
	"strings"
	"testing"
)

func TestListensOnlyOnLoopback(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0", "192.0.2.1:0", "demo.invalid:0", "8080"} {
		if bound, err := loopbackAddress(address); err == nil || !strings.Contains(err.Error(), "127.0.0.1:8080") {
			t.Errorf("%q: got %q, %v; want a refusal with an example", address, bound, err)
		}
	}
	for address, want := range map[string]string{"LocalHost:0": "127.0.0.1:0", "127.0.0.1:80": "127.0.0.1:80", "[::1]:0": "[::1]:0"} {
		if got, err := loopbackAddress(address); got != want {
			t.Errorf("%q: got %q, %v; want %q", address, got, err, want)
		}
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	v := startVisit(t)
	for _, c := range []struct {
		host, origin string
		status       int
	}{
		{"127.0.0.1:8080", "", http.StatusOK},
		{"localhost:9000", "http://localhost:9000", http.StatusOK},
		{"[::1]:8080", "http://[::1]:8080", http.StatusOK},
		{"other.invalid:8080", "", http.StatusForbidden},
		{"localhost.invalid:8080", "http://localhost.invalid:8080", http.StatusForbidden},
		{"127.0.0.1:8080", "http://other.invalid", http.StatusForbidden},
		{"127.0.0.1:8080", "http://127.0.0.1:3000", http.StatusForbidden},
		{"127.0.0.1:8080", "null", http.StatusForbidden},
	} {
		request := v.request(http.MethodPost, "/api/1/complete", []byte(`{"channel": "play"}`))
		request.Host = c.host // only the header: the request goes to the test's own server
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		if got := roundTrip(request); got.status != c.status {
			t.Errorf("Host %s, Origin %q: status %d (%v), want %d", c.host, c.origin, got.status, got.err, c.status)
		}
	}
}
