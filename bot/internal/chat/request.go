package chat

import (
	"context"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/modes"
	"spiderbot/bot/internal/queue"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

// request is one interaction on its way to a reply.
type request struct {
	chat    *Chat
	modes   *modes.Set
	games   *play.Service
	ctx     context.Context
	in      *discord.Interaction
	who     play.Actor
	began   time.Time
	words   say.Printer // in the player's language
	button  widget.ID   // zero for a command
	numbers []int64     // of the button's argument: see [route]
	// boardGame is the game on the clicked message, if that is a board.
	boardGame int64
	// typedList is set if several moves were typed, so that a refusal says which.
	typedList bool
}

func (c *Chat) newRequest(ctx context.Context, in *discord.Interaction) *request {
	who := play.Actor{Player: in.UserID, Name: in.Name, Place: in.GuildID, Channel: in.ChannelID, Parent: in.ParentID, Locale: in.Locale}
	who.Moderator = in.Permissions.Has(discord.ManageServer) || in.Permissions.Has(discord.ManageMessages)
	if in.GuildID == "" && in.Context == discord.InPrivateChannel {
		who.Place = "chat:" + in.ChannelID // A group chat is a place of its own.
	}
	return &request{chat: c, modes: c.Modes, games: c.Modes.Games, ctx: ctx, in: in, who: who, began: time.Now(), words: say.In(in.Locale)}
}

func (r *request) say(phrase say.Phrase) string { return r.words.Say(phrase) }

// Handle answers an interaction.
func (c *Chat) Handle(ctx context.Context, in *discord.Interaction) discord.Reply {
	switch {
	case in.Kind == discord.KindAutocomplete:
		return suggestZones(in)
	case c.isSecondTap(in):
		return discord.Reply{Ignore: true}
	}
	r := c.newRequest(ctx, in)
	ctx, chosen := r.games.WatchLanguage(ctx, r.who)
	r.words = r.words.Unless(chosen)
	r.ctx = queue.WhenWaiting(ctx, func(w queue.Work) { in.Interim(r.words.Waiting(w)) })
	reply, err := r.answer()
	if err != nil {
		reply = r.refuse(err)
	}
	r.guard(reply.Message)
	return explainIfHidden(r, reply)
}

func (r *request) answer() (discord.Reply, error) {
	done, err := r.games.Admit(r.who)
	if err != nil {
		return discord.Reply{}, err
	}
	defer done()
	var to route
	if r.in.Kind == discord.KindCommand {
		r.who.Request, to.run = r.in.ID, commandOf(r.in).run
	} else if r.button, to = routeOf(r.in.CustomID); r.button.Scope != widget.InPuzzle {
		r.boardGame = r.button.Game.ID
	}
	if to.numbers > 0 {
		r.numbers, err = widget.ParseNumbers(r.button.Arg, to.numbers)
	}
	switch {
	case to.run == nil || err != nil:
		return discord.Reply{}, widget.ErrBadID
	case r.button.Scope == widget.Shared && r.boardGame != 0:
		return pressOnShared(r, proposing(to.run))
	}
	return proposing(to.run)(r)
}

// OnceOnly is the handler for interactions that come by HTTP. A signed request
// can be sent again, by a proxy or by whoever saw it, and to another process.
// So its id is stored before it is acted on, unless a repeat can do no harm.
type OnceOnly struct{ *Chat }

// Handle answers an interaction that has not been delivered before.
func (c OnceOnly) Handle(ctx context.Context, in *discord.Interaction) discord.Reply {
	if !harmlessTwice(in) {
		r := c.newRequest(ctx, in)
		switch first, err := r.games.FirstDelivery(ctx, r.who, in.ID); {
		case err != nil:
			return r.refuse(err)
		case !first:
			return discord.Reply{Repeat: true}
		}
	}
	return c.Chat.Handle(ctx, in)
}

func harmlessTwice(in *discord.Interaction) bool {
	if in.Kind == discord.KindCommand {
		return commandOf(in).harmless
	}
	_, to := routeOf(in.CustomID)
	return to.harmless || to.run == nil
}

// handler answers a request. An error is explained to the player by refuse.
type handler func(*request) (discord.Reply, error)

// gameHandler answers a request about one of the player's games.
type gameHandler func(*request, play.Game) (discord.Reply, error)

// ofGame gives h the game that load returns.
func ofGame(h gameHandler, load func(*request) (play.Game, error)) handler {
	return func(r *request) (discord.Reply, error) {
		g, err := load(r)
		if err != nil {
			return discord.Reply{}, err
		}
		return h(r, g)
	}
}

// ofPressedGame gives h the game whose button was pressed, as it is now.
func ofPressedGame(h gameHandler) handler {
	return ofGame(h, func(r *request) (play.Game, error) { return r.games.Game(r.ctx, r.who, r.button.Game.ID) })
}

// ofUnchangedGame gives h the game whose button was pressed, and refuses the
// press if that game has ended or has moved on since the button was drawn.
func ofUnchangedGame(h gameHandler) handler {
	return ofGame(h, func(r *request) (play.Game, error) { return r.games.GameAt(r.ctx, r.who, r.button.Game) })
}

// ofCurrentGame gives h the game that typed commands act on.
func ofCurrentGame(h gameHandler) handler {
	return ofGame(h, func(r *request) (play.Game, error) { return r.games.Current(r.ctx, r.who) })
}
