//go:build unix

package main

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"spiderbot/cmd/internal/botprocess"
)

func TestTheWebBoardsAddressesAreChecked(t *testing.T) {
	const public = "https://spider.example"
	for _, c := range []struct {
		given                webFlags
		interactions, listen string
		want                 string // the address to listen on, or a part of the error
	}{
		{given: webFlags{"127.0.0.1:8000", public}, listen: "127.0.0.1:9090", want: "127.0.0.1:8000"},
		{given: webFlags{"localhost:8000", public}, interactions: "127.0.0.1:8000", want: "127.0.0.1:8000"},
		{given: webFlags{"0.0.0.0:8000", public}, interactions: ":8000", want: ":8000"},
		{given: webFlags{":0", public}, listen: ":0", want: ":0"},
		{given: webFlags{":8000", public}, interactions: "127.0.0.1:8000", want: "need the same host"},
		{given: webFlags{"127.0.0.1:9090", public}, listen: ":9090", want: "need different ports"},
		{given: webFlags{Web: ":8000"}, want: "needs --web-url"},
		{given: webFlags{WebURL: public}, want: "needs --web "},
		{given: webFlags{public, public}, want: "needs an address to listen on"},
		{given: webFlags{":8000", "http://spider.example"}, want: "--web-url: it must start with https://"},
	} {
		got, err := c.given.parseWeb(c.interactions, c.listen)
		if err == nil && got != (webFlags{c.want, public + "/"}) || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gave %+v and %v", c, got, err)
		}
	}
}

func TestTheWebBoardOnItsOwnPortAndOnTheEndpoints(t *testing.T) {
	for name, byHTTP := range map[string]bool{"own": false, "shared": true} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			env := append(slices.Clone(botprocess.WithWebBoard), "SPIDER_PPROF=true")
			if byHTTP {
				env = append(env, botprocess.ByHTTP)
			}
			bot := s.launch(env...)
			address, err := bot.WebBoard(s.ctx)
			s.must(err)
			s.must(s.discord.WaitReady(s.ctx))
			refusals := map[string]int{"healthz": 404, "metrics": 404, "debug/pprof/": 404, "interactions": 404}
			if byHTTP {
				s.must(s.discord.SetEndpoint(s.ctx, address+"interactions"))
				refusals["interactions"] = 405
			}
			client := &http.Client{Transport: new(http.Transport)}
			defer client.CloseIdleConnections()
			for path, want := range refusals {
				answer, err := client.Get(address + path)
				s.must(err)
				// Only a request that should have been signed ends its connection.
				if answer.Body.Close(); answer.StatusCode != want || answer.Close != (want == 405) {
					t.Errorf("/%s gave %s, and Close is %t", path, answer.Status, answer.Close)
				}
			}

			ann := s.seat("Ann", 2)
			browser, err := ann.FullScreen(client, address)
			s.must(err)
			s.must(browser.Play())
			s.waitForPage(bot, "/metrics", `spider_web_request_seconds_count{code="200",method="post"} 2`)
			s.must(bot.Signal(syscall.SIGTERM))
			s.must(browser.Play())
			s.must(bot.Wait(s.ctx))
			s.wantStored(ann)
			if strings.Contains(bot.Log(), "eyJ") { // the start of every JSON web token
				t.Error("a browser's token reached the log")
			}
		})
	}
}

func TestATakenWebAddressStopsTheStart(t *testing.T) {
	s := newStage(t)
	bot := s.launch(botprocess.ByHTTP, "SPIDER_WEB="+strings.Split(s.discord.APIURL(), "/")[2], "SPIDER_WEB_URL=https://spider.invalid")
	if err := bot.Wait(s.ctx); err == nil || !strings.Contains(bot.Log(), "--web: ") || !strings.Contains(bot.Log(), "SPIDER_WEB in") {
		t.Errorf("the bot ended with %v", err)
	}
}

func TestDoctorFindsWhereThePublicAddressLeads(t *testing.T) {
	s := newStage(t)
	start := func(s *stage) (*botprocess.Process, *url.URL) {
		bot := s.launch(botprocess.WithWebBoard...)
		address, err := bot.WebBoard(s.ctx)
		s.must(err)
		s.must(bot.WaitHealthy(s.ctx))
		own, err := url.Parse(address)
		s.must(err)
		return bot, own
	}
	bot, own := start(s)
	_, another := start(newStageAt(t, time.Now))
	doctor := func(public string, status int, says string) {
		t.Helper()
		cmd := s.command("doctor")
		cmd.Env = append(cmd.Env, "SPIDER_WEB="+own.Host, "SPIDER_WEB_URL="+public)
		s.wantOutput(cmd, status, says)
	}
	proxy := httptest.NewServer(http.StripPrefix("/spider", httputil.NewSingleHostReverseProxy(own)))
	defer proxy.Close()
	selfSigned := httptest.NewTLSServer(http.NotFoundHandler())
	defer selfSigned.Close()

	doctor(proxy.URL+"/spider", 0, "/spider/ reaches this bot")
	doctor(proxy.URL, 1, "Have the proxy pass everything")
	doctor(another.String(), 1, "not at the other bot")
	doctor(selfSigned.URL, 1, "refuse its certificate")
	doctor(proxy.URL+"?a", 1, "cannot have a query (?) (set by SPIDER_WEB_URL")
	proxy.Close()
	doctor(proxy.URL, 1, "Check that the HTTPS proxy runs")
	bot.Kill()
	doctor(proxy.URL, 1, "Start the bot")
}
