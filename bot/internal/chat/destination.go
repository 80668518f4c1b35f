package chat

import (
	"context"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/storage"
)

// destination is where an admin has the bot post, for checking its permissions there.
type destination struct {
	on            bool
	channel, role string
	post          storage.Post // the latest, which may be in another channel
	proved        bool         // a post has just arrived, which proves all but Attach Files
	pictures      bool         // the posts have one
	// shutOut is set if the bot may not have been added to a private thread, of which permissions say nothing.
	shutOut bool
}

// warnings names what the bot may not do there, as far as this interaction tells.
func (d destination) warnings(r *request) string {
	if !d.on {
		return ""
	}
	channel, _ := r.in.Channel(optionChannel)
	may, thread := channel.AppPermissions, channel.Type.IsThread()
	if may == nil && d.channel == r.in.ChannelID {
		may, thread = &r.in.AppPermissions, thread || r.in.ParentID != ""
	}
	var lacking, ping string
	if may != nil && !d.shutOut {
		lacking = r.words.Lacking(d.channel, d.missing(*may, thread))
	}
	role, given := r.in.Role(optionRole)
	switch {
	case d.role == "" || may != nil && may.Has(discord.MentionEveryone):
	case given && (!role.Mentionable || role.ID == r.who.Place):
		ping = r.words.CannotPing(say.RoleMention(r.who.Place, d.role))
	case !given && channel.ID != "":
		ping = r.words.MayNotPing(say.RoleMention(r.who.Place, d.role))
	}
	return say.Lines(lacking, ping)
}

// missing returns the permissions that a post needs and the bot lacks.
func (d destination) missing(may discord.Permissions, thread bool) (missing []say.Phrase) {
	need := func(p discord.Permissions, name say.Phrase, needed bool) {
		if needed && !may.Has(p) {
			missing = append(missing, name)
		}
	}
	need(discord.ViewChannel, say.ViewChannel, !d.proved)
	need(discord.SendMessages, say.SendMessages, !d.proved && !thread)
	need(discord.SendMessagesInThreads, say.SendInThreads, !d.proved && thread)
	need(discord.AttachFiles, say.AttachFiles, d.pictures)
	return missing
}

// historyWarning says so if the bot may not read the channel.
func (d destination) historyWarning(r *request) string {
	if !d.on || d.mayReadHistory(r) {
		return ""
	}
	return r.words.NoHistory(d.channel)
}

// mayReadHistory asks Discord if it must, and takes no answer for a yes.
func (d destination) mayReadHistory(r *request) bool {
	switch picked, _ := r.in.Channel(optionChannel); {
	case d.channel == r.in.ChannelID:
		return r.in.AppPermissions.Has(discord.ReadMessageHistory)
	case d.post.Message == "" || d.post.Deleted || d.post.Channel != d.channel:
		return picked.AppPermissions == nil || picked.AppPermissions.Has(discord.ReadMessageHistory)
	}
	asking, cancel := context.WithTimeout(r.ctx, lookupTimeout)
	defer cancel()
	may, err := r.chat.Client.MayReadHistory(asking, d.channel, d.post.Message)
	return may || err != nil
}
