package bot

import (
	"strconv"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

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
	minutes := func(label say.Phrase, length time.Duration) discord.Choice {
		return discord.Choice{Name: words.Say(label), Value: strconv.Itoa(int(length.Minutes()))}
	}
	return subcommand{"race", say.AboutRace, (*request).typedRace, []discord.Option{
		difficultyOption(words, say.AboutTogetherLevel),
		{Type: discord.IntegerOption, Name: optionMinutes, Description: words.Say(say.AboutMinutes), Choices: []discord.Choice{
			minutes(say.FifteenMinutes, 15*time.Minute), minutes(say.AnHour, time.Hour), minutes(say.ADay, 24*time.Hour), minutes(say.ThreeDays, 72*time.Hour),
		}},
		{Type: discord.StringOption, Name: optionGoal, Description: words.Say(say.AboutGoal), Choices: []discord.Choice{
			{Name: words.Say(say.GoalRun), Value: goalRun}, {Name: words.Say(say.GoalWin), Value: goalWin},
		}},
		{Type: discord.StringOption, Name: optionBy, Description: words.Say(say.AboutBy), Choices: []discord.Choice{
			{Name: words.Say(say.ByScore), Value: byScore}, {Name: words.Say(say.ByTime), Value: byTime},
		}},
		hintsOption(words, say.AboutRaceHints),
		{Type: discord.UserOption, Name: optionOpponent, Description: words.Say(say.AboutOpponent)},
	}}
}

func (r *request) typedRace() (discord.Reply, error) {
	difficulty, _ := r.in.Int(optionDifficulty)
	minutes, _ := r.in.Int(optionMinutes)
	goal, _ := r.in.String(optionGoal)
	by, _ := r.in.String(optionBy)
	order := play.RaceOrder{
		Difficulty: engine.Difficulty(difficulty), Length: time.Duration(minutes) * time.Minute, WholeGame: goal == goalWin, ByScore: by == byScore,
	}
	if hints, given := r.in.Int(optionHints); given {
		order.Hints = new(int(hints))
	}
	opponent, _ := r.in.User(optionOpponent)
	return r.startRace(order, opponent)
}

func (r *request) challenge() (discord.Reply, error) {
	opponent, _ := r.in.Target()
	return r.startRace(play.RaceOrder{}, opponent)
}

func (r *request) startRace(order play.RaceOrder, opponent discord.User) (discord.Reply, error) {
	if opponent.Bot {
		return aside(r.say(say.BotOpponent)), nil
	}
	order.Opponent, order.Language, order.Live = opponent.ID, r.words.Language(), r.canEditHere()
	return r.ifThereIsRoom(func() (discord.Reply, error) {
		race, err := r.play.StartRace(r.ctx, r.who, order)
		return r.postRace(race), err
	})
}

// canEditHere reports whether the bot can edit its messages in this channel unprompted.
func (r *request) canEditHere() bool {
	if !r.in.AppPermissions.Has(discord.ViewChannel) || r.in.GuildID == "" {
		return false
	}
	here, err := r.botIsHere()
	return here && err == nil
}

func raceButton(label string, v verb, race play.Race) button {
	return newButton(label, v, play.Ref{}, numbers(race.Contest))
}

// raceMessage is in the language in which the race began.
func raceMessage(race play.Race) discord.Message {
	words := say.In(race.Language)
	standings := newButton(words.Say(say.AllStandings), doRacePage, play.Ref{}, numbers(race.Contest, 0)).onlyIf(race.Standings.Pages > 1)
	rows := []discord.Row{row(
		raceButton(words.Say(say.Join), doJoin, race).styled(discord.Success),
		raceButton(words.Say(say.Decline), doDecline, race).onlyIf(say.Awaited(race)), standings,
		raceButton(words.Say(say.Refresh), doRefresh, race).onlyIf(!race.Live),
		raceButton(words.Say(say.CloseRace), doAskClose, race),
	)}
	switch {
	case race.End == play.Declined:
		rows = nil
	case race.Closed:
		// Rematch is not where the buttons of the open race stood, in case of a second tap.
		rows = []discord.Row{
			row(raceButton(words.Say(say.Rematch), doRematch, race).styled(discord.Success).
				onlyIf(!race.Duel || race.Starter != "" && race.Opponent != "")),
			row(newButton(words.Say(say.Solution), doDaySolution, play.Ref{}, numbers(race.Contest, 0)), standings),
		}
	}
	m := discord.Message{Content: words.Race(race), Rows: layout(rows...)}
	if say.Awaited(race) {
		m.PingUser = race.Opponent // An edit notifies nobody, so they are pinged once.
	}
	return m
}

// raceHandler answers a press of one of a race's buttons.
type raceHandler func(*request, play.Race) (discord.Reply, error)

// ofRace gives h the race whose button was pressed. If that was on the race's
// own message, and the bot cannot keep it up to date, the press does so too.
func ofRace(h raceHandler) handler {
	return func(r *request) (discord.Reply, error) {
		n, err := parseNumbers(r.button.arg, 1)
		if err != nil {
			return discord.Reply{}, err
		}
		race, err := r.play.Race(r.ctx, r.who, n[0], 0)
		if err != nil {
			return discord.Reply{}, err
		}
		if race.Message == "" && !r.in.Ephemeral { // The bot stopped before it learned which message that is.
			race.Message = r.in.MessageID
			r.report(r.ctx, "Cannot record a race's message", race.Server, r.play.RacePosted(r.ctx, race.Contest, race.Message))
		}
		reply, err := h(r, race)
		if err != nil {
			reply = r.refuse(err)
		}
		return r.withRefresh(race, reply), nil
	}
}

func (r *request) join(race play.Race) (discord.Reply, error) {
	reply, err := r.after(r.play.JoinRace(r.ctx, r.who, race.Contest))
	reply.Update = reply.Update && r.in.MessageID != race.Message // Discord may have made the race private.
	return reply, err
}

func (r *request) refresh(race play.Race) (discord.Reply, error) { return r.updateRace(race), nil }

func (r *request) decline(race play.Race) (discord.Reply, error) {
	race, err := r.play.Decline(r.ctx, r.who, race.Contest)
	if err != nil {
		return discord.Reply{}, err
	}
	return r.updateRace(race), nil
}

func (r *request) askClose(race play.Race) (discord.Reply, error) {
	switch {
	case race.Closed:
		return r.updateRace(race), nil
	case !race.MayClose(r.who):
		return discord.Reply{}, play.ErrNotStarter
	}
	return aside(r.words.AskCloseRace(race, r.who), r.answers(question{
		yes: []button{raceButton(r.say(say.ReallyClose), doClose, race)}, back: plain(r.say(say.KeepOpen), doKeepOpen),
	})...), nil
}

func (r *request) keepOpen() (discord.Reply, error) { return r.page(r.say(say.RaceKeptOpen)), nil }

func (r *request) closeRace(race play.Race) (discord.Reply, error) {
	race, err := r.play.CloseRace(r.ctx, r.who, race.Contest)
	if err != nil {
		return discord.Reply{}, err
	}
	reply := r.page(r.words.Race(race))
	reply.After = r.editRacesNow
	return reply, nil
}

func (r *request) rematch(old play.Race) (discord.Reply, error) {
	return r.ifThereIsRoom(func() (discord.Reply, error) {
		race, fresh, err := r.play.Rematch(r.ctx, r.who, old.Contest, r.canEditHere())
		if !fresh {
			return aside(r.say(say.RematchIsOn), row(raceButton(r.say(say.Join), doJoin, race).styled(discord.Success))), err
		}
		return r.postRace(race), nil
	})
}

func (r *request) racePage() (discord.Reply, error) {
	n, err := parseNumbers(r.button.arg, 2)
	if err != nil {
		return discord.Reply{}, err
	}
	race, err := r.play.Race(r.ctx, r.who, n[0], int(n[1]))
	if err != nil {
		return discord.Reply{}, err
	}
	page := race.Standings.Page
	to := func(label say.Phrase, page int) button {
		return newButton(r.say(label), doRacePage, play.Ref{}, numbers(race.Contest, int64(max(page, 0)))).enabledIf(page >= 0 && page < race.Standings.Pages)
	}
	return r.page(r.words.RaceStandings(race), row(to(say.Previous, page-1), to(say.Next, page+1))), nil
}
