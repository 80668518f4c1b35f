package chat

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/puzzle"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const (
	doFullScreen widget.Verb = "web"
	doSignOut    widget.Verb = "signout"
)

// Full screen is not harmless: a press that was delivered again would give a pass to a player who has signed out.
var fullScreenRoutes = []route{
	{verb: doFullScreen, run: ofPressedGame(linkToGame), reply: forPlayer},
	{verb: doFullScreen, scope: widget.InPuzzle, run: linkToPuzzle, reply: forPlayer},
	{verb: doSignOut, run: signOut, reply: newPrivate},
}

// fullScreenButton is an ordinary button, and no link: a board may be public, and outlasts any link.
func fullScreenButton(r *request, board play.Ref) widget.Button {
	return widget.New(r.say(say.FullScreen), doFullScreen, board, "").OnlyIf(r.chat.WebLink != nil)
}

func linkToGame(r *request, g play.Game) (discord.Reply, error) {
	return showLink(r, play.BoardID{Item: g.ID}, g.Ref, widget.Usual)
}

func linkToPuzzle(r *request) (discord.Reply, error) {
	z, err := r.modes.Puzzles.Puzzle(r.ctx, r.who, r.button.Game.ID)
	if err != nil {
		return discord.Reply{}, err
	}
	return showLink(r, play.BoardID{Kind: puzzle.Kind, Item: z.Ref.ID}, z.Ref, widget.InPuzzle)
}

// showLink gives the link in private. It takes a private board's place, so that no
// board goes out of date meanwhile: Back shows the game as the browser has left it.
func showLink(r *request, board play.BoardID, ref play.Ref, scope widget.Scope) (discord.Reply, error) {
	back := widget.New(r.say(say.Back), doBoard, ref, "")
	if r.chat.WebLink == nil {
		return r.private(discord.Message{Content: r.say(say.NoWebBoard), Rows: scope.Layout(widget.RowOf(back))}), nil
	}
	link, err := r.chat.WebLink(r.ctx, r.who, board)
	return r.private(discord.Message{Content: r.say(say.WebLink), Rows: scope.Layout(widget.RowOf(widget.Link(r.say(say.FullScreen), link), back))}), err
}

func signOutButton(r *request) widget.Button {
	return widget.Plain(r.say(say.SignOut), doSignOut).OnlyIf(r.chat.WebLink != nil)
}

func signOut(r *request) (discord.Reply, error) {
	return aside(r.say(say.SignedOut)), r.games.SignOut(r.ctx, r.who)
}
