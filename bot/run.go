package bot

import (
	"context"
	"net"

	"golang.org/x/sync/errgroup"

	"spiderbot/bot/internal/chat"
	"spiderbot/bot/internal/discord"
	"spiderbot/storage"
)

// Run registers the commands, then answers players, posts dailies and keeps the
// deal pool. When ctx ends it finishes the work in flight and returns nil. It
// returns [ErrBadToken] if the token is reset meanwhile.
//
// Of several processes on one PostgreSQL database, all answer players by HTTP,
// and one is elected for the rest.
func (b *Bot) Run(ctx context.Context) error {
	group, running := errgroup.WithContext(ctx)
	if b.config.Interactions != "" {
		listener, err := net.Listen("tcp", b.config.Interactions)
		if err != nil {
			return err
		}
		group.Go(func() error { return b.answer(running, listener) })
	}
	group.Go(func() error { return b.courier.Run(running) })
	group.Go(func() error { return b.config.Store.Lead(running, b.config.Lease, b.config.Log, b.lead) })
	return group.Wait()
}

// answer takes interactions by HTTP. Any number of processes may do so at once.
func (b *Bot) answer(ctx context.Context, listener net.Listener) error {
	b.config.Log.Info("Taking interactions", "path", discord.EndpointPath, "address", listener.Addr().String())
	b.answering.Store(true)
	defer b.answering.Store(false)
	defer context.AfterFunc(ctx, func() { b.answering.Store(false) })()
	return b.client.ServeEndpoint(ctx, listener, chat.OnceOnly{Chat: b.chat})
}

// lead does the work that needs only one process: the commands' registration,
// the gateway, cron and the pool. Once it has returned it may be called again.
//
// A leader that cannot reach the database keeps the gateway, since nobody else
// may be there to take it, but cron sends nothing.
func (b *Bot) lead(ctx context.Context, term *storage.Term) error {
	b.leading.Store(true)
	defer b.leading.Store(false)
	// The first write throws the spare secrets away and notices a restore. It comes
	// before cron and the pools look. If it fails, the next write does that.
	_ = b.config.Store.Write(ctx, nil, func(*storage.Tx) error { return nil })
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error {
		b.modes.Dealer.KeepPools(running)
		return nil
	})
	group.Go(func() error { return b.courier.Lead(running, term, b.modes.Games.Tidy) })
	group.Go(func() error { return b.serve(running) })
	return group.Wait()
}

// serve holds the gateway. Interactions come that way too, unless the app has an
// Interactions Endpoint URL.
func (b *Bot) serve(ctx context.Context) error {
	if err := b.client.Register(ctx, chat.Commands(b.client.AllowsUserInstall())); err != nil && ctx.Err() == nil {
		return err
	}
	if b.client.AllowsUserInstall() {
		b.config.Log.Info("Open this link to add the app to your own account, and play in any chat", "install", b.client.UserInstallURL())
	}
	b.config.Log.Info("A server that wants a champion's role can use this link, which also asks for Manage Roles", "link", b.client.InviteWithRolesURL())
	return b.client.Serve(ctx, b.chat)
}

// Status is what a process is doing.
type Status struct {
	Answering bool // it takes interactions by HTTP, and is not shutting down
	Leading   bool // it runs the gateway, cron and the pool
	Connected bool // every shard of the gateway is up
}

// Status may be called at any time.
func (b *Bot) Status() Status {
	return Status{Answering: b.answering.Load(), Leading: b.leading.Load(), Connected: b.client.Connected()}
}
