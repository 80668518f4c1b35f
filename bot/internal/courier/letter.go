package courier

import (
	"context"
	"errors"
	"fmt"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/storage"
)

// sendTimeout bounds the sending of one message. The end of its claim does too.
const sendTimeout = 30 * time.Second

// Sending returns the context for a job's requests to Discord.
func Sending(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, sendTimeout)
}

// Letter is a new message that must arrive once.
type Letter struct {
	// Message has a Nonce that is the same in every try.
	Message  discord.Message
	FirstDue time.Time // the earliest that it may have been sent already
	To       string    // what Send takes: a channel or a user
	Send     func(ctx context.Context, to string, m discord.Message) (id string, err error)
	// Arrived records the message. inDoubt says that it may be an earlier try's.
	Arrived func(ctx context.Context, id string, inDoubt bool) error
}

// SendOnce sends a job's letter, unless an earlier try has, and records it. After
// an error that is not [ErrUnrecorded], it is not known to have arrived.
func (c *Courier) SendOnce(ctx context.Context, job outbox.Job, l Letter) (err error) {
	inDoubt := c.box.InDoubt(job, l.FirstDue)
	remembered, sent := c.unrecorded.LoadAndDelete(l.Message.Nonce)
	id, _ := remembered.(string)
	if !sent {
		sending, cancel := Sending(ctx)
		defer cancel()
		if inDoubt {
			l.Message.InDoubtSince = l.FirstDue
		}
		if id, err = l.Send(sending, l.To, l.Message); err != nil {
			return err
		}
	}
	if err := throughOutage(ctx, func(ctx context.Context) error { return l.Arrived(ctx, id, inDoubt) }); err != nil {
		c.unrecorded.Store(l.Message.Nonce, id)
		return fmt.Errorf("%w: %w", ErrUnrecorded, err)
	}
	return nil
}

// ErrUnrecorded means that a letter was sent, and only its record is missing.
var ErrUnrecorded = errors.New("cannot record a message that was sent")

// throughOutage repeats a write while the database is away, until ctx ends. It
// makes one try even then.
func throughOutage(ctx context.Context, write func(context.Context) error) error {
	for {
		err := write(context.WithoutCancel(ctx))
		if !errors.Is(err, storage.ErrAway) && !errors.Is(err, storage.ErrUnconfirmed) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(250 * time.Millisecond):
		}
	}
}
