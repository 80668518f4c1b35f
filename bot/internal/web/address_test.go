package web

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/iotest"
)

func TestAPublicAddressIsCheckedWithoutBeingQuoted(t *testing.T) {
	for given, want := range map[string]string{
		"https://spider.example":           "https://spider.example/",
		"HTTPS://spider.example:8443/a/b/": "https://spider.example:8443/a/b/",
		"http://localhost:8000/spider":     "http://localhost:8000/spider/",
		"http://[::1]:8000":                "http://[::1]:8000/",
	} {
		if got, err := ParseURL(given); got != want || err != nil {
			t.Errorf("%s gave %q and %v", given, got, err)
		}
	}
	for given, says := range map[string]string{
		"hunter2.example":                "whole address",
		"ftp://hunter2.example":          "whole address",
		"https://a:hunter2%zz@b.example": "whole address",
		"https://a:hunter2@b.example":    "password",
		"http://hunter2.example":         "https://",
		"http://localhost.hunter2":       "https://",
		"https://a.example/?hunter2":     "query",
		"https://a.example/?":            "query",
		"https://a.example/#hunter2":     "fragment",
		"https://a.example:99999":        "port",
		"https://a.example//hunter2":     "path",
		"https://a.example/hunter2/..":   "path",
		"https://a.example/hunter2%2F":   "path",
		"https://a.example/api/":         "/api",

		"https://a.example/" + strings.Repeat("hunter2", 40): "too long",
	} {
		if _, err := ParseURL(given); err == nil || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v, want %q", given, err, says)
		}
	}
}

func TestTheLongestAddressLeavesJustEnoughForAToken(t *testing.T) {
	token, err := longestToken()
	if err != nil {
		t.Fatal(err)
	}
	const site = "https://a.example/"
	longest := site + strings.Repeat("x", longestLink-len(site+"/#"+token))
	_, tooLong := ParseURL(longest + "x")
	if _, err := ParseURL(longest); err != nil || tooLong == nil || len(longest) < 150 {
		t.Errorf("%d characters gave %v, and one more gave %v", len(longest), err, tooLong)
	}
}

func TestAProxyMayKeepThePathOrTakeItOff(t *testing.T) {
	s := &Server{Config: Config{URL: "https://a.example/games/spider/"}, mux: http.NewServeMux()}
	s.mux.HandleFunc("/api/look", func(http.ResponseWriter, *http.Request) {})
	for path, want := range map[string]int{"/games/spider/api/look": 200, "/api/look": 200, "/games/spider": 307, "/games/spiders/api/look": 404} {
		answer := httptest.NewRecorder()
		if s.Mounted().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil)); answer.Code != want {
			t.Errorf("%s gave %d, want %d", path, answer.Code, want)
		}
	}
}

func TestASlowBodyIsNotTakenForABadOne(t *testing.T) {
	_, err := readRequest(iotest.ErrReader(os.ErrDeadlineExceeded))
	if status := new(Server).refuse(t.Context(), new(call), "move", err); status != http.StatusRequestTimeout {
		t.Errorf("got %d", status)
	}
}
