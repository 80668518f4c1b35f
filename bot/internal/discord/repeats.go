package discord

import (
	"sync"
	"time"
)

// repeatWindow is the longest time for which one signature is accepted.
const repeatWindow = 2 * oldestSignature

// repeats remembers the ids of the interactions that this process has taken, for
// between one and two repeatWindows. Only signed ones reach it.
type repeats struct {
	mu           sync.Mutex
	newer, older map[string]struct{}
	turned       time.Time // when newer was begun
}

// add reports whether id is new.
func (r *repeats) add(id string, now time.Time) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now.Sub(r.turned) > repeatWindow {
		r.newer, r.older, r.turned = map[string]struct{}{}, r.newer, now
	}
	_, inNewer := r.newer[id]
	_, inOlder := r.older[id]
	r.newer[id] = struct{}{}
	return !inNewer && !inOlder
}

// forget undoes an add that reported a new id.
func (r *repeats) forget(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.newer, id)
	delete(r.older, id)
}
