package dealer

import (
	crand "crypto/rand"
	"encoding/binary"
	"math/rand/v2"
	"sync"

	"spiderbot/engine"
)

// chance is where deals get their randomness. It is safe for concurrent use.
type chance struct {
	mu     sync.Mutex
	source rand.Source // for tests; nil for crypto/rand, the only source that keeps a contest's cards secret
}

func (c *chance) Uint64() uint64 {
	if c.source == nil {
		var b [8]byte
		_, _ = crand.Read(b[:]) // It never fails.
		return binary.LittleEndian.Uint64(b[:])
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.source.Uint64()
}

// number picks a deal's number. It keeps to six digits, which a player can pass
// on to a friend.
func (c *chance) number() int { return rand.New(c).IntN(999_999) + 1 }

func (c *chance) grade() engine.Grade { return engine.Grades()[rand.New(c).IntN(len(engine.Grades()))] }
