package bot

import (
	"cmp"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
	"spiderbot/engine"
)

// managersOnly checks for itself, since a server can open the command to anyone.
func managersOnly(h handler) handler {
	return func(r *request) (discord.Reply, error) {
		if r.who.Server == "" || !r.in.Permissions.Has(discord.ManageServer) {
			return aside(say.NeedsManager), nil
		}
		return h(r)
	}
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
	return aside(say.Lines(say.SetUp(status), r.warnings(status), say.DailyStatus(status, mention(status.ID, status.Role)))), nil
}

func (r *request) dailyChange() (change play.DailyChange, complaint string) {
	channel, _ := r.in.Channel(optionChannel)
	difficulty, _ := r.in.Int(optionDifficulty)
	change.Channel, change.Difficulty = channel.ID, engine.Difficulty(difficulty)
	if text, given := r.in.String(optionTime); given {
		minute, ok := parseTimeOfDay(text)
		if !ok {
			return change, say.BadTime(text)
		}
		change.Minute = &minute
	}
	if text, given := r.in.String(optionZone); given {
		var ok bool
		if change.Zone, ok = findZone(text); !ok {
			return change, say.BadZone(text, zonesLike(text))
		}
	}
	if role, given := r.in.Role(optionRole); given {
		change.Role = &role.ID
	}
	if noPing, _ := r.in.Bool(optionNoPing); noPing {
		change.Role = new("")
	}
	return change, ""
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
	if may != nil {
		lacking = say.Lacking(status.Channel, missingToPost(*may, channel.Type, status.Posted))
	}
	role, given := r.in.Role(optionRole)
	switch {
	case status.Role == "" || may != nil && may.Has(discord.MentionEveryone):
	case given && (!role.Mentionable || role.ID == r.who.Server):
		ping = say.CannotPing(mention(r.who.Server, status.Role))
	case !given && channel.ID != "":
		ping = say.MayNotPing(mention(r.who.Server, status.Role))
	}
	return say.Lines(lacking, ping)
}

// missingToPost takes a post that has arrived as proof of the right to send one.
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

func mention(server, role string) string {
	if role == "" {
		return ""
	}
	return discord.RoleMention(server, role)
}

func (r *request) stopDaily() (discord.Reply, error) {
	return aside(say.Stopped), r.play.StopDaily(r.ctx, r.who.Server)
}

func (r *request) dailyStatus() (discord.Reply, error) {
	status, err := r.play.DailyStatus(r.ctx, r.who.Server)
	return aside(say.DailyStatus(status, mention(status.ID, status.Role))), err
}

func (r *request) removeEntry() (discord.Reply, error) {
	player, _ := r.in.User(optionPlayer)
	day, _ := r.in.String(optionDay)
	number, err := r.play.RemoveEntry(r.ctx, r.who.Server, player.ID, cmp.Or(play.Period(day), play.Today))
	return aside(say.Removed(player.ID, number)), err
}
