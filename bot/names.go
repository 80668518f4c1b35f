package bot

import (
	"context"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/play"
)

// lookupTimeout bounds what a reply or a post asks of Discord on its way.
const lookupTimeout = 5 * time.Second

// learnNames asks Discord for the names that a list lacks, adds them to it and
// stores them. Only players who have not played since format 1 lack one. Whoever
// is still unknown afterwards is shown as a mention.
func (b *Bot) learnNames(ctx context.Context, names play.Names) {
	if len(names.Unknown) == 0 {
		return
	}
	if member, err := b.play.IsMember(ctx, names.Server); err != nil || !member {
		return
	}
	asking, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	for _, player := range names.Unknown {
		member, err := b.client.Member(asking, names.Server, player)
		if err != nil && discord.Transient(err) {
			break
		}
		// One who has left gets an empty name, so that nobody asks again.
		names.Known[player] = member.Name
	}
	b.report(ctx, "Cannot store names", names.Server, b.play.KeepNames(ctx, names))
}
