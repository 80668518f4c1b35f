package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"spiderbot/cmd/internal/cluster"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// site is a stage with a PostgreSQL server of its own, which a test may stop, copy and replace.
type site struct {
	*stage
	primary *cluster.Postgres
	url     string // leads straight to primary
}

func newSite(t *testing.T, settings ...string) *site {
	t.Helper()
	if !storagetest.OnPostgres() {
		t.Skip("this test runs with SPIDER_TEST_ON=postgres")
	}
	if err := cluster.Installed(); err != nil {
		storagetest.Lacking(t, "PostgreSQL and PgBouncer: "+err.Error())
	}
	s := newStage(t)
	primary, err := cluster.StartPostgres(s.ctx, "", append(settings, "fsync=off")...)
	s.must(err)
	t.Cleanup(primary.Close)
	return &site{stage: s, primary: primary, url: primary.URL(primary.Address)}
}

func (s *site) pooler(settings ...string) *cluster.Pooler {
	s.t.Helper()
	pooler, err := s.primary.StartPooler(s.ctx, settings...)
	s.must(err)
	s.t.Cleanup(pooler.Close)
	return pooler
}

func (s *site) standby(settings ...string) *cluster.Postgres {
	s.t.Helper()
	standby, err := s.primary.StartStandby(s.ctx, settings...)
	s.must(err)
	s.t.Cleanup(standby.Close)
	return standby
}

// connect opens a database as another program would, and keeps no connection idle.
func (s *site) connect(url string) *sql.DB {
	db := storagetest.Connect(s.t, url)
	db.SetMaxIdleConns(0)
	return db
}

func (s *site) execute(url, statements string) {
	s.t.Helper()
	_, err := s.connect(url).ExecContext(s.ctx, statements)
	s.must(err)
}

func (s *site) count(url, query string) (n int) {
	s.t.Helper()
	s.must(s.connect(url).QueryRowContext(s.ctx, query).Scan(&n))
	return n
}

// await returns once a query gives true.
func (s *site) await(url, query string) {
	s.t.Helper()
	db := s.connect(url)
	for done := false; ; time.Sleep(50 * time.Millisecond) {
		if err := db.QueryRowContext(s.ctx, query).Scan(&done); done {
			return
		} else if s.ctx.Err() != nil {
			s.t.Fatalf("never true: %s: %v", query, err)
		}
	}
}

// awaitReplay returns once the standby has all that the primary has committed.
func (s *site) awaitReplay(standby *cluster.Postgres) {
	s.t.Helper()
	var position string
	s.must(s.connect(s.url).QueryRowContext(s.ctx, `SELECT pg_current_wal_flush_lsn()::text`).Scan(&position))
	s.await(standby.URL(standby.Address), `SELECT pg_last_wal_replay_lsn() >= '`+position+`'`)
}

// replica opens a database as "spiderbot serve" does.
func (s *site) replica(url string) *storage.Store {
	s.t.Helper()
	store, err := waitForPostgres(s.ctx, url, slog.New(slog.DiscardHandler))
	s.must(err)
	s.t.Cleanup(func() { _ = store.Close() })
	store.SkipUsedIDs(time.Now)
	return store
}

func addPlayer(ctx context.Context, store *storage.Store, id string) error {
	return store.Write(ctx, []storage.Lock{storage.PlayerLock(id)}, func(tx *storage.Tx) error { return tx.PutPlayer(storage.Player{ID: id}) })
}

// recover returns once the replica can write again.
func (s *site) recover(store *storage.Store) {
	s.t.Helper()
	for err := store.Check(s.ctx); err != nil; err = store.Check(s.ctx) {
		if !errors.Is(err, storage.ErrAway) && !errors.Is(err, storage.ErrUnconfirmed) {
			s.t.Fatal(err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// documented runs the command that docs/replicas.md gives for a program.
func (s *site) documented(program, database, file string) {
	s.t.Helper()
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "replicas.md"))
	s.must(err)
	for line := range strings.Lines(string(page)) {
		if args, found := strings.CutPrefix(line, program+" --"); found {
			words := strings.Fields("--" + args)
			for i, word := range words {
				words[i] = strings.NewReplacer("DATABASE", database, "FILE", file).Replace(word)
			}
			path, err := cluster.Find(program)
			s.must(err)
			if output, err := exec.CommandContext(s.ctx, path, words...).CombinedOutput(); err != nil {
				s.t.Fatalf("%s%v\n%s", line, err, output)
			}
			return
		}
	}
	s.t.Fatalf("docs/replicas.md has no %s command", program)
}

func (s *site) dump(url string) (file string) {
	s.t.Helper()
	file = filepath.Join(s.t.TempDir(), "spider.dump")
	s.documented("pg_dump", url, file)
	return file
}

// newDatabase makes another database on the primary, and returns its URL.
func (s *site) newDatabase(name string) string {
	s.t.Helper()
	s.execute(s.url, `CREATE DATABASE `+name)
	return strings.Replace(s.url, "/spider?", "/"+name+"?", 1)
}

// alias is an address that can be made to lead elsewhere, as a name in DNS can.
// Connections that are open stay with their server.
type alias struct {
	address string
	target  atomic.Pointer[string]
}

func (s *site) alias() *alias {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.t.Cleanup(func() { _ = listener.Close() })
	a := &alias{address: listener.Addr().String()}
	a.target.Store(&s.primary.Address)
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go a.carry(client)
		}
	}()
	return a
}

func (a *alias) carry(client net.Conn) {
	defer client.Close()
	server, err := net.Dial("tcp", *a.target.Load())
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}

// route is one of the ways in which a bot reaches its server.
type route struct {
	url     string
	pointAt func(*cluster.Postgres)
}

// onEachRoute runs a test with a changing address, and with a pooler that keeps the bot's connections open.
func onEachRoute(t *testing.T, test func(*site, route)) {
	t.Parallel()
	for _, pooled := range []bool{false, true} {
		t.Run(fmt.Sprint("pooled=", pooled), func(t *testing.T) {
			s := newSite(t)
			if pooled {
				pooler := s.pooler()
				test(s, route{s.primary.URL(pooler.Address), func(to *cluster.Postgres) { s.must(pooler.PointAt(to.Address)) }})
			} else {
				alias := s.alias()
				test(s, route{s.primary.URL(alias.address), func(to *cluster.Postgres) { alias.target.Store(&to.Address) }})
			}
		})
	}
}
