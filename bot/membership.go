package bot

import (
	"context"
	"slices"

	"spiderbot/bot/internal/discord"
)

func (b router) Joined(ctx context.Context, guild string) { b.setMembership(ctx, guild, true) }

func (b router) Removed(ctx context.Context, guild string) { b.setMembership(ctx, guild, false) }

// Ready notices the servers that removed the bot while it was offline. One that
// is having an outage is still listed.
func (b router) Ready(ctx context.Context, shard, shards int, guilds []string) {
	known, err := b.play.Servers(ctx)
	if err != nil {
		b.log.Error("Cannot list the stored servers", "error", err)
	}
	listed := slices.Sorted(slices.Values(guilds))
	for _, guild := range known {
		if _, found := slices.BinarySearch(listed, guild); !found && discord.ShardOf(guild, shards) == shard {
			b.setMembership(ctx, guild, false)
		}
	}
}

func (b *Bot) setMembership(ctx context.Context, guild string, member bool) {
	b.report(ctx, "Cannot record a server's coming or going", guild, b.play.SetMembership(ctx, guild, member))
}
