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
	// banner is the part of the note that must be seen. It is drawn again at the
	// foot of the picture, since a phone may show none of the text above that.
	banner  string
	played  bool // the game has just begun or moved on
	rows    []widget.Row
	picked  engine.ColumnSet
	targets engine.ColumnSet
	arrows  []engine.Action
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

// tableMessage puts text and buttons with a table. The table is a picture, or
// text for a player who wants that and for a channel that takes no upload.
func tableMessage(head, note string, scene render.Scene, settings play.Settings, rows []discord.Row) (discord.Message, error) {
	m := discord.Message{Content: say.Lines(head, note), Rows: rows}
	asText := say.Lines(head, scene.Words.Text(scene.View), note)
	if say.Length(asText) > say.LongestMessage && scene.Note != "" {
		asText = say.Lines(head, scene.Words.Text(scene.View), scene.Note)
	}
	// A long note is a list of scores or settings, which matters more just then.
	if say.Length(asText) > say.LongestMessage {
		asText = m.Content
	}
	if settings.TextBoard {
		m.Content = asText
		return m, nil
	}
	picture, err := render.PNG(scene, styleOf(settings))
	m.File = &discord.File{Name: "table.png", ContentType: "image/png", Description: scene.Words.Alt(scene.View), Data: picture}
	m.WithoutFile = asText
	return m, err
}

// screenMessage draws a game on a screen.
func screenMessage(r *request, g play.Game, s screen, scope widget.Scope) (discord.Message, error) {
	scene := sceneOf(r.words, g.Deal, play.Frame{View: g.View, Last: g.Last, Score: g.Score, Moves: g.Moves})
	scene.Picked, scene.Targets, scene.Hints = s.picked, s.targets, s.arrows
	scene.Note = say.Plain(say.Lines(r.words.ModeBanner(g), s.banner))
	return tableMessage(r.words.Status(g), s.note, scene, g.Settings, scope.Layout(s.rows...))
}

// show puts a game on a screen, in place of the clicked board where there is one.
func (r *request) show(g play.Game, s screen) (discord.Reply, error) {
	if g.Kind == shared.Kind {
		return showShared(r, g, s)
	}
	m, err := screenMessage(r, g, s, widget.Usual)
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
	if g.Kind == shared.Kind {
		g.Kind, g.Details = play.Free, nil // The channel's turns and motions are not shown here.
	}
	m, err := screenMessage(r, g, s, widget.Usual)
	return r.private(m), err
}

// after shows the board as an action has left it.
func (r *request) after(g play.Game, err error) (discord.Reply, error) {
	if err != nil {
		return discord.Reply{}, err
	}
	return r.showPlayed(g, "")
}

// showPlayed shows a game that has just begun or moved on.
func (r *request) showPlayed(g play.Game, note string) (discord.Reply, error) {
	s := boardWithTip(r, g, note)
	s.played = true
	return r.show(g, s)
}

func showBoard(r *request, g play.Game) (discord.Reply, error) { return r.show(g, r.board(g, "")) }
