package main

import (
	"context"
	"errors"
	"os"
	"sync"
	"testing"

	"spiderbot/cmd/internal/player"
	"spiderbot/engine"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// storedPlans has a deal of each difficulty, with the line that wins it.
var storedPlans = map[engine.Difficulty]struct {
	number int
	line   string
}{
	engine.Beginner:     {1, "he hc fe af ca cd ec ca ec bd bc dg dc cb bc bj db gj dg gh deal cj ji jg cd gd ge deal ej ge fh fg fa dj ca ec fj ij deal gj cj hc bi gh bg ba ib be ea deal ih ae af jc cd jd fd af ia ag ea aj deal fd fe ca bi ei ai hc jf bi ij hd ha hi fc ai ia gf ag gf gj dc fd"},
	engine.Intermediate: {12, "di ai jf deal fh fj fd gh gf df cd deal ae he he fg eh de bf fe eg ib gi deal hb hb bc cb ga ig bg ab ba ae da bd ig ji bd db ba ab ab bj jb jd cd deal ad he he fh af dj fj df ad ae fa ch deal bd cb hc fa eg hc ce ca cf gc jg eh hf de cb dj gh ga dg cd ec gb dc eg gb gi gc ea ib ed ib ie ec ie ie fd je ha eb dj"},
	engine.Advanced:     {1, "db ed gi ei ei eg cg fc fe deal gh ge gj bg bd ie di dg dc dj di dh hd hb bh bi hb gf ha ib hb hd eb jh gj gj fg deal af af ce ed ed ei he cb cg ch hd ca ec jh je jc jh ij hi jh jb jg hb aj ch deal bj je fj cg cb ba hi ih ia fa gc gh deal ei ae eb ba ag ab id ae ad fc fa bf ja ai dj deal ed be bc bi cb cj bd ic ig hi ci ci hc gh hb eh ih ie ih ie di de da db jg ad fa dj gd bf be gb gf ga bd ei di hf ad ic"},
}

func storedPlan(d engine.Difficulty) (player.Plan, error) {
	deal, dealErr := engine.Numbered(d, storedPlans[d].number)
	line, lineErr := engine.ParseLine(storedPlans[d].line)
	return player.Plan{Difficulty: d, Number: storedPlans[d].number, Deal: deal, Line: line}, errors.Join(dealErr, lineErr)
}

// keepSpares stops a start from throwing the spare secrets away.
const keepSpares = `
	CREATE TRIGGER keep_deals BEFORE DELETE ON deals WHEN OLD.spare = 1 BEGIN SELECT RAISE(IGNORE); END;
	CREATE TRIGGER keep_puzzles BEFORE DELETE ON puzzles WHEN OLD.spare = 1 BEGIN SELECT RAISE(IGNORE); END`

var stocked struct {
	once sync.Once
	file []byte
	err  error
}

// stockPools creates a database whose pools are full. On any other, a bot keeps
// the solver busy for as long as it lives. The secret deals can be played and won;
// the numbered ones and the puzzles are only there to be counted.
func stockPools(t *testing.T, path string) {
	t.Helper()
	stocked.once.Do(func() {
		model := storagetest.SQLite(t)
		db := storagetest.Connect(t, model)
		_, err := db.Exec(keepSpares)
		if stocked.err = errors.Join(err, db.Close(), addSpares(t.Context(), model)); stocked.err == nil {
			stocked.file, stocked.err = os.ReadFile(model)
		}
	})
	if err := errors.Join(stocked.err, os.WriteFile(path, stocked.file, 0o600)); err != nil {
		t.Fatal(err)
	}
}

func addSpares(ctx context.Context, path string) error {
	store, err := storage.Open(ctx, path)
	if err != nil {
		return err
	}
	err = store.WriteAlone(ctx, func(tx *storage.Tx) (err error) {
		for _, d := range engine.Difficulties() {
			plan, planErr := storedPlan(d)
			err = errors.Join(err, planErr)
			for i := range 33 {
				secret := storage.Deal{Difficulty: d, Cards: plan.Deal.String(), Line: plan.Line.String(), Par: plan.Line.CardMoves(), Spare: true}
				secret.Grade = engine.Grades()[i%3]
				numbered := secret
				numbered.Number = int64(1000 + i)
				err = errors.Join(err, tx.PutDeal(&secret), tx.PutDeal(&numbered),
					tx.AddPuzzle(storage.Puzzle{Difficulty: d, Number: 1000 + i, Level: 1 + i%3, Spare: true}),
					tx.AddPuzzle(storage.Puzzle{Difficulty: d, Level: 2, Daily: true, Spare: true}))
			}
		}
		return err
	})
	return errors.Join(err, store.Close())
}
