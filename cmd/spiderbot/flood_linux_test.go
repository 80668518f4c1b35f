package main

import (
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"spiderbot/cmd/internal/botprocess"
	"spiderbot/engine/enginetest"
)

// With -v it prints the figures of docs/capacity.md.
func TestUnfinishedRequestsLockNobodyOut(t *testing.T) {
	enginetest.SkipUnlessLong(t)
	s := newStage(t)
	bot := s.launch(append(slices.Clone(botprocess.WithWebBoard), botprocess.ByHTTP)...)
	address, err := bot.WebBoard(s.ctx)
	s.must(err)
	own, err := url.Parse(address)
	s.must(err)
	s.must(s.discord.WaitReady(s.ctx))
	s.must(s.discord.SetEndpoint(s.ctx, address+"interactions"))
	ann, ben := s.seat("Ann", 1), s.seat("Ben", 1)
	// A new connection for each move is the harder case.
	browser, err := ben.FullScreen(&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, address)
	s.must(err)

	const move, page = "POST /api/move HTTP/1.1\r\nHost: bot\r\n", "GET / HTTP/1.1\r\nHost: bot\r\n"
	for name, unfinished := range map[string]string{
		"silence":           "",
		"a long header":     move + "Filler: " + strings.Repeat("x", 7000),
		"a body":            move + strings.Repeat("A: b\r\n", 90) + "Content-Length: 4000\r\n\r\n" + strings.Repeat(" ", 3000),
		"a second request":  page + "\r\n" + page + strings.Repeat("a:\n", 1300),
		"an unread answer":  page + "\r\n",
		"an unsigned press": "POST /interactions HTTP/1.1\r\nHost: bot\r\nX-Signature-Timestamp: 1\r\nX-Signature-Ed25519: " + strings.Repeat("0", 128) + "\r\nContent-Length: 99999\r\n\r\n" + strings.Repeat(" ", 16<<10),
	} {
		var slowest time.Duration
		conns := make([]net.Conn, 4000)
		for i := range conns {
			conns[i], err = net.Dial("tcp", own.Host)
			s.must(err)
			_, _ = io.WriteString(conns[i], unfinished) // The bot may hang up at any point.
			if i%500 == 499 {
				began := time.Now()
				s.play(ann, 1)
				s.must(browser.Play())
				slowest = max(slowest, time.Since(began))
			}
		}
		for _, conn := range conns {
			conn.Close()
		}
		process, err := procfs.NewProc(bot.PID())
		s.must(err)
		memory, err := process.NewStatus()
		s.must(err)
		t.Logf("%s: a move by each way in took %s at most, and the peak so far is %d MB", name, slowest.Round(time.Millisecond), memory.VmHWM/1e6)
	}
	s.wantStored(ann)
	s.wantStored(ben)
}
