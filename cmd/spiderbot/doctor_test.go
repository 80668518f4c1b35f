//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// createDatabase leaves an empty database at the stage's path, unless there is one.
func (s *stage) createDatabase() {
	s.t.Helper()
	if isMissing(s.database) {
		s.must(os.Rename(storagetest.SQLite(s.t), s.database))
	}
}

// write opens the database, which migrates it, and changes it if fill is not nil.
func (s *stage) write(fill func(*storage.Tx) error) {
	s.t.Helper()
	store, err := storage.Open(s.ctx, s.database)
	s.must(err)
	if fill != nil {
		s.must(store.WriteAlone(s.ctx, fill))
	}
	s.must(store.Close())
}

// withoutRoot makes a command run as an ordinary user, to whom permissions apply.
func (s *stage) withoutRoot(cmd *exec.Cmd) *exec.Cmd {
	if os.Geteuid() == 0 {
		const nobody = 65534
		dir := filepath.Dir(s.database)
		s.must(os.Chmod(filepath.Dir(dir), 0o755))
		s.must(os.Chown(dir, nobody, nobody))
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}

func TestDoctorChangesNothing(t *testing.T) {
	s := newStage(t)
	files := func() int {
		entries, err := os.ReadDir(filepath.Dir(s.database))
		s.must(err)
		return len(entries)
	}
	s.wantOutput(s.command("doctor"), 0, "does not exist yet", "No nightly backups", "Nothing is wrong")
	if files() != 0 {
		t.Error("doctor made a file")
	}
	bot := s.serve()
	ann := s.seat("Ann", 1)
	s.wantOutput(s.command("doctor"), 0, "ok    Database", "from SPIDER_DB in the environment", "in use")
	s.play(ann, 1)
	if stats := s.discord.Gateway(); stats.Connections != 1 || s.discord.Requests(discordtest.Registration) != 1 || s.discord.Requests(discordtest.ChannelPost) != 0 {
		t.Error("doctor did more on Discord than ask")
	}
	s.must(bot.Stop(s.ctx))
	before := files()
	s.wantOutput(s.command("doctor"), 0, "no bot is running")
	if files() != before {
		t.Error("doctor made a file beside the database")
	}
}

func TestABadDatabaseStopsTheStartAndShowsInDoctor(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*stage)
		says  string
	}{
		"read-only": {func(s *stage) { s.must(os.Chmod(s.database, 0o400)) }, "spider.db is not writable"},
		"a table's first page zeroed": {func(s *stage) {
			page, err := strconv.ParseInt(s.query(`SELECT rootpage FROM sqlite_schema WHERE name = 'games'`), 10, 64)
			s.must(err)
			data, err := os.ReadFile(s.database)
			s.must(err)
			clear(data[(page-1)*4096:][:4096])
			s.must(os.WriteFile(s.database, data, 0o600))
		}, "the database is damaged"},
		"from a newer release": {func(s *stage) {
			s.query(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, 1) RETURNING 1`)
		}, "a newer release wrote it"},
		"moved without its log": {func(s *stage) {
			s.must(os.Rename(s.database, s.database+"-wal"))
		}, "spider.db-wal is still there"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.createDatabase()
			c.spoil(s)
			for _, command := range []string{"serve", "doctor"} {
				cmd := s.command(command)
				if name == "read-only" {
					cmd = s.withoutRoot(cmd)
				}
				s.wantOutput(cmd, 1, c.says, "SPIDER_DB in the environment")
			}
		})
	}
}

func TestDoctorLooksAtTheLastBackup(t *testing.T) {
	s := newStage(t)
	s.createDatabase()
	n := backupFlags{BackupDir: t.TempDir(), BackupKeep: 7}
	doctor := func() *exec.Cmd { return s.command("doctor", "--backup-dir", n.BackupDir) }
	s.wantOutput(doctor(), 0, "There is none yet")
	s.tend(n, time.Now().AddDate(0, 0, -3), time.Now())
	s.wantOutput(doctor(), 1, "out of date")
	latest := s.tend(n, time.Now(), time.Now())
	s.wantOutput(doctor(), 0, "2 of 7")
	s.must(os.Truncate(latest.path, 8192))
	s.wantOutput(doctor(), 1, "not a usable backup")
}

func TestThePortalsSettingsShowInDoctorAndInTheLog(t *testing.T) {
	for says, c := range map[string]struct {
		portal discordtest.Portal
		status int
	}{
		"has no bot scope":           {discordtest.Portal{InstallScopes: []string{"applications.commands"}}, 1},
		"does not ask for all":       {discordtest.Portal{InstallScopes: []string{"applications.commands", "bot"}}, 0},
		"sends them to bot.example,": {discordtest.Portal{InteractionsURL: "https://bot.example/hunter2"}, 1},
		"requires an OAuth2 code":    {discordtest.Portal{RequireCodeGrant: true}, 1},
		"has an entry-point command": {discordtest.Portal{Activities: true}, 0},
	} {
		t.Run(says, func(t *testing.T) {
			s := newStage(t)
			s.discord.SetPortal(c.portal)
			output := s.wantOutput(s.command("doctor"), c.status, says, "developer portal")
			if log := s.serve().Log(); strings.Count(log, says) != 1 || strings.Contains(log+output, "hunter2") {
				t.Error("the log must say the same, once, and neither may quote the URL's path")
			}
		})
	}
}

func TestDoctorOnDiscord(t *testing.T) {
	for says, spoil := range map[string]func(*stage, *exec.Cmd){
		"no bot token is set": func(_ *stage, cmd *exec.Cmd) { cmd.Env = append(cmd.Env, "DISCORD_TOKEN=") },
		"wrong, or has been reset. It came from DISCORD_TOKEN in the environment": func(s *stage, _ *exec.Cmd) { s.discord.RevokeToken() },
		"cannot be reached":       func(s *stage, _ *exec.Cmd) { s.discord.Inject(discordtest.Fault{Status: 502, NotJSON: true}) },
		"Only 40 of today's 1000": func(s *stage, _ *exec.Cmd) { s.discord.SetIdentifyAllowance(40, time.Hour) },
		"behind Discord's":        func(s *stage, _ *exec.Cmd) { s.discord.SetClockSkew(time.Hour) },
		"ahead of Discord's":      func(s *stage, _ *exec.Cmd) { s.discord.SetClockSkew(-5 * time.Minute) },
	} {
		t.Run(says, func(t *testing.T) {
			s := newStage(t)
			doctor := s.command("doctor")
			spoil(s, doctor)
			s.wantOutput(doctor, 1, says, "Database", "1 of the checks failed")
		})
	}
}

func TestDoctorTriesAChannel(t *testing.T) {
	s := newStage(t)
	s.wantOutput(s.command("doctor", "--channel", s.channel.ID), 0, "ok    Post", "ok    Nonce", "ok    Edit", "ok    Delete")
	if left := s.channel.Messages(nil); len(left) > 0 || s.discord.Requests(discordtest.ChannelPost) != 2 {
		t.Errorf("left in the channel: %v", left)
	}
	s.discord.Inject(discordtest.Fault{Route: discordtest.ChannelEdit, Times: 1, Status: 400, Code: 50035})
	s.wantOutput(s.command("doctor", "--channel", "<#"+s.channel.ID+">"), 1, "FAIL  Edit", "report this", "ok    Delete")
	s.channel.SetBotPermissions(discordtest.ViewChannel | discordtest.SendMessages)
	s.wantOutput(s.command("doctor", "--channel", s.channel.ID), 1, "FAIL  Post", "Attach Files")
	s.wantOutput(s.command("doctor", "--channel", "12345678901234567"), 1, "Copy Channel ID")
	s.wantOutput(s.command("doctor", "--channel", "#games"), 80, "Copy Channel ID")
}

func TestDoctorListsThePostsThatFail(t *testing.T) {
	s := newStage(t)
	s.createDatabase()
	s.write(func(tx *storage.Tx) error {
		return errors.Join(
			tx.PutPlace(storage.Place{ID: "11", Channel: "12", Posting: true, Problem: "cannot-send", ProblemAt: time.Now()}),
			tx.PutPlace(storage.Place{ID: "21", Channel: "22", Posting: true, Problem: "unreachable", ProblemAt: time.Now()}),
			tx.PutPlace(storage.Place{ID: "31", Problem: "channel-gone"}),
		)
	})
	s.query(`INSERT INTO outbox (kind, place_id, item_id, target, due_at, failures)
		VALUES ('daily-post', '11', 0, '', 1, 3), ('daily-post', '31', 0, '', 1, 1) RETURNING 1`)
	s.wantOutput(s.command("doctor"), 1,
		"FAIL  Daily posts   Server 11, channel 12", "Send Messages", "note  Daily posts   Server 21", "1 of the checks failed")
}
