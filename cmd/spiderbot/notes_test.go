//go:build unix

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/cmd/internal/botprocess"
)

// contest is a stage with a daily that has been entered, and a bot with nightly backups.
type contest struct {
	*stage
	bot     *botprocess.Process
	backups string
}

func newContest(t *testing.T) *contest {
	t.Parallel()
	// The built bot runs on the real clock, and its daily must not close during the test.
	const day = 24 * time.Hour
	if left := time.Until(time.Now().Truncate(day).Add(day)); left < time.Minute {
		time.Sleep(left)
	}
	c := &contest{stage: newStageAt(t, time.Now), backups: t.TempDir()}
	c.start()
	c.wantRanking(true)
	return c
}

func (c *contest) start() {
	c.must(c.discord.WaitOffline(c.ctx))
	c.bot = c.launch("SPIDER_BACKUP_DIR=" + c.backups)
	c.must(c.bot.WaitHealthy(c.ctx))
}

func (c *contest) stop() { c.must(c.bot.Stop(c.ctx)) }

// wantRanking has a newcomer start the daily, and play a move.
func (c *contest) wantRanking(want bool) {
	c.t.Helper()
	user := c.discord.AddUser("Newcomer")
	reply, err := user.Run(c.channel, "spider daily")
	c.must(err)
	if text := reply.Message.Content; strings.Contains(text, "restored from a backup") == want {
		c.t.Fatalf("want the daily to rank: %t. It says:\n%s", want, text)
	}
	deal, _ := reply.Message.Button("Deal")
	_, err = user.Press(reply.Message, deal.ID)
	c.must(err)
}

// copyFiles does as cp does with a pattern.
func (c *contest) copyFiles(pattern, folder string) {
	files, err := filepath.Glob(pattern)
	c.must(err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		c.must(err)
		c.must(os.WriteFile(filepath.Join(folder, filepath.Base(file)), data, 0o600))
	}
}

func (c *contest) removeDatabase() {
	for _, ending := range []string{"", "-wal", "-shm"} {
		c.must(os.RemoveAll(c.database + ending))
	}
}

// waitForNote waits after play until the bot has written a new note.
func (c *contest) waitForNote(play func()) {
	read := func() (text []byte) {
		if notes, _ := filepath.Glob(filepath.Join(c.backups, ".spider.db.progress-*")); len(notes) > 0 {
			text, _ = os.ReadFile(notes[0])
		}
		return text
	}
	before := read()
	for play(); slices.Equal(read(), before); time.Sleep(10 * time.Millisecond) {
		c.must(c.ctx.Err())
	}
}

func TestAPlainCopyThatIsPutBackEndsTheRanking(t *testing.T) {
	for name, pattern := range map[string]string{"the database's files": "spider.db*", "its whole folder": "*"} {
		t.Run(name, func(t *testing.T) {
			c := newContest(t)
			folder, aside := filepath.Dir(c.database), t.TempDir()
			c.bot.Kill()
			c.copyFiles(filepath.Join(folder, pattern), aside)
			c.start()
			c.waitForNote(func() { c.wantRanking(true) })
			c.bot.Kill()

			c.removeDatabase()
			c.copyFiles(filepath.Join(aside, "*"), folder)
			c.start()
			c.wantRanking(false)
		})
	}
}

func TestACopyOfARunningDatabaseEndsTheRanking(t *testing.T) {
	c := newContest(t)
	unmarked := filepath.Join(t.TempDir(), "spider.db")
	db := c.open()
	_, err := db.ExecContext(c.ctx, `VACUUM INTO ?`, unmarked)
	c.must(err)
	c.must(db.Close())
	c.wantRanking(true)
	c.stop()
	c.must(os.Rename(unmarked, c.database))
	c.start()
	c.wantRanking(false)
}

func TestARestartAndAMoveKeepTheRanking(t *testing.T) {
	c := newContest(t)
	home, away := filepath.Dir(c.database), t.TempDir()
	for _, folder := range []string{home, away, home} {
		c.stop()
		c.copyFiles(c.database, folder)
		c.database = filepath.Join(folder, "spider.db")
		c.start()
		c.wantRanking(true)
	}
}

func TestARescueKeepsTheRankingOnlyOnce(t *testing.T) {
	c := newContest(t)
	c.removeDatabase()
	c.stop()
	rescued := c.wantFiles(c.database+".rescued-*", 1)[0]
	for _, ranks := range []bool{true, false} {
		c.wantOutput(c.command("restore", rescued), 0)
		c.start()
		c.wantRanking(ranks)
		c.stop()
		c.removeDatabase()
	}
}
