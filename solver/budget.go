package solver

import "context"

// budget counts the nodes of a search and watches for cancellation.
type budget struct {
	ctx          context.Context
	pause        func() // may be nil
	spent, limit int64
	err          error
}

// spend takes one node, and reports whether the search may go on.
func (b *budget) spend() bool {
	if b.spent%1024 == 0 && b.err == nil {
		if b.pause != nil {
			b.pause()
		}
		b.err = b.ctx.Err()
	}
	if b.over() {
		return false
	}
	b.spent++
	return true
}

func (b *budget) over() bool { return b.err != nil || b.spent >= b.limit }
