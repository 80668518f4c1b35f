package chat

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
	"spiderbot/render"
)

// screen is one state of a board's message: the table, with a note and buttons.
type screen struct {
	note string
	// foot is the part of the note that must be seen. It is drawn again at the foot of
	// the picture, since five rows of buttons push the text off a phone's screen.
	foot string
	// tip is said only in the foot, unless there is no picture.
	tip    string
	played bool // the game has just begun or moved on
	rows   []widget.Row
	marks
}

// marks are what a picture points out on the table.
type marks struct {
	picked, targets engine.ColumnSet
	plan            engine.Line
}

func styleOf(s play.Settings) render.Style {
	return render.Style{Deck: render.Deck(s.Deck), Felt: render.Felt(s.Felt)}
}

func sceneOf(words say.Printer, d play.Deal, f play.Frame) render.Scene {
	return render.Scene{
		View: f.View, Last: f.Last, Score: f.Score, Moves: f.Moves,
		Difficulty: d.Difficulty, Caption: words.Caption(d), Star: d.Winning, Words: words.TableWords(),
	}
}

// tableMessage puts a screen on a table. The table is a picture, or text for a
// player who wants that and for a channel that takes no upload.
func tableMessage(head string, scene render.Scene, settings play.Settings, s screen, scope widget.Scope) (discord.Message, error) {
	m := discord.Message{Content: say.Lines(head, s.note), Rows: scope.Layout(s.rows...)}
	asText := say.Lines(head, scene.Words.Text(scene.View), s.note, s.tip)
	if say.Length(asText) > say.LongestMessage {
		asText = m.Content // So long a note matters more than the table just then.
	}
	if settings.TextBoard {
		m.Content = asText
		return m, nil
	}
	scene.Picked, scene.Targets, scene.Plan, scene.Note = s.picked, s.targets, s.plan, say.Plain(say.Lines(s.foot, s.tip))
	picture, err := render.PNG(scene, styleOf(settings))
	m.File = &discord.File{Name: "table.png", ContentType: "image/png", Description: scene.Words.Alt(scene.View), Data: picture}
	m.WithoutFile = asText
	return m, err
}

// gameMessage draws a game on a screen.
func gameMessage(words say.Printer, g play.Game, s screen) (discord.Message, error) {
	scene := sceneOf(words, g.Deal, play.Frame{View: g.View, Last: g.Last, Score: g.Score, Moves: g.Moves})
	scene.Caption = words.GameCaption(g)
	s.note = say.Lines(s.note, words.SmallPrint(g))
	scope := widget.Usual
	if g.Kind == shared.Kind {
		scope = widget.Shared
	}
	return tableMessage(words.Status(g), scene, g.Settings, s, scope)
}

// show puts a game on a screen, in place of the clicked board where there is one.
func (r *request) show(g play.Game, s screen) (discord.Reply, error) {
	switch {
	case g.Kind == shared.Kind && s.played:
		return showOnShared(r, g, say.Phrase{})
	case g.Kind == shared.Kind:
		return r.showPrivately(g, s)
	}
	m, err := gameMessage(r.words, g, s)
	switch {
	case r.inPublic(g) && r.clicked():
		return discord.Reply{Message: m, Update: true}, err
	case r.inPublic(g), s.played && r.in.Ephemeral && g.PublicIn == r.in.ChannelID:
		// A message cannot change who sees it, so a public game leaves a private one for a new one.
		return newPublicBoard(r, g, m), err
	}
	return r.private(m), err
}

// showPrivately is show for what onlookers of a public board should not see.
func (r *request) showPrivately(g play.Game, s screen) (discord.Reply, error) {
	m, err := gameMessage(r.words, g, s)
	return r.private(m), err
}

// after shows the board as an action has left it.
func (r *request) after(g play.Game, err error) (discord.Reply, error) {
	if err != nil {
		return discord.Reply{}, err
	}
	return r.showPlayed(g, "")
}

// showPlayed shows a game that has just begun or moved on, with any tip that is due.
func (r *request) showPlayed(g play.Game, note string) (discord.Reply, error) {
	s := r.board(g, note)
	s.played = true
	if tip := r.games.TakeTip(r.ctx, r.who, g, func() bool { return !g.Settings.TextBoard && render.Folds(g.View) }); tip != 0 {
		s.tip = r.words.Tip(tip)
	}
	return r.show(g, s)
}

func showBoard(r *request, g play.Game) (discord.Reply, error) {
	if g.Kind == shared.Kind {
		return showOnShared(r, g, say.Phrase{})
	}
	return r.show(g, r.board(g, ""))
}
