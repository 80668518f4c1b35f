package discord

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"
)

// service is one call of Serve or ServeEndpoint.
type service struct {
	*Client
	handler Handler
	// Neither context ends with Serve's: work ends when shutdown has run out
	// of patience with the handlers, and sending a little later.
	work, sending         context.Context
	stopWork, stopSending context.CancelFunc
	inFlight              sync.WaitGroup
	guildEvents           queue
	identifies            identifyGate
	overflow              rate.Sometimes // paces the warning about ignored interactions
}

func (c *Client) newService(ctx context.Context, h Handler) *service {
	s := &service{Client: c, handler: h, overflow: rate.Sometimes{Interval: time.Minute}}
	s.sending, s.stopSending = context.WithCancel(context.WithoutCancel(ctx))
	s.work, s.stopWork = context.WithCancel(s.sending)
	return s
}

// Serve connects to the gateway and calls h, reconnecting for as long as it
// takes. When ctx ends it stops taking interactions, finishes those in flight
// and returns nil. It returns [ErrBadToken] if the token is revoked. It may
// then be called again, and may run beside [Client.ServeEndpoint].
func (c *Client) Serve(ctx context.Context, h Handler) error {
	s := c.newService(ctx, h)
	err := s.runShards(ctx)
	for failures := 0; errors.Is(err, errReshard); failures++ {
		c.log.Warn("Starting every shard again", "reason", err)
		if err = sleep(ctx, c.timings.backoff(failures)); err == nil {
			err = s.runShards(ctx)
		}
	}
	s.drain(c.timings.Drain)
	if ctx.Err() != nil && !errors.Is(err, ErrBadToken) {
		return nil
	}
	return err
}

// drain waits for the interactions in flight, and ends the service.
func (s *service) drain(patience time.Duration) {
	defer s.transport.CloseIdleConnections()
	defer s.stopSending()
	drained := make(chan struct{})
	go func() {
		s.inFlight.Wait()
		close(drained)
	}()
	select {
	case <-drained:
	case <-time.After(patience):
		s.stopWork()
		select {
		case <-drained:
		case <-time.After(time.Second): // to tell the users who were still waiting
		}
	}
}

// runShards runs as many shards as Discord asks for, until one cannot go on.
func (s *service) runShards(ctx context.Context) error {
	info, err := s.gatewayInfo(ctx)
	if err != nil {
		return err
	}
	shards := make([]*shard, info.Shards)
	for i := range shards {
		shards[i] = &shard{service: s, id: i, count: info.Shards, bucket: i % info.Limit.MaxConcurrency}
	}
	s.shards.Store(&shards)
	group, ctx := errgroup.WithContext(ctx)
	for _, sh := range shards {
		// Discord wants shards started in order.
		started := make(chan struct{})
		group.Go(func() error { return sh.run(ctx, sync.OnceFunc(func() { close(started) })) })
		select {
		case <-started:
		case <-ctx.Done():
		}
	}
	return group.Wait()
}

// Connected reports whether every shard is up.
func (c *Client) Connected() bool {
	shards := c.shards.Load()
	if shards == nil {
		return false
	}
	for _, sh := range *shards {
		if !sh.up.Load() {
			return false
		}
	}
	return true
}

// arrival is an interaction as it came.
type arrival struct {
	raw []byte
	at  time.Time
	// answered is set for one that came by HTTP. It is called when Discord has
	// its first answer, and again when nothing more will be sent.
	answered func()
}

func (s *service) takeInteraction(raw []byte) { s.start(arrival{raw: raw, at: time.Now()}) }

// start begins to answer an interaction, unless too many are in flight.
func (s *service) start(a arrival) (started bool) {
	if s.admission.inFlight.Add(1) > mostInFlight {
		// Even saying "busy" holds a connection, and Discord is not taking those.
		s.admission.inFlight.Add(-1)
		s.overflow.Do(func() { s.log.Warn("Too many replies are on their way: ignoring interactions until there is room") })
		s.observe(Observation{Outcome: Lost})
		return false
	}
	s.inFlight.Go(func() {
		defer s.admission.inFlight.Add(-1)
		if a.answered != nil {
			defer a.answered()
		}
		s.respond(s.work, s.sending, s.handler, a)
	})
	return true
}

// tell passes on a guild event. Order matters (a removal, then a new invite),
// but thousands of them at start-up must not hold up interactions.
func (s *service) tell(method string, call func()) {
	s.guildEvents.add(&s.inFlight, func() {
		if s.work.Err() == nil {
			s.protect(method, call)
		}
	})
}

// queue runs calls one at a time, in order, on a goroutine that exists only
// while there are some.
type queue struct {
	mu      sync.Mutex
	calls   []func()
	running bool
}

func (q *queue) add(group *sync.WaitGroup, call func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.calls = append(q.calls, call)
	if !q.running {
		q.running = true
		group.Go(q.run)
	}
}

func (q *queue) run() {
	for {
		q.mu.Lock()
		calls := q.calls
		q.calls, q.running = nil, len(calls) > 0
		q.mu.Unlock()
		if len(calls) == 0 {
			return
		}
		for _, call := range calls {
			call()
		}
	}
}
