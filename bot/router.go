package bot

import (
	"context"
	"strings"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// request is one interaction on its way to a reply.
type request struct {
	*Bot
	ctx context.Context
	in  *discord.Interaction
	who play.Actor
	// ownWords writes in the player's language, and words in the reply's. They
	// differ at a shared table, which has one language for everyone.
	words, ownWords say.Printer
	button          buttonID // zero for a command
	// boardGame is the game on the clicked message, if that is a board.
	boardGame int64
	// typedList is set if several moves were typed, so that a refusal says which.
	typedList bool
}

func (r *request) say(phrase say.Phrase) string { return r.words.Say(phrase) }

// handler answers a request. An error is explained to the player by refuse.
type handler func(*request) (discord.Reply, error)

var buttonHandlers = map[verb]handler{
	doBoard:         ofPressedGame((*request).showBoard),
	doResume:        (*request).pressResume,
	doGames:         ofPressedGame((*request).listGames),
	doMove:          (*request).pressMove,
	doDeal:          ofUnchangedGame((*request).pressDeal),
	doUnrestricted:  askIfWary(ofUnchangedGame((*request).askUnrestricted), (*request).dealUnrestricted),
	doPick:          ofUnchangedGame((*request).pick),
	doOneTap:        ofUnchangedGame((*request).showOneTap),
	doHint:          ofUnchangedGame((*request).hint),
	doPlan:          (*request).playPlan,
	doLabels:        ofPressedGame((*request).switchLabels),
	doUnranked:      (*request).goUnranked,
	doFinish:        (*request).finish,
	doMore:          ofPressedGame((*request).more),
	doAskGiveUp:     ofUnchangedGame((*request).askGiveUp),
	doGiveUp:        (*request).giveUp,
	doPlayMenu:      ofPressedGame((*request).playMenu),
	doStart:         (*request).pressStart,
	doShare:         askIfWary(ofPressedGame((*request).askShare), (*request).share),
	doWatch:         (*request).watchGame,
	doStar:          (*request).star,
	doAskShow:       ofPressedGame((*request).askShow),
	doShow:          (*request).showHowToWin,
	doAskCheck:      ofUnchangedGame((*request).askCheck),
	doCheck:         ofUnchangedGame((*request).check),
	doStep:          (*request).pressStep,
	doAskTakeOver:   ofUnchangedGame((*request).askTakeOver),
	doTakeOver:      (*request).takeOver,
	doFilm:          (*request).watchSolution,
	doDaily:         (*request).daily,
	doDaySolution:   (*request).daySolution,
	doLeaderboard:   (*request).pressLeaderboard,
	doPostBoard:     (*request).postLeaderboard,
	doPostStats:     (*request).postStats,
	doKeepHidden:    (*request).keepHidden,
	doStopReminders: (*request).stopReminders,
	doJoin:          ofRace((*request).join),
	doRefresh:       ofRace((*request).refresh),
	doDecline:       ofRace((*request).decline),
	doAskClose:      ofRace((*request).askClose),
	doClose:         ofRace((*request).closeRace),
	doRematch:       ofRace((*request).rematch),
	doKeepOpen:      (*request).keepOpen,
	doRacePage:      (*request).racePage,
	doTogether:      (*request).pressTogether,
	doOpenSolver:    (*request).openSolver,
	doStats:         (*request).stats,
	doAskReset:      (*request).askReset,
	doReset:         (*request).reset,
	doSettings:      (*request).settings,
	doReview:        ofPressedGame((*request).review),
	doPuzzle:        (*request).nextPuzzle,
	doDayPuzzle:     (*request).dayPuzzle,
	doInPuzzle:      (*request).pressInPuzzle,
	doHelp:          (*request).help,
	doPrivacy:       (*request).privacy,
	doExport:        (*request).export,
	doAskDelete:     (*request).askDelete,
	doDelete:        (*request).deleteData,
}

// gameHandler answers a request about one of the player's games.
type gameHandler func(*request, play.Game) (discord.Reply, error)

// ofPressedGame gives h the game whose button was pressed, as it is now.
func ofPressedGame(h gameHandler) handler {
	return func(r *request) (discord.Reply, error) {
		g, err := r.play.Game(r.ctx, r.who, r.button.game.ID)
		if err != nil {
			return discord.Reply{}, err
		}
		return h(r, g)
	}
}

// ofUnchangedGame gives h the game whose button was pressed, and refuses the
// press if that game has ended or has moved on since the button was drawn.
func ofUnchangedGame(h gameHandler) handler {
	return ofPressedGame(func(r *request, g play.Game) (discord.Reply, error) {
		switch {
		case g.Ref != r.button.game, r.who.Seen.Contradicts(g):
			return discord.Reply{}, play.ErrStale
		case g.Status != play.Playing:
			return discord.Reply{}, play.ErrOver
		}
		return h(r, g)
	})
}

// ofCurrentGame gives h the game that typed commands act on.
func ofCurrentGame(h gameHandler) handler {
	return func(r *request) (discord.Reply, error) {
		g, err := r.play.Current(r.ctx, r.who)
		if err != nil {
			return discord.Reply{}, err
		}
		return h(r, g)
	}
}

// router is the bot as package discord calls it.
type router struct{ *Bot }

func (b router) Handle(ctx context.Context, in *discord.Interaction) discord.Reply {
	if in.Kind == discord.KindAutocomplete {
		return suggestZones(in)
	}
	r := &request{Bot: b.Bot, in: in, who: actorOf(in)}
	ctx, chosen := r.play.WatchLanguage(ctx, r.who)
	r.ownWords = say.In(in.Locale).Unless(chosen)
	r.words = r.ownWords
	r.ctx = play.WhenWaiting(ctx, func(w play.Work) { in.Interim(r.ownWords.Waiting(w)) })
	reply, err := r.route()
	if err != nil {
		r.words = r.ownWords
		return r.refuse(err)
	}
	return r.explainIfHidden(reply)
}

// actorOf says who is acting, and in which place.
func actorOf(in *discord.Interaction) play.Actor {
	who := play.Actor{Player: in.UserID, Name: in.Name, Server: in.GuildID, Channel: in.ChannelID, Locale: in.Locale}
	who.Moderator = in.Permissions.Has(discord.ManageServer) || in.Permissions.Has(discord.ManageMessages)
	if in.GuildID == "" && in.Context == discord.InPrivateChannel {
		who.Server = play.ChatPlace(in.ChannelID)
	}
	return who
}

func (r *request) route() (discord.Reply, error) {
	done, err := r.play.Admit(r.who)
	if err != nil {
		return discord.Reply{}, err
	}
	defer done()
	var h handler
	id, atTable, err := parseCustomID(r.in.CustomID)
	if r.in.Kind == discord.KindCommand {
		r.who.Request = r.in.ID
		h = commandHandlers()[strings.Join(r.in.Command, " ")]
	} else if err == nil {
		r.button, r.boardGame, h = id, id.game.ID, buttonHandlers[id.verb]
		r.who.Seen = play.Sighting{Ref: id.game, Fingerprint: fingerprintOn(r.in.CustomID)}
	}
	switch {
	case h == nil:
		return discord.Reply{}, errBadButton
	case atTable:
		return r.pressAtTable(h)
	}
	return h(r)
}
