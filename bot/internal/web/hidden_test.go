package web

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/engine"
	"spiderbot/engine/enginetest"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// wander sends every action at random, and agrees to all but a solution. It returns
// the answers, and the places in the deal of the cards that never lay face up.
func wander(t *testing.T, kind string, cards engine.Deal, seed uint64) (answers []string, unseen []int) {
	c, chance := openClub(t), rand.New(rand.NewPCG(seed, 1))
	defer c.stop()
	m := c.member("a")
	m.fixToken()
	switch kind {
	case "free":
		c.stockDeal(7, cards)
		m.opens(m.game(c.Games.Start(t.Context(), m.who, play.Order{Number: 7})))
	case "daily":
		c.stockDeal(0, cards)
		m.opens(c.withDaily(clubPlace).member("a").dailyGame())
	case "race":
		c.stockDeal(0, cards)
		m.opens(m.raceGame(m.startsRace()))
	}

	games := map[int64]bool{}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(actions)), func(name string) bool { return name == openAction || name == "sign-out" })
	names = append(names, slices.Repeat([]string{"move"}, 8)...)
	for range 2 {
		for _, i := range chance.Perm(len(names)) {
			r := Request{Source: "replay", Solution: 1, Settings: &Settings{UnrestrictedUndo: chance.IntN(2) == 0, AskBeforeDeal: true}}
			if legal := m.inChat().View.Moves(); len(legal) > 0 { // Then a guess, which may be about a card that has just turned up.
				first := legal[chance.IntN(len(legal))]
				r.Moves = first.String() + " " + first.From.String() + ((first.From + 1 + engine.Column(chance.IntN(9))) % engine.Columns).String() + " undo"
			}
			if got := m.does(names[i], r); got.Question != nil && names[i] != "solution" {
				r.Agreed = &got.Question.Agree
				m.does(names[i], r)
			}
			games[m.board.Ref.ID] = true
		}
	}
	m.does("sign-out", Request{})

	seen := map[int]bool{}
	c.must(c.store.Read(t.Context(), func(tx *storage.Tx) error {
		for id := range games {
			row, err := tx.Game(id)
			if err != nil {
				return err
			}
			markSeen(t, seen, cards, c.line(row.Log))
		}
		return nil
	}))
	for i := range cards {
		if !seen[i] {
			unseen = append(unseen, i)
		}
	}
	return m.heard, unseen
}

// fixToken makes the member's tokens the same in every club.
func (m *member) fixToken() {
	m.must(m.Games.Write(m.t.Context(), m.who, func(t *play.Txn) error {
		t.Player.Pass = 7
		return t.DB.PutPlayer(t.Player)
	}))
	db := storagetest.Connect(m.t, m.path)
	defer db.Close()
	_, err := db.Exec(`INSERT INTO signing_keys (name, secret) VALUES ('web', 'the same')`)
	m.must(err)
}

// markSeen marks the places in a deal of the cards that lie face up at some point of a log.
func markSeen(t *testing.T, seen map[int]bool, cards engine.Deal, log engine.Line) {
	for played := range len(log) + 1 {
		game, err := engine.Replay(cards, log[:played])
		if err != nil {
			t.Fatal(err)
		}
		v := game.View()
		for i := range len(cards) - v.DealsLeft*engine.Columns {
			seen[i] = seen[i] || i >= firstCards || i/engine.Columns >= v.Columns[columnOf(i)].Hidden
		}
	}
}

func TestNoAnswerDependsOnAHiddenCard(t *testing.T) {
	for seed := range uint64(enginetest.Sweep(3, 45)) {
		kind := []string{"free", "daily", "race"}[seed%3]
		t.Run(fmt.Sprint(kind, seed), func(t *testing.T) {
			t.Parallel()
			cards := engine.Shuffle(engine.Beginner, rand.NewPCG(seed, 2))
			want, unseen := wander(t, kind, cards, seed)
			other := cards
			rand.New(rand.NewPCG(seed, 3)).Shuffle(len(unseen), func(i, j int) { other[unseen[i]], other[unseen[j]] = other[unseen[j]], other[unseen[i]] })
			if other == cards || len(unseen) < 20 {
				t.Fatalf("only %d cards were left to change", len(unseen))
			}
			got, _ := wander(t, kind, other, seed)
			for i := range want {
				if got[i] != want[i] {
					t.Fatalf("answer %d differs:\n%s\n%s", i, want[i], got[i])
				}
			}
		})
	}
}

// A puzzle's cards come from its deal's number, so here the stored solution is what differs.
func TestNoAnswerDependsOnAPuzzlesSolution(t *testing.T) {
	t.Parallel()
	var heard [2][]string
	for i, solution := range []string{puzzleSolution, "ab bc cd de"} {
		c := openClub(t)
		c.stockPuzzle(puzzle.Easy, 1002, puzzleLead, solution)
		m := c.member("a")
		m.fixToken()
		m.opensPuzzle(c.Puzzles.Next(t.Context(), m.who, 0))
		for _, action := range []string{"look", "move", "solution", "settings", "start"} {
			m.does(action, Request{Moves: "ag ga", Source: "replay", Settings: new(Settings)})
		}
		heard[i] = m.heard
	}
	if !slices.Equal(heard[0], heard[1]) {
		t.Errorf("the answers differ:\n%s\n%s", heard[0], heard[1])
	}
}
