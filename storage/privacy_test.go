package storage_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// BenchmarkPurge reports how long a place with 200 daily players for a year holds the writer.
func BenchmarkPurge(b *testing.B) {
	s, err := storage.Open(b.Context(), b.TempDir()+"/spider.db")
	must(b, err)
	defer s.Close()
	var longest time.Duration
	for range b.N {
		b.StopTimer()
		for number := 1; number <= 365; number++ {
			must(b, s.WriteAlone(b.Context(), func(tx *storage.Tx) error { return playADay(tx, "s", number, 200) }))
		}
		b.StartTimer()
		for done := false; !done; {
			began := time.Now()
			must(b, s.WriteAlone(b.Context(), func(tx *storage.Tx) (err error) {
				done, err = tx.PurgePlace("s", 500)
				return err
			}))
			longest = max(longest, time.Since(began))
		}
	}
	b.ReportMetric(float64(longest.Milliseconds()), "longest-ms")
}

func playADay(tx *storage.Tx, place string, number, players int) error {
	var deal storage.Deal
	err := errors.Join(tx.PutPlace(storage.Place{ID: place}), tx.PutDeal(&deal))
	day := storage.Contest{Place: place, Number: number, Deal: deal.ID}
	err = errors.Join(err, tx.PutContest(&day))
	for i := range players {
		game := storage.Game{Player: fmt.Sprint(i), Place: place, Deal: deal.ID, Contest: day.ID, Status: storage.Won, Log: strings.Repeat("ab ", 150)}
		err = errors.Join(err, tx.PutPlayer(storage.Player{ID: game.Player}), tx.AddGame(&game))
		err = errors.Join(err, tx.AddResult(storage.Result{Game: game.ID, Player: game.Player, Deal: deal.ID}),
			tx.PutMark(storage.Mark{Player: game.Player, Deal: deal.ID, Won: true}),
			tx.PutEntry(storage.Entry{Contest: day.ID, Player: game.Player, Game: game.ID, Listed: true}))
	}
	return err
}

// populated opens the fixture of format 2, in the kind of database that this run of the tests is for.
func populated(t *testing.T, more string) *storage.Store {
	t.Helper()
	if storagetest.OnPostgres() {
		return openAt(t, restorePostgres(t, "testdata/postgres-2.sql", more))
	}
	return openAt(t, restoreDump(t, "testdata/format-2.sql", more))
}

func export(t *testing.T, s *storage.Store, player string) string {
	t.Helper()
	var text strings.Builder
	must(t, s.Read(t.Context(), func(tx *storage.Tx) error { return tx.Export(&text, player) }))
	return text.String()
}

// tablesWith returns the tables in which any value holds the text.
func tablesWith(t *testing.T, s *storage.Store, text string) (tables []string) {
	t.Helper()
	must(t, s.Read(t.Context(), func(tx *storage.Tx) error {
		for table, rows := range contents(t, tx.SQL(), storagetest.OnPostgres()) {
			if strings.Contains(fmt.Sprint(rows), text) {
				tables = append(tables, table)
			}
		}
		return nil
	}))
	return slices.Sorted(slices.Values(tables))
}

func TestAnExportHasTheReminderAndTheSharedGames(t *testing.T) {
	type sharedGame struct {
		Game    int64  `json:"game_id"`
		Place   string `json:"server_id"`
		Channel string `json:"channel_id"`
		Turns   bool   `json:"turns"`
		Actions int    `json:"actions"`
	}
	var got struct {
		Player struct {
			RemindAt time.Time `json:"remind_at"`
		} `json:"player"`
		Started []sharedGame `json:"tables_started"`
		Played  []sharedGame `json:"tables_played"`
	}
	s := populated(t, inProgress)
	text := export(t, s, playerOne)
	must(t, json.Unmarshal([]byte(text), &got))
	equal(t, "the reminder", got.Player.RemindAt, at(7000))
	equal(t, "shared games started", got.Started, []sharedGame{{Game: 8, Place: server, Channel: channel, Turns: true}})
	equal(t, "shared games played", got.Played, []sharedGame{{Game: 8, Actions: 1}})
	equal(t, "it names the other player", strings.Contains(text, playerTwo), false)
	equal(t, "a stranger's export is JSON", json.Valid([]byte(export(t, s, "nobody"))), true)
}

func TestADeletedPlayerStaysOnlyWhereTheyMust(t *testing.T) {
	s := populated(t, inProgress)
	for player, want := range map[string][]string{
		playerOne: {"champions"}, // until the role has been taken back
		playerTwo: {"entries"},   // a blank one, in the race that is open
	} {
		must(t, s.WriteAlone(t.Context(), func(tx *storage.Tx) error { _, err := tx.DeletePlayer(player, at(0)); return err }))
		equal(t, "the tables that name "+player, tablesWith(t, s, player), want)
	}
	wantColumn(t, s, `SELECT id FROM games`, "8") // The shared game goes on.
}

func TestAPurgeInBatchesLeavesNothingOfThePlace(t *testing.T) {
	s, batches := populated(t, inProgress), 0
	for done := false; !done; batches++ {
		must(t, s.WriteAlone(t.Context(), func(tx *storage.Tx) (err error) {
			done, err = tx.PurgePlace(server, 2)
			return err
		}))
	}
	if batches < 4 {
		t.Errorf("it took %d batches", batches)
	}
	equal(t, "the tables that name the place", append(tablesWith(t, s, server), tablesWith(t, s, channel)...), nil)
	wantColumn(t, s, `SELECT id FROM games ORDER BY id`, "2", "4", "5") // Free games stay with their players.
	wantColumn(t, s, `SELECT game_id FROM shared_games UNION ALL SELECT game_id FROM seats`)
	wantColumn(t, s, `SELECT kind FROM outbox`, "reminder")
}
