package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"spiderbot/cmd/internal/botprocess"
	"spiderbot/cmd/internal/cluster"
)

const longestTakeover = 30 * time.Second

// replica is a place behind the proxy, and the process that is there now.
type replica struct {
	address string
	*botprocess.Process
}

func (r *replica) terms() int { return strings.Count(r.Log(), "This replica leads") }

func (r *replica) leads() bool {
	return r.terms() > strings.Count(r.Log(), "Another replica has taken the lead")
}

func (t *trial) start(r *replica) (err error) {
	r.Process, err = botprocess.Start(botprocess.Config{
		Binary: t.Binary, Database: filepath.Join(t.dir, "unused"), Discord: t.discord,
		Env: []string{"SPIDER_DB=" + t.postgres.URL(t.address), "SPIDER_INTERACTIONS=" + r.address, "SPIDER_LEASE=" + t.Lease.String()},
	})
	return err
}

func (t *trial) kill(r *replica) {
	if r.Process != nil {
		r.Kill()
		t.readLog(r.Log())
		r.Process = nil
	}
}

func (t *trial) killReplicas() {
	for i := range t.replicas {
		t.kill(&t.replicas[i])
	}
}

// startReplicas starts all at once on the empty database, so that they race to migrate it.
func (t *trial) startReplicas(ctx context.Context) (addresses []string, err error) {
	for i := range t.replicas {
		r := &t.replicas[i]
		if r.address, err = cluster.FreeAddress(); err != nil {
			return nil, err
		}
		if err := t.start(r); err != nil {
			return nil, err
		}
		addresses = append(addresses, r.address)
	}
	return addresses, t.waitHealthy(ctx)
}

func (t *trial) waitHealthy(ctx context.Context) error {
	for _, r := range t.replicas {
		if err := r.WaitHealthy(ctx); err != nil {
			return err
		}
	}
	return nil
}

// leader waits until exactly one replica, other than except, says that it leads.
func (t *trial) leader(ctx context.Context, except *replica) (found *replica, err error) {
	err = insist(ctx, func() error {
		leaders := 0
		for i := range t.replicas {
			if r := &t.replicas[i]; r != except && r.leads() {
				found, leaders = r, leaders+1
			}
		}
		if leaders != 1 {
			return fmt.Errorf("%d replicas lead", leaders)
		}
		return nil
	})
	return found, err
}

// hurtReplica kills or pauses the leader or a follower. Each four faults in a
// row have one of each kind, at a random moment and for a random time.
func (t *trial) hurtReplica(ctx context.Context, n int) error {
	victim, err := t.leader(ctx, nil)
	if err != nil {
		return err
	}
	pause, ofLeader, who := n%2 == 1, n%4 < 2, "the leader"
	for leader := victim; !ofLeader && victim == leader; who = "a follower" {
		victim = &t.replicas[rand.N(len(t.replicas))]
	}
	rest(ctx, rand.N(time.Second))
	if pause {
		t.count("pauses of " + who)
		if err := victim.Signal(syscall.SIGSTOP); err != nil {
			return err
		}
	} else {
		t.count("kills of " + who)
		t.kill(victim)
	}
	if ofLeader {
		if err := t.awaitTakeover(ctx, victim); err != nil {
			return err
		}
		rest(ctx, rand.N(300*time.Millisecond)) // The old leader may wake while the new one posts.
	} else {
		rest(ctx, rand.N(3*time.Second))
	}
	if pause {
		return victim.Signal(syscall.SIGCONT)
	}
	if err := t.start(victim); err != nil {
		return err
	}
	_, err = victim.Endpoint(ctx)
	return err
}

// awaitTakeover gives the next leader a daily to post, and waits for there to be one.
func (t *trial) awaitTakeover(ctx context.Context, old *replica) error {
	began := time.Now()
	if err := t.addServer(ctx); err != nil {
		return err
	}
	if _, err := t.leader(ctx, old); err != nil {
		return err
	}
	if t.takeover = max(t.takeover, time.Since(began)); time.Since(began) > longestTakeover {
		t.breach("a takeover took %s", time.Since(began))
	}
	return nil
}

func (t *trial) hurtPostgres(ctx context.Context, n int) error {
	// A takeover needs the database for more than a lease on end.
	rest(ctx, t.Lease*3/2+rand.N(2*time.Second))
	if n%2 == 1 {
		t.count("pauses of PostgreSQL")
		t.postgres.Pause()
		defer t.postgres.Resume()
		// Some outlast the bot's patience with a statement.
		rest(ctx, []time.Duration{time.Second, 3 * time.Second, 7 * time.Second}[n/2%3])
		return ctx.Err()
	}
	t.count("kills of PostgreSQL")
	t.postgres.Kill()
	outage := 500*time.Millisecond + rand.N(time.Second)
	if n == 0 { // The bot rides out a short one, so the first outlasts its retries.
		outage = 8 * time.Second
	}
	rest(ctx, outage)
	return t.postgres.Start(ctx)
}

// restartInTurn is a rolling restart.
func (t *trial) restartInTurn(ctx context.Context) error {
	const proxyNotices = 2 * time.Second
	if err := t.waitHealthy(ctx); err != nil {
		return err
	}
	rest(ctx, 2*proxyNotices) // and the taps that met the last fault are over
	t.calm.Store(true)
	for i := range t.replicas {
		r := &t.replicas[i]
		if err := r.Stop(ctx); err != nil {
			return fmt.Errorf("stop a replica: %w\n%s", err, r.Log())
		}
		t.kill(r)
		if err := t.start(r); err != nil {
			return err
		}
		if err := r.WaitHealthy(ctx); err != nil {
			return err
		}
		t.count("restarts in turn, with no tap allowed to fail")
		rest(ctx, proxyNotices/2)
	}
	return ctx.Err()
}
