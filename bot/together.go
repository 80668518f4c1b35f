package bot

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

const (
	optionTurns = "turns"
	iconDown    = "🔽"
)

// tableMark starts the id of each button on a shared table's own message. The
// rest is the id of the same button on any board.
const tableMark = "t"

// tableHandlers are the buttons that do something else on a shared table.
var tableHandlers = map[verb]handler{
	doMore:       pressed((*request).tableMenu),
	doAskGiveUp:  fresh((*request).askEndTable),
	doAskShow:    fresh(withSolver((*request).askShow)),
	doAskCheck:   fresh(withSolver((*request).askCheck)),
	doOpenSolver: (*request).openSolver,
}

func togetherCommand(words say.Printer) subcommand {
	return subcommand{"together", say.AboutTogether, (*request).typedTogether, []discord.Option{
		difficultyOption(words, say.AboutTogetherLevel), numberOption(words),
		{Type: discord.BooleanOption, Name: optionTurns, Description: words.Say(say.AboutTurns)},
	}}
}

func (r *request) typedTogether() (discord.Reply, error) {
	difficulty, _ := r.in.Int(optionDifficulty)
	number, _ := r.in.Int(optionNumber)
	turns, _ := r.in.Bool(optionTurns)
	return r.together(play.TableOrder{Difficulty: engine.Difficulty(difficulty), Number: int(number), Turns: turns})
}

// pressTogether brings the channel's table down or, if it has ended, starts one like it.
func (r *request) pressTogether() (discord.Reply, error) {
	n, err := parseNumbers(r.button.arg, 2)
	if err != nil || !engine.Difficulty(n[0]).Valid() {
		return discord.Reply{}, errBadButton
	}
	if err := r.play.Once(r.ctx, r.in.MessageID+"/"+r.in.CustomID); err != nil {
		return aside(r.say(say.TableMoved)), missingRefusal(err, play.ErrJustShared)
	}
	return r.together(play.TableOrder{Difficulty: engine.Difficulty(n[0]), Turns: n[1] == 1})
}

// missingRefusal passes on every error but the one that has been answered.
func missingRefusal(err, answered error) error {
	if errors.Is(err, answered) {
		return nil
	}
	return err
}

func togetherButton(label string, g play.Game) button {
	return newButton(label, doTogether, play.Ref{}, numbers(int64(g.Difficulty), flag(g.Table.Turns)))
}

func (r *request) together(order play.TableOrder) (discord.Reply, error) {
	asked := !r.clicked() && order != play.TableOrder{}
	order.Language = r.words.Language()
	g, fresh, err := r.play.Together(r.ctx, r.who, order)
	switch {
	case errors.Is(err, play.ErrUncertified):
		return aside(r.words.NoTableFor(order.Number)), nil
	case err != nil:
		return discord.Reply{}, err
	}
	live := !fresh && r.canEditHere()
	m, err := r.drawTable(g)
	reply := discord.Reply{Message: m, After: func(ctx context.Context, sent discord.Sent) {
		if sent.Ephemeral && !fresh {
			return // Discord made it private, and the others still have the old one.
		}
		r.report(ctx, "Cannot record a table's message", r.who.Server, r.play.TablePosted(ctx, g.ID, sent.MessageID))
		if live && g.Table.Message != "" {
			// If this fails, the old message says the same when it is next pressed.
			_ = r.client.Edit(ctx, g.Table.Channel, g.Table.Message, movedMessage(g))
		}
		r.keepTableCurrent(ctx, sent, g)
	}}
	if asked && !fresh {
		reply = thenPrivately(reply, aside(r.say(say.TableInUse)).Message, r.log)
	}
	return reply, err
}

func movedMessage(g play.Game) discord.Message {
	words := say.In(g.Table.Language)
	return discord.Message{Content: words.Say(say.TableMoved)}
}

// pressAtTable answers a press on a shared table's message. h is what the button
// does on any board.
func (r *request) pressAtTable(h handler) (discord.Reply, error) {
	if r.boardGame == 0 {
		return h(r)
	}
	g, err := r.play.Game(r.ctx, r.who, r.boardGame)
	switch {
	case err != nil:
		return discord.Reply{}, err
	case g.Table == nil:
		return discord.Reply{}, errBadButton
	case g.Table.Replaced(r.in.MessageID):
		return discord.Reply{Message: movedMessage(g), Update: true}, nil
	case g.Table.Message != r.in.MessageID: // The bot stopped before it learned of this message.
		r.report(r.ctx, "Cannot record a table's message", r.who.Server, r.play.TablePosted(r.ctx, g.ID, r.in.MessageID))
	}
	if special := tableHandlers[r.button.verb]; special != nil {
		h = special
	}
	r.who.AtTable, r.words = true, say.In(g.Table.Language)
	reply, err := h(r)
	if consent, ok := errors.AsType[*play.ConsentError](err); ok {
		reply, err = r.after(r.play.Propose(r.ctx, r.who, r.button.game, consent.Motion))
	}
	if err != nil {
		return r.refuseAtTable(err)
	}
	return reply, nil
}

// refuseAtTable tells the presser privately. If they were beaten to a move, the
// message is redrawn too, unless the winner's reply is doing that just now.
func (r *request) refuseAtTable(cause error) (discord.Reply, error) {
	r.words = r.ownWords
	refusal := r.words.Refusal(cause, false)
	switch {
	case refusal.Fault:
		return discord.Reply{}, cause
	case !errors.Is(cause, play.ErrStale) && !errors.Is(cause, play.ErrOver):
		return aside(refusal.Text), nil
	}
	g, err := r.play.Game(r.ctx, r.who, r.boardGame)
	if err != nil {
		return discord.Reply{}, err
	}
	told := aside(r.say(say.BeatenToIt))
	if drawn, ok := r.drawnTables.Get(g.ID); ok && drawn.revision >= g.Revision && time.Since(drawn.at) < rush {
		return told, nil
	}
	m, err := r.drawTable(g)
	return thenPrivately(r.updateTable(g, m), told.Message, r.log), err
}

// settling is long enough for a press that is under way to have been drawn.
const settling = 250 * time.Millisecond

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
	r.keepCurrent(ctx, sent.Edit, state(shown), func() (string, func() (discord.Message, error), error) {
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

// drawTable draws a shared table's usual screen, for whoever asks.
func (b *Bot) drawTable(g play.Game) (discord.Message, error) {
	r := &request{Bot: b, in: new(discord.Interaction), words: say.In(g.Table.Language)}
	return r.tableScreen(g, r.board(g, ""))
}

// showTable is show for a shared table. Only its own message is a board that can be played.
func (r *request) showTable(g play.Game, s screen) (discord.Reply, error) {
	if !r.who.AtTable {
		return r.private(aside(r.say(say.TableElse), row(togetherButton(r.say(say.ShowTable), g).onlyIf(g.Status == play.Playing))).Message), nil
	}
	m, err := r.tableScreen(g, s)
	return r.updateTable(g, m), err
}

// tableScreen turns a screen of an ordinary board into one of a shared table.
func (r *request) tableScreen(g play.Game, s screen) (discord.Message, error) {
	if g.Status != play.Playing {
		s = screen{note: r.words.TableEnding(g)}
		s.rows, _ = r.keepClear([]discord.Row{row(togetherButton(r.say(say.NewTable), g).styled(discord.Success), r.sameDealButton(g))},
			[]button{r.starButton(g), on(g, r.say(say.Watch), doWatch).icon(iconWatch).onlyIf(g.Revision > 0)})
	}
	for y, line := range s.rows {
		for x, b := range line.Buttons {
			// What would start another game in its place makes way for the table's own buttons.
			switch id, _ := parseButtonID(b.ID); {
			case g.Status != play.Playing:
			case id.verb == doPlayMenu && y == len(s.rows)-1:
				line.Buttons[x] = discord.Button(r.agreeButton(g))
			case id.verb == doPlayMenu:
				line.Buttons[x] = discord.Button(on(g, r.say(say.GiveUp), doAskGiveUp))
			case id.verb == doStart:
				line.Buttons[x] = discord.Button(r.sameDealButton(g))
			}
		}
	}
	m, err := r.screenMessage(g, s)
	for _, line := range m.Rows {
		for x := range line.Buttons {
			line.Buttons[x].ID = tableMark + line.Buttons[x].ID
		}
	}
	return m, err
}

// agreeButton seconds the motion that stands. With none, it brings the table down.
func (r *request) agreeButton(g play.Game) button {
	label := r.say(say.Agree)
	switch motion := play.Motion(g.Table.Motion); {
	case motion == play.ToDeal && g.Unfillable():
		return on(g, label, doUnrestricted).styled(discord.Primary)
	case motion == play.ToDeal:
		return newButton(label, doMove, g.Ref, dealAction.String()).styled(discord.Primary)
	case motion == play.ToGiveUp:
		return on(g, label, doAskGiveUp).styled(discord.Danger)
	case motion == play.ToSolve:
		return on(g, label, doOpenSolver).styled(discord.Primary)
	}
	return togetherButton("", g).icon(iconDown)
}

func (r *request) tableMenu(g play.Game) (discord.Reply, error) {
	return r.show(g, screen{note: r.say(say.TableMenu), rows: []discord.Row{
		row(r.backButton(g).styled(discord.Primary), on(g, r.say(say.GiveUp), doAskGiveUp)),
		row(on(g, r.say(say.ShowMe), doAskShow)), row(on(g, r.say(say.CanIWin), doAskCheck)),
		row(togetherButton(r.say(say.MoveDown), g).icon(iconDown), on(g, r.say(say.Help), doHelp)),
	}})
}

func (r *request) askEndTable(g play.Game) (discord.Reply, error) {
	if seconds := play.Motion(g.Table.Motion) == play.ToGiveUp && g.Table.Proposer != r.who.Player; !g.Table.MayDecide && !seconds {
		return discord.Reply{}, &play.ConsentError{Motion: play.ToGiveUp}
	}
	return r.show(g, r.ask(question{
		text: r.say(say.AskEndTable), yes: []button{on(g, r.say(say.ReallyGiveUp), doGiveUp)}, back: on(g, r.say(say.KeepPlaying), doBoard),
	}))
}

// withSolver lets h ask the presser privately, once the table has agreed to the solver.
func withSolver(h gameHandler) gameHandler {
	return func(r *request, g play.Game) (discord.Reply, error) {
		if !g.Assisted && !g.Table.MayDecide {
			return r.openSolver()
		}
		// Whatever the table has seen, this makes the presser assisted, so they are asked.
		g.Assisted, r.words = false, r.ownWords
		return h(r, g)
	}
}

func (r *request) openSolver() (discord.Reply, error) {
	g, err := r.play.OpenSolver(r.ctx, r.who, r.button.game)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.show(g, r.board(g, r.say(say.SolverOpened)))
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

// cutTableMark takes the mark off a button's id, and reports whether it had one.
func cutTableMark(customID string) (string, bool) { return strings.CutPrefix(customID, tableMark) }
