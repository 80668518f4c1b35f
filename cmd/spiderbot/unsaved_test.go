//go:build unix

package main

import (
	"net/http"
	"strings"
	"testing"

	"spiderbot/cmd/internal/player"
)

// wantNotSaved taps until a tap needs to write, which must be refused in plain words.
func (s *stage) wantNotSaved(p *player.Player) {
	s.t.Helper()
	for played := len(p.Played()); len(p.Played()) == played; {
		answer, err := s.press(p).Wait()
		s.must(err)
		if strings.Contains(answer.Message.Content, "not saved") {
			return
		}
		s.must(p.See(answer, nil))
	}
	s.t.Fatalf("a move that cannot have been saved was answered with:\n%s", p.Board.Content)
}

func TestLockedDatabase(t *testing.T) {
	s := newStage(t)
	bot := s.serve()
	ann := s.seat("Ann", 2)

	db := s.open()
	defer db.Close()
	lock, err := db.BeginTx(s.ctx, nil)
	s.must(err)
	s.wantNotSaved(ann)
	status, body, err := bot.Get(s.ctx, "/healthz")
	s.must(err)
	if status != http.StatusServiceUnavailable || strings.Contains(string(body), "database: ok") {
		t.Errorf("/healthz answers %d:\n%s", status, body)
	}
	s.must(lock.Rollback())

	s.wantStored(ann)
	s.must(bot.WaitHealthy(s.ctx))
	s.play(ann, 2)
	s.wantStored(ann)
}
