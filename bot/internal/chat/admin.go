package chat

import (
	"cmp"
	"context"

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
	change, complaint := dailyChange(r)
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
	return aside(say.Lines(r.words.SetUp(before, status), setUpWarnings(r, status), historyWarning(r, status), r.words.DailyStatus(status))), nil
}

// dailyChange reads the options of the set-up command, or says which one is wrong.
func dailyChange(r *request) (change daily.Change, complaint string) {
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

// setUpWarnings names what the bot may not do in the daily's channel, as far as this
// interaction tells.
func setUpWarnings(r *request, status daily.Status) string {
	channel, _ := r.in.Channel(optionChannel)
	may := channel.AppPermissions
	if may == nil && status.Place.Channel == r.in.ChannelID {
		may = &r.in.AppPermissions
	}
	var lacking, ping string
	// Permissions say nothing of whether the bot has been added to a private thread.
	if may != nil && (!status.Place.PrivateThread || outbox.Problem(status.Place.Problem) != outbox.NoAccess || status.Posted()) {
		lacking = r.words.Lacking(status.Place.Channel, missingToPost(*may, channel.Type, status.Posted()))
	}
	role, given := r.in.Role(optionRole)
	switch {
	case status.Place.Role == "" || may != nil && may.Has(discord.MentionEveryone):
	case given && (!role.Mentionable || role.ID == r.who.Place):
		ping = r.words.CannotPing(say.RoleMention(r.who.Place, status.Place.Role))
	case !given && channel.ID != "":
		ping = r.words.MayNotPing(say.RoleMention(r.who.Place, status.Place.Role))
	}
	return say.Lines(lacking, ping)
}

// historyWarning says so if the bot may not read the channel where it posts.
func historyWarning(r *request, status daily.Status) string {
	if !status.Place.Posting {
		return ""
	}
	mayRead := r.in.AppPermissions.Has(discord.ReadMessageHistory)
	if status.Place.Channel != r.in.ChannelID {
		mayRead = status.Post.Message == "" || status.Post.Deleted || mayReadHistory(r, status.Place.Channel, status.Post.Message)
	}
	if mayRead {
		return ""
	}
	return r.words.NoHistory(status.Place.Channel)
}

// mayReadHistory asks Discord, and takes no answer for a yes.
func mayReadHistory(r *request, channel, post string) bool {
	asking, cancel := context.WithTimeout(r.ctx, lookupTimeout)
	defer cancel()
	may, err := r.chat.Client.MayReadHistory(asking, channel, post)
	return may || err != nil
}

// missingToPost returns the permissions that a post needs and the bot lacks. A post
// that has arrived proves all but Attach Files.
func missingToPost(may discord.Permissions, kind discord.ChannelType, posted bool) (missing []say.Phrase) {
	need := func(p discord.Permissions, name say.Phrase, needed bool) {
		if needed && !may.Has(p) {
			missing = append(missing, name)
		}
	}
	thread := kind != discord.TextChannel && kind != discord.AnnouncementChannel
	need(discord.ViewChannel, say.ViewChannel, !posted)
	need(discord.SendMessages, say.SendMessages, !posted && !thread)
	need(discord.SendMessagesInThreads, say.SendInThreads, !posted && thread)
	need(discord.AttachFiles, say.AttachFiles, true)
	return missing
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

func dailyStatus(r *request) (discord.Reply, error) {
	status, err := r.modes.Dailies.Status(r.ctx, r.who.Place)
	return aside(say.Lines(r.words.DailyStatus(status), historyWarning(r, status))), err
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
