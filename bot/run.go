package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"golang.org/x/sync/errgroup"

	"spiderbot/bot/internal/chat"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/gate"
	"spiderbot/storage"
)

// Run registers the commands, then answers players, posts dailies and keeps the
// deal pool. When ctx ends it finishes the work in flight and returns nil. It
// returns [ErrBadToken] if the token is reset meanwhile.
//
// Of several processes on one PostgreSQL database, all answer players by HTTP
// and serve the web board, and one is elected for the rest.
func (b *Bot) Run(ctx context.Context) error {
	endpoint, board, err := b.listen()
	if err != nil {
		return err
	}
	group, running := errgroup.WithContext(ctx)
	var beside http.Handler // the web board, if it is on the endpoint's port
	if board != nil {
		b.config.Log.Info("Serving the web board", "url", b.config.WebURL, "address", board.Addr().String())
		group.Go(func() error { return b.makeWebKey(running) })
		if board == endpoint {
			beside = b.WebBoard()
		} else {
			group.Go(func() error { return board.Serve(running, b.WebBoard(), b.client.PortTimings(), b.config.Log) })
		}
	}
	if endpoint != nil {
		group.Go(func() error { return b.answer(running, endpoint, beside) })
	}
	group.Go(func() error { return b.courier.Run(running) })
	group.Go(func() error { return b.config.Store.Lead(running, b.config.Lease, b.config.Log, b.lead) })
	return group.Wait()
}

// ErrWebAddress marks a failure to listen on Config.Web.
var ErrWebAddress = errors.New("the web board cannot listen")

// listen opens the ports of the interactions and of the web board. Either may be nil, and they may be the same.
func (b *Bot) listen() (endpoint, board *gate.Listener, err error) {
	budget := gate.NewBudget()
	if b.config.Interactions != "" {
		if endpoint, err = budget.Listen(b.config.Interactions); err != nil {
			return nil, nil, err
		}
	}
	switch b.config.Web {
	case "":
	case b.config.Interactions:
		board = endpoint
	default:
		if board, err = budget.Listen(b.config.Web); err != nil {
			if endpoint != nil {
				endpoint.Close()
			}
			return nil, nil, fmt.Errorf("%w: %w", ErrWebAddress, err)
		}
	}
	return endpoint, board, nil
}

// makeWebKey spares the first player a write that holds up all others, and lets doctor
// check the board before anyone has used it. A full disk must not stop the bot.
func (b *Bot) makeWebKey(ctx context.Context) error {
	if _, err := b.modes.Games.SigningKey(ctx); err != nil && ctx.Err() == nil {
		b.config.Log.Warn("Cannot make the web board's key yet. The first link will try again", "error", err)
	}
	return nil
}

// answer takes interactions by HTTP. Any number of processes may do so at once.
func (b *Bot) answer(ctx context.Context, listener *gate.Listener, beside http.Handler) error {
	b.config.Log.Info("Taking interactions", "path", discord.EndpointPath, "address", listener.Addr().String())
	b.answering.Store(true)
	defer b.answering.Store(false)
	defer context.AfterFunc(ctx, func() { b.answering.Store(false) })()
	return b.client.ServeEndpoint(ctx, listener, chat.OnceOnly{Chat: b.chat}, beside)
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
	group.Go(func() error {
		b.modes.Dealer.GradeStoredDeals(running)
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
