package main

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"spiderbot/cmd/internal/botprocess"
	"spiderbot/engine/enginetest"
)

func TestSmallRun(t *testing.T) {
	t.Parallel()
	// Few players and many taps, so that games are won and new ones begun.
	s := scenario{Players: 2, Finished: 10, Taps: 250, Web: true, Thinkers: 1, Stall: 50 * time.Millisecond, Stalled: 2, Jitter: time.Millisecond, Limit: 5 * time.Minute, Dir: t.TempDir()}
	var report strings.Builder
	if err := s.run(t.Context(), &report); err != nil {
		t.Fatalf("%v\n%s", err, &report)
	}
	for _, want := range []string{
		`Discord acts after 50ms: 2 of 2 players got a board`,
		`Taps +250 answered and 0 failed`,
		`Games +[0-2] in progress at the end, [1-9]\d* won`,
		`Memory +[1-9]\d* MB resident`,
		`Web moves +250 answered and 0 failed`,
		`Answers +\d{3} bytes on average, and 1?\d{3} at most`,
		`Solver +[1-9]\d* Advanced deals`,
	} {
		if !regexp.MustCompile(want).MatchString(report.String()) {
			t.Errorf("the report does not match %q:\n%s", want, &report)
		}
	}
}

func TestComparingTwoBinariesByHTTP(t *testing.T) {
	enginetest.SkipUnlessLong(t) // It starts the bot four times, and each takes 2 s to stop.
	t.Parallel()
	binary, err := botprocess.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s := scenario{Players: 2, Taps: 20, HTTP: true, Binary: binary, Against: binary, Limit: 5 * time.Minute, Dir: t.TempDir()}
	var report strings.Builder
	if err := s.run(t.Context(), &report); err != nil || strings.Count(report.String(), "20 answered and 0 failed") != 4 ||
		!regexp.MustCompile(`answers \d+\.\d\d times`).MatchString(report.String()) {
		t.Fatalf("%v\n%s", err, &report)
	}
}

func TestScenarioIsBounded(t *testing.T) {
	s := scenario{Players: 1, Taps: 1, Limit: time.Second}
	if err := s.Validate(); err != nil {
		t.Errorf("the smallest scenario: %v", err)
	}
	s.Players = 1_000_000
	if err := s.Validate(); err == nil || !strings.Contains(err.Error(), "--players is 1000000") {
		t.Errorf("a million players: %v", err)
	}
}
