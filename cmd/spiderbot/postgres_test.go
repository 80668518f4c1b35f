//go:build unix

package main

import (
	"net/url"
	"strings"
	"testing"

	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

func TestMovingToPostgresKeepsButtonsAndHidesThePassword(t *testing.T) {
	address, err := url.Parse(storagetest.Postgres(t))
	s := newStage(t)
	s.must(err)
	password, given := address.User.Password()
	if !given { // Then the server asks for none, and ignores this.
		password = "open-sesame"
		address.User = url.UserPassword(address.User.Username(), password)
	}
	target := address.String()
	var said strings.Builder
	run := func(status int, text string, args ...string) {
		said.WriteString(s.wantOutput(s.command(args...), status, text))
	}

	bot := s.serve()
	p := s.seat("Ann", 3)
	run(1, "stop that first", "copy", "--to", target)
	s.must(bot.Stop(s.ctx))
	run(0, "games\t1\n", "copy", "--to", target)
	run(1, "has data already", "copy", "--to", target)
	run(80, "unexpected argument", "copy", "--to", target, target)

	bot = s.launch("SPIDER_DB=" + target)
	s.must(bot.WaitHealthy(s.ctx))
	s.play(p, 3) // on the board that was posted before the move
	s.seat("Bob", 1)
	run(1, "pg_dump", "backup", "--db", target, "backup.db")
	run(1, "pg_restore", "restore", "--db", target, s.database)
	run(1, "pg_dump", "serve", "--db", target, "--backup-dir", t.TempDir())
	report, _ := s.command("doctor", "--db", target).CombinedOutput() // It fails if the test server does not wait for its disk.
	if !strings.Contains(string(report), "in use, with a leader") {
		t.Errorf("doctor says:\n%s", report)
	}
	s.must(bot.Stop(s.ctx))
	if all := said.String() + string(report) + bot.Log(); strings.Contains(all, password) {
		t.Errorf("the password is in:\n%s", all)
	}
}

func TestDoctorCallsPostgresEmptyIfItHasTablesAndNoRows(t *testing.T) {
	target := storagetest.Postgres(t)
	s := newStage(t)
	store, err := storage.Open(s.ctx, target) // This is all that an interrupted copy has done.
	s.must(err)
	s.must(store.Close())
	report, _ := s.command("doctor", "--db", target).CombinedOutput() // It fails if the test server does not wait for its disk.
	if !strings.Contains(string(report), "is empty") || !strings.Contains(string(report), "spiderbot copy") {
		t.Errorf("doctor says:\n%s", report)
	}
}
