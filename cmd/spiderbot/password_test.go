//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// wantRefusedUnseen checks that a command fails, and does not show the password hunter2.
func (s *stage) wantRefusedUnseen(cmd *exec.Cmd) {
	s.t.Helper()
	if output, err := cmd.CombinedOutput(); err == nil || strings.Contains(string(output), "hunter") {
		s.t.Errorf("%q with %q ended with %v:\n%s", cmd.Args[1:], cmd.Env[len(cmd.Env)-1], err, output)
	}
}

func (s *stage) wantFiles(pattern string, want int) []string {
	s.t.Helper()
	found, err := filepath.Glob(pattern)
	s.must(err)
	if len(found) != want {
		s.t.Fatalf("%s matches %v, want %d files", pattern, found, want)
	}
	return found
}

func TestWhatIsNeitherAPathNorAURLIsRefusedUnseen(t *testing.T) {
	s := newStage(t)
	for _, location := range []string{
		"psql 'postgresql://spider:hunter2@127.0.0.1:1/db'", "<postgres://spider:hunter2@127.0.0.1:1/db>", "“postgres://spider:hunter2@127.0.0.1:1/db”",
		"DATABASE_URL=postgres://spider:hunter2@127.0.0.1:1/db", "jdbc:postgresql://127.0.0.1:1/db?password=hunter2",
		"Host=127.0.0.1;Password=hunter2", "Pwd=hunter2;Data Source=spider.db", "host=127.0.0.1 password=hunter2", `{"password": "hunter2"}`,
		"spider:hunter2@127.0.0.1", "//spider:hunter2@127.0.0.1/db", "spider/hunter2@127.0.0.1", "127.0.0.1:1:db:spider:hunter2",
		"postgres%3A%2F%2Fspider%3Ahunter2%40127.0.0.1", "spider：hunter2＠127.0.0.1", "/tmp/postgres:/spider:hunter2@127.0.0.1/db",
		"postgres://spider%3Ahunter2@127.0.0.1:1/db", "postgres://127.0.0.1;password=hunter2", "postgres://127.0.0.1:1,[spider:hunter2]:1/db",
		"postgres://127.0.0.1:1/db&password=hunter2", "postgres://127.0.0.1:1/db hunter2", "postgres://127.0.0.1:1/db?user=spider:hunter2",
		"postgres://127.0.0.1:1/db?password:hunter2=",
		"psql -h db -U spider -W hunter2", "psql -W hunter2 spider.db", "postgres%3A%2F%2Fspider%3Ahunter2%%40host", "spider%3Ahunter2%%40host%2Fspider.db",
		"DATABASE_URL", "hunter2", "db 5432 spider hunter2", "disk #2/hunter2.db", "spider：hunter2＠host/spider.db",
	} {
		serve := s.command("serve")
		serve.Env = append(serve.Env, "SPIDER_DB="+location)
		s.wantRefusedUnseen(serve)
	}
	s.wantFiles(filepath.Join(filepath.Dir(s.database), "*"), 0)
}

func TestNoCommandShowsAMisplacedPassword(t *testing.T) {
	s := newStage(t)
	s.createDatabase()
	const odd, url = "Host=127.0.0.1;Password=hunter2", "postgres://spider:hunter2@127.0.0.1:1/db"
	for _, args := range [][]string{
		{"doctor", "--db", odd}, {"demo", "--listen", "127.0.0.1:0", "--db", odd}, {"copy", "--to", odd}, {"copy", "--to", url, "--db", odd},
		{"backup", odd}, {"backup", url}, {"backup", "--db", odd, "copy.db"}, {"restore", odd}, {"restore", "--db", odd, s.database},
		{"serve", "--backup-dir", url}, {"doctor", "--backup-dir", url}, {"serve", "--api-url", url}, {"doctor", "--api-url", "http://spider:hunter2@127.0.0.1:1"},
		{"serve", "--listen", url}, {"health", "--listen", url}, {"serve", "--token-file", url}, {"solve", url},
		{url}, {"serve", "--db", "psql", url}, {"serve", "--db", "password=my", "hunter"}, {"serve", "--" + odd}, {"serve", "--url=" + url},
		{"serve", "-phunter2"}, {"serve", "--lease", odd}, {"serve", "--pprof=" + odd}, {"serve", "--log-level", "a-hunter2"}, {"serve", s.discord.Token() + "hunter2"},
	} {
		s.wantRefusedUnseen(s.command(args...))
	}
	serve := s.command("serve")
	serve.Env = append(serve.Env, "SPIDER_BACKUP_KEEP="+url)
	s.wantRefusedUnseen(serve)
	s.wantFiles(filepath.Join(filepath.Dir(s.database), "*"), 1)

	s.wantOutput(s.command("serve", "--db", "psql", url), 80, "unexpected argument <word 4, not shown>")
	s.wantOutput(s.command("serve", "--db", url, "--lease", "1m30s", "--lisen"), 80, `did you mean "--listen"`)
	s.wantOutput(s.command("doctor", "--db", odd), 1, "FAIL  Database", "must be a file's path, or a URL", "set by --db")
}

func TestNoCommandShowsOrCreatesWhatIsNotNamedAsADatabase(t *testing.T) {
	s := newStage(t)
	s.createDatabase()
	for _, odd := range []string{"psql -h db -W hunter2", "hunter2", "spider:hunter2@host/spider.db"} {
		for _, args := range [][]string{
			{"start-afresh"}, {"doctor"}, {"backup", "copy.db"}, {"restore", s.database},
			{"copy", "--to", "postgres://spider@127.0.0.1:1/db"}, {"demo", "--listen", "127.0.0.1:0"},
		} {
			s.wantRefusedUnseen(s.command(append(args, "--db", odd)...))
		}
	}
	s.wantFiles(filepath.Join(filepath.Dir(s.database), "*"), 1)
	s.wantOutput(s.command("start-afresh", "--db", "games"), 1, "must end in .db")

	s.must(os.Rename(s.database, filepath.Join(filepath.Dir(s.database), "games")))
	s.wantOutput(s.command("backup", "--db", "games", "games.bak"), 0)
}

func TestAHashInAFoldersNameIsNoComment(t *testing.T) {
	s := newStage(t)
	s.database = filepath.Join(filepath.Dir(s.database), "disk #2", "spider.db")
	s.must(os.Mkdir(filepath.Dir(s.database), 0o700))
	s.wantOutput(s.command("start-afresh"), 0)
	s.wantFiles(s.database, 1)
}

func TestADatabaseWithAnOddNameIsToBeRenamed(t *testing.T) {
	s := newStage(t)
	s.createDatabase()
	const odd = "Host=127.0.0.1;Password=hunter2"
	s.must(os.Rename(s.database, filepath.Join(filepath.Dir(s.database), odd)))
	s.wantRefusedUnseen(s.command("serve", "--db", odd))
	s.wantOutput(s.command("serve", "--db", odd), 1, "rename it")
}

func TestDoctorNoticesASecretThatOthersCanRead(t *testing.T) {
	s := newStage(t)
	file := filepath.Join(filepath.Dir(s.database), ".env")
	for _, c := range []struct {
		text    string
		mode    os.FileMode
		noticed bool
	}{
		{"DISCORD_TOKEN=hunter2", 0o644, true},
		{"SPIDER_COPY_TO=postgres://spider:hunter2@127.0.0.1:1/db", 0o640, true},
		{"PGPASSWORD=hunter2", 0o600, false},
		{"SPIDER_BACKUP_KEEP=3", 0o644, false},
	} {
		s.must(os.WriteFile(file, []byte(c.text), c.mode))
		s.must(os.Chmod(file, c.mode))
		if output := s.wantOutput(s.command("doctor"), 0); strings.Contains(output, "chmod 600") != c.noticed || strings.Contains(output, "hunter2") {
			t.Errorf("%s with permissions %o:\n%s", c.text, c.mode, output)
		}
	}
}
