package bot

import (
	"context"
	"slices"
	"strings"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
)

// onceOnly is the router for interactions that come by HTTP. A signed request
// can be sent again, by a proxy or by whoever saw it, and to another process.
// So its id is stored before it is acted on, unless a repeat can do no harm.
type onceOnly struct{ router }

func (b onceOnly) Handle(ctx context.Context, in *discord.Interaction) discord.Reply {
	if in.Kind != discord.KindAutocomplete && !harmlessTwice(in) {
		r := &request{Bot: b.Bot, ctx: ctx, in: in, who: actorOf(in), words: say.In(in.Locale), ownWords: say.In(in.Locale)}
		switch first, err := b.play.FirstDelivery(ctx, r.who, in.ID); {
		case err != nil:
			return r.refuse(err)
		case !first:
			return discord.Reply{Repeat: true}
		}
	}
	return b.router.Handle(ctx, in)
}

// A verb or a command that is not listed here has its id stored. That is always
// safe: it costs a write, and is refused while nothing can be saved.
var (
	// These act only at the revision in the button, and move it on.
	verbsWithRevision = []verb{doMove, doDeal, doUnrestricted, doPlan, doFinish}
	// These only show something, and Discord takes one answer to an interaction.
	verbsThatShow = []verb{
		doBoard, doGames, doPick, doOneTap, doMore, doPlayMenu, doStep, doLeaderboard, doStats, doHelp, doPrivacy,
		doAskGiveUp, doAskShow, doAskCheck, doAskTakeOver, doAskReset, doAskDelete, doRacePage,
	}
	// The first two store their id in the transaction of their moves. The rest only show.
	harmlessCommands = []string{
		"spider move", "spider undo",
		"spider resume", "spider leaderboard", "spider stats", "spider settings", "spider help", "spider privacy", "spider-admin status",
	}
)

func harmlessTwice(in *discord.Interaction) bool {
	if in.Kind == discord.KindCommand {
		return slices.Contains(harmlessCommands, strings.Join(in.Command, " "))
	}
	id, _, err := parseCustomID(in.CustomID)
	return err != nil || slices.Contains(verbsWithRevision, id.verb) || slices.Contains(verbsThatShow, id.verb)
}
