package discord

import (
	"context"
	"math"
	"net"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	// usualRequest has room for a press on the fullest board.
	usualRequest = 16 << 10
	// Until their signatures have been checked, requests share usualBytes for the
	// first usualRequest of each, and longBytes for the rest.
	usualBytes = 8 << 20
	longBytes  = 2 << 20
	// unverifiedConnections is how many may be open that have carried no signed request.
	unverifiedConnections = mostConnections / 2
)

// budget shares an amount among connections. When they hold more, it closes those
// that were charged first. A request from Discord arrives in a moment, so it is
// checked and refunded long before it is the oldest.
type budget struct {
	limit int

	mu       sync.Mutex
	total    int
	holdings *simplelru.LRU[*budgetConn, *int] // only peeked at, so the first charged stays the oldest
}

func newBudget(limit int) *budget {
	b := &budget{limit: limit}
	removed := func(_ *budgetConn, amount *int) { b.total -= *amount }
	b.holdings, _ = simplelru.NewLRU(math.MaxInt, removed) // It fails only for a size below one.
	return b
}

func (b *budget) charge(c *budgetConn, amount int) {
	b.mu.Lock()
	held, known := b.holdings.Peek(c)
	if !known {
		held = new(int)
		b.holdings.Add(c, held)
	}
	*held += amount
	b.total += amount
	var evicted []*budgetConn
	for b.total > b.limit {
		oldest, _, _ := b.holdings.RemoveOldest()
		evicted = append(evicted, oldest)
	}
	b.mu.Unlock()
	for _, oldest := range evicted {
		_ = oldest.Close() // The server's read then fails, which ends the request.
	}
}

func (b *budget) held(c *budgetConn) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	if amount, known := b.holdings.Peek(c); known {
		return *amount
	}
	return 0
}

func (b *budget) refund(c *budgetConn) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.holdings.Remove(c)
}

// budgetListener bounds the memory that strangers can hold at the endpoint. The
// budgets are apart so that a few long requests cannot push out the usual ones,
// and no request can push out a connection that is still waiting to be read.
type budgetListener struct {
	net.Listener
	connections, usual, long *budget
}

func newBudgetListener(l net.Listener) *budgetListener {
	return &budgetListener{l, newBudget(unverifiedConnections), newBudget(usualBytes), newBudget(longBytes)}
}

func (l *budgetListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	c := &budgetConn{Conn: conn, listener: l}
	l.connections.charge(c, 1)
	return c, nil
}

// budgetConn charges what it reads to its listener.
type budgetConn struct {
	net.Conn
	listener *budgetListener
	header   headerLines
}

func (c *budgetConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	switch l := c.listener; {
	case n == 0:
	case c.header.tooMany(p[:n]):
		return 0, errHeaderLines
	case l.usual.held(c) < usualRequest:
		l.usual.charge(c, n)
	default:
		l.long.charge(c, n)
	}
	return n, err
}

func (c *budgetConn) Close() error {
	c.refund()
	return c.Conn.Close()
}

func (c *budgetConn) refund() {
	c.listener.connections.refund(c)
	c.listener.usual.refund(c)
	c.listener.long.refund(c)
}

type connKey struct{}

// withConn is the server's ConnContext.
func withConn(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, connKey{}, conn)
}

// markVerified takes a request whose signature is good off every budget.
func markVerified(ctx context.Context) {
	if conn, ok := ctx.Value(connKey{}).(*budgetConn); ok {
		conn.refund()
		conn.header.reset()
	}
}
