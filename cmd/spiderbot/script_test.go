package main

import (
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"spiderbot/engine"
	"spiderbot/engine/dealfile"
)

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary))
			// No script gets as far as Discord. If one ever does, it stays on this machine.
			env.Setenv("DISCORD_API_URL", "http://127.0.0.1:0/api/v10")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"replay": replayOutput, "picture": checkPicture},
	})
}

// replayOutput is "replay DEALS OUTPUT": each row of solve's or autoplay's
// output must belong to the deal in the same place, and be true of it.
func replayOutput(ts *testscript.TestScript, _ bool, args []string) {
	deals, err := dealfile.Read(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	rows := strings.Split(strings.TrimSuffix(ts.ReadFile(args[1]), "\n"), "\n")
	if len(rows) != len(deals) {
		ts.Fatalf("%d rows for %d deals", len(rows), len(deals))
	}
	for i, row := range rows {
		cells := strings.Split(row, "\t")
		if len(cells) != 5 || cells[0] != deals[i].Name {
			ts.Fatalf("row %d is %q, want five columns about %s", i+1, row, deals[i].Name)
		}
		line, err := engine.ParseLine(cells[4])
		ts.Check(err)
		game := engine.NewGame(deals[i].Deal.Position())
		if len(args) > 2 { // The moves that came before the row's.
			opening, err := engine.ParseLine(args[2])
			ts.Check(err)
			opened, err := gameAfter(deals[i].Deal, opening)
			ts.Check(err)
			game = engine.NewGame(opened.Position())
		}
		_, err = game.Play(line, engine.Rules{})
		ts.Check(err)
		if game.Won() != (cells[1] == "won") || cells[2] != strconv.Itoa(game.Moves()) {
			ts.Fatalf("row %d says %s in %s; replayed, won is %t after %d", i+1, cells[1], cells[2], game.Won(), game.Moves())
		}
	}
}

// checkPicture is "picture FILE": the file must be a whole PNG of the table's size.
func checkPicture(ts *testscript.TestScript, _ bool, args []string) {
	f, err := os.Open(ts.MkAbs(args[0]))
	ts.Check(err)
	defer f.Close()
	picture, err := png.Decode(f)
	ts.Check(err)
	if size := picture.Bounds().Size(); size.X != 1100 || size.Y != 700 {
		ts.Fatalf("%s is %v, want 1100 by 700", args[0], size)
	}
}
