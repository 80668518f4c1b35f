package chat

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// deferringRig is a rig on which every reply is slow enough to be deferred.
func deferringRig(t *testing.T) *rig {
	r := newRig(t)
	tune := r.tune
	r.tune = func(c *discord.Config) {
		tune(c)
		c.Timings.Defer = time.Nanosecond
	}
	r.restart()
	return r
}

func TestAPlayerWhoWaitsIsToldOfTheSearch(t *testing.T) {
	r := deferringRig(t)
	ann := r.player("Ann")
	// A deal can be found before the interim message has gone out, but not every time.
	for number := range int64(20) {
		result, err := ann.user.Run(r.channel, "spider new", discordtest.Int("difficulty", 4), discordtest.Int("number", number+1))
		ann.got(result, err).readsNo("Searching")
		if len(result.Interim) > 0 && strings.Contains(result.Interim[0], "Searching") {
			return
		}
	}
	t.Error("nothing was said while the solver worked")
}

// A wrong guess costs a slow press a follow-up, or doubles its board. This
// presses a button of every verb that can be reached from a board.
func TestEachPressIsDeferredAsItWillBeAnswered(t *testing.T) {
	r := newRig(t)
	for _, public := range []bool{false, true} {
		ann := r.player(fmt.Sprint("Ann ", public))
		ann.run("spider new", discordtest.String("deal", "random"), discordtest.Int("number", 12), discordtest.Bool("public", public))
		tried := map[string]bool{}
		for screens := []discordtest.Message{ann.sees}; len(screens) > 0; screens = screens[1:] {
			for _, b := range screens[0].Buttons() {
				id, err := widget.Parse(b.ID)
				must(t, err)
				kind := fmt.Sprint(id.Verb, id.Game.ID != 0, screens[0].Ephemeral)
				// These would move the game on, or end it, under the other buttons.
				if b.Disabled || tried[kind] || slices.Contains([]widget.Verb{doMove, doDeal, doStart, doGiveUp, doTakeOver, doDelete}, id.Verb) {
					continue
				}
				tried[kind] = true
				got := ann.looking(screens[0]).got(ann.user.Press(screens[0], b.ID))
				opens, inPublic := new(Chat).Opens(&discord.Interaction{CustomID: b.ID, Ephemeral: screens[0].Ephemeral})
				if opens == got.updated || opens && inPublic == got.sees.Ephemeral {
					t.Errorf("%s, private %t: Opens says %t, %t, and the reply has updated %t, private %t",
						b.ID, screens[0].Ephemeral, opens, inPublic, got.updated, got.sees.Ephemeral)
				}
				screens = append(screens, got.sees)
			}
		}
		if len(tried) < 15 {
			t.Errorf("only %v were tried", tried)
		}
	}
}

func TestASlowReviewAndAPuzzlesShareAreDeferredAsNewMessages(t *testing.T) {
	r := newRig(t)
	check := func(p *player, label string) {
		t.Helper()
		opens, public := new(Chat).Opens(&discord.Interaction{CustomID: p.button(label).ID, Ephemeral: p.sees.Ephemeral})
		p.press(label)
		equal(p, label+" opens a message, and a public one", [2]bool{opens, public}, [2]bool{!p.updated, !p.sees.Ephemeral})
	}
	check(r.player("Ann").shuffle(12, discordtest.Bool("public", true)).types("deal").press("More", "Give up", "Yes"), "Review")
	puzzle := r.admin().setUp().post().press("Puzzle")
	check(puzzle.picks(puzzle.puzzleSolution()), "Share")
}

func TestAFailedResumeDoesNotAdviseResume(t *testing.T) {
	r := newRig(t)
	ann := r.player("Ann").run("spider new", discordtest.String("deal", "random"))
	_, err := r.sql().Exec(`ALTER TABLE marks RENAME TO gone`)
	must(t, err)
	ann.run("spider resume").reads("could not show your game").readsNo("/spider resume")
	ann.run("spider solution").reads("/spider resume")
	if text := say.In().Refusal(fmt.Errorf("read database: %w", storage.ErrBusy), false).Text; !strings.Contains(text, "busy") {
		t.Errorf("an overloaded database is explained as %q", text)
	}
}

func TestEveryGameCanBeLookedAtWhileNothingCanBeSaved(t *testing.T) {
	storagetest.SQLiteOnly(t)
	r := newRig(t)
	ann := r.player("Ann")
	daily := ann.run("spider daily").table()
	free := ann.run("spider new", discordtest.String("deal", "random")).sees
	ann.run("spider daily")
	_, err := r.sql().Exec(`CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'no room'); END`)
	must(t, err)
	equal(ann, "the daily", ann.run("spider daily").table(), daily)
	equal(ann, "the free game", ann.looking(free).press("More").table(), ann.looking(free).table())
	ann.types("deal").reads("not saved")
}

func TestAButtonFromAnotherHistoryIsStale(t *testing.T) {
	r := newRig(t)
	ann := r.player("Ann").run("spider new", discordtest.String("deal", "random"), discordtest.Int("number", 12))
	moves := ann.game().View.Moves()
	lost := ann.types(moves[0].String()).sees
	// A backup is restored, and the game reaches the same revision by another move.
	_, err := r.sql().Exec(`UPDATE games SET log = '', revision = 0`)
	must(t, err)
	ann.types(moves[len(moves)-1].String())
	for _, label := range []string{"Deal", "Undo"} {
		ann.looking(lost).press(label).reads("out of date")
	}
	equal(ann, "actions", ann.game().Revision, 1)
	equal(ann, "actions after a true button", ann.press("Undo").game().Revision, 2)
}

func TestALargeExportIsPackedAsItIsWritten(t *testing.T) {
	var packer exportPacker
	line := []byte(strings.Repeat("a game ", 100) + "\n")
	const lines = 30_000
	for range lines {
		_, err := packer.Write(line)
		must(t, err)
	}
	file, err := packer.file()
	must(t, err)
	packed, err := gzip.NewReader(bytes.NewReader(file.Data))
	must(t, err)
	if plain, err := io.ReadAll(packed); err != nil || !bytes.Equal(plain, bytes.Repeat(line, lines)) || file.Name != "spider-data.json.gz" {
		t.Errorf("%s unpacks to %d bytes, error %v", file.Name, len(plain), err)
	}
	if _, err := io.CopyN(new(exportPacker), rand.Reader, 2*largestUpload); !errors.Is(err, errExportTooLarge) {
		t.Errorf("with too much: %v", err)
	}
}
