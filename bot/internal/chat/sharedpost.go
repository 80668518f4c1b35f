package chat

import (
	"cmp"
	"context"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const (
	// settling is long enough for a press that is under way to have been drawn.
	settling = 250 * time.Millisecond
	// drawingLasts is how long a board that has been drawn is taken to be on its way to Discord.
	drawingLasts = 3 * time.Second
)

// drawn says when a revision of a shared game was last drawn for its message.
type drawn struct {
	revision int
	at       time.Time
}

// drawShared draws a shared game's usual screen, for everyone.
func drawShared(g play.Game) (discord.Message, error) {
	r := &request{in: new(discord.Interaction), words: say.In(shared.Of(g).Record.Language)}
	return sharedMessage(r, g, r.board(g, ""))
}

func sharedMessage(r *request, g play.Game, s screen) (discord.Message, error) {
	if g.Status != play.Playing {
		s = screen{note: r.words.SharedEnding(g)}
		s.rows, _ = r.keepClear([]widget.Row{widget.RowOf(togetherButton(r.say(say.NewShared), g).Styled(discord.Success), sameDealButton(r.words, g.Deal))},
			[]widget.Button{starButton(r, g), on(g, r.say(say.Watch), doWatch).Icon(widget.IconWatch).OnlyIf(g.Revision > 0)})
	}
	return screenMessage(r, g, s, widget.Shared)
}

// movedMessage takes the place of a shared board that has been posted anew.
func movedMessage(g play.Game) discord.Message {
	return discord.Message{Content: say.In(shared.Of(g).Record.Language).Say(say.SharedMoved)}
}

// showShared is show for a shared game. Only its own message is a board that can be played.
func showShared(r *request, g play.Game, s screen) (discord.Reply, error) {
	if !r.who.OnChannelBoard {
		return r.private(aside(r.say(say.SharedElse), widget.RowOf(togetherButton(r.say(say.ShowShared), g).OnlyIf(g.Status == play.Playing))).Message), nil
	}
	m, err := sharedMessage(r, g, s)
	return updateShared(r, g, m), err
}

// updateShared replies with m in place of the game's message.
func updateShared(r *request, g play.Game, m discord.Message) discord.Reply {
	r.chat.drawnShared.Add(g.ID, drawn{g.Revision, time.Now()})
	return discord.Reply{Message: m, Update: true, After: func(ctx context.Context, sent discord.Sent) { keepSharedCurrent(ctx, r, sent, g) }}
}

// sharedState is what must be the same for two drawings of a shared game to be.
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
	onlooker.OnChannelBoard = false
	for ctx.Err() == nil {
		g, err := r.games.Game(ctx, onlooker, shown.ID)
		state, m := stateOn(sent.MessageID, g), movedMessage(g)
		if err == nil && state == stateOn(sent.MessageID, shown) {
			return
		}
		if err == nil && !state.replaced {
			m, err = drawShared(g)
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

// editShared marks a message as replaced, or redraws one that names someone who has deleted their data.
func (c *Chat) editShared(ctx context.Context, job outbox.Job) error {
	g, visible, err := c.Modes.Shared.ToShow(ctx, job.JobKey)
	if !visible {
		return err
	}
	m := movedMessage(g)
	if job.Target == "" {
		if m, err = drawShared(g); err != nil {
			return err
		}
	}
	return c.unlessRefused(job, c.edit(ctx, g.PublicIn, cmp.Or(job.Target, shared.Of(g).Record.Message), m))
}
