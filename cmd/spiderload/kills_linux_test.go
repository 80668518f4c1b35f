package main

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"spiderbot/cmd/internal/cluster"
	"spiderbot/storage/storagetest"
)

// needServers skips a test that starts PostgreSQL and HAProxy, unless this run is meant to use PostgreSQL.
func needServers(t *testing.T) {
	if !storagetest.OnPostgres() {
		t.Skip("this test runs with SPIDER_TEST_ON=postgres")
	}
	if err := cluster.Installed(); err != nil {
		storagetest.Lacking(t, "PostgreSQL, PgBouncer and HAProxy: "+err.Error())
	}
}

func wantReport(t *testing.T, s scenario, patterns ...string) {
	t.Helper()
	var report strings.Builder
	if err := s.run(t.Context(), &report); err != nil {
		t.Fatalf("%v\n%s", err, &report)
	}
	for _, want := range patterns {
		if !regexp.MustCompile(want).MatchString(report.String()) {
			t.Errorf("the report does not match %q:\n%s", want, &report)
		}
	}
}

func TestReplicasSurviveKillsAndPauses(t *testing.T) {
	needServers(t)
	wantReport(t, scenario{Kills: 12, Lease: 2 * time.Second, Limit: 8 * time.Minute},
		"kills of the leader", "pauses of the leader", "kills of a follower", "pauses of a follower", "kills of PostgreSQL", "pauses of PostgreSQL",
		`\d\d moves seen`, "moves at the shared table", "told that nothing was saved", "dailies posted once", "\n0 promises were broken")
}

func TestSmallRunOnPostgresBehindAPooler(t *testing.T) {
	needServers(t)
	wantReport(t, scenario{Players: 3, Taps: 100, Postgres: true, Pooler: true, Limit: 5 * time.Minute}, `Taps +100 answered and 0 failed`, `and [1-9]\d*\.\d round trips`)
}
