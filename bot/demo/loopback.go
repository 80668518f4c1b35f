package demo

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// Listen opens an address such as 127.0.0.1:8080. The page has no login, so
// any address but loopback is refused.
func Listen(address string) (net.Listener, error) {
	address, err := loopbackAddress(address)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w (try another port; 0 picks a free one)", err)
	}
	return listener, nil
}

func loopbackAddress(address string) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil || !isLoopback(host) {
		return "", fmt.Errorf("the demo has no login, so it listens only on a loopback address such as 127.0.0.1:8080, not on %q", address)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1" // whatever a resolver would make of the name
	}
	return net.JoinHostPort(host, port), nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// localOnly keeps other web sites out. They could reach loopback through the
// visitor's browser, directly or by pointing a name of their own at it. The
// Host's port is not checked, so that a forwarded port works.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		if !isLoopback((&url.URL{Host: r.Host}).Hostname()) || origin != "" && origin != "http://"+r.Host {
			http.Error(w, "The demo answers only its own page, at localhost or a loopback address.", http.StatusForbidden)
			return
		}
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-cache")
		next.ServeHTTP(w, r)
	})
}
