package main

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"spiderbot/storage"
)

func TestPostgresBehindAPoolerWithOneConnection(t *testing.T) {
	s := newSite(t)
	url := s.primary.URL(s.pooler("default_pool_size = 1").Address)
	var starting errgroup.Group
	for range 3 { // They race to set it up.
		starting.Go(func() error {
			store, err := storage.Open(s.ctx, url)
			if err != nil {
				return err
			}
			return errors.Join(store.Scrub(s.ctx), store.Close())
		})
	}
	s.must(starting.Wait())
	bot := s.launch("SPIDER_DB=" + url)
	s.must(bot.WaitHealthy(s.ctx))
	p := s.seat("Ann", 15)
	s.dump(url) // It leaves its settings in the pooler's session.
	s.play(p, 15)
	s.must(bot.Stop(s.ctx))
	if moves := s.count(s.url, `SELECT revision FROM games`); moves != 30 || !strings.Contains(bot.Log(), "This replica leads") {
		t.Errorf("%d of 30 moves were saved, or the replica never led", moves)
	}
	s.wantOutput(s.command("doctor", "--db", url), 1, "no bot is running on it", "fsync is off")

	// A mistake is reported, and not waited out.
	wrong := strings.Replace(url, s.primary.Password, "wrong", 1)
	s.wantOutput(s.command("serve", "--db", wrong), 1, "authentication failed")
}

func TestPostgresIsPlayedOnThroughAFailover(t *testing.T) {
	onEachRoute(t, func(s *site, r route) {
		bot := s.launch("SPIDER_DB=" + r.url)
		s.must(bot.WaitHealthy(s.ctx))
		standby, p := s.standby(), s.seat("Ann", 5)
		s.awaitReplay(standby)
		s.primary.Kill()
		r.pointAt(standby)
		if status, said, _ := bot.Get(s.ctx, "/healthz"); status == http.StatusOK {
			s.t.Errorf("on a standby, /healthz says: %s", said)
		}
		s.must(standby.Promote(s.ctx))
		s.must(bot.WaitHealthy(s.ctx))
		s.play(p, 5)
		if moves := s.count(standby.URL(standby.Address), `SELECT revision FROM games`); moves != 10 {
			s.t.Errorf("%d of 10 moves were saved", moves)
		}
	})
}

func TestPostgresIsFoundAgainAfterItsAddressLedToAStandby(t *testing.T) {
	t.Parallel()
	for _, pooled := range []bool{false, true} {
		t.Run(fmt.Sprint("pooled=", pooled), func(t *testing.T) {
			s := newSite(t)
			alias := s.alias()
			url := s.primary.URL(alias.address)
			if pooled { // The pooler does not know that its address has changed.
				pooler := s.pooler()
				s.must(pooler.PointAt(alias.address))
				url = s.primary.URL(pooler.Address)
			}
			store := s.replica(url)
			s.must(store.Check(s.ctx))
			standby := s.standby()
			alias.target.Store(&standby.Address)
			s.must(s.primary.Administer(s.ctx, `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = 'spider'`))
			reading := make(chan error)
			go func() { reading <- store.Read(s.ctx, func(*storage.Tx) error { return nil }) }()
			for _, err := range []error{addPlayer(s.ctx, store, "lost"), <-reading} {
				if !errors.Is(err, storage.ErrAway) || !strings.Contains(err.Error(), "standby") {
					t.Errorf("on the standby: %v", err)
				}
			}
			alias.target.Store(&s.primary.Address)
			for i := range 20 {
				s.must(addPlayer(s.ctx, store, fmt.Sprint(i)))
			}
		})
	}
}

func TestPostgresPrimaryIsPickedFromSeveralHosts(t *testing.T) {
	s := newSite(t)
	s.must(s.replica(s.primary.URL(s.standby().Address + "," + s.primary.Address)).Check(s.ctx))
}

func TestPostgresThatWasReadOnlyIsWrittenToAgain(t *testing.T) {
	s := newSite(t)
	store := s.replica(s.url)
	s.must(s.primary.Administer(s.ctx, `ALTER DATABASE spider SET default_transaction_read_only = on`,
		`SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = 'spider'`))
	s.must(store.Read(s.ctx, func(*storage.Tx) error { return nil })) // Its session keeps that setting.
	s.must(s.primary.Administer(s.ctx, `ALTER DATABASE spider RESET ALL`))
	s.must(addPlayer(s.ctx, store, "1"))
}

func TestPostgresWith25Connections(t *testing.T) {
	s := newSite(t, "max_connections=25")
	burst := func(store *storage.Store) {
		t.Helper()
		var commands errgroup.Group
		for i := range 60 {
			commands.Go(func() error {
				return store.Write(s.ctx, []storage.Lock{storage.PlayerLock(fmt.Sprint(i))}, func(tx *storage.Tx) error {
					time.Sleep(20 * time.Millisecond)
					return tx.PutPlayer(storage.Player{ID: fmt.Sprint(i)})
				})
			})
		}
		s.must(commands.Wait())
	}
	for range 3 {
		burst(s.replica(s.url))
	}
	s.dump(s.url)
	s.await(s.url, `SELECT COUNT(*) = 0 FROM pg_stat_activity WHERE application_name = 'spiderbot'`)

	// Replicas that are told to take more than there is wait for each other.
	greedy := s.url + "&pool_max_conns=40"
	first, second := s.replica(greedy), s.replica(greedy)
	burst(first)
	burst(second)
}

func TestPostgresCommitIsNotSavedUntilItsStandbyConfirms(t *testing.T) {
	onEachRoute(t, func(s *site, r route) {
		store := s.replica(r.url)
		s.must(store.Check(s.ctx))
		standby := s.standby()
		s.must(s.primary.Administer(s.ctx, `ALTER SYSTEM SET synchronous_standby_names = '*'`, `SELECT pg_reload_conf()`))
		s.await(s.url, `SELECT current_setting('synchronous_standby_names') = '*'`)
		s.must(addPlayer(s.ctx, store, "confirmed"))
		standby.Stop()

		const waiting = ` FROM pg_stat_activity WHERE wait_event = 'SyncRep'`
		cancelled := make(chan error)
		go func() { cancelled <- addPlayer(s.ctx, store, "cancelled") }()
		s.await(s.url, `SELECT COUNT(pg_cancel_backend(pid)) > 0`+waiting)
		for _, err := range []error{addPlayer(s.ctx, store, "timed out"), <-cancelled} {
			if !errors.Is(err, storage.ErrUnconfirmed) || errors.Is(err, storage.ErrNotSaved) {
				s.t.Errorf("with the standby away: %v", err)
			}
		}
		s.wantOutput(s.command("doctor", "--db", r.url), 1, "synchronous standby is not connected")

		// A standby that is back in time confirms it after all.
		s.await(s.url, `SELECT COUNT(*) = 0`+waiting)
		go func() { cancelled <- addPlayer(s.ctx, store, "late") }()
		s.await(s.url, `SELECT COUNT(pg_cancel_backend(pid)) > 0`+waiting)
		s.must(standby.Start(s.ctx))
		s.must(<-cancelled)
	})
}
