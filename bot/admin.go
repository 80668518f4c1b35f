package bot

import (
	"cmp"
	"context"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/problem"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/zones"
	"spiderbot/bot/play"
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

// botIsHere reports whether the bot itself is in the server, which may have
// only its commands.
func (r *request) botIsHere() (bool, error) {
	if known, err := r.play.IsMember(r.ctx, r.who.Server); err != nil || known || !r.in.GuildInstalled {
		return known, err
	}
	if _, err := r.client.Member(r.ctx, r.who.Server, r.client.BotID()); err != nil {
		return problem.OfRole(err) != problem.NotInvited, nil // If Discord cannot say, posting will find out.
	}
	return true, r.play.SetMembership(r.ctx, r.who.Server, true)
}

// withBot is for a command about posts, which need the bot in the server.
func withBot(h handler) handler {
	return managersOnly(func(r *request) (discord.Reply, error) {
		if here, err := r.botIsHere(); err != nil || !here {
			return aside(r.words.NeedsBot(r.client.InviteURL())), err
		}
		return h(r)
	})
}

func (r *request) setUpDaily() (discord.Reply, error) {
	change, complaint := r.dailyChange()
	if complaint != "" {
		return aside(complaint), nil
	}
	if err := r.play.SetUpDaily(r.ctx, r.who.Server, change); err != nil {
		return discord.Reply{}, err
	}
	if post, due := r.claimPost(r.ctx, r.who.Server); due {
		r.sendPost(r.ctx, post)
	}
	status, err := r.play.DailyStatus(r.ctx, r.who.Server)
	if err != nil {
		return discord.Reply{}, err
	}
	return aside(say.Lines(r.words.SetUp(status), r.warnings(status), r.historyWarning(status), r.words.DailyStatus(status))), nil
}

// dailyChange reads the options of the set-up command, or says which one is wrong.
func (r *request) dailyChange() (change play.DailyChange, complaint string) {
	channel, _ := r.in.Channel(optionChannel)
	difficulty, _ := r.in.Int(optionDifficulty)
	change.Channel, change.PrivateThread = channel.ID, channel.Type == discord.PrivateThread
	change.Difficulty = engine.Difficulty(difficulty)
	if text, given := r.in.String(optionTime); given {
		minute, ok := parseTimeOfDay(text)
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
	change.Role, change.Champion = r.roleChange(optionRole, optionNoPing), r.roleChange(optionChampion, optionNoChampion)
	if change.Champion != nil && *change.Champion != "" {
		if why := r.checkChampion(*change.Champion); why != "" {
			return change, r.words.BadChampion(discord.RoleMention(r.who.Server, *change.Champion), why, r.client.InviteWithRolesURL())
		}
	}
	return change, ""
}

// roleChange reads a role option and the option that clears it. It is nil if neither was given.
func (r *request) roleChange(set, unset string) *string {
	if none, _ := r.in.Bool(unset); none {
		return new("")
	}
	if role, given := r.in.Role(set); given {
		return &role.ID
	}
	return nil
}

// warnings names what the bot may not do in the daily's channel, as far as this
// interaction tells.
func (r *request) warnings(status play.DailyStatus) string {
	channel, _ := r.in.Channel(optionChannel)
	may := channel.AppPermissions
	if may == nil && status.Channel == r.in.ChannelID {
		may = &r.in.AppPermissions
	}
	var lacking, ping string
	// Permissions say nothing of whether the bot has been added to a private thread.
	if may != nil && (!status.PrivateThread || problem.Code(status.Problem) != problem.NoAccess || status.Posted) {
		lacking = r.words.Lacking(status.Channel, missingToPost(*may, channel.Type, status.Posted))
	}
	role, given := r.in.Role(optionRole)
	switch {
	case status.Role == "" || may != nil && may.Has(discord.MentionEveryone):
	case given && (!role.Mentionable || role.ID == r.who.Server):
		ping = r.words.CannotPing(discord.RoleMention(r.who.Server, status.Role))
	case !given && channel.ID != "":
		ping = r.words.MayNotPing(discord.RoleMention(r.who.Server, status.Role))
	}
	return say.Lines(lacking, ping)
}

// historyWarning says so if the bot may not read the channel where it posts.
func (r *request) historyWarning(status play.DailyStatus) string {
	if !status.Posting {
		return ""
	}
	mayRead := r.in.AppPermissions.Has(discord.ReadMessageHistory)
	if status.Channel != r.in.ChannelID {
		mayRead = status.Message == "" || r.mayReadHistory(status.Channel, status.Message)
	}
	if mayRead {
		return ""
	}
	return r.words.NoHistory(status.Channel)
}

// mayReadHistory asks Discord, and takes no answer for a yes.
func (r *request) mayReadHistory(channel, post string) bool {
	asking, cancel := context.WithTimeout(r.ctx, lookupTimeout)
	defer cancel()
	may, err := r.client.MayReadHistory(asking, channel, post)
	return may || err != nil
}

// missingToPost returns the permissions that a post needs and the bot lacks. A post
// that has arrived proves all but Attach Files.
func missingToPost(may discord.Permissions, kind discord.ChannelType, posted bool) (missing discord.Permissions) {
	needed := []discord.Permissions{discord.AttachFiles}
	switch {
	case posted:
	case kind == discord.TextChannel || kind == discord.AnnouncementChannel:
		needed = append(needed, discord.ViewChannel, discord.SendMessages)
	default:
		needed = append(needed, discord.ViewChannel, discord.SendMessagesInThreads)
	}
	for _, p := range needed {
		if !may.Has(p) {
			missing |= p
		}
	}
	return missing
}

func (r *request) stopDaily() (discord.Reply, error) {
	return aside(r.say(say.Stopped)), r.play.StopDaily(r.ctx, r.who.Server)
}

func (r *request) dailyStatus() (discord.Reply, error) {
	status, err := r.play.DailyStatus(r.ctx, r.who.Server)
	return aside(say.Lines(r.words.DailyStatus(status), r.historyWarning(status))), err
}

func (r *request) removeEntry() (_ discord.Reply, err error) {
	day, _ := r.in.String(optionDay)
	period := cmp.Or(play.Period(day), play.Today)
	player, named := r.in.User(optionPlayer)
	if !named {
		place, _ := r.in.Int(optionPlace)
		if player.ID, err = r.play.DeletedPlayerAt(r.ctx, r.who.Server, period, int(place)); err != nil {
			return discord.Reply{}, err
		}
	}
	if period == play.AllTime {
		err = r.play.RemovePlayer(r.ctx, r.who.Server, player.ID)
		if named {
			return aside(r.words.RemovedEverywhere(player)), err
		}
		return aside(r.say(say.RemovedDeleted)), err
	}
	number, err := r.play.RemoveEntry(r.ctx, r.who.Server, player.ID, period)
	if named {
		return aside(r.words.Removed(player, number)), err
	}
	return aside(r.say(say.RemovedDeleted)), err
}
