package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/cluster"
)

// trial is a run of --kills: three replicas behind HAProxy, on a PostgreSQL of
// their own, with people playing while those are killed and paused.
type trial struct {
	scenario
	dir      string
	discord  *discordtest.Server
	postgres *cluster.Postgres
	address  string        // where the replicas reach it
	db       *pgxpool.Pool // for looking behind the bot's back
	replicas [3]replica
	calm     atomic.Bool // nothing is being killed, so no tap may fail

	mu       sync.Mutex
	channels []*discordtest.Channel // one in each server, with its daily
	counts   map[string]int
	takeover time.Duration // the longest
	broken   []error
}

func (t *trial) count(what string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[what]++
}

// breach records a broken promise.
func (t *trial) breach(format string, args ...any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.broken = append(t.broken, fmt.Errorf(format, args...))
}

// startServer starts PostgreSQL and any pooler, and returns the address at which the bot is to reach them.
func (s scenario) startServer(ctx context.Context) (server *cluster.Postgres, address string, stop func(), err error) {
	if server, err = cluster.StartPostgres(ctx, s.Dir); err != nil {
		return nil, "", nil, err
	}
	if !s.Pooler {
		return server, server.Address, server.Close, nil
	}
	pooler, err := server.StartPooler(ctx)
	if err != nil {
		server.Close()
		return nil, "", nil, err
	}
	return server, pooler.Address, func() { pooler.Close(); server.Close() }, nil
}

func (s scenario) startPostgres(ctx context.Context) (*meteredPostgres, error) {
	server, address, stop, err := s.startServer(ctx)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		stop()
		return nil, err
	}
	p := &meteredPostgres{url: server.URL(listener.Addr().String()), processorTime: server.ProcessorTime, close: func() {
		_ = listener.Close()
		stop()
	}}
	go p.relay(listener, address)
	return p, nil
}

func (s scenario) runKills(ctx context.Context, dir string, out io.Writer) (err error) {
	t := &trial{scenario: s, dir: dir, counts: map[string]int{}}
	var stopServer func()
	if t.postgres, t.address, stopServer, err = s.startServer(ctx); err != nil {
		return err
	}
	defer stopServer()
	if t.db, err = pgxpool.New(ctx, t.postgres.URL(t.postgres.Address)); err != nil {
		return err
	}
	defer t.db.Close()
	// This is no test of speed, so Discord is more patient than it really is.
	t.discord, err = discordtest.Start(discordtest.Options{DropAttachmentData: true, AnswerWithin: 6 * time.Second, SettleWithin: 15 * time.Second})
	if err != nil {
		return err
	}
	defer t.discord.Close()
	defer t.killReplicas()
	addresses, err := t.startReplicas(ctx)
	if err != nil {
		return err
	}
	proxy, stopProxy, err := cluster.StartProxy(ctx, dir, addresses)
	if err != nil {
		return err
	}
	defer stopProxy()
	if err := errors.Join(t.discord.WaitReady(ctx), t.discord.SetEndpoint(ctx, "http://"+proxy+"/interactions")); err != nil {
		return err
	}
	if err = t.play(ctx, out); err == nil {
		err = t.audit(ctx)
	}
	t.killReplicas()
	t.print(out)
	return errors.Join(append(t.broken[:min(len(t.broken), 10)], err)...)
}

// play keeps people playing through the faults, and then through a rolling restart.
func (t *trial) play(ctx context.Context, out io.Writer) error {
	if err := t.addServer(ctx); err != nil {
		return err
	}
	playing, stop := context.WithCancel(ctx)
	var people sync.WaitGroup
	defer people.Wait()
	defer stop()
	for i := range walkers {
		people.Go(func() { t.walk(playing, i%3 == 0) })
	}
	people.Go(func() { t.sitTogether(playing) })

	// The two kinds of fault overlap.
	faults, failing := errgroup.WithContext(ctx)
	var done atomic.Int32
	lane := func(n int, fault func(context.Context, int) error) {
		faults.Go(func() error {
			for i := range n {
				if err := fault(failing, i); err != nil {
					return err
				}
				if done := done.Add(1); done%20 == 0 {
					fmt.Fprintf(out, "%d of %d kills and pauses\n", done, t.Kills)
				}
			}
			return nil
		})
	}
	lane(t.Kills-t.Kills/4, t.hurtReplica)
	lane(t.Kills/4, t.hurtPostgres)
	if err := faults.Wait(); err != nil {
		return err
	}
	return t.restartInTurn(ctx)
}

func (t *trial) print(out io.Writer) {
	for _, what := range slices.Sorted(maps.Keys(t.counts)) {
		fmt.Fprintf(out, "%7d %s\n", t.counts[what], what)
	}
	fmt.Fprintf(out, "The longest takeover took %.1f s, with a lease of %s.\n", t.takeover.Seconds(), t.Lease)
	fmt.Fprintf(out, "%d promises were broken.\n", len(t.broken))
}

// readLog looks through all that a replica has said, once it has ended.
func (t *trial) readLog(log string) {
	if strings.Contains(log, t.postgres.Password) {
		t.breach("the password is in a replica's log")
	}
	for line := range strings.Lines(log) {
		if strings.Contains(line, "panic") || strings.Contains(line, "SQLSTATE 23") || strings.Contains(line, "SQLSTATE 42") || strings.Contains(line, "its lock") {
			t.breach("a replica met a bug: %s", line)
		}
	}
}

// rest returns early if ctx ends.
func rest(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// insist calls try until it passes, through any outage.
func insist(ctx context.Context, try func() error) error {
	for {
		err := try()
		if err == nil || ctx.Err() != nil {
			return err
		}
		rest(ctx, 200*time.Millisecond)
	}
}
