package chat

import (
	"context"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
)

const (
	// settling is long enough for a press that is under way to have been drawn.
	settling = 250 * time.Millisecond
	// drawingLasts is how long a board that has been drawn is taken to be on its way to Discord.
	drawingLasts = 3 * time.Second
)

// drawn says when a shared game was last drawn for its message, and how it stood.
type drawn struct {
	state sharedState
	at    time.Time
	// sent is the latest reply that landed on the message. Its token can edit that, even
	// where the bot's own cannot.
	sent   discord.Sent
	sentAt time.Time
}

// drawShared draws a shared game's usual screen for everyone, in the language in which it began.
func drawShared(g play.Game, note say.Phrase) (discord.Message, error) {
	r := &request{words: say.In(shared.Of(g).Record.Language)}
	return gameMessage(r.words, g, r.board(g, r.say(note)))
}

// movedMessage takes the place of a shared board that has been posted anew.
func movedMessage(g play.Game) discord.Message {
	return discord.Message{Content: say.In(shared.Of(g).Record.Language).Say(say.SharedMoved)}
}

// showOnShared shows a shared game on the channel's message, wherever the request came from.
func showOnShared(r *request, g play.Game, note say.Phrase) (discord.Reply, error) {
	message := shared.Of(g).Record.Message
	last, _ := r.chat.drawnShared.Get(g.ID)
	hasToken := last.sent.MessageID == message && time.Since(last.sentAt) < tokenLife
	switch {
	case r.clicked() && !r.in.Ephemeral:
		return updateShared(r, g, note)
	case message == "": // Discord has made the game's message private.
		return r.showPrivately(g, r.board(g, r.say(note)))
	case !hasToken && !canEditHere(r) && r.button.Verb != doBoard: // Back from a private copy has changed nothing.
		return postAnew(r, g, note)
	}
	reply := r.private(discord.Message{Content: say.Lines(r.words.SharedTurn(g), r.say(say.SharedElse))})
	reply.After = func(ctx context.Context, own discord.Sent) {
		if last.state != stateOn(message, g) && (!hasToken || !redrawShared(ctx, r, last.sent, g, note)) {
			job, err := r.modes.Shared.Outdated(ctx, g)
			r.chat.report(ctx, "Cannot ask for a shared board's edit", g.Place, err)
			r.chat.Courier.Now(ctx, job)
		}
		if r.clicked() {
			_ = own.Delete(ctx) // One that is left behind says where to look.
		}
	}
	return reply, nil
}

// redrawShared edits the game's message by an earlier reply's token, and reports whether it could.
func redrawShared(ctx context.Context, r *request, sent discord.Sent, g play.Game, note say.Phrase) bool {
	m, err := drawShared(g, note)
	r.guard(m)
	r.chat.drawing(sent.MessageID, g)
	if err != nil || sent.Edit(ctx, m) != nil {
		return false
	}
	keepSharedCurrent(ctx, r, sent, g)
	return true
}

// postAnew replies with a new message for the game, at the foot of its channel.
func postAnew(r *request, g play.Game, note say.Phrase) (discord.Reply, error) {
	canEdit := shared.Of(g).Record.Message != "" && canEditHere(r)
	m, err := drawShared(g, note)
	return discord.Reply{Message: m, After: func(ctx context.Context, sent discord.Sent) {
		if !sent.Ephemeral { // One that Discord made private is not the channel's message.
			r.chat.sharedPosted(ctx, g, sent.MessageID, canEdit)
			r.chat.drawing(sent.MessageID, g)
			landedOnShared(ctx, r, sent, g)
		}
	}}, err
}

// updateShared replies with the game in place of its message.
func updateShared(r *request, g play.Game, note say.Phrase) (discord.Reply, error) {
	m, err := drawShared(g, note)
	r.chat.drawing(r.in.MessageID, g)
	return discord.Reply{Message: m, Update: true, After: func(ctx context.Context, sent discord.Sent) { landedOnShared(ctx, r, sent, g) }}, err
}

// drawing notes that a game is on its way to a message.
func (c *Chat) drawing(message string, g play.Game) {
	last, _ := c.drawnShared.Get(g.ID)
	last.state, last.at = stateOn(message, g), time.Now()
	c.drawnShared.Add(g.ID, last)
}

// landedOnShared keeps the token of a reply that is now the game's message.
func landedOnShared(ctx context.Context, r *request, sent discord.Sent, g play.Game) {
	last, _ := r.chat.drawnShared.Get(g.ID)
	last.sent, last.sentAt = sent, r.began
	r.chat.drawnShared.Add(g.ID, last)
	keepSharedCurrent(ctx, r, sent, g)
}

// sharedState holds what calls for a redrawing of a shared game when it changes.
type sharedState struct {
	revision           int
	status             play.Status
	assisted, replaced bool
	motion, proposer   string
}

func stateOn(message string, g play.Game) sharedState {
	d := shared.Of(g)
	return sharedState{g.Revision, g.Status, g.Assisted, d.Replaced(message), d.Record.Motion, d.Record.Proposer}
}

// keepSharedCurrent follows a reply that has just landed on a shared game's message.
// Discord keeps whichever edit it processes last, so each writer looks again once its
// own has landed, and redraws until what it sent is still the truth.
func keepSharedCurrent(ctx context.Context, r *request, sent discord.Sent, shown play.Game) {
	// A reply that is drawn from now on lands after this one, and does its own
	// checking. Redrawing beside it would only make the board flicker.
	landed := time.Now()
	select {
	case <-ctx.Done():
	case <-time.After(settling):
	}
	if last, ok := r.chat.drawnShared.Get(shown.ID); ok && last.at.After(landed) {
		return
	}
	onlooker := r.who // The presser may have turned to another board by now.
	onlooker.KeepFocus = true
	for ctx.Err() == nil {
		g, err := r.games.Game(ctx, onlooker, shown.ID)
		state, m := stateOn(sent.MessageID, g), movedMessage(g)
		if err == nil && state == stateOn(sent.MessageID, shown) {
			return
		}
		if err == nil && !state.replaced {
			m, err = drawShared(g, say.Phrase{})
		}
		if err == nil {
			err = sent.Edit(ctx, m)
		}
		if shown = g; err != nil {
			r.chat.Log.Warn("A shared board may be out of date until its next press", "error", err)
			return
		}
	}
}

// sharedPosted records a shared game's message, and marks the one before as replaced if it can.
func (c *Chat) sharedPosted(ctx context.Context, g play.Game, message string, canEdit bool) {
	jobs, err := c.Modes.Shared.Posted(ctx, g, message, canEdit)
	c.report(ctx, "Cannot record a shared board's message", g.Place, err)
	c.Courier.Now(ctx, jobs...)
}

// editShared marks a message as replaced, or redraws one that is out of date.
func (c *Chat) editShared(ctx context.Context, job outbox.Job) error {
	g, visible, err := c.Modes.Shared.ToShow(ctx, job.JobKey)
	if visible && job.Target != "" {
		return c.unlessRefused(job, c.edit(ctx, g.PublicIn, job.Target, movedMessage(g)))
	}
	for visible {
		message, shown := shared.Of(g).Record.Message, g
		m, failure := drawShared(g, say.Phrase{})
		if failure == nil {
			failure = c.edit(ctx, g.PublicIn, message, m)
		}
		if failure != nil {
			return c.unlessRefused(job, failure)
		}
		// A press may have drawn a later table while that edit was on its way.
		g, visible, err = c.Modes.Shared.ToShow(ctx, job.JobKey)
		if stateOn(shared.Of(g).Record.Message, g) == stateOn(message, shown) {
			break
		}
	}
	return err
}
