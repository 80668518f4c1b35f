package chat

import (
	"context"
	"errors"
	"strconv"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
)

const (
	doJoin     widget.Verb = "join"    // race
	doRefresh  widget.Verb = "race"    // race
	doDecline  widget.Verb = "decline" // race
	doAskClose widget.Verb = "close"   // race
	doClose    widget.Verb = "close!"  // race
	doKeepOpen widget.Verb = "open"
	doRematch  widget.Verb = "rematch" // race
	doRacePage widget.Verb = "racers"  // race, page
)

var raceRoutes = []route{
	{verb: doJoin, numbers: 1, run: ofRace(joinRace)},
	{verb: doRefresh, numbers: 1, run: ofRace(pressRefresh), reply: inPlace},
	{verb: doDecline, numbers: 1, run: ofRace(declineDuel), reply: inPlace},
	{verb: doAskClose, numbers: 1, run: ofRace(askClose)},
	{verb: doClose, numbers: 1, run: ofRace(closeRace)},
	{verb: doKeepOpen, run: keepOpen},
	{verb: doRematch, numbers: 1, run: ofRace(rematch), reply: newPublic},
	{verb: doRacePage, numbers: 2, run: racePage, harmless: true},
	{verb: doPodiumPage, numbers: 2, run: racePage, harmless: true},
}

// The names and values of the race command's own options.
const (
	optionMinutes  = "minutes"
	optionGoal     = "goal"
	optionBy       = "by"
	optionOpponent = "opponent"

	goalRun, goalWin = "run", "win"
	byScore, byTime  = "score", "time"
)

func raceCommand(words say.Printer) subcommand {
	opponent := discord.Option{Type: discord.UserOption, Name: optionOpponent, Description: words.Say(say.AboutOpponent)}
	return subcommand{name: "race", about: say.AboutRace, run: typedRace, public: true, options: append(raceOptions(words, say.AboutMinutes), opponent)}
}

// raceOptions are the terms of any race.
func raceOptions(words say.Printer, aboutMinutes say.Phrase) []discord.Option {
	minutes := discord.Option{Type: discord.IntegerOption, Name: optionMinutes, Description: words.Say(aboutMinutes)}
	for _, l := range say.RaceLengths {
		minutes.Choices = append(minutes.Choices, discord.Choice{Name: words.Say(l.Label), Value: strconv.Itoa(int(l.Length.Minutes()))})
	}
	return []discord.Option{
		difficultyOption(words, say.AboutTogetherLevel), minutes,
		{Type: discord.StringOption, Name: optionGoal, Description: words.Say(say.AboutGoal), Choices: []discord.Choice{
			{Name: words.Say(say.GoalRun), Value: goalRun}, {Name: words.Say(say.GoalWin), Value: goalWin},
		}},
		{Type: discord.StringOption, Name: optionBy, Description: words.Say(say.AboutBy), Choices: []discord.Choice{
			{Name: words.Say(say.ByScore), Value: byScore}, {Name: words.Say(say.ByTime), Value: byTime},
		}},
		hintsOption(words, say.AboutRaceHints),
	}
}

func typedRace(r *request) (discord.Reply, error) {
	difficulty, _ := r.in.Int(optionDifficulty)
	minutes, _ := r.in.Int(optionMinutes)
	goal, _ := r.in.String(optionGoal)
	by, _ := r.in.String(optionBy)
	order := race.Order{
		Difficulty: engine.Difficulty(difficulty), Length: time.Duration(minutes) * time.Minute, WholeGame: goal == goalWin, ByTime: by == byTime,
	}
	if hints, given := r.in.Int(optionHints); given {
		order.Hints = new(int(hints))
	}
	opponent, _ := r.in.User(optionOpponent)
	return startRace(r, order, opponent)
}

func challenge(r *request) (discord.Reply, error) {
	opponent, _ := r.in.Target()
	return startRace(r, race.Order{}, opponent)
}

func startRace(r *request, order race.Order, opponent discord.User) (discord.Reply, error) {
	if opponent.Bot {
		return aside(r.say(say.BotOpponent)), nil
	}
	order.Opponent, order.Language, order.Live = opponent.ID, r.words.Language(), canEditHere(r)
	return ifThereIsRoom(r, func() (discord.Reply, error) {
		shown, err := r.modes.Races.Start(r.ctx, r.who, order)
		return postRace(r, shown), err
	})
}

func raceButton(label string, v widget.Verb, shown race.Race) widget.Button {
	return widget.Plain(label, v, shown.Contest.ID)
}

// raceMessage is in the language in which the race began.
func raceMessage(shown race.Race) discord.Message {
	words := say.In(shown.Record.Language)
	standings := widget.Plain(words.Say(say.AllStandings), doRacePage, shown.Contest.ID, 0).OnlyIf(shown.Standings.Pages > 1)
	rows := []widget.Row{widget.RowOf(
		raceButton(words.Say(say.Join), doJoin, shown).Styled(discord.Success),
		raceButton(words.Say(say.Decline), doDecline, shown).OnlyIf(shown.Awaited()), standings,
		raceButton(words.Say(say.Refresh), doRefresh, shown).OnlyIf(!shown.Record.Live),
		raceButton(words.Say(say.CloseRace), doAskClose, shown),
	)}
	switch {
	case shown.Record.End == race.Declined:
		rows = nil
	case shown.Closed:
		rows = []widget.Row{widget.RowOf(
			raceButton(words.Say(say.Rematch), doRematch, shown).Styled(discord.Success).
				OnlyIf(!shown.Record.Duel || shown.Record.Starter != "" && shown.Record.Opponent != ""),
			widget.Plain(words.Say(say.Solution), doContestSolution, shown.Contest.ID, 0), standings,
		), widget.RowOf(winnerButton(words, shown.Standings))}
	}
	m := discord.Message{Content: words.Race(shown), Rows: widget.Layout(rows...), PingRole: shown.Post.Role}
	if shown.Awaited() {
		m.PingUser = shown.Record.Opponent // An edit notifies nobody, so they are pinged once.
	}
	return m
}

// raceHandler answers a press of one of a race's buttons.
type raceHandler func(*request, race.Race) (discord.Reply, error)

// ofRace gives h the race whose button was pressed. If that was on the race's
// own message, and the bot cannot keep it up to date, the press does so too.
func ofRace(h raceHandler) handler {
	return func(r *request) (discord.Reply, error) {
		shown, err := r.modes.Races.Race(r.ctx, r.who, r.numbers[0], 0)
		if err != nil {
			return discord.Reply{}, err
		}
		if (shown.Post.Message == "" || shown.Post.Deleted) && !r.in.Ephemeral { // The bot has not learned which message that is.
			shown.Post.Message = r.in.MessageID
			r.chat.report(r.ctx, "Cannot record a race's message", shown.Contest.Place, r.modes.Races.Posted(r.ctx, shown, r.in.MessageID))
		}
		reply, err := h(r, shown)
		if err != nil {
			reply = r.refuse(err)
		}
		return withRefresh(r, shown, reply), nil
	}
}

func joinRace(r *request, shown race.Race) (discord.Reply, error) {
	reply, err := r.after(r.modes.Races.Join(r.ctx, r.who, shown.Contest.ID))
	reply.Update = reply.Update && r.in.MessageID != shown.Post.Message // Discord may have made the race private.
	return reply, err
}

func pressRefresh(r *request, shown race.Race) (discord.Reply, error) {
	return updateRace(r, shown), nil
}

func declineDuel(r *request, shown race.Race) (discord.Reply, error) {
	shown, err := r.modes.Races.Decline(r.ctx, r.who, shown.Contest.ID)
	if err != nil {
		return discord.Reply{}, err
	}
	return updateRace(r, shown), nil
}

// closeButton is on the board of a race's starter, once every entrant is done.
func closeButton(r *request, g play.Game) widget.Button {
	d := race.Of(g)
	return widget.Plain(r.say(say.CloseRace), doAskClose, g.Contest).OnlyIf(d.Lead.AllDone && d.Record.Starter == r.who.Player)
}

func askClose(r *request, shown race.Race) (discord.Reply, error) {
	switch {
	case shown.Closed && r.in.MessageID == shown.Post.Message:
		return updateRace(r, shown), nil
	case shown.Closed:
		return aside(r.words.Race(shown)), nil
	case !shown.MayClose(r.who):
		return discord.Reply{}, race.ErrNotStarter
	}
	return aside(r.words.AskCloseRace(shown, r.who), r.answers(raceButton(r.say(say.ReallyClose), doClose, shown), widget.ID{Verb: doKeepOpen})), nil
}

func keepOpen(r *request) (discord.Reply, error) { return r.page(r.say(say.RaceKeptOpen)), nil }

func closeRace(r *request, shown race.Race) (discord.Reply, error) {
	shown, err := r.modes.Races.Close(r.ctx, r.who, shown.Contest.ID)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := r.page(r.words.Race(shown))
	reply.After = func(ctx context.Context, _ discord.Sent) { r.chat.editRaceNow(ctx, shown) }
	return reply, nil
}

func rematch(r *request, old race.Race) (discord.Reply, error) {
	return ifThereIsRoom(r, func() (discord.Reply, error) {
		shown, fresh, err := r.modes.Races.Rematch(r.ctx, r.who, old.Contest.ID, canEditHere(r))
		if !fresh {
			return aside(r.say(say.RematchIsOn), widget.RowOf(raceButton(r.say(say.Join), doJoin, shown).Styled(discord.Success))), err
		}
		return postRace(r, shown), nil
	})
}

func racePage(r *request) (discord.Reply, error) {
	shown, err := r.modes.Races.Race(r.ctx, r.who, r.numbers[0], int(r.numbers[1]))
	if err != nil {
		return discord.Reply{}, err
	}
	page := shown.Standings.Page
	to := func(label say.Phrase, page int) widget.Button {
		return widget.Plain(r.say(label), doRacePage, shown.Contest.ID, int64(max(page, 0))).EnabledIf(page >= 0 && page < shown.Standings.Pages).In(widget.Steps)
	}
	return r.page(r.words.RaceStandings(shown), widget.RowOf(to(say.Previous, page-1), to(say.Next, page+1))), nil
}

// ifThereIsRoom calls start, which opens a race. If others are in the way, it
// frees the places of those whose messages were deleted and tries again. Failing
// that, it lists them, with a way to close each one that the player may.
func ifThereIsRoom(r *request, start func() (discord.Reply, error)) (discord.Reply, error) {
	for {
		reply, err := start()
		if refusalLifted(r, err) {
			continue
		}
		full, refused := errors.AsType[*race.NoRoomError](err)
		if !refused {
			return reply, err
		}
		if freeDeleted(r, full.Races) {
			continue
		}
		var closers []widget.Button
		for i, other := range full.Races {
			closers = append(closers, raceButton(r.words.CloseNumbered(i+1), doAskClose, other).OnlyIf(other.MayClose(r.who)))
		}
		return aside(say.Lines(r.words.Refusal(full, false).Text, r.words.RacesInTheWay(full.Races)), widget.RowOf(closers...)), nil
	}
}

// freeDeleted asks Discord about these races' messages, where the bot can, and records
// those that are gone. It reports whether it found any.
func freeDeleted(r *request, races []race.Race) (freed bool) {
	if r.games.Spend(r.who, race.Checks) != nil {
		return false
	}
	asking, cancel := context.WithTimeout(r.ctx, lookupTimeout)
	defer cancel()
	for _, other := range races {
		if !other.Record.Live || other.Post.Message == "" {
			continue
		}
		if gone, err := r.chat.Client.MessageIsGone(asking, other.Post.Channel, other.Post.Message); gone && err == nil {
			freed = r.modes.Contests.PostGone(r.ctx, other.Post) == nil || freed
		}
	}
	return freed
}
