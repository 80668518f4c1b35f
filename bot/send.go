package bot

import (
	"context"
	"errors"
	"sync"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/play"
)

// postTimeout bounds the sending of one message, so that it is over before its claim is.
const postTimeout = 30 * time.Second

// unrecorded holds, by nonce, the ids of messages that were sent while the
// database took no writes. It spares a search, which the bot may not be allowed.
type unrecorded struct{ sync.Map }

// outgoing is a new message that must arrive once.
type outgoing struct {
	claim   play.Claim
	server  string // for the log
	message discord.Message
	to      string // what send takes: a channel or a user
	send    func(ctx context.Context, to string, m discord.Message) (id string, err error)
	record  func(ctx context.Context, id string) error
}

// sendOnce sends a claimed message, unless an earlier attempt has, and records
// it. An error means that it is not known to have arrived.
func (b *Bot) sendOnce(ctx context.Context, o outgoing) (err error) {
	remembered, sent := b.unrecorded.LoadAndDelete(o.claim.Nonce)
	id, _ := remembered.(string)
	if !sent {
		sending, cancel := context.WithTimeout(discord.WithPermit(ctx, func() bool { return b.play.Holds(o.claim) }), postTimeout)
		defer cancel()
		o.message.Nonce, o.message.InDoubtSince = o.claim.Nonce, o.claim.InDoubtSince
		if id, err = o.send(sending, o.to, o.message); err != nil {
			return err
		}
	}
	if err := throughOutage(ctx, func(ctx context.Context) error { return o.record(ctx, id) }); err != nil {
		b.unrecorded.Store(o.claim.Nonce, id)
		b.log.Error("Cannot record a message that was sent", "server", o.server, "error", err)
	}
	return nil
}

// throughOutage repeats a write while the database is away, until ctx ends. It
// makes one try even then.
func throughOutage(ctx context.Context, write func(context.Context) error) error {
	for {
		err := write(context.WithoutCancel(ctx))
		if !errors.Is(err, play.ErrAway) && !errors.Is(err, play.ErrUnconfirmed) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(250 * time.Millisecond):
		}
	}
}

// editMessage sends a claimed edit, which does no harm if it arrives twice.
func (b *Bot) editMessage(ctx context.Context, channel, id string, m discord.Message) error {
	sending, cancel := context.WithTimeout(ctx, postTimeout)
	defer cancel()
	return b.client.Edit(sending, channel, id, m)
}
