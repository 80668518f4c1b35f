package demo

import (
	"io/fs"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestPageIsServedWithAllThatItNames(t *testing.T) {
	v := startVisit(t)
	reference := regexp.MustCompile(`(?:src="|href="|from ')([^"']+)`)
	seen := map[string]bool{"": true}
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		got := v.get("/" + queue[0])
		if got.status != http.StatusOK || !strings.Contains(got.header.Get("Content-Security-Policy"), "default-src 'self'") {
			t.Errorf("/%s: status %d with %v", queue[0], got.status, got.header)
		}
		if found := regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML`).Find(got.body); found != nil {
			t.Errorf("/%s uses %s, through which a message could become HTML", queue[0], found)
		}
		for _, match := range reference.FindAllSubmatch(got.body, -1) {
			if name := strings.TrimPrefix(string(match[1]), "./"); !seen[name] {
				seen[name], queue = true, append(queue, name)
			}
		}
	}
	files, err := fs.ReadDir(page, "page")
	must(t, err)
	if len(seen) != len(files) {
		t.Errorf("the page uses %d of the %d embedded files", len(seen), len(files))
	}
}

func TestMalformedRequests(t *testing.T) {
	v := startVisit(t)
	for _, c := range []struct {
		method, path, body string
		status             int
	}{
		{http.MethodPost, "/api/4/run", `{}`, http.StatusNotFound},
		{http.MethodGet, "/api/zero/views", ``, http.StatusNotFound},
		{http.MethodGet, "/api/1/next-day", ``, http.StatusNotFound},
		{http.MethodPost, "/api/1/run", `{"line": 5}`, http.StatusBadRequest},
		{http.MethodPost, "/api/1/run", `{"line": "` + strings.Repeat("a", largestRequest) + `"}`, http.StatusBadRequest},
	} {
		if got := roundTrip(v.request(c.method, c.path, []byte(c.body))); got.status != c.status {
			t.Errorf("%s %s: status %d (%v), want %d", c.method, c.path, got.status, got.err, c.status)
		}
	}
}
