package discord

import (
	"container/list"
	"context"
	"net"
	"sync"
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

	mu     sync.Mutex
	total  int
	oldest list.List // of *holding
	places map[*budgetConn]*list.Element
}

type holding struct {
	conn   *budgetConn
	amount int
}

func newBudget(limit int) *budget {
	return &budget{limit: limit, places: map[*budgetConn]*list.Element{}}
}

func holdingAt(place *list.Element) *holding {
	h, _ := place.Value.(*holding) // The list holds nothing else.
	return h
}

func (b *budget) charge(c *budgetConn, amount int) {
	b.mu.Lock()
	if b.places[c] == nil {
		b.places[c] = b.oldest.PushBack(&holding{conn: c})
	}
	holdingAt(b.places[c]).amount += amount
	b.total += amount
	var evicted []*budgetConn
	for b.total > b.limit {
		oldest := holdingAt(b.oldest.Front()).conn
		b.remove(oldest)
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
	if place := b.places[c]; place != nil {
		return holdingAt(place).amount
	}
	return 0
}

func (b *budget) refund(c *budgetConn) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.remove(c)
}

func (b *budget) remove(c *budgetConn) {
	if place := b.places[c]; place != nil {
		b.total -= holdingAt(place).amount
		b.oldest.Remove(place)
		delete(b.places, c)
	}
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
