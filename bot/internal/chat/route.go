package chat

import (
	"slices"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/widget"
)

// route is all that the bot knows of one button. Each feature lists its own.
type route struct {
	verb widget.Verb
	// scope is set for a button that does something else there. One on a shared
	// board with no route of its own takes the usual one.
	scope widget.Scope
	run   handler
	// numbers is how many its argument holds, if it is a list of them. They are read into the request.
	numbers int
	reply   replyKind
	// harmless is set if a press that is delivered twice can do no harm: it only shows
	// something, or it acts at the button's revision and moves that on. The id of any
	// other is stored first, which costs a write.
	harmless bool
}

// replyKind says where the reply to a press is likely to go. Discord must be told
// that before a slow reply is ready.
type replyKind uint8

const (
	onBoard    replyKind = iota // in place of the message, unless that is public and no board
	inPlace                     // in place of the message, always
	forPlayer                   // in place of a private message, and never shown to onlookers
	asPage                      // like forPlayer, but beside a board and not in its place
	newPrivate                  // in a new private message
	newPublic                   // in a new public message
)

type routeKey struct {
	scope widget.Scope
	verb  widget.Verb
}

// routes holds every feature's buttons.
var routes = index(
	boardRoutes, moreRoutes, fullScreenRoutes, moveRoutes, pickRoutes, hintRoutes, endingRoutes, startRoutes, resumeRoutes, shareRoutes, starRoutes,
	solutionRoutes, filmRoutes, reviewRoutes, statsRoutes, settingsRoutes, helpRoutes, privacyRoutes,
	calendarRoutes, winnerRoutes,
	dailyRoutes, leaderboardRoutes, reminderRoutes, raceRoutes, sharedRoutes, puzzleRoutes,
)

func index(features ...[]route) map[routeKey]route {
	byKey := map[routeKey]route{}
	for _, r := range slices.Concat(features...) {
		key := routeKey{r.scope, r.verb}
		if _, taken := byKey[key]; taken {
			panic("two routes have the verb " + r.verb)
		}
		byKey[key] = r
	}
	return byKey
}

// routeOf returns a route with no run for an id that the bot does not know.
func routeOf(customID string) (widget.ID, route) {
	id, err := widget.Parse(customID)
	if err != nil {
		return id, route{}
	}
	r, found := routes[routeKey{id.Scope, id.Verb}]
	if !found && id.Scope == widget.Shared {
		r = routes[routeKey{widget.Usual, id.Verb}]
	}
	return id, r
}

// Public guesses, from the command alone, whether everyone will see its reply.
func (*Chat) Public(in *discord.Interaction) bool {
	public, _ := in.Bool(optionPublic)
	return public || commandOf(in).public
}

// Opens guesses, from the button alone, whether a press leads to a new message.
func (*Chat) Opens(in *discord.Interaction) (opens, public bool) {
	id, r := routeOf(in.CustomID)
	switch ofBoard := id.Game.ID != 0; {
	case r.run == nil || r.reply == newPrivate:
		return true, false
	case r.reply == newPublic:
		return true, true
	case r.reply == asPage:
		return ofBoard || !in.Ephemeral, false
	case r.reply == onBoard:
		return !ofBoard && !in.Ephemeral, false
	}
	return r.reply == forPlayer && !in.Ephemeral, false
}
