package discord

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

var errReshard = errors.New("the number of shards that Discord wants has changed")

// ShardOf is the shard that carries a guild's events.
func ShardOf(guildID string, shards int) int {
	id, _ := strconv.ParseUint(guildID, 10, 64) // A DM has none, and belongs to shard 0.
	return int(id >> 22 % uint64(shards))
}

// shard keeps one share of the guilds connected.
type shard struct {
	*service
	id, count, bucket int
	up                atomic.Bool
	session           resumption
}

// resumption is what it takes to carry a session on over a new socket.
type resumption struct {
	id, url  string
	sequence int64
	// failures counts the resumes in a row that did not get as far as RESUMED.
	failures int
}

// run connects again and again, until ctx ends or Discord rules it out. It
// calls started when the shard's turn to identify has come.
func (sh *shard) run(ctx context.Context, started func()) error {
	for failures := 0; ; failures++ {
		conn, err := sh.connect(ctx, started)
		if err != nil {
			return err
		}
		began := time.Now()
		cause := conn.wait(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := fatal(cause); err != nil {
			return err
		}
		if time.Since(began) >= sh.timings.MaxBackoff {
			failures = 0
		}
		// A session whose every resume is cut short is worth trading for a new one.
		if !sh.session.survives(cause, conn.established) || failures%6 == 5 {
			sh.session = resumption{}
		}
		// Discord asks for reconnects as a matter of routine, so the first is free.
		var pause time.Duration
		if failures > 0 {
			pause = sh.timings.backoff(failures - 1)
		}
		sh.log.Info("The gateway connection ended; reconnecting", "shard", sh.id, "reason", cause, "in", pause)
		sh.observe(Observation{Outcome: Reconnecting})
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// connect resumes or identifies. A handshake that fails gives a connection
// that has already ended; an error means that the shard cannot go on.
func (sh *shard) connect(ctx context.Context, started func()) (*connection, error) {
	if sh.session.id != "" {
		return sh.open(ctx, sh.session.url, sh.resume()), nil
	}
	leave, err := sh.identifies.enter(ctx, sh.bucket)
	if err != nil {
		return nil, err
	}
	started()
	info, err := sh.awaitAllowance(ctx)
	if err == nil && info.Shards > sh.count {
		err = errReshard
	}
	if err != nil {
		leave(0)
		return nil, err
	}
	defer leave(sh.timings.Identify)
	sh.session.url = info.URL
	return sh.open(ctx, info.URL, sh.identify()), nil
}

// survives counts the end of a connection, and reports whether to resume after it.
func (r *resumption) survives(cause error, established bool) bool {
	if established {
		r.failures = 0
	} else {
		r.failures++
	}
	// A resume that timed out gets no second try, which would take as long.
	stalled := !established && errors.Is(cause, os.ErrDeadlineExceeded)
	over := errors.Is(cause, errInvalidSession) || websocket.IsCloseError(cause, 4003, 4007, 4009)
	return !over && !stalled && r.failures < 2
}

// fatal picks out the close codes that connecting again cannot cure.
func fatal(cause error) error {
	switch {
	case websocket.IsCloseError(cause, 4004):
		return fmt.Errorf("%w: it has been reset or revoked", ErrBadToken)
	case websocket.IsCloseError(cause, 4010, 4011):
		return errReshard
	case websocket.IsCloseError(cause, 4012, 4013, 4014):
		return fmt.Errorf("the gateway refuses this bot: %w", cause)
	}
	return nil
}

// greeting is an identify or a resume.
type greeting struct {
	Op   int `json:"op"`
	Data struct {
		Token string `json:"token"`

		Intents    int              `json:"intents,omitempty"`
		Shard      []int            `json:"shard,omitempty"`
		Properties clientProperties `json:"properties,omitzero"`

		SessionID string `json:"session_id,omitempty"`
		Sequence  int64  `json:"seq,omitempty"`
	} `json:"d"`
}

type clientProperties struct {
	OS      string `json:"os"`
	Browser string `json:"browser"`
	Device  string `json:"device"`
}

func (sh *shard) identify() greeting {
	// Interactions need no intent. This one tells of joins and removals.
	const guildsIntent = 1
	g := greeting{Op: opIdentify}
	g.Data.Token, g.Data.Intents, g.Data.Shard = sh.token(), guildsIntent, []int{sh.id, sh.count}
	g.Data.Properties = clientProperties{runtime.GOOS, "discordgo", "discordgo"}
	return g
}

func (sh *shard) resume() greeting {
	g := greeting{Op: opResume}
	g.Data.Token, g.Data.SessionID, g.Data.Sequence = sh.token(), sh.session.id, sh.session.sequence
	return g
}
