package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/storage/storagetest"
)

// populated opens the database that the first release wrote, or a copy of it in PostgreSQL.
func populated(t *testing.T) *Store {
	t.Helper()
	path := restoreDump(t, "testdata/format-1.sql", "")
	if !storagetest.OnPostgres() {
		return openAt(t, path)
	}
	url := storagetest.Postgres(t)
	_, err := Copy(t.Context(), path, url, func(_, _ int64) {})
	must(t, err)
	return openAt(t, url)
}

func TestTheWrittenDossierIsTheWholeDossier(t *testing.T) {
	if lists, sections := reflect.TypeFor[Dossier]().NumField()-1, len(new(Dossier).sections()); lists != sections {
		t.Errorf("a dossier has %d lists, and %d are read", lists, sections)
	}
	must(t, populated(t).Read(t.Context(), func(tx *Tx) error {
		players, err := tx.words(`SELECT DISTINCT player_id FROM games`)
		for _, player := range append(players, "nobody") {
			loaded, err := tx.Dossier(player)
			must(t, err)
			want, err := json.Marshal(loaded)
			must(t, err)
			var written, got bytes.Buffer
			must(t, tx.WriteDossier(&written, player))
			must(t, json.Compact(&got, written.Bytes()))
			if want := bytes.ReplaceAll(want, []byte(":null"), []byte(":[]")); !bytes.Equal(got.Bytes(), want) {
				t.Errorf("written:\n%s\nloaded:\n%s", &got, want)
			}
		}
		return err
	}))
}

func TestAPurgeInBatchesLeavesNothingOfTheServer(t *testing.T) {
	batched, whole := populated(t), populated(t)
	server := column(t, batched, `SELECT MIN(server_id) FROM days JOIN entries ON day_id = days.id WHERE server_id <> ''`)
	must(t, whole.Write(t.Context(), func(tx *Tx) error { return tx.DeleteServer(server) }))
	batches := 0
	for done := false; !done; batches++ {
		must(t, batched.Write(t.Context(), func(tx *Tx) (err error) {
			done, err = tx.PurgeServer(server, 2)
			return err
		}))
	}
	if batches < 4 {
		t.Errorf("it took %d batches", batches)
	}
	var tables []tableShape
	must(t, openAt(t, tempPath(t)).Read(t.Context(), func(tx *Tx) (err error) {
		tables, err = tx.tableShapes()
		return err
	}))
	for _, table := range tables {
		count := `SELECT COUNT(*) FROM ` + table.name
		if got, want := column(t, batched, count), column(t, whole, count); got != want {
			t.Errorf("%s has %s rows, want %s", table.name, got, want)
		}
		// Membership is the gateway's word, and is kept apart from a place's data.
		named := slices.Contains(table.columns, "server_id") && table.name != "memberships"
		if named && column(t, batched, count+` WHERE server_id = '`+server+`'`) != "0" {
			t.Errorf("%s still names the server", table.name)
		}
	}
}

// BenchmarkPurge reports how long a server with 200 daily players for a year holds the writer.
func BenchmarkPurge(b *testing.B) {
	s, err := Open(b.Context(), b.TempDir()+"/spider.db")
	must(b, err)
	defer s.Close()
	var longest time.Duration
	for range b.N {
		b.StopTimer()
		for number := 1; number <= 365; number++ {
			must(b, s.Write(b.Context(), func(tx *Tx) error { return playADay(tx, "s", number, 200) }))
		}
		b.StartTimer()
		for done := false; !done; {
			began := time.Now()
			must(b, s.Write(b.Context(), func(tx *Tx) (err error) {
				done, err = tx.PurgeServer("s", 500)
				return err
			}))
			longest = max(longest, time.Since(began))
		}
	}
	b.ReportMetric(float64(longest.Milliseconds()), "longest-ms")
}

func playADay(tx *Tx, server string, number, players int) error {
	var deal Deal
	err := errors.Join(tx.PutServer(Server{ID: server}), tx.PutDeal(&deal))
	day := Day{Server: server, Number: number, Deal: deal.ID}
	err = errors.Join(err, tx.PutDay(&day))
	for i := range players {
		game := Game{Player: fmt.Sprint(i), Server: server, Deal: deal.ID, Day: day.ID, Status: Won, Log: strings.Repeat("ab ", 150)}
		err = errors.Join(err, tx.PutPlayer(Player{ID: game.Player}), tx.AddGame(&game))
		err = errors.Join(err, tx.AddResult(Result{Game: game.ID, Player: game.Player, Deal: deal.ID}),
			tx.PutMark(Mark{Player: game.Player, Deal: deal.ID, Won: true}),
			tx.PutEntry(Entry{Day: day.ID, Player: game.Player, Game: game.ID, Listed: true}))
	}
	return err
}
