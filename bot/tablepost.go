package bot

import (
	"context"
	"fmt"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/play"
)

const (
	// settling is long enough for a press that is under way to have been drawn.
	settling = 250 * time.Millisecond
	// drawingLasts is how long a table that has been drawn is taken to be on its way to Discord.
	drawingLasts = 3 * time.Second
)

// drawnTable says when a revision of a shared table was last drawn for its message.
type drawnTable struct {
	revision int
	at       time.Time
}

// updateTable replies with m in place of the table's message.
func (r *request) updateTable(g play.Game, m discord.Message) discord.Reply {
	r.drawnTables.Add(g.ID, drawnTable{g.Revision, time.Now()})
	return discord.Reply{Message: m, Update: true, After: func(ctx context.Context, sent discord.Sent) { r.keepTableCurrent(ctx, sent, g) }}
}

// keepTableCurrent follows a reply that has just landed on a table's message.
func (r *request) keepTableCurrent(ctx context.Context, sent discord.Sent, shown play.Game) {
	// A reply that is drawn from now on lands after this one, and does its own
	// checking. Redrawing beside it would only make the table flicker.
	landed := time.Now()
	select {
	case <-ctx.Done():
	case <-time.After(settling):
	}
	if drawn, ok := r.drawnTables.Get(shown.ID); ok && drawn.at.After(landed) {
		return
	}
	state := func(g play.Game) string {
		return fmt.Sprint(g.Revision, g.Status, g.Assisted, g.Table.Motion, g.Table.Proposer, g.Table.Replaced(sent.MessageID))
	}
	// After a failure, the next press redraws the table.
	_ = r.keepCurrent(ctx, sent.Edit, state(shown), func() (string, func() (discord.Message, error), error) {
		g, err := r.play.Game(ctx, r.who, shown.ID)
		if err != nil {
			return "", nil, err
		}
		return state(g), func() (discord.Message, error) {
			if g.Table.Replaced(sent.MessageID) {
				return movedMessage(g), nil
			}
			return r.drawTable(g)
		}, nil
	})
}

func (b *Bot) editTables(ctx context.Context) {
	drain(ctx, b, "tables", b.play.ClaimTableEdits, b.editTable)
}

// editTable redraws a table that names someone who has deleted their data.
func (b *Bot) editTable(ctx context.Context, g play.Game) {
	member, err := b.play.IsMember(ctx, g.Table.Server)
	if err == nil && member && g.Table.Message != "" {
		sending, cancel := context.WithTimeout(ctx, postTimeout)
		defer cancel()
		var m discord.Message
		if m, err = b.drawTable(g); err == nil {
			err = b.client.Edit(sending, g.Table.Channel, g.Table.Message, m)
		}
	}
	if err == nil || !discord.Transient(err) {
		ctx = context.WithoutCancel(ctx)
		b.report(ctx, "Cannot record an edit", g.Table.Server, b.play.TableEdited(ctx, g))
	}
}
