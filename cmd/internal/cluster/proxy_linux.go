package cluster

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// proxySettings are those of docs/replicas/haproxy.cfg, with quicker checks.
const proxySettings = `global
  nbthread 1
  maxconn 400
defaults
  mode http
  timeout connect 500ms
  timeout client 30s
  timeout server 5s
listen interactions
  bind %s
  balance roundrobin
  option http-server-close
  retries 3
  retry-on conn-failure
  option redispatch 1
  option httpchk GET /interactions
  http-check expect rstatus ^4
  default-server check inter 500ms fall 2 rise 1
`

// StartProxy puts HAProxy in front of the replicas at these addresses, and
// returns its own. The caller must call stop.
func StartProxy(ctx context.Context, dir string, replicas []string) (address string, stop func(), err error) {
	program, err := Find("haproxy")
	if err != nil {
		return "", nil, err
	}
	if address, err = FreeAddress(); err != nil {
		return "", nil, err
	}
	settings, file := fmt.Appendf(nil, proxySettings, address), filepath.Join(dir, "haproxy.cfg")
	for i, replica := range replicas {
		settings = fmt.Appendf(settings, "  server replica%d %s\n", i, replica)
	}
	if err := os.WriteFile(file, settings, 0o600); err != nil {
		return "", nil, err
	}
	proxy, err := start(exec.Command(program, "-db", "-f", file), filepath.Join(dir, "haproxy.log"))
	if err != nil {
		return "", nil, err
	}
	if err := proxy.waitForPort(ctx, address); err != nil {
		proxy.stop()
		return "", nil, fmt.Errorf("start HAProxy: %w", err)
	}
	return address, proxy.stop, nil
}
