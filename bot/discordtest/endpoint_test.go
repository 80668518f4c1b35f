package discordtest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAnEndpointIsVerifiedBeforeItIsSaved(t *testing.T) {
	s, err := Start(Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for says, handler := range map[string]http.HandlerFunc{
		"wrongly signed request was accepted": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, `{"type":1}`)
		},
		"a PING got 401": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
		"text/plain":     func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"type":1}`) },
	} {
		bot := httptest.NewServer(handler)
		if err := s.SetEndpoint(t.Context(), bot.URL); err == nil || !strings.Contains(err.Error(), says) || s.endpoint.url != "" {
			t.Errorf("got %v and the URL %q, want %q and none", err, s.endpoint.url, says)
		}
		bot.Close()
	}
}
