package chat

import (
	"context"
	"slices"

	"spiderbot/bot/internal/courier"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
)

// Joined notes that the bot is in a server.
func (c *Chat) Joined(ctx context.Context, guild string) { c.setMembership(ctx, guild, true) }

// Removed notes that the bot has been removed from a server.
func (c *Chat) Removed(ctx context.Context, guild string) { c.setMembership(ctx, guild, false) }

// Ready notices the servers that removed the bot while it was offline. One that
// is having an outage is still listed.
func (c *Chat) Ready(ctx context.Context, shard, shards int, guilds []string) {
	known, err := c.Modes.Games.MemberPlaces(ctx)
	c.report(ctx, "Cannot list the stored servers", "", err)
	listed := slices.Sorted(slices.Values(guilds))
	for _, guild := range known {
		if _, found := slices.BinarySearch(listed, guild); !found && discord.ShardOf(guild, shards) == shard {
			c.setMembership(ctx, guild, false)
		}
	}
}

func (c *Chat) setMembership(ctx context.Context, guild string, member bool) {
	c.report(ctx, "Cannot record a server's coming or going", guild, c.Modes.Games.SetMembership(ctx, guild, member))
}

// botIsHere reports whether the bot itself is in the server, which may have only its commands.
func botIsHere(r *request) (bool, error) {
	if place, err := r.games.Place(r.ctx, r.who.Place); err != nil || place.Member || !r.in.GuildInstalled {
		return place.Member, err
	}
	if _, err := r.chat.Client.Member(r.ctx, r.who.Place, r.chat.Client.BotID()); err != nil {
		return courier.RoleProblem(err) != outbox.NotInvited, nil // If Discord cannot say, posting will find out.
	}
	return true, r.games.SetMembership(r.ctx, r.who.Place, true)
}

// canEditHere reports whether the bot can edit its messages in this channel unprompted.
func canEditHere(r *request) bool {
	if !r.in.AppPermissions.Has(discord.ViewChannel) || r.in.GuildID == "" {
		return false
	}
	here, err := botIsHere(r)
	return here && err == nil
}

// learnNames asks Discord for the names that a list lacks, adds them to it and
// stores them. Only players who have not played since format 1 lack one. Whoever
// is still unknown afterwards is shown as a mention.
func (c *Chat) learnNames(ctx context.Context, names play.Names) {
	if len(names.Unknown) == 0 {
		return
	}
	if place, err := c.Modes.Games.Place(ctx, names.Place); err != nil || !place.Member {
		return
	}
	asking, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	for _, player := range names.Unknown {
		member, err := c.Client.Member(asking, names.Place, player)
		if err != nil && discord.Transient(err) {
			break
		}
		// One who has left gets an empty name, so that nobody asks again.
		names.Known[player] = member.Name
	}
	c.report(ctx, "Cannot store names", names.Place, c.Modes.Games.KeepNames(ctx, names))
}
