package queue

import "context"

// Work is something slow that a player may have to wait for.
type Work uint8

// The kinds of work.
const (
	Dealing   Work = iota + 1 // making a certified deal
	Searching                 // looking for a win
	Packing                   // making a file: a GIF or an export
	Reviewing                 // weighing the decisions of a game
)

type listenerKey struct{}

// WhenWaiting returns a context under which a Queue calls tell each time that
// it begins slow work, or queues for it. It calls on the caller's goroutine.
func WhenWaiting(ctx context.Context, tell func(Work)) context.Context {
	return context.WithValue(ctx, listenerKey{}, tell)
}

func tellWaiting(ctx context.Context, w Work) {
	if tell, ok := ctx.Value(listenerKey{}).(func(Work)); ok && w != 0 {
		tell(w)
	}
}
