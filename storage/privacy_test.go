package storage

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
)

// populated opens the database that the first release wrote.
func populated(t *testing.T) *Store {
	t.Helper()
	dump, err := os.ReadFile("testdata/format-1.sql")
	must(t, err)
	path := t.TempDir() + "/spider.db"
	db, err := sql.Open("sqlite", path)
	must(t, err)
	_, err = db.Exec(string(dump))
	must(t, errors.Join(err, db.Close()))
	return openAt(t, path)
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
	server := value(t, batched.reader, `SELECT server_id FROM days JOIN entries ON day_id = days.id WHERE server_id <> ''`)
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
	must(t, batched.Read(t.Context(), func(tx *Tx) error {
		tables, err := tx.words(`SELECT name FROM sqlite_schema WHERE type = 'table'`)
		for _, table := range tables {
			count := `SELECT COUNT(*) FROM ` + table
			if got, want := value(t, batched.reader, count), value(t, whole.reader, count); got != want {
				t.Errorf("%s has %s rows, want %s", table, got, want)
			}
			// Membership is the gateway's word, and is kept apart from a place's data.
			named := value(t, batched.reader, fmt.Sprintf(`SELECT COUNT(*) FROM pragma_table_info('%s') WHERE name = 'server_id'`, table))
			if named == "1" && table != "memberships" && value(t, batched.reader, count+` WHERE server_id = '`+server+`'`) != "0" {
				t.Errorf("%s still names the server", table)
			}
		}
		return err
	}))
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
