package main

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"

	"spiderbot/bot"
)

type webFlags struct {
	Web    string `env:"SPIDER_WEB" placeholder:"HOST:PORT" help:"Serve the web board here, behind an HTTPS proxy. It may be the address of --interactions. Off by default."`
	WebURL string `name:"web-url" env:"SPIDER_WEB_URL" placeholder:"URL" help:"The web board's public address, such as https://spider.example.com."`
}

// parseWeb checks the flags against the bot's other addresses, and returns them as [bot.Config] needs them.
func (f webFlags) parseWeb(interactions, listen string) (_ webFlags, err error) {
	switch {
	case f == webFlags{}:
		return f, nil
	case f.WebURL == "":
		return f, errors.New("--web needs --web-url (SPIDER_WEB_URL): the address that players' browsers open, such as https://spider.example.com")
	case f.Web == "":
		return f, errors.New("--web-url needs --web (SPIDER_WEB): an address to listen on, such as 127.0.0.1:8000")
	case !hostAndPort.MatchString(f.Web):
		return f, errors.New("--web needs an address to listen on, such as 127.0.0.1:8000. The public address goes in SPIDER_WEB_URL")
	}
	switch board := portOf(f.Web); {
	case board.overlaps(portOf(listen)):
		return f, errors.New("--web and --listen need different ports: the web board is public, and /healthz and /metrics have no password")
	case interactions != "" && board == portOf(interactions):
		f.Web = interactions
	case board.overlaps(portOf(interactions)):
		return f, errors.New("--web and --interactions have the same port, so they need the same host too")
	}
	if f.WebURL, err = bot.ParseWebURL(f.WebURL); err != nil {
		return f, fmt.Errorf("--web-url: %w", err)
	}
	return f, nil
}

// port is an address to listen on, in a form that can be compared.
type port struct {
	host   string // empty for every interface
	number int    // zero for any that is free
}

// portOf returns the zero value for what is no HOST:PORT.
func portOf(address string) port {
	host, digits, _ := net.SplitHostPort(address)
	number, _ := strconv.Atoi(digits)
	switch {
	case net.ParseIP(host).IsUnspecified():
		host = ""
	case strings.EqualFold(host, "localhost"):
		host = "127.0.0.1"
	}
	return port{host, number}
}

func (p port) overlaps(other port) bool {
	return p.number != 0 && p.number == other.number && (p.host == other.host || p.host == "" || other.host == "")
}
