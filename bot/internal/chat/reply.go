package chat

import (
	"errors"
	"slices"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
)

func (r *request) clicked() bool { return r.in.Kind == discord.KindComponent }

// aside is a new private message, which leaves the clicked one as it is.
func aside(text string, rows ...widget.Row) discord.Reply {
	return discord.Reply{Message: discord.Message{Content: text, Rows: widget.Layout(rows...), Ephemeral: true}}
}

// private shows m to the player alone: in place of the clicked message if that
// is private, and else as a new one.
func (r *request) private(m discord.Message) discord.Reply {
	m.Ephemeral = true
	return discord.Reply{Message: m, Update: r.in.Ephemeral}
}

// page is a private message of text and buttons. Opened from a board, it comes
// beside the board and not in its place.
func (r *request) page(text string, rows ...widget.Row) discord.Reply {
	reply := aside(text, rows...)
	reply.Update = r.in.Ephemeral && r.boardGame == 0
	return reply
}

// overBoard is text and buttons in place of the clicked board, for what leaves a phone no room for the table.
func overBoard(text string, rows ...widget.Row) discord.Reply {
	reply := aside(text, rows...)
	reply.Update = true
	return reply
}

// inPublic reports whether a game's board is public in reply to this request:
// only in the channel where the player asked for that, and after a click only
// in place of a public board of their own.
func (r *request) inPublic(g play.Game) bool {
	return g.PublicIn == r.in.ChannelID && (!r.clicked() || !r.in.Ephemeral && r.boardGame != 0)
}

// refuse explains an error. Where it concerns the game, the board comes too, as
// it now stands.
func (r *request) refuse(err error) discord.Reply {
	if errors.Is(err, widget.ErrBadID) {
		return aside(r.say(say.UnknownButton))
	}
	refusal := r.words.Refusal(err, r.typedList)
	if refusal.Fault {
		if refusal.Text == r.say(say.Failure) {
			refusal.Text = r.say(failureOf(r.in))
		}
		r.chat.Failures.Inc()
		r.chat.Log.Error("A request failed", "error", err, "command", r.in.Command, "button", r.in.CustomID)
	}
	switch refusal.Remedy {
	case say.OwnGame:
		deal, _ := r.games.PublicDeal(r.ctx, r.who, r.boardGame) // Without one, that button is left out.
		return aside(refusal.Text, widget.RowOf(startButton(r.say(say.PlayOwnGame), play.Order{}).Styled(discord.Primary), sameDealButton(r.words, deal)))
	case say.AnyGame:
		return aside(refusal.Text, widget.RowOf(startButton(r.say(say.NewGame), play.Order{}).Styled(discord.Primary),
			widget.Plain(r.say(say.Daily), doDaily).Icon(widget.IconDaily)))
	case say.TheBoard:
		if reply, err := boardWith(r, refusal.Text, err); err == nil {
			return reply
		}
	}
	return aside(refusal.Text)
}

// boardWith shows the request's game with a refusal. The refusal of a typed
// command is private even for a public game, whose next move is public again.
func boardWith(r *request, text string, cause error) (discord.Reply, error) {
	load := ofCurrentGame
	if r.clicked() {
		r.button.Game.ID, load = r.boardGame, ofPressedGame
	}
	return load(func(r *request, g play.Game) (discord.Reply, error) {
		if !r.clicked() {
			if g.Kind == shared.Kind {
				return aside(text), nil
			}
			g.PublicIn = ""
		}
		if g.Status != play.Playing {
			if errors.Is(cause, play.ErrStale) {
				text = "" // The ending says it all.
			}
			return r.show(g, r.board(g, text))
		}
		if rule, ok := errors.AsType[*engine.RuleError](cause); ok && rule.Violation == engine.EmptyColumns && g.Unfillable() && !r.typedList {
			text = r.words.NoDealPossible()
		}
		s := r.board(g, text)
		if !errors.Is(cause, play.ErrStale) { // A board that is out of date needs no alarm.
			s.foot = say.Lines(text, s.foot)
		}
		return r.show(g, s)
	})(r)
}

// Busy is the reply when too many interactions are waiting.
func (*Chat) Busy(in *discord.Interaction) discord.Reply {
	return aside(say.In(in.Locale).Say(say.Overloaded))
}

// Failure is the reply when a handler has panicked.
func (*Chat) Failure(in *discord.Interaction) discord.Reply {
	return aside(say.In(in.Locale).Say(failureOf(in)))
}

// failureOf never tells a player to try the command that has just failed.
func failureOf(in *discord.Interaction) say.Phrase {
	if slices.Contains(in.Command, "resume") {
		return say.ResumeFailure
	}
	return say.Failure
}
