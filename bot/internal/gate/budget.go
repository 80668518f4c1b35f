package gate

import (
	"math"
	"net"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/net/netutil"
)

const (
	// usualRequest has room for a press on the fullest board.
	usualRequest = 16 << 10
	// UsualBytes is shared by the first 16 KiB of each request that is neither answered nor trusted.
	UsualBytes = 8 << 20
	// LongBytes is shared by the rest of those requests.
	LongBytes = 2 << 20

	mostConnections = 4096
	// UntrustedConnections is how many may be open that have carried no trusted request.
	UntrustedConnections = mostConnections / 2
)

// share divides an amount among connections. When they hold more, it closes those
// that were charged first. An honest request arrives in a moment, so it is
// refunded long before it is the oldest.
type share struct {
	limit int

	mu       sync.Mutex
	total    int
	holdings *simplelru.LRU[*conn, *int] // only renew changes the order
}

func newShare(limit int) *share {
	s := &share{limit: limit}
	removed := func(_ *conn, amount *int) { s.total -= *amount }
	s.holdings, _ = simplelru.NewLRU(math.MaxInt, removed) // It fails only for a size below one.
	return s
}

func (s *share) charge(c *conn, amount int) {
	s.mu.Lock()
	held, known := s.holdings.Peek(c)
	if !known {
		held = new(int)
		s.holdings.Add(c, held)
	}
	*held += amount
	s.total += amount
	var evicted []*conn
	for s.total > s.limit {
		oldest, _, _ := s.holdings.RemoveOldest()
		evicted = append(evicted, oldest)
	}
	s.mu.Unlock()
	for _, oldest := range evicted {
		_ = oldest.Close() // The server's read then fails, which ends the request.
	}
}

func (s *share) held(c *conn) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if amount, known := s.holdings.Peek(c); known {
		return *amount
	}
	return 0
}

// renew makes a connection the last to be closed, if it holds anything.
func (s *share) renew(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.holdings.Get(c)
}

func (s *share) refund(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.holdings.Remove(c)
}

// Budget bounds the memory that strangers can hold, on all of a process's ports together.
// Its shares are apart so that a few long requests cannot push out the usual ones,
// and no request can push out a connection that is still waiting to be read.
type Budget struct{ connections, usual, long *share }

// NewBudget returns a budget of which nothing is used.
func NewBudget() *Budget {
	return &Budget{newShare(UntrustedConnections), newShare(UsualBytes), newShare(LongBytes)}
}

// Listener is a port whose connections are charged to a [Budget].
type Listener struct {
	net.Listener
	budget *Budget
}

// Listen opens a HOST:PORT.
func (b *Budget) Listen(address string) (*Listener, error) {
	l, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	return &Listener{netutil.LimitListener(l, mostConnections), b}, nil
}

// Accept makes room for each connection, so a flood cannot keep others waiting.
func (l *Listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	c := &conn{Conn: accepted, budget: l.budget}
	l.budget.connections.charge(c, 1)
	return c, nil
}

// conn charges what it reads to a budget.
type conn struct {
	net.Conn
	budget  *Budget
	request request
}

func (c *conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	switch b := c.budget; {
	case n == 0:
	case c.request.tooManyLines(p[:n]):
		return 0, errHeaderLines
	case b.usual.held(c) < usualRequest:
		b.usual.charge(c, n)
	default:
		b.long.charge(c, n)
	}
	return n, err
}

func (c *conn) Close() error {
	c.refund()
	return c.Conn.Close()
}

func (c *conn) refund() {
	c.budget.connections.refund(c)
	c.budget.usual.refund(c)
	c.budget.long.refund(c)
}

// answered keeps a connection for another request. One that was not trusted still
// counts among the strangers', behind those that have done nothing for longer.
func (c *conn) answered() {
	if !c.request.next() {
		_ = c.Close() // Its answer has been sent.
		return
	}
	c.budget.connections.renew(c)
	c.budget.usual.refund(c)
	c.budget.long.refund(c)
}
