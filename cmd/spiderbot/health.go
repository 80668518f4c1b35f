package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"time"
)

// healthTimeout outlasts the database's own waits, so that a locked database is
// reported as such.
const healthTimeout = 8 * time.Second

type healthCmd struct {
	Listen string `env:"SPIDER_LISTEN" required:"" placeholder:"HOST:PORT" help:"The address that serve listens on."`
}

func (c *healthCmd) Run() error {
	if err := checkListen(c.Listen); err != nil {
		return err
	}
	address, err := reachable(c.Listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	// A transport of its own, since a proxy set for Discord's sake is no way to reach ourselves.
	client := http.Client{Transport: &http.Transport{}, Timeout: healthTimeout}
	answer, err := client.Get("http://" + address + "/healthz")
	if err != nil {
		return fmt.Errorf("the bot did not answer: %w", err)
	}
	defer answer.Body.Close()
	if _, err := io.Copy(os.Stdout, io.LimitReader(answer.Body, 4096)); err != nil {
		return err
	}
	if answer.StatusCode != http.StatusOK {
		return errors.New("the bot is not healthy")
	}
	return nil
}

var hostAndPort = regexp.MustCompile(`^([\w.-]*|\[[\w:.%-]+\]):\d{1,5}$`)

// checkListen comes before package net, whose errors quote what they are given.
func checkListen(address string) error {
	if address != "" && !hostAndPort.MatchString(address) {
		return errors.New("--listen: a missing port, or more than HOST:PORT. Give an address such as 127.0.0.1:9090")
	}
	return nil
}

// reachable turns an address that means "every interface" into one that can be dialled.
func reachable(listen string) (string, error) {
	host, port, err := net.SplitHostPort(listen)
	if err != nil {
		return "", err
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}
