package chat

import (
	"cmp"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/calendar/zones"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/say"
	"spiderbot/engine"
)

// managersOnly refuses a player who lacks Manage Server. Discord hides the command
// from them, but a server can open it to anyone.
func managersOnly(h handler) handler {
	return func(r *request) (discord.Reply, error) {
		if r.in.GuildID == "" || !r.in.Permissions.Has(discord.ManageServer) {
			return aside(r.say(say.NeedsManager)), nil
		}
		return h(r)
	}
}

// withBot is for a command about posts, which need the bot in the server.
func withBot(h handler) handler {
	return managersOnly(func(r *request) (discord.Reply, error) {
		if here, err := botIsHere(r); err != nil || !here {
			return aside(r.words.NeedsBot(r.chat.Client.InviteURL())), err
		}
		return h(r)
	})
}

func setUpDaily(r *request) (discord.Reply, error) {
	change, complaint := postChange(r)
	if complaint != "" {
		return aside(complaint), nil
	}
	before, err := r.modes.Dailies.Status(r.ctx, r.who.Place)
	if err == nil {
		err = r.modes.Dailies.SetUp(r.ctx, r.who.Place, change)
	}
	if err != nil {
		return discord.Reply{}, err
	}
	r.chat.Courier.Now(r.ctx, daily.PostKey(r.who.Place))
	status, err := r.modes.Dailies.Status(r.ctx, r.who.Place)
	if err != nil {
		return discord.Reply{}, err
	}
	to := dailyDestination(status)
	return aside(say.Lines(r.words.SetUp(before, status), to.warnings(r), to.historyWarning(r), r.words.DailyStatus(status))), nil
}

// postChange reads the options that set up the daily, or says which one is wrong. The weekly race has some of them too.
func postChange(r *request) (change daily.Change, complaint string) {
	for _, pair := range [][2]string{{optionRole, optionNoPing}, {optionChampion, optionNoChampion}} {
		_, set := r.in.Role(pair[0])
		if unset, _ := r.in.Bool(pair[1]); set && unset {
			return change, r.words.NotBoth(pair[0], pair[1])
		}
	}
	channel, _ := r.in.Channel(optionChannel)
	difficulty, _ := r.in.Int(optionDifficulty)
	change.Channel, change.PrivateThread = channel.ID, channel.Type == discord.PrivateThread
	change.Difficulty = engine.Difficulty(difficulty)
	if text, given := r.in.String(optionTime); given {
		minute, ok := calendar.ParseTimeOfDay(text)
		if !ok {
			return change, r.words.BadTime(text)
		}
		change.Minute = &minute
	}
	if text, given := r.in.String(optionZone); given {
		var ok bool
		if change.Zone, ok = zones.Find(text, r.in.Locale); !ok {
			var like []string
			for _, match := range zones.Like(text, r.in.Locale) {
				like = append(like, match.Zone)
			}
			return change, r.words.BadZone(text, like)
		}
	}
	if name, given := r.in.String(optionGrade); given {
		change.Grade = new(engine.GradeNamed(name)) // gradeRising names none.
	}
	if hints, given := r.in.Int(optionHints); given {
		change.Hints = new(int(hints))
	}
	if announce, given := r.in.Bool(optionAnnounce); given {
		change.Announce = &announce
	}
	if language, given := r.in.String(optionLanguage); given {
		change.Language = new(say.In(language).Language())
	}
	change.Role, change.Champion = roleChange(r, optionRole, optionNoPing), roleChange(r, optionChampion, optionNoChampion)
	if change.Champion != nil && *change.Champion != "" {
		if why := checkChampion(r, *change.Champion); why != "" {
			return change, r.words.BadChampion(say.RoleMention(r.who.Place, *change.Champion), why, r.chat.Client.InviteWithRolesURL())
		}
	}
	return change, ""
}

// roleChange reads a role option and the option that clears it. It is nil if neither was given.
func roleChange(r *request, set, unset string) *string {
	if none, _ := r.in.Bool(unset); none {
		return new("")
	}
	if role, given := r.in.Role(set); given {
		return &role.ID
	}
	return nil
}

func dailyDestination(s daily.Status) destination {
	return destination{
		on: s.Place.Posting, channel: s.Place.Channel, role: s.Place.Role, post: s.Post, proved: s.Posted(), pictures: true,
		shutOut: s.Place.PrivateThread && outbox.Problem(s.Place.Problem) == outbox.NoAccess && !s.Posted(),
	}
}

func suggestZones(in *discord.Interaction) (reply discord.Reply) {
	_, typed := in.Focused()
	for _, match := range zones.Like(typed, in.Locale) {
		reply.Choices = append(reply.Choices, discord.Choice{Name: match.Label, Value: match.Zone})
	}
	return reply
}

func stopDaily(r *request) (discord.Reply, error) {
	return aside(r.say(say.Stopped)), r.modes.Dailies.Stop(r.ctx, r.who.Place)
}

func removeEntry(r *request) (_ discord.Reply, err error) {
	day, _ := r.in.String(optionDay)
	period := cmp.Or(calendar.Period(day), calendar.Today)
	player, named := r.in.User(optionPlayer)
	if !named {
		place, _ := r.in.Int(optionPlace)
		if player.ID, err = r.modes.Dailies.DeletedPlayerAt(r.ctx, r.who.Place, period, int(place)); err != nil {
			return discord.Reply{}, err
		}
	}
	if period == calendar.AllTime {
		err = r.modes.Contests.RemovePlayer(r.ctx, r.who.Place, player.ID)
		if named {
			return aside(r.words.RemovedEverywhere(player.ID, player.Name)), err
		}
		return aside(r.say(say.RemovedDeleted)), err
	}
	number, err := r.modes.Dailies.RemoveEntry(r.ctx, r.who.Place, player.ID, period)
	if named {
		return aside(r.words.Removed(player.ID, player.Name, number)), err
	}
	return aside(r.say(say.RemovedDeleted)), err
}
